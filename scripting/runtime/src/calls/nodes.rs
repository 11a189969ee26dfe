//! Node closures, the tree and tags.

mod typed;

use super::NodesModule;
use crate::commands::Command;
use crate::lanes::{Access, Reach};
use crate::{Game, NodeBatch};
use perro_ids::{NodeID, NodeTag};
use perro_nodes::{NodeData, NodeType};
use perro_world::{Fit, Nodes, TagList};
use std::borrow::Cow;

/// How `get_child!` picks a child: by a `usize` position, or by name.
pub trait ChildKey {
    #[doc(hidden)]
    fn find<RT: Access>(self, nodes: &mut NodesModule<'_, RT>, parent: NodeID) -> Option<NodeID>;
}

impl ChildKey for usize {
    fn find<RT: Access>(self, nodes: &mut NodesModule<'_, RT>, parent: NodeID) -> Option<NodeID> {
        nodes.get_child_at(parent, self)
    }
}

macro_rules! name_keys {
    ($($type:ty),*) => {$(
        impl ChildKey for $type {
            fn find<RT: Access>(self, nodes: &mut NodesModule<'_, RT>, parent: NodeID) -> Option<NodeID> {
                nodes.get_child_by_name(parent, self)
            }
        }
    )*};
}

name_keys!(&str, String, &String, Cow<'_, str>, &Cow<'_, str>);

/// The tree as the calls on a node's direct children see it.
#[derive(Clone, Copy)]
struct Listing<'a> {
    nodes: &'a Nodes,
    unlisted: &'a [NodeID],
}

impl Listing<'_> {
    fn children(self, parent: NodeID) -> impl Iterator<Item = NodeID> {
        let listed = move |child: &NodeID| !self.unlisted.contains(child);
        self.nodes.children(parent).filter(listed)
    }

    fn children_named(self, parent: NodeID, name: &str) -> impl Iterator<Item = NodeID> {
        let named = move |&child: &NodeID| self.nodes.name(child).is_some_and(|own| own == name);
        self.children(parent).filter(named)
    }
}

