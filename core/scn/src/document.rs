//! One file with its headers understood and its tree checked.
//!
//! Keys are unique, every parent exists, parents form no cycle, and the root has no parent.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::sync::Arc;

use perro_source::{Diagnostic, Source, Warnings};

use crate::parser::{NodeSyntax, parse};
use crate::{Entry, Kind, Name, Node, Value};

const HEADERS: [&str; 7] = [
    "name",
    "parent",
    "tags",
    "script",
    "clear_script",
    "script_vars",
    "root_of",
];

/// How many nodes of a parent cycle an error lists.
const CYCLE_SHOWN: usize = 12;

pub(crate) struct Document {
    pub(crate) drafts: Vec<Draft>,
    pub(crate) keys: HashMap<Arc<str>, u32>,
    pub(crate) root: u32,
    /// Whether `$root` is defined, as a template needs.
    pub(crate) names_root: bool,
    pub(crate) type_names: Vec<Name>,
    pub(crate) size: u64,
}

/// A node before instancing. Its parent is an index into the same document.
pub(crate) struct Draft {
    pub(crate) node: Node,
    pub(crate) root_of: Option<Name>,
    pub(crate) clears_script: bool,
}

impl Document {
    pub(crate) fn read(source: &Source, warnings: &mut Warnings<'_>) -> Result<Self, Diagnostic> {
        let syntax = parse(source, warnings)?;
        if syntax.nodes.is_empty() {
            let error = source.at(0..0).error("the scene has no nodes");
            return Err(error.help("the smallest scene is `[Main] [/Main]`"));
        }
        let mut document = Self {
            drafts: Vec::with_capacity(syntax.nodes.len()),
            keys: HashMap::with_capacity(syntax.nodes.len()),
            root: 0,
            names_root: syntax.root.is_some(),
            type_names: syntax.type_names,
            size: syntax.size,
        };
        for (index, NodeSyntax { key, .. }) in (0..).zip(&syntax.nodes) {
            if let Some(first) = document.keys.insert(key.text.clone(), index) {
                let line = syntax.nodes[first as usize].key.at.line();
                return Err(key
                    .at
                    .error(format!("the key `{key}` is already used on line {line}")));
            }
        }
        let root = syntax
            .root
            .map(|root| document.find(&root, "`$root`"))
            .transpose()?;
        for node in syntax.nodes {
            document.drafts.push(document.draft(node, warnings)?);
        }
        document.check_cycles()?;
        let parentless = |&index: &u32| document.node(index).parent.is_none();
        // Without a cycle, some node has no parent.
        document.root = root.or_else(|| (0..).find(parentless)).unwrap_or(0);
        let Node { key, parent, .. } = document.node(document.root);
        if parent.is_some() {
            return Err(key
                .at
                .error(format!("`{key}` is the root, so it cannot have a parent")));
        }
        Ok(document)
    }

    fn node(&self, index: u32) -> &Node {
        &self.drafts[index as usize].node
    }

    /// The node that `value` names; `role` says who is asking.
    fn find(&self, value: &Value, role: &str) -> Result<u32, Diagnostic> {
        let Some(key) = value.key() else {
            return Err(value
                .at
                .error(format!("{role} must be a node's key, such as `@Main`")));
        };
        self.keys.get(key).copied().ok_or_else(|| {
            let mut keys: Vec<&str> = self.keys.keys().map(|key| &**key).collect();
            keys.sort_unstable();
            let message = format!("{role} is `{key}`, but no node in this file has that key");
            value.at.error(message).suggest(key, keys)
        })
    }

