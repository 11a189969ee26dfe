//! What the tests share: a pool, a baked scene, and a check of the store's own invariants.

mod lending;
mod model;
mod queries;
mod random;
mod scale;
mod tree;

use crate::columns::Slot;
use crate::space::Dimension;
use crate::{Nodes, Space, Template};
use perro_assets::Assets;
use perro_baked::{ArchivedScene, Fields, Look, Scene, Tagged, Value};
use perro_math::{Transform2D, Transform3D};
use perro_nodes::NodeType;
use std::any::Any;
use std::sync::Mutex;

/// Runs `test` on a pool of four threads, with stacks too small to recurse on a deep tree.
fn on_pool(test: impl FnOnce() + Send) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4);
    pool.stack_size(512 << 10).build().unwrap().install(test);
}

fn bits(transform: impl Space) -> Vec<u32> {
    let Transform3D {
        position: p,
        rotation: r,
        scale: s,
    } = transform.pack();
    [p.x, p.y, p.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z]
        .map(f32::to_bits)
        .to_vec()
}

/// The bytes stay reachable, so that a leak checker passes over them.
fn bake(scene: &Scene) -> &'static ArchivedScene {
    static KEPT: Mutex<Vec<&(dyn Any + Sync)>> = Mutex::new(Vec::new());
    let bytes = &*Box::leak(Box::new(scene.to_bytes().unwrap()));
    KEPT.lock().unwrap().push(bytes);
    ArchivedScene::read(bytes).unwrap()
}

/// Each node's name, type and parent. Node `n` is at x = `n`. The root comes after its children.
const SHIP: [(&str, NodeType, u32); 8] = [
    ("Game Root", NodeType::Node, 0),
    ("hull", NodeType::MeshInstance3D, 3),
    ("sun", NodeType::RayLight3D, 0),
    ("ship", NodeType::Node3D, 0),
    ("group", NodeType::Node, 3),
    ("icon", NodeType::Sprite2D, 4),
    ("badge", NodeType::Node2D, 5),
    ("wake", NodeType::Node3D, 3),
];
const HULL: usize = 1;
const SHIP_ROOT: usize = 3;
/// The one node that is `top_level`.
const WAKE: usize = 7;

fn ship_scene() -> Scene {
    let mut scene = Scene {
        root: SHIP_ROOT as u32,
        ..Scene::default()
    };
    scene.type_names = NodeType::ALL
        .iter()
        .map(|kind| kind.name().into())
        .collect();
    for (node, (name, kind, parent)) in SHIP.into_iter().enumerate() {
        let flat = kind.is_a(NodeType::Node2D);
        let x = if kind == NodeType::Node {
            0.0
        } else {
            node as f32
        };
        scene.types.push(kind as u16);
        scene.parents.push(parent);
        scene.names.push(name.into());
        scene.positions.push([x, 0.0, 0.0]);
        scene.rotations.push([0.0, 0.0, 0.0, f32::from(!flat)]);
        scene.scales.push([1.0; 3]);
        scene.looks.push(Look {
            top_level: node == WAKE,
            ..Look::default()
        });
    }
    scene.tag_names = vec!["red".into()];
    scene.tags = vec![Tagged {
        node: HULL as u32,
        tag: 0,
    }];
    let entries = vec![
        ("material".into(), Value::Text("res://hull.pmat".into())),
        ("skeleton".into(), Value::Node(SHIP_ROOT as u32)),
        ("cast_shadows".into(), Value::Bool(false)),
    ];
    scene.fields = vec![Fields {
        node: HULL as u32,
        entries,
    }];
    scene
}

fn ship(assets: &Assets) -> Template {
    Template::new(bake(&ship_scene()), assets).unwrap()
}

impl Nodes {
    /// Checks the links, anchors, sets and fresh bits of every slot the slow way.
    fn assert_consistent(&self) {
        let columns = &self.columns;
        let slots = || (0..columns.len() as u32).filter_map(|index| columns.slot(index));
        for slot in slots() {
            let (kind, index) = (columns.kind[slot], slot.get());
            assert_eq!(self.live.contains(index), kind.is_some());
            for &other in NodeType::ALL {
                assert_eq!(
                    self.of_type[other as usize].contains(index),
                    kind == Some(other)
                );
            }
            assert_eq!(
                self.parents.contains(index),
                columns.first_child[slot].is_some()
            );
            if kind.is_some() {
                self.assert_linked(slot);
                self.assert_placed(slot);
            } else {
                let links = [
                    &columns.parent,
                    &columns.first_child,
                    &columns.next,
                    &columns.anchor,
                ];
                assert!(
                    links.iter().all(|link| !link[slot].is_some()),
                    "free {slot:?} is linked"
                );
                assert_eq!((columns.fresh[slot], columns.first_tag[slot]), (0, 0));
                assert!(
                    !self
                        .child_arrays
                        .by_parent
                        .read()
                        .unwrap()
                        .contains_key(&slot)
                );
            }
        }
        let children: usize = slots().map(|slot| self.child_slots(slot).count()).sum();
        assert_eq!(
            children,
            slots()
                .filter(|&slot| columns.parent[slot].is_some())
                .count()
        );
        assert_eq!(self.count(), self.live.iter().count());
        assert!(self.scratch.is_empty());
    }

    fn assert_linked(&self, slot: Slot) {
        let children: Vec<Slot> = self.child_slots(slot).collect();
        let before = children.last().into_iter().chain(&children);
        for (&child, &before) in children.iter().zip(before) {
            assert_eq!(self.columns.parent[child], slot);
            assert_eq!(self.columns.previous[child], before);
        }
        if let Some(array) = self.child_arrays.by_parent.read().unwrap().get(&slot) {
            assert!(array.iter().copied().eq(self.children(self.id(slot))));
        }
    }

    fn assert_placed(&self, slot: Slot) {
        let columns = &self.columns;
        let (parent, anchor) = (columns.parent[slot], columns.anchor[slot]);
        let dimension = Dimension::of(columns.kind[slot]);
        let same_space = dimension.is_some() && dimension == Dimension::of(columns.kind[parent]);
        let anchored = same_space && !columns.look[slot].top_level;
        assert_eq!(anchor, if anchored { parent } else { Slot::NONE });
        if self.is_cached(slot) {
            assert!(
                !anchored || self.is_cached(anchor),
                "{slot:?} is cached under a stale row"
            );
            let expected = match dimension.expect("only spatial rows are cached") {
                Dimension::Two => bits(self.composed::<Transform2D>(slot)),
                Dimension::Three => bits(self.composed::<Transform3D>(slot)),
            };
            assert_eq!(bits(columns.world[slot]), expected, "the cache of {slot:?}");
        } else if dimension.is_some() && columns.first_child[slot].is_some() {
            assert!(
                !self.settled,
                "the store is settled, but {slot:?} is a stale parent"
            );
        }
    }
}
