//! What an edit of a scene changes in the copies of it that exist. A field that the edit left alone
//! keeps the value that the game has given it.

use super::{SceneLinks, Template, apply};
use crate::Nodes;
use perro_baked::Value;
use perro_ids::{LoadAsset, NodeID, TagID};
use perro_math::Transform3D;
use perro_nodes::{Look, NodeBase, NodeData, NodeVisitor};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

type Keys = Vec<(&'static str, Value)>;

/// The differences between two versions of a scene.
pub struct Patch {
    /// For each node of the new version, the same node in the old one.
    pub matches: Vec<Option<usize>>,
    /// Whether nodes were added, removed, renamed or moved, which no patch does to a copy.
    pub is_restructured: bool,
    edits: Vec<Edit>,
}

struct Edit {
    node: usize,
    /// The old version's and the new one's.
    columns: [(Transform3D, Look); 2],
    keys: Keys,
    /// Whether a key was taken out. Its default can only be had by decoding all keys anew.
    is_reset: bool,
    tags: [Vec<&'static str>; 2],
}

/// `value` with each node that it names as `renumber` has it.
pub fn renumbered(value: &Value, renumber: &dyn Fn(usize) -> Option<usize>) -> Value {
    match value {
        Value::Node(node) => Value::Node(renumber(*node as usize).map_or(u32::MAX, |it| it as u32)),
        Value::Array(items) => {
            Value::Array(items.iter().map(|it| renumbered(it, renumber)).collect())
        }
        Value::Object(entries) => Value::Object(
            entries
                .iter()
                .map(|(key, it)| (key.clone(), renumbered(it, renumber)))
                .collect(),
        ),
        other => other.clone(),
    }
}

impl Template {
    /// For each node, a hash of the names that lead to it, its type, and its place among its equals.
    pub fn identities(&self) -> Vec<u64> {
        let parent = |node: usize| self.scene.parents[node].to_native() as usize;
        let (mut paths, mut open) = (vec![None; self.seeds.len()], Vec::new());
        paths[0] = Some(0);
        let mut seen = FxHashMap::<_, u32>::default();
        let identity = |node| {
            open.extend(
                std::iter::successors(Some(node), |&it| Some(parent(it)))
                    .take_while(|&it| paths[it].is_none()),
            );
            for node in open.drain(..).rev() {
                paths[node] =
                    Some(FxBuildHasher.hash_one((paths[parent(node)], self.seeds[node].name)));
            }
            let key = (paths[node], self.seeds[node].kind.name());
            FxBuildHasher.hash_one((key, *seen.entry(key).and_modify(|it| *it += 1).or_default()))
        };
        (0..self.seeds.len()).map(identity).collect()
    }

    /// Each node's keys and tags.
    fn details(&self) -> Vec<(Keys, Vec<&'static str>)> {
        let mut all = vec![(Keys::new(), Vec::new()); self.seeds.len()];
        for fields in self.scene.fields.iter() {
            let keys = fields
                .entries
                .iter()
                .map(|key| (key.0.as_str(), key.1.to_value()));
            all[fields.node.to_native() as usize].0.extend(keys);
        }
        for it in self.scene.tags.iter() {
            all[it.node.to_native() as usize]
                .1
                .push(self.tags[it.tag.to_native() as usize].1);
        }
        all
    }

    /// What has changed since `old`.
    pub fn patch_from(&self, old: &Self) -> Patch {
        let places = FxHashMap::from_iter(old.identities().into_iter().zip(0..));
        let matches = Vec::from_iter(self.identities().iter().map(|it| places.get(it).copied()));
        let (before, mut edits) = (old.details(), Vec::new());
        for (node, (mut keys, tags)) in self.details().into_iter().enumerate() {
            let Some(was): Option<usize> = matches[node] else {
                continue;
            };
            let (old_keys, old_tags) = &before[was];
            let is_reset = old_keys
                .iter()
                .any(|old| keys.iter().all(|new| new.0 != old.0));
            if !is_reset {
                keys.retain(|(name, value)| {
                    !old_keys.contains(&(name, renumbered(value, &|it| matches[it])))
                });
            }
            let columns =
                [(old, was), (self, node)].map(|(it, node)| (it.local(node), it.seeds[node].look));
            if is_reset || !keys.is_empty() || columns[0] != columns[1] || tags != *old_tags {
                edits.push(Edit {
                    node,
                    columns,
                    keys,
                    is_reset,
                    tags: [old_tags.clone(), tags],
                });
            }
        }
        Patch {
            is_restructured: matches.len() != old.seeds.len() || matches.contains(&None),
            matches,
            edits,
        }
    }
}

struct Apply<'a> {
    nodes: &'a mut Nodes,
    edit: &'a Edit,
    links: &'a SceneLinks<'a>,
}

impl NodeVisitor for Apply<'_> {
    type Output = ();

    fn visit<T: NodeData>(self) {
        let Self { nodes, edit, links } = self;
        nodes.with_mut(links.ids[edit.node], |node: &mut T| {
            let (base, row) = node.clone().split();
            let [(old, old_look), (new, new_look)] = edit.columns;
            let (mut transform, mut look) = (old, old_look);
            base.to_columns(&mut transform, &mut look);
            macro_rules! take_changed {
                ($live:ident, $old:ident, $new:ident: $($field:ident)*) => {
                    $(if $old.$field != $new.$field {
                        $live.$field = $new.$field;
                    })*
                };
            }
            take_changed!(transform, old, new: position rotation scale);
            take_changed!(look, old_look, new_look: z_index render_layers modulate visible top_level);
            let row = if edit.is_reset { T::scene_default().split().1 } else { row };
            *node = T::join(T::Base::from_columns(transform, look), row);
            apply(node, &edit.keys, links);
        });
    }
}

impl Nodes {
    /// Changes one copy of a scene. `ids` are its nodes in the new version's order, with nil for
    /// those that it lacks.
    pub fn patch(&mut self, patch: &Patch, ids: &[NodeID], assets: &dyn LoadAsset) {
        let links = &SceneLinks { assets, ids };
        for edit in &patch.edits {
            let (id, [old, new]) = (ids[edit.node], &edit.tags);
            let Some(kind) = self.kind(id) else { continue };
            kind.visit(Apply {
                nodes: self,
                edit,
                links,
            });
            for tag in old.iter().filter(|it| !new.contains(it)) {
                self.remove_tag(id, TagID::from_string(tag));
            }
            for &tag in new.iter().filter(|it| !old.contains(it)) {
                self.add_tags(id, tag);
            }
        }
    }
}
