//! The baked form of a blend tree.

use perro_assets::{Asset, Kind, require};
use perro_ids::AnimationTreeID;
use rkyv::{Archive, Serialize};

/// A `.panimtree` file. A *source* is the index of a slot, or the count of slots plus the index
/// of a node.
#[derive(Clone, Debug, Default, PartialEq, Archive, Serialize)]
pub struct BlendTree {
    /// Its own name.
    pub name: String,
    /// The file, for messages.
    pub file: String,
    /// The slots, in the order of the node's `animations`.
    pub slots: Vec<Named>,
    /// Each comes after all its sources.
    pub nodes: Vec<BlendNode>,
    /// The source that is played.
    pub output: u32,
}

/// A name, and the line that it is written on.
#[derive(Clone, Debug, PartialEq, Archive, Serialize)]
#[allow(missing_docs)]
pub struct Named {
    pub name: String,
    pub line: u32,
}

/// One step of a [`BlendTree`].
#[derive(Clone, Debug, PartialEq, Archive, Serialize)]
pub struct BlendNode {
    /// Its key.
    pub name: String,
    /// What it does.
    pub operation: Operation,
    /// The source that `Add` adds to, or that `Invert` inverts. None if that closed a cycle.
    pub base: Option<u32>,
    /// Sources, with their weights.
    pub inputs: Vec<(u32, f32)>,
    /// The tracks that it works on.
    pub mask: Mask,
}

/// What a [`BlendNode`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize)]
pub enum Operation {
    /// The weighted mean of the inputs.
    Blend,
    /// The base, with the weighted inputs on top.
    Add,
    /// The opposite of the base.
    Invert,
}

/// A track passes if it is in each list that is not empty.
#[derive(Clone, Debug, Default, PartialEq, Archive, Serialize)]
pub struct Mask {
    /// The objects of clips.
    pub objects: Vec<Named>,
    /// The keys of tracks.
    pub fields: Vec<Named>,
    /// Bone names, and indices in digits.
    pub bones: Vec<Named>,
}

impl ArchivedBlendTree {
    /// The slot or the node of this name.
    pub fn source(&self, name: &str) -> Option<usize> {
        (0..self.slots.len() + self.nodes.len()).find(|&it| self.source_name(it) == name)
    }

    /// Whether a node has a weighted input of this name.
    pub fn has_input(&self, node: &str, input: &str) -> bool {
        let nodes = self.nodes.iter().filter(|own| own.name == node);
        let mut inputs = nodes.flat_map(|own| own.inputs.iter());
        inputs.any(|it| self.source_name(it.0.to_native() as usize) == input)
    }

    /// The name of a slot or a node.
    pub(crate) fn source_name(&self, source: usize) -> &str {
        match source.checked_sub(self.slots.len()) {
            Some(node) => &self.nodes[node].name,
            None => &self.slots[source].name,
        }
    }
}

impl ArchivedBlendNode {
    pub(crate) fn sources(&self) -> impl Iterator<Item = usize> {
        let all = self.base.iter().chain(self.inputs.iter().map(|it| &it.0));
        all.map(|source| source.to_native() as usize)
    }
}

impl Asset for BlendTree {
    const KIND: Kind = Kind::BlendTree;
    type Id = AnimationTreeID;

    fn check(tree: &ArchivedBlendTree) -> Result<(), &'static str> {
        let mut nodes = (tree.slots.len()..).zip(tree.nodes.iter());
        let in_order = nodes.all(|(own, node)| node.sources().all(|source| source < own));
        let has_output = (tree.output.to_native() as usize) < tree.slots.len() + tree.nodes.len();
        require(
            in_order && has_output,
            "an input does not come before its user",
        )
    }
}
