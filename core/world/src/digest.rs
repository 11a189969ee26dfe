//! Hashes of all nodes. Each is a sum over nodes, so it does not depend on how the work is shared.

use crate::Nodes;
use perro_digest::{Digest, keyed, sum};
use perro_jobs::Pacer;
use perro_nodes::NodeType;
use std::ops::Range;

/// How many slots or rows one task takes.
const CHUNK: usize = 512;

/// What [`NodeDigests::update`] last found. With no such node, a digest is 0.
pub struct NodeDigests {
    /// IDs, types, names, tags, parents and the order of children.
    pub tree: u64,
    /// Local transforms.
    pub transforms: u64,
    /// Visibility, layers, draw order and tints.
    pub looks: u64,
    /// By [`NodeType`], the type's own fields.
    pub fields: [u64; NodeType::COUNT],
    /// By type, the digests of its name and of the row of a new node.
    types: Vec<[u64; 2]>,
    /// The count of edits that `tree` is for. Most frames make none.
    tree_edits: Option<u64>,
    tasks: Vec<Task>,
    pacer: Pacer,
}

/// Rows of a type's table, or else of the columns.
struct Task {
    kind: Option<NodeType>,
    rows: Range<usize>,
    sums: [u64; 3],
}

impl NodeDigests {
    /// Zeros, until the first update.
    pub fn new(nodes: &Nodes) -> Self {
        let mut types = vec![[0; 2]; NodeType::COUNT];
        for &kind in NodeType::ALL {
            let blank = nodes.tables.of(kind).map_or(0, |table| table.digest(None));
            types[kind as usize] = [kind.name().digest(), blank];
        }
        Self {
            tree: 0,
            transforms: 0,
            looks: 0,
            fields: [0; NodeType::COUNT],
            types,
            tree_edits: None,
            tasks: Vec::new(),
            pacer: Pacer::default(),
        }
    }

    /// Hashes every node.
    pub fn update(&mut self, nodes: &Nodes) {
        let tables = (NodeType::ALL.iter())
            .filter_map(|&kind| Some((Some(kind), nodes.tables.of(kind)?.owners().len())));
        for (kind, count) in tables.chain([(None, nodes.columns.len())]) {
            self.tasks
                .extend((0..count).step_by(CHUNK).map(|start| Task {
                    kind,
                    rows: start..count.min(start + CHUNK),
                    sums: [0; 3],
                }));
        }
        let (types, has_new_tree) = (
            &self.types,
            self.tree_edits.replace(nodes.tree_edits) != Some(nodes.tree_edits),
        );
        (self.pacer).for_each_mut(nodes.count(), &mut self.tasks, |_, task| {
            task.run(nodes, types, has_new_tree)
        });
        (self.transforms, self.looks, self.fields) = (0, 0, [0; NodeType::COUNT]);
        self.tree *= u64::from(!has_new_tree);
        for Task { kind, sums, .. } in self.tasks.drain(..) {
            let totals: &mut [_] = match kind {
                Some(kind) => &mut [&mut self.fields[kind as usize]],
                None => &mut [&mut self.tree, &mut self.transforms, &mut self.looks],
            };
            for (total, sum) in totals.iter_mut().zip(sums) {
                **total = total.wrapping_add(sum);
            }
        }
    }
}

impl Task {
    fn run(&mut self, nodes: &Nodes, types: &[[u64; 2]], with_tree: bool) {
        let mut sums = [0_u64; 3];
        let mut add = |part: usize, index: u32, digest| {
            sums[part] = sums[part].wrapping_add(keyed(index.into(), digest));
        };
        if let Some((kind, table)) = self.kind.and_then(|it| Some((it, nodes.tables.of(it)?))) {
            let (owners, [_, blank]) = (table.owners(), types[kind as usize]);
            for row in self.rows.clone() {
                add(
                    0,
                    owners[row].get(),
                    table.digest(Some(row)).wrapping_sub(blank),
                );
            }
        } else {
            let columns = &nodes.columns;
            for slot in columns
                .slots(self.rows.start as u32, self.rows.len())
                .into_iter()
                .flatten()
            {
                let Some(kind) = columns.kind[slot] else {
                    continue;
                };
                if with_tree {
                    let place = sum! {
                        generation = &columns.generation[slot];
                        kind = &types[kind as usize][0];
                        name = &columns.name[slot];
                        tags = &nodes.tags.digest(columns.first_tag[slot]);
                        parent = &columns.parent[slot].get();
                        next = &columns.next[slot].get();
                    };
                    add(0, slot.get(), place);
                }
                add(1, slot.get(), columns.local(slot).digest());
                add(2, slot.get(), columns.look[slot].digest());
            }
        }
        self.sums = sums;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use perro_ids::NodeID;
    use perro_nodes::{Node3D, RigidBody3D};

    type Edit = fn(&mut Nodes, [NodeID; 3]) -> bool;

    fn after(edit: Edit) -> [u64; 4] {
        let mut nodes = Nodes::new();
        let ids = [(); 3].map(|()| nodes.create(RigidBody3D::default()));
        (0..3000).for_each(|_| _ = nodes.create(Node3D::default()));
        assert!(nodes.reparent(ids[0], ids[1]) && nodes.reparent(ids[0], ids[2]));
        assert!(nodes.add_tags(ids[1], "old"));
        let mut it = NodeDigests::new(&nodes);
        it.update(&nodes);
        assert!(edit(&mut nodes, ids));
        it.update(&nodes);
        [
            it.tree,
            it.transforms,
            it.looks,
            it.fields[NodeType::RigidBody3D as usize],
        ]
    }

    #[test]
    fn each_kind_of_edit_changes_its_own_digest_and_no_other() {
        let edits: [(usize, Edit); 10] = [
            (0, |nodes, [_, b, _]| nodes.clear_tags(b)),
            (0, |nodes, [_, b, _]| {
                nodes.remove_tag(b, perro_ids::TagID::from_string("old"))
            }),
            (0, |nodes, [_, b, _]| nodes.reparent(NodeID::nil(), b)),
            (0, |nodes, [a, ..]| nodes.set_name(a, "Other".into())),
            (0, |nodes, [a, ..]| nodes.add_tags(a, "red")),
            (0, |nodes, [_, b, c]| nodes.reparent(b, c)),
            (0, |nodes, [a, b, c]| {
                nodes.reparent(c, b) && nodes.reparent(a, b)
            }),
            (1, |nodes, [a, ..]| {
                nodes
                    .with_mut(a, |it: &mut RigidBody3D| it.scale.z = 2.0)
                    .is_some()
            }),
            (2, |nodes, [a, ..]| {
                nodes
                    .with_mut(a, |it: &mut RigidBody3D| it.visible = false)
                    .is_some()
            }),
            (3, |nodes, [a, ..]| {
                nodes
                    .with_mut(a, |it: &mut RigidBody3D| it.friction += 0.1)
                    .is_some()
            }),
        ];
        let before = after(|_, _| true);
        for (part, edit) in edits {
            let now = after(edit);
            assert_eq!(
                Vec::from_iter((0..4).filter(|&at| now[at] != before[at])),
                [part]
            );
        }
    }
}
