//! Reading a scene from bytes that may be damaged.
//!
//! A loader can index any column of an accepted scene by any index stored in it, follow parents
//! up to node 0, and recurse on values. Checking takes time linear in the number of bytes.

use std::num::NonZeroUsize;

use rkyv::rancor::BoxedError;
use rkyv::validation::{Validator, archive::ArchiveValidator, shared::SharedValidator};

use crate::{ArchivedScene, ArchivedValue, Value};

/// Why bytes are not a baked scene.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SceneError {
    /// The bytes are cut short, misaligned or in another format.
    #[error("the data is not a baked scene: {0}")]
    Malformed(String),
    /// The scene does not fit the format's 32-bit offsets.
    #[error("the scene is larger than 2 GiB when baked")]
    TooLarge,
    /// A per-node column has the wrong number of rows.
    #[error("the scene has {nodes} nodes, but its `{column}` column has {rows} rows")]
    ColumnLength {
        /// The column's name.
        column: &'static str,
        /// Its length.
        rows: usize,
        /// The number of nodes.
        nodes: usize,
    },
    /// An index points past the end of its table.
    #[error("the scene refers to {what} {index}, but has only {count}")]
    Index {
        /// What the index counts: a node, a type or a tag.
        what: &'static str,
        /// The index.
        index: u32,
        /// The table's length.
        count: usize,
    },
    /// Node 0 has a parent, or the root is not a child of node 0.
    #[error("the scene's root is not directly under its wrapper node")]
    Root,
    /// Following parents from a node never reaches node 0.
    #[error("node {0} of the scene is its own ancestor")]
    Cycle(u32),
    /// The `fields` table is not strictly sorted by node.
    #[error("the fields of node {0} of the scene are repeated or out of order")]
    FieldOrder(u32),
    /// A node has more than one script.
    #[error("node {0} of the scene has more than one script")]
    SecondScript(u32),
    /// A value passes [`Value::MAX_DEPTH`].
    #[error("a value in the scene nests more than {} deep", Value::MAX_DEPTH)]
    TooDeep,
}

/// Bounds rkyv's own recursion: the deepest value, and room for the tables that lead to it.
const POINTER_DEPTH: Option<NonZeroUsize> = NonZeroUsize::new(Value::MAX_DEPTH + 8);

impl ArchivedScene {
    /// Checks `bytes`, which must be aligned to 4, and returns the scene in place.
    ///
    /// # Errors
    /// The first fault found in the layout, the column lengths, the indices or the tree.
    pub fn read(bytes: &[u8]) -> Result<&Self, SceneError> {
        let mut validator = Validator::new(
            ArchiveValidator::with_max_depth(bytes, POINTER_DEPTH),
            SharedValidator::new(),
        );
        let scene = rkyv::api::access_with_context::<Self, _, BoxedError>(bytes, &mut validator)
            .map_err(|error| {
                // The lines after the first trace the path through Rust types.
                let cause = error.to_string();
                SceneError::Malformed(cause.lines().next().unwrap_or_default().to_owned())
            })?;
        scene.check_columns()?;
        scene.check_tree()?;
        scene.check_fields()?;
        scene.check_scripts()?;
        Ok(scene)
    }

    fn check_columns(&self) -> Result<(), SceneError> {
        let nodes = self.types.len();
        for (column, rows) in [
            ("parents", self.parents.len()),
            ("names", self.names.len()),
            ("positions", self.positions.len()),
            ("rotations", self.rotations.len()),
            ("scales", self.scales.len()),
            ("looks", self.looks.len()),
        ] {
            if rows != nodes {
                return Err(SceneError::ColumnLength {
                    column,
                    rows,
                    nodes,
                });
            }
        }
        for kind in self.types.iter() {
            index("type", kind.to_native().into(), self.type_names.len())?;
        }
        for tagged in self.tags.iter() {
            self.node(tagged.node.to_native())?;
            index("tag", tagged.tag.to_native(), self.tag_names.len())?;
        }
        Ok(())
    }

    fn check_tree(&self) -> Result<(), SceneError> {
        let root = self.node(self.root.to_native())?;
        if root == 0 || self.parents[0] != 0 || self.parents[root] != 0 {
            return Err(SceneError::Root);
        }
        // Each walk up marks nodes with its start, and stops at the first marked node. Meeting
        // its own mark is a cycle; any other mark is known to lead to node 0.
        let mut walk_of = vec![0; self.parents.len()];
        for start in 1..self.parents.len() {
            let mut node = start;
            while node != 0 && walk_of[node] == 0 {
                walk_of[node] = start;
                node = self.node(self.parents[node].to_native())?;
            }
            if walk_of[node] == start {
                return Err(SceneError::Cycle(node as u32));
            }
        }
        Ok(())
    }

    fn check_fields(&self) -> Result<(), SceneError> {
        let mut previous = None;
        for fields in self.fields.iter() {
            let node = fields.node.to_native();
            self.node(node)?;
            if previous.replace(node) >= Some(node) {
                return Err(SceneError::FieldOrder(node));
            }
            for entry in fields.entries.iter() {
                self.check_value(&entry.1, 0)?;
            }
        }
        Ok(())
    }

    fn check_scripts(&self) -> Result<(), SceneError> {
        let mut scripted = vec![false; self.types.len()];
        for script in self.scripts.iter() {
            let node = script.node.to_native();
            if std::mem::replace(&mut scripted[self.node(node)?], true) {
                return Err(SceneError::SecondScript(node));
            }
            for var in script.vars.iter() {
                self.check_value(&var.value, 0)?;
            }
        }
        Ok(())
    }

    /// `depth` counts the arrays and objects around `value`.
    fn check_value(&self, value: &ArchivedValue, depth: usize) -> Result<(), SceneError> {
        let check = |inner| self.check_value(inner, depth + 1);
        match value {
            ArchivedValue::Node(node) => self.node(node.to_native()).map(drop),
            ArchivedValue::Array(_) | ArchivedValue::Object(_) if depth == Value::MAX_DEPTH => {
                Err(SceneError::TooDeep)
            }
            ArchivedValue::Array(items) => items.iter().try_for_each(check),
            ArchivedValue::Object(entries) => entries.iter().try_for_each(|entry| check(&entry.1)),
            _ => Ok(()),
        }
    }

    fn node(&self, node: u32) -> Result<usize, SceneError> {
        index("node", node, self.types.len())
    }
}

fn index(what: &'static str, index: u32, count: usize) -> Result<usize, SceneError> {
    if (index as usize) < count {
        Ok(index as usize)
    } else {
        Err(SceneError::Index { what, index, count })
    }
}