    fn draft(&self, syntax: NodeSyntax, warnings: &mut Warnings<'_>) -> Result<Draft, Diagnostic> {
        let NodeSyntax {
            key,
            headers,
            block,
        } = syntax;
        let name = key.text.clone();
        let mut node = Node {
            key,
            name,
            parent: None,
            tags: vec![],
            script: None,
            vars: vec![],
            block,
        };
        let (mut parent, mut root_of, mut cleared, mut null) = (None, None, false, false);
        let mut seen = [false; HEADERS.len()];
        for Entry { name, value, .. } in &headers {
            let Some(header) = HEADERS.iter().position(|header| **header == *name.text) else {
                warnings.advise(&name.at, format!("unknown header `{name}`"), |warning| {
                    warning
                        .suggest(&name.text, HEADERS)
                        .help("fields belong inside the type block")
                });
                continue;
            };
            if mem::replace(&mut seen[header], true) {
                warnings.warn(
                    &name.at,
                    format!("this `{name}` replaces the node's earlier one"),
                );
            }
            let path = |text: &Arc<str>| {
                Some(Name {
                    text: text.clone(),
                    at: value.at.clone(),
                })
            };
            let unfit = |wanted| Err(value.at.error(format!("`{name}` must be {wanted}")));
            match (HEADERS[header], &value.kind) {
                ("name", Kind::Text(text)) => node.name = text.clone(),
                ("parent", Kind::Word(_) | Kind::Ref(_)) => parent = Some(value),
                ("parent", _) => return unfit("a node's key, such as `@Main`"),
                ("tags", Kind::Array(items)) if !is_variable(value) => node.tags = tags(items)?,
                ("tags", _) => return unfit("a list written in place, such as `[enemy, $team]`"),
                ("script", Kind::Text(text)) => (node.script, null) = (path(text), false),
                ("script", Kind::Word(word)) if &**word == "null" => {
                    (node.script, null) = (None, true)
                }
                ("script", _) => return unfit("a path in quotes, or `null`"),
                ("clear_script", Kind::Bool(flag)) => cleared = *flag,
                ("clear_script", _) => return unfit("`true` or `false`"),
                ("script_vars", Kind::Object(entries)) => node.vars = entries.to_vec(),
                ("script_vars", _) => return unfit("an object, such as `{ speed = 2 }`"),
                ("root_of", Kind::Text(text)) => root_of = path(text),
                _ => return unfit("a string in quotes"),
            }
        }
        node.parent = parent
            .map(|parent| self.find(parent, "`parent`"))
            .transpose()?;
        Ok(Draft {
            node,
            root_of,
            clears_script: cleared || null,
        })
    }

    /// Climbs from each node until it meets one that an earlier climb passed.
    fn check_cycles(&self) -> Result<(), Diagnostic> {
        let line_from = |start| std::iter::successors(Some(start), |&at| self.node(at).parent);
        let mut climbed_by = vec![None; self.drafts.len()];
        for start in 0..self.drafts.len() as u32 {
            for index in line_from(start) {
                match climbed_by[index as usize].replace(start) {
                    None => {}
                    Some(earlier) if earlier != start => break,
                    Some(_) => {
                        let key = &self.node(index).key;
                        let others = line_from(index).skip(1).take_while(|&other| other != index);
                        let mut chain = vec![&*key.text];
                        chain.extend(others.take(CYCLE_SHOWN).map(|at| &*self.node(at).key.text));
                        chain.extend((chain.len() > CYCLE_SHOWN).then_some("..."));
                        let chain = chain.join(" -> ");
                        return Err(key
                            .at
                            .error(format!("parents form a cycle: {chain} -> {key}")));
                    }
                }
            }
        }
        Ok(())
    }
}

fn is_variable(value: &Value) -> bool {
    value.at.text().starts_with('$')
}

fn tags(items: &[Value]) -> Result<Vec<Arc<str>>, Diagnostic> {
    let mut seen = HashSet::new();
    let mut tags = Vec::new();
    for item in items {
        let is_written_ref = matches!(item.kind, Kind::Ref(_)) && !is_variable(item);
        match item.text().filter(|_| !is_written_ref) {
            Some(tag) => tags.extend(seen.insert(tag).then(|| tag.clone())),
            None => return Err(item.at.error("a tag must be a word or a string")),
        }
    }
    Ok(tags)
}

/// Finds the faults of one file's syntax and tree. Its templates are not read.
pub fn check(source: &Source, warnings: &mut Warnings<'_>) -> Result<(), Diagnostic> {
    Document::read(source, warnings).map(drop)
}
