//! Copies each template into its hosts and turns keys into indices.
//!
//! Each node is copied once, straight to its final index, and its refs are resolved before any
//! merge, so they always mean a node of the file that they are written in.

use std::collections::HashMap;
use std::sync::Arc;

use perro_source::{Diagnostic, Edition, Warnings};

use crate::aliases::respell_field;
use crate::document::Document;
use crate::link::{Linked, Linker, ReadFile};
use crate::merge::inherit;
use crate::{Entry, Kind, Node, Scene, Value};

/// How many keys are compared with an unknown ref, so that a huge scene stays quick to report on.
const SUGGESTED_KEYS: usize = 500;

/// Reads the scene at `path` and expands it. `read` is called once for each file involved.
pub fn load(
    path: &str,
    read: &ReadFile<'_>,
    warnings: &mut Warnings<'_>,
) -> Result<Scene, Diagnostic> {
    load_edition(path, Edition::Full, read, warnings)
}

/// The same, without the nodes that are tagged as no part of `edition`.
pub fn load_edition(
    path: &str,
    edition: Edition,
    read: &ReadFile<'_>,
    warnings: &mut Warnings<'_>,
) -> Result<Scene, Diagnostic> {
    let mut linker = Linker::new(read, edition, warnings);
    let document = linker.read(path)?;
    let linked = linker.link(path, document)?;
    let (type_names, absent) = (linker.type_names, linker.absent);

    let mut nodes = Vec::with_capacity(linked.count as usize);
    let slots = lay_out(&linked, 0, None);
    instantiate(&linked, &slots, None, &mut nodes, warnings);
    if absent.is_empty() {
        settle_refs(&mut nodes, warnings);
    }
    Ok(Scene {
        nodes,
        root: slots[linked.document.root as usize],
        type_names,
        absent,
    })
}

/// The final index of each draft, for an instance that starts at `first` and whose root is `host`.
fn lay_out(linked: &Linked, first: u32, host: Option<u32>) -> Vec<u32> {
    let mut next = first;
    let mut slots = Vec::with_capacity(linked.templates.len());
    for (index, template) in (0..).zip(&linked.templates) {
        next += template.as_ref().map_or(0, |template| template.count - 1);
        let taken_over = host.filter(|_| index == linked.document.root);
        slots.push(taken_over.unwrap_or(next));
        next += u32::from(taken_over.is_none());
    }
    slots
}

/// Appends one instance to `nodes`. The node that `host` takes over is returned instead.
fn instantiate(
    linked: &Linked,
    slots: &[u32],
    host: Option<u32>,
    nodes: &mut Vec<Node>,
    warnings: &mut Warnings<'_>,
) -> Option<Node> {
    let mut root = None;
    for ((draft, template), &slot) in linked
        .document
        .drafts
        .iter()
        .zip(&linked.templates)
        .zip(slots)
    {
        let mut node = place(&draft.node, &linked.document, slots);
        let inherited = template.as_ref().and_then(|template| {
            let slots = lay_out(template, nodes.len() as u32, Some(slot));
            instantiate(template, &slots, Some(slot), nodes, warnings)
        });
        if let Some(inherited) = inherited {
            inherit(&mut node, inherited, draft.clears_script, warnings);
        }
        if host == Some(slot) {
            root = Some(node);
        } else {
            nodes.push(node);
        }
    }
    root
}

/// A copy of `node` whose parent and refs are final indices.
fn place(node: &Node, document: &Document, slots: &[u32]) -> Node {
    let resolve = |value: &mut Value| {
        // A quoted target may carry a `%`, an older mark for a key.
        let key = value
            .text()
            .map(|text| text.strip_prefix('%').unwrap_or(text));
        value.node = key
            .and_then(|key| document.keys.get(key))
            .map(|&index| slots[index as usize]);
    };
    let mut node = node.clone();
    node.parent = node.parent.map(|parent| slots[parent as usize]);
    walk(&mut node.vars, resolve);
    if let Some(block) = &mut node.block {
        walk(&mut block.fields, |value| {
            resolve(value);
            if let Kind::Object(entries) = &mut value.kind {
                Arc::make_mut(entries)
                    .iter_mut()
                    .for_each(|entry| respell_field(&mut entry.name));
            }
        });
    }
    node
}

/// Lets `script_vars` reach nodes of other files, and warns about what still leads nowhere.
fn settle_refs(nodes: &mut [Node], warnings: &mut Warnings<'_>) {
    let keys: Vec<Arc<str>> = nodes.iter().map(|node| node.key.text.clone()).collect();
    let last_with_key: HashMap<&str, u32> = keys.iter().map(|key| &**key).zip(0..).collect();
    let check = |value: &Value, warnings: &mut Warnings<'_>| {
        if let (Kind::Ref(key), None) = (&value.kind, value.node) {
            let others = keys
                .iter()
                .take(SUGGESTED_KEYS)
                .filter(|other| *other != key);
            let message = format!("no node in this file has the key `{key}`");
            warnings.advise(&value.at, message, |w| {
                w.suggest(key, others.map(|key| &**key))
            });
        }
    };
    for node in nodes {
        if let (None, Some(var)) = (&node.script, node.vars.first()) {
            warnings.warn(
                &var.name.at,
                "`script_vars` does nothing on a node without a script",
            );
        }
        walk(&mut node.vars, |value| {
            value.node = value
                .node
                .or_else(|| last_with_key.get(&**value.key()?).copied());
            check(value, warnings);
        });
        if let Some(block) = &mut node.block {
            walk(&mut block.fields, |value| check(value, warnings));
        }
    }
}

fn walk(entries: &mut [Entry], mut visit: impl FnMut(&mut Value)) {
    entries
        .iter_mut()
        .for_each(|entry| entry.value.walk_mut(&mut visit));
}
