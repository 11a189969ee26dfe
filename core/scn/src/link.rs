//! Reads a scene and every template under it, each file once.
//!
//! Cycles and the limits on depth and size are settled here, so expansion cannot fail.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use perro_source::{Diagnostic, Edition, Source, Warnings};

use crate::Name;
use crate::document::Document;
use crate::limits::{MAX_INSTANCE_DEPTH, grow};

/// Gives the text of the file with a path. An error with no place is shown at the `root_of`.
pub type ReadFile<'a> = dyn Fn(&str) -> Result<Source, Diagnostic> + 'a;

/// A document whose templates are loaded.
pub(crate) struct Linked {
    pub(crate) document: Document,
    /// Per draft: its template.
    pub(crate) templates: Vec<Option<Rc<Linked>>>,
    /// How many nodes the document expands to.
    pub(crate) count: u32,
    size: u64,
    /// The number of files in the longest chain that starts here.
    height: usize,
}

pub(crate) struct Linker<'a, 'l> {
    read: &'a ReadFile<'a>,
    edition: Edition,
    warnings: &'a mut Warnings<'l>,
    done: HashMap<String, Rc<Linked>>,
    /// The files being linked, outermost first.
    chain: Vec<String>,
    pub(crate) type_names: Vec<Name>,
    pub(crate) absent: BTreeMap<Arc<str>, Diagnostic>,
}

impl<'a, 'l> Linker<'a, 'l> {
    pub(crate) fn new(
        read: &'a ReadFile<'a>,
        edition: Edition,
        warnings: &'a mut Warnings<'l>,
    ) -> Self {
        Self {
            read,
            edition,
            warnings,
            done: HashMap::new(),
            chain: Vec::new(),
            type_names: Vec::new(),
            absent: BTreeMap::new(),
        }
    }

    pub(crate) fn read(&mut self, path: &str) -> Result<Document, Diagnostic> {
        let mut document = Document::read(&(self.read)(path)?, self.warnings)?;
        crate::edition::prune(&mut document, self.edition)?;
        self.type_names.append(&mut document.type_names);
        Ok(document)
    }

    pub(crate) fn link(
        &mut self,
        path: &str,
        document: Document,
    ) -> Result<Rc<Linked>, Diagnostic> {
        self.chain.push(path.to_owned());
        let (mut count, mut size, mut height) = (document.drafts.len() as u32, document.size, 1);
        let mut templates = vec![None; document.drafts.len()];
        for (draft, slot) in document.drafts.iter().zip(&mut templates) {
            let Some(root_of) = &draft.root_of else {
                continue;
            };
            let Some(template) = self.template(root_of)? else {
                continue;
            };
            grow(&mut size, template.size, &root_of.at)?;
            count += template.count - 1;
            height = height.max(template.height + 1);
            *slot = Some(template);
        }
        self.chain.pop();
        let linked = Rc::new(Linked {
            document,
            templates,
            count,
            size,
            height,
        });
        self.done.insert(path.to_owned(), linked.clone());
        Ok(linked)
    }

    /// `None` if the file is missing or faulty.
    fn template(&mut self, root_of: &Name) -> Result<Option<Rc<Linked>>, Diagnostic> {
        let Name { text: path, at } = root_of;
        if self.absent.contains_key(path) {
            return Ok(None);
        }
        let known = self.done.get(&**path).cloned();
        if known.is_none() && self.chain.iter().any(|open| **open == **path) {
            let chain = self.chain.join(" -> ");
            return Err(at.error(format!(
                "scenes instance each other without end: {chain} -> {path}"
            )));
        }
        if self.chain.len() + known.as_ref().map_or(1, |known| known.height) > MAX_INSTANCE_DEPTH {
            return Err(at.error(format!(
                "`root_of` nests past the limit of {MAX_INSTANCE_DEPTH} files"
            )));
        }
        if known.is_some() {
            return Ok(known);
        }
        let error = match self.read(path) {
            Ok(document) if document.names_root => return self.link(path, document).map(Some),
            Ok(_) => at
                .error(format!(
                    "`{path}` has no `$root`, so it cannot be instanced"
                ))
                .help("add `$root = @Key` to that file"),
            Err(error) if error.location().is_none() => error.at(at.clone()),
            Err(error) => error,
        };
        self.absent.insert(path.clone(), error);
        Ok(None)
    }
}
