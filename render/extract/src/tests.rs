use perro_ids::NodeID;
use perro_math::{Color, Transform2D, Vector2};
use perro_nodes::{Node2D, NodeType, RigidBody2D, Sprite2D};
use perro_world::{Fit, Nodes, Reader};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Lineage, Tracker};

/// Sprites as their position and alpha, keyed by their visibility, with a copy as a GPU would keep.
struct Mirror {
    nodes: Nodes,
    lineage: Lineage,
    tracker: Tracker<Transform2D, [f32; 3], bool>,
    copy: Vec<[f32; 3]>,
}

impl Mirror {
    fn new() -> Self {
        let mut nodes = Nodes::new();
        Self {
            tracker: Tracker::new(&mut nodes, Reader::Drawing2D, &[NodeType::Sprite2D], &[]),
            nodes,
            lineage: Lineage::default(),
            copy: Vec::new(),
        }
    }

    /// How many rows were made.
    fn frame(&mut self) -> usize {
        let made = AtomicUsize::new(0);
        self.lineage.update(&mut self.nodes);
        self.tracker
            .update(&mut self.nodes, &mut self.lineage, |_, item| {
                made.fetch_add(1, Relaxed);
                let Vector2 { x, y } = item.place.position;
                ([x, y, item.seen.tint[3]], item.seen.visible)
            });
        self.copy.resize(self.tracker.len(), [0.0; 3]);
        for (first, rows) in self.tracker.changed() {
            self.copy[first..][..rows.len()].copy_from_slice(rows);
        }
        made.into_inner()
    }

    fn edit(&mut self, id: NodeID, edit: impl FnOnce(&mut Node2D)) {
        self.nodes.edit(id, Fit::Base, edit);
    }

    /// A sprite's row and key, worked out the slow way.
    fn expected(&self, id: NodeID) -> ([f32; 3], bool) {
        let line = std::iter::successors(Some(id), |&id| self.nodes.parent(id));
        let looks = line.map_while(|id| self.nodes.look(id));
        let hides = looks.clone().any(|look| look.modulate.modulate.a() == 0.0);
        let at = self.nodes.peek_world::<Transform2D>(id).unwrap().position;
        (
            [at.x, at.y, f32::from(!hides)],
            looks.clone().all(|look| look.visible),
        )
    }
}

#[test]
fn rows_agree_with_the_nodes_after_random_edits() {
    let (mut mirror, mut ids, mut seed) = (Mirror::new(), vec![NodeID::nil()], 7_u64);
    let mut pick = |count: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        (seed >> 33) as usize % count
    };
    for _ in 0..4000 {
        for _ in 0..pick(3) {
            let recent = ids.len().saturating_sub(40);
            let [id, other] = [(); 2].map(|()| ids[recent + pick(ids.len() - recent)]);
            match pick(12) {
                0 | 1 => ids.push(mirror.nodes.create(Sprite2D::default())),
                2 => ids.push(mirror.nodes.create(Node2D::default())),
                3 => _ = mirror.nodes.remove(id),
                4..=7 => _ = mirror.nodes.reparent(other, id),
                8 => mirror.edit(id, |node| node.visible ^= true),
                9 => mirror.edit(id, |node| {
                    node.modulate.modulate = Color::WHITE.with_alpha(pick(2) as f32);
                }),
                _ => mirror.edit(id, |node| node.position.x += 1.0),
            }
        }
        mirror.frame();
        let mut live = 0;
        for (row, &copy) in mirror.copy.iter().enumerate() {
            let (id, key) = (mirror.tracker.id(row), *mirror.tracker.get(row).1);
            let expected = if id.is_nil() {
                Default::default()
            } else {
                mirror.expected(id)
            };
            assert_eq!((copy, key), expected);
            live += usize::from(!id.is_nil());
        }
        assert_eq!(live, mirror.nodes.of_type(NodeType::Sprite2D).count());
    }
}

#[test]
fn only_what_changed_lately_is_looked_at() {
    let mut mirror = Mirror::new();
    let ids: Vec<_> = (0..10_000)
        .map(|_| mirror.nodes.create(Sprite2D::default()))
        .collect();
    assert_eq!(mirror.frame(), 10_000);
    assert_eq!((0..10).map(|_| mirror.frame()).last(), Some(0));

    mirror.edit(ids[5000], |node| node.position.y = 2.0);
    assert_eq!(mirror.frame(), 1);
    let changed: Vec<_> = mirror.tracker.changed().collect();
    assert_eq!(changed, [(5000, &[[0.0, 2.0, 1.0]][..])]);
}

#[test]
fn a_shifted_body_takes_its_children_along() {
    let mut mirror = Mirror::new();
    let body = mirror.nodes.create(RigidBody2D::default());
    let sprite = mirror.nodes.create(Sprite2D::default());
    mirror.nodes.reparent(body, sprite);
    mirror.edit(sprite, |node| node.position.y = 1.0);
    let mut drawn = Transform2D::IDENTITY;
    drawn.position.x = -3.0;
    mirror.lineage.shift(body, Transform2D::IDENTITY, drawn);
    (0..20).for_each(|_| _ = mirror.frame());
    assert_eq!(mirror.copy, [[-3.0, 1.0, 1.0]]);
    mirror.lineage.clear_shifts();
    mirror.frame();
    assert_eq!(mirror.copy, [[0.0, 1.0, 1.0]]);
}