impl<RT: Access> NodesModule<'_, RT> {
    /// Shows `read` a node whose type is exactly `T`.
    #[inline(always)]
    pub fn with_node<T: NodeData, V>(
        &mut self,
        id: NodeID,
        read: impl FnOnce(&T) -> V,
    ) -> Option<V> {
        self.0.read_node(id, Fit::Exact, read)
    }

    /// Lets `edit` change a node whose type is exactly `T`.
    #[inline(always)]
    pub fn with_node_mut<T: NodeData, V, F: FnOnce(&mut T) -> V>(
        &mut self,
        id: NodeID,
        edit: F,
    ) -> Option<V> {
        self.0.edit_node(id, Fit::Exact, edit)
    }

    /// Shows `read` a node whose type is `T` or derives from it.
    #[inline(always)]
    pub fn with_base_node<T: NodeData, V, F: FnOnce(&T) -> V>(
        &mut self,
        id: NodeID,
        read: F,
    ) -> Option<V> {
        self.0.read_node(id, Fit::Base, read)
    }

    /// Lets `edit` change a node whose type is `T` or derives from it.
    #[inline(always)]
    pub fn with_base_node_mut<T: NodeData, V, F: FnOnce(&mut T) -> V>(
        &mut self,
        id: NodeID,
        edit: F,
    ) -> Option<V> {
        self.0.edit_node(id, Fit::Base, edit)
    }

    /// Adds a parentless default node named `Node`.
    pub fn create<T: NodeData>(&mut self) -> NodeID {
        self.0.game("create_node!").nodes.create(T::default())
    }

    /// Builds a batch under `parent`, or parentless if that is nil. Returns a node for each entry,
    /// in order. A batch that fails returns none, and leaves none behind.
    pub fn create_nodes(&mut self, batch: impl NodeBatch, parent: NodeID) -> Vec<NodeID> {
        let mut game = self.0.game("create_nodes!");
        game.create_nodes(&batch.entries(), parent)
    }

    /// Removes a node and its descendants, at once.
    pub fn remove_node(&mut self, id: NodeID) -> bool {
        self.change("remove_node!", id, Command::Remove(id))
    }

    /// Makes `child` the last child of `parent`, or parentless if that is nil, and keeps its global
    /// transform. A move under itself or a descendant gives `false`.
    pub fn reparent(&mut self, parent: NodeID, child: NodeID) -> bool {
        self.0.game("reparent!").reparent(parent, child)
    }

    /// Reparents each of `children`, and returns how many were accepted.
    pub fn reparent_multi(
        &mut self,
        parent: NodeID,
        children: impl IntoIterator<Item: std::borrow::Borrow<NodeID>>,
    ) -> usize {
        let moved = |child: &_| self.reparent(parent, *std::borrow::Borrow::borrow(child));
        children.into_iter().filter(moved).count()
    }

    /// The node's name.
    pub fn get_node_name(&mut self, id: NodeID) -> Option<Cow<'static, str>> {
        self.0.view("get_node_name!").nodes.name(id).cloned()
    }

    /// The same as [`get_node_name`](Self::get_node_name).
    pub fn name(&mut self, id: NodeID) -> Option<Cow<'static, str>> {
        self.get_node_name(id)
    }

    /// Renames a node. Names need not be unique.
    pub fn set_node_name(&mut self, id: NodeID, name: impl Into<Cow<'static, str>>) -> bool {
        self.0
            .game("set_node_name!")
            .nodes
            .set_name(id, name.into())
    }

    /// The node's exact type.
    #[inline]
    pub fn get_node_type(&mut self, id: NodeID) -> Option<NodeType> {
        self.0.view("get_node_type!").nodes.kind(id)
    }

    /// The node's parent; nil if it has none.
    #[inline]
    pub fn get_node_parent_id(&mut self, id: NodeID) -> Option<NodeID> {
        self.0.view("get_node_parent_id!").nodes.parent(id)
    }

    /// The node's children, in order.
    pub fn get_node_children_ids(&mut self, id: NodeID) -> Option<Vec<NodeID>> {
        let tree = self.listing("get_node_children_ids!");
        tree.nodes.contains(id).then(|| tree.children(id).collect())
    }

    /// The same as [`get_node_children_ids`](Self::get_node_children_ids).
    pub fn children_ids(&mut self, id: NodeID) -> Option<Vec<NodeID>> {
        self.get_node_children_ids(id)
    }

    /// The node's children; none on a miss.
    pub fn get_children(&mut self, id: NodeID) -> Vec<NodeID> {
        self.get_node_children_ids(id).unwrap_or_default()
    }

    /// Shows `read` the node's children.
    pub fn with_children<V>(&mut self, id: NodeID, read: impl FnOnce(&[NodeID]) -> V) -> Option<V> {
        match self.listing("with_children") {
            Listing {
                nodes,
                unlisted: [],
            } => nodes.with_children(id, read),
            _ => self.get_node_children_ids(id).map(|ids| read(&ids)),
        }
    }

    /// A direct child, by position or by name.
    pub fn get_child(&mut self, id: NodeID, key: impl ChildKey) -> Option<NodeID> {
        key.find(self, id)
    }

    /// The direct child at `index`.
    pub fn get_child_at(&mut self, id: NodeID, index: usize) -> Option<NodeID> {
        match self.listing("get_child!") {
            Listing {
                nodes,
                unlisted: [],
            } => nodes.child_at(id, index),
            tree => tree.children(id).nth(index),
        }
    }

    /// The first direct child of that name.
    pub fn get_child_by_name(&mut self, id: NodeID, name: impl AsRef<str>) -> Option<NodeID> {
        self.listing("get_child!")
            .children_named(id, name.as_ref())
            .next()
    }

    /// All direct children of that name.
    pub fn get_children_by_name(&mut self, id: NodeID, name: impl AsRef<str>) -> Vec<NodeID> {
        self.listing("get_child!")
            .children_named(id, name.as_ref())
            .collect()
    }

    /// A node of that name at or under `root`, or anywhere if `root` is nil.
    pub fn find_node_by_name(&mut self, root: NodeID, name: impl AsRef<str>) -> Option<NodeID> {
        self.0.view("find_node!").nodes.find(root, name.as_ref())
    }

    /// `root`, then its descendants depth first, the last child of each node first.
    pub fn subtree_node_ids(&mut self, root: NodeID) -> Vec<NodeID> {
        self.0
            .view("descendants!")
            .nodes
            .descendants(root)
            .collect()
    }

    /// Whether the node has this tag, or any of several.
    pub fn has_tag(&mut self, id: NodeID, tag: impl TagList) -> bool {
        let (nodes, mut found) = (self.0.view("has_tag!").nodes, false);
        tag.each(&mut |tag, _| found |= nodes.has_tag(id, tag));
        found
    }

    /// The names of the node's tags.
    pub fn get_node_tags(&mut self, id: NodeID) -> Option<Vec<Cow<'static, str>>> {
        let names = self.0.view("get_node_tags!").nodes.tags(id)?;
        Some(
            names
                .into_iter()
                .map(|name| name.to_owned().into())
                .collect(),
        )
    }

    /// Adds one tag or several.
    pub fn add_node_tags(&mut self, id: NodeID, tags: impl TagList) -> bool {
        match self.0.reach("tag_add!") {
            Reach::Now(game) => game.nodes.add_tags(id, tags),
            Reach::Later(view, commands) => {
                tags.each(&mut |tag, name| {
                    // The name is copied only for a tag that is new to the world.
                    let name = if view.nodes.knows_tag(tag) { "" } else { name };
                    let name = name.to_owned().into();
                    commands.push(Command::AddTag(id, NodeTag { id: tag, name }));
                });
                view.nodes.contains(id)
            }
        }
    }

    /// The same as [`add_node_tags`](Self::add_node_tags).
    pub fn add_node_tag(&mut self, id: NodeID, tag: impl TagList) -> bool {
        self.add_node_tags(id, tag)
    }

    /// Removes a tag. Only a dead node gives `false`.
    pub fn remove_node_tag(&mut self, id: NodeID, tag: impl TagList) -> bool {
        tag.each(&mut |tag, _| _ = self.change("tag_remove!", id, Command::RemoveTag(id, tag)));
        self.0.view("tag_remove!").nodes.contains(id)
    }

    /// Removes all of the node's tags.
    pub fn clear_tags(&mut self, id: NodeID) -> bool {
        self.change("tag_set!", id, Command::ClearTags(id))
    }

    /// Replaces the node's tags.
    pub fn set_tags(&mut self, id: NodeID, tags: Option<impl TagList>) -> bool {
        self.clear_tags(id) && self.add_node_tags(id, tags)
    }

    /// Lets the scripts at and under a node run while the world is paused, or no longer. That
    /// goes for whatever is under the node at the time of each pass.
    pub fn set_pause_exempt(&mut self, id: NodeID, exempt: bool) -> bool {
        self.0
            .game("set_pause_exempt!")
            .set_pause_exempt(id, exempt)
    }

    /// Whether the node is alive and its update hooks are held, by a pause or by a hidden sub-view.
    pub fn is_node_paused(&mut self, id: NodeID) -> bool {
        let game = self.0.game("is_node_paused!");
        game.nodes.contains(id) && game.scripts.is_node_paused(id)
    }

    #[inline(always)]
    fn listing(&mut self, call: &'static str) -> Listing<'_> {
        let (nodes, unlisted): (&Nodes, &[_]) = match self.0.reach(call) {
            Reach::Now(Game { nodes, scripts, .. }) => (nodes, &scripts.unlisted),
            Reach::Later(view, _) => (view.nodes, &[]),
        };
        Listing { nodes, unlisted }
    }

    /// Carries out a command on the node `id`, and returns whether that is alive.
    #[inline(always)]
    fn change(&mut self, call: &'static str, id: NodeID, command: Command) -> bool {
        let alive = self.0.view(call).nodes.contains(id);
        self.0.reach(call).submit(command);
        alive
    }
}
