//! The names that scenes, skeletons and clips of one file agree on.

use gltf_json::Root;
use perro_model::rig_name;
use rustc_hash::FxHashSet;

/// A node's own name, or `Node7` for a node 7 that has none.
pub(crate) fn of_node(root: &Root, node: usize) -> String {
    let name = root.nodes[node].name.clone().filter(|it| !it.is_empty());
    name.unwrap_or_else(|| format!("Node{node}"))
}

/// By node: a name that no other node, and no skeleton, has.
pub(crate) fn of_nodes(root: &Root) -> Vec<String> {
    let mut unique = Unique((0..root.skins.len()).map(rig_name).collect());
    let name = |node| unique.take(of_node(root, node), node);
    (0..root.nodes.len()).map(name).collect()
}

/// Names that are given out once.
#[derive(Default)]
pub(crate) struct Unique(FxHashSet<String>);

impl Unique {
    /// `name`, followed by the index of its node if it is taken.
    pub(crate) fn take(&mut self, mut name: String, node: usize) -> String {
        if self.0.contains(&name) {
            name = format!("{name}_{node}");
        }
        if self.0.contains(&name) {
            name = format!("{name}_{}", self.0.len());
        }
        self.0.insert(name.clone());
        name
    }
}
