//! Random edits, made to the store and to the model alike.

use super::model::{Model, SUBSCRIBED, Twin};
use super::{HULL, SHIP, SHIP_ROOT, WAKE, bits, on_pool, ship};
use crate::{Draft, Edits, Fit, Marks, Nodes, OwnRow, Reader, Space, Template};
use perro_assets::Assets;
use perro_ids::{MaterialID, NodeID, TagID};
use perro_math::random::SeededRng;
use perro_math::{BitMask, Quaternion, Transform2D, Transform3D, Vector2, Vector3};
use perro_nodes::{MeshInstance3D, Node2D, Node3D, NodeData, RigidBody3D, Sprite2D};
use std::collections::BTreeSet;

pub const NAMES: [&str; 4] = ["Node", "hull", "ship", "gate"];
pub const TAGS: [&str; 4] = ["red", "green", "blue", "gold"];
const READER: Reader = Reader::Physics3D;

/// One of the three ways to edit a node.
trait Editor {
    fn lend<T: NodeData>(&mut self, edit: impl FnOnce(&mut T));
}

impl Editor for (&mut Nodes, NodeID) {
    fn lend<T: NodeData>(&mut self, edit: impl FnOnce(&mut T)) {
        self.0.edit(self.1, Fit::Base, edit);
    }
}

impl Editor for OwnRow<'_> {
    fn lend<T: NodeData>(&mut self, edit: impl FnOnce(&mut T)) {
        self.edit(Fit::Base, edit);
    }
}

impl Editor for Draft<'_> {
    fn lend<T: NodeData>(&mut self, edit: impl FnOnce(&mut T)) {
        self.edit(Fit::Base, edit);
    }
}

#[derive(Clone, Copy)]
enum Change {
    Place(Transform2D, Transform3D),
    /// Changes the position, the rotation or the scale alone, of a 3D node.
    Part(u32, Transform3D),
    TopLevel,
    Layers(BitMask),
    Surface(MaterialID),
}

fn copy_part(part: u32, from: Transform3D, to: &mut Transform3D) {
    match part {
        0 => to.position = from.position,
        1 => to.rotation = from.rotation,
        _ => to.scale = from.scale,
    }
}

impl Change {
    fn make(self, node: &mut impl Editor) {
        match self {
            Self::Place(flat, solid) => {
                node.lend(|node: &mut Node2D| node.transform = flat);
                node.lend(|node: &mut Node3D| node.transform = solid);
            }
            Self::Part(part, from) => node.lend(|node: &mut Node3D| copy_part(part, from, node)),
            Self::TopLevel => {
                node.lend(|node: &mut Node2D| node.top_level ^= true);
                node.lend(|node: &mut Node3D| node.top_level ^= true);
            }
            Self::Layers(layers) => {
                node.lend(|node: &mut Node2D| node.render_layers = layers);
                node.lend(|node: &mut Node3D| node.render_layers = layers);
            }
            Self::Surface(material) => node.lend(|mesh: &mut MeshInstance3D| {
                mesh.set_surface_material(mesh.surfaces.len(), Some(material));
            }),
        }
    }

    fn mirror(self, model: &mut Model, id: NodeID) {
        let spatial = |twin: &&mut Twin| twin.is_in::<Transform2D>() || twin.is_in::<Transform3D>();
        let Some(twin) = model.twins.get_mut(&id).filter(spatial) else {
            return;
        };
        let solid = twin.is_in::<Transform3D>();
        match self {
            Self::Place(_, local) if solid => twin.local = local,
            Self::Place(local, _) => twin.local = local.pack(),
            Self::Part(part, from) if solid => copy_part(part, from, &mut twin.local),
            Self::TopLevel => twin.top_level ^= true,
            Self::Layers(layers) if layers != twin.layers => twin.layers = layers,
            Self::Surface(material) if twin.kind == MeshInstance3D::TYPE => {
                twin.materials.push(material)
            }
            _ => return,
        }
        match self {
            Self::Layers(_) | Self::Surface(_) => model.edited(id),
            _ => model.moved(id),
        }
    }
}

#[derive(Default)]
struct Task {
    changes: Vec<(NodeID, [Change; 2])>,
    marks: Marks,
    edits: Edits,
}

/// A store and its model.
pub struct Pair {
    pub nodes: Nodes,
    pub model: Model,
    pub rng: SeededRng,
    /// Nil, every live ID and some stale ones.
    ids: Vec<NodeID>,
    tasks: [Task; 5],
    assets: Assets,
    ship: Template,
}

impl Pair {
    pub fn new(seed: u32) -> Self {
        let (mut nodes, assets) = (Nodes::new(), Assets::default());
        nodes.subscribe(READER, &[SUBSCRIBED]);
        Self {
            nodes,
            model: Model::default(),
            rng: SeededRng::new(seed),
            ids: vec![NodeID::nil()],
            tasks: Default::default(),
            ship: ship(&assets),
            assets,
        }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.rng.next_index(count).unwrap()
    }

    pub fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// A stale ID is picked once at most.
    pub fn pick(&mut self) -> NodeID {
        let at = self.below(self.ids.len());
        let id = self.ids[at];
        if !id.is_nil() && !self.model.twins.contains_key(&id) {
            self.ids.swap_remove(at);
        }
        id
    }

    pub fn vector(&mut self, centre: f32, reach: f32) -> Vector3 {
        Vector3::from([(); 3].map(|()| centre + self.rng.next_11() * reach))
    }

    fn transforms(&mut self) -> (Transform2D, Transform3D) {
        let (at, turn, size) = (
            self.vector(0.0, 8.0),
            self.vector(0.0, 3.0),
            self.vector(1.0, 0.2),
        );
        (
            Transform2D::new(
                Vector2::new(at.x, at.y),
                turn.x,
                Vector2::new(size.x, size.y),
            ),
            Transform3D::new(at, Quaternion::from_euler_xyz(turn.x, turn.y, turn.z), size),
        )
    }

    fn change(&mut self) -> Change {
        let (flat, solid) = self.transforms();
        match self.below(7) {
            0 | 1 => Change::Place(flat, solid),
            2 => Change::Part(self.below(3) as u32, solid),
            3 => Change::TopLevel,
            4 => Change::Layers(BitMask::from_bits(self.below(8) as u32)),
            _ => Change::Surface(MaterialID(1 + self.below(99) as u64)),
        }
    }

    pub fn create(&mut self) -> NodeID {
        let (id, kind) = match self.below(6) {
            0 => (self.nodes.create(Node2D::default()), Node2D::TYPE),
            1 => (self.nodes.create(Sprite2D::default()), Sprite2D::TYPE),
            2 => (self.nodes.create(Node3D::default()), Node3D::TYPE),
            3 => (self.nodes.create(RigidBody3D::default()), RigidBody3D::TYPE),
            _ => (
                self.nodes.create(MeshInstance3D::default()),
                MeshInstance3D::TYPE,
            ),
        };
        self.model.add(id, kind);
        self.ids.push(id);
        id
    }

    fn instantiate(&mut self) {
        let mut ids = vec![NodeID::ROOT];
        self.nodes.instantiate(&self.ship, &self.assets, &mut ids);
        for (node, (name, kind, _)) in SHIP.into_iter().enumerate() {
            let twin = self.model.add(ids[node], kind);
            (twin.name, twin.top_level, twin.local.position.x) = (name, node == WAKE, node as f32);
        }
        for node in [SHIP_ROOT]
            .into_iter()
            .chain((1..SHIP.len()).filter(|&node| node != SHIP_ROOT))
        {
            self.model.relink(ids[SHIP[node].2 as usize], ids[node]);
        }
        let hull = self.model.twin(ids[HULL]);
        (hull.tags, hull.materials) = (vec!["red"], vec![MaterialID(1)]);
        self.ids.extend(ids);
    }

    pub fn reparent(&mut self, parent: NodeID, child: NodeID) {
        assert_eq!(
            self.nodes.reparent(parent, child),
            self.model.reparent(parent, child)
        );
    }

    pub fn edit(&mut self, id: NodeID) {
        let change = self.change();
        change.make(&mut (&mut self.nodes, id));
        change.mirror(&mut self.model, id);
    }

    /// Edits up to a dozen nodes, each twice, on all threads.
    fn edit_in_parallel(&mut self, by_draft: bool) {
        let mut ids: BTreeSet<NodeID> = (0..12).map(|_| self.pick()).collect();
        ids.retain(|&id| self.nodes.contains(id));
        for id in ids {
            // A draft does not notice a change that the next one undoes.
            let changes = match [self.change(), self.change()] {
                [Change::TopLevel | Change::Layers(_), change] => {
                    [Change::Surface(MaterialID(7)), change]
                }
                changes => changes,
            };
            changes
                .iter()
                .for_each(|change| change.mirror(&mut self.model, id));
            let task = self.below(self.tasks.len());
            self.tasks[task].changes.push((id, changes));
        }
        let ids = |task: &Task| task.changes.iter().map(|&(id, _)| id).collect();
        let held: Vec<Vec<NodeID>> = self.tasks.iter().map(ids).collect();
        if by_draft {
            perro_jobs::for_each_mut(&mut self.tasks, |_, task| {
                for (id, changes) in task.changes.drain(..) {
                    let mut draft = Draft::new(&self.nodes, id, &mut task.edits);
                    changes.iter().for_each(|change| change.make(&mut draft));
                    draft.finish();
                }
            });
        }
        let rows = self.nodes.rows();
        perro_jobs::for_each_mut(&mut self.tasks, |_, task| {
            // SAFETY: the drafts are of this store, and each node is in one task.
            unsafe { task.edits.commit(rows, &mut task.marks) };
            for (id, changes) in task.changes.drain(..) {
                // SAFETY: each node is in one task, once.
                let mut row = unsafe { rows.own(id, &mut task.marks) }.unwrap();
                changes.iter().for_each(|change| change.make(&mut row));
            }
        });
        for (task, ids) in self.tasks.iter_mut().zip(&held) {
            self.nodes.merge(&mut task.marks, ids);
        }
    }

    pub fn tag(&mut self, id: NodeID, tag: &'static str) {
        let twin = self.model.twins.get_mut(&id);
        assert_eq!(self.nodes.add_tags(id, tag), twin.is_some());
        if let Some(twin) = twin.filter(|twin| !twin.tags.contains(&tag)) {
            twin.tags.push(tag);
        }
    }

    /// Takes one tag, or all.
    fn untag(&mut self, id: NodeID, tag: Option<&str>) {
        let alive = match tag {
            Some(tag) => self.nodes.remove_tag(id, TagID::from_string(tag)),
            None => self.nodes.clear_tags(id),
        };
        assert_eq!(alive, self.model.twins.contains_key(&id));
        if alive {
            self.model
                .twin(id)
                .tags
                .retain(|&own| tag.is_some_and(|tag| tag != own));
        }
    }

    fn rename(&mut self, id: NodeID) {
        let name = self.one_of(&NAMES);
        if self.nodes.set_name(id, name.to_owned().into()) {
            self.model.twin(id).name = name;
            self.model.edited(id);
        }
    }

    fn read_world<S: Space>(&mut self, id: NodeID) {
        let peeked = self.nodes.peek_world::<S>(id).map(bits);
        assert_eq!(self.nodes.world::<S>(id).map(bits), peeked);
        assert_eq!(self.model.world::<S>(id).map(bits), peeked);
    }

    fn read_tree(&mut self, id: NodeID) {
        let children = self.model.twins.get(&id).map(|twin| &twin.children[..]);
        assert_eq!(
            self.nodes.with_children(id, <[_]>::to_vec).as_deref(),
            children
        );
        assert_eq!(
            self.nodes.descendants(id).collect::<Vec<_>>(),
            self.model.descendants(id)
        );
    }

    /// Compares what the reader hears, and has it watch more nodes.
    fn listen(&mut self) {
        let mut list = vec![NodeID::ROOT];
        self.nodes.take_changes(READER, &mut list);
        let heard: BTreeSet<NodeID> = list.iter().copied().collect();
        assert_eq!(heard.len(), list.len(), "a node is listed twice");
        let mut expected = std::mem::take(&mut self.model.must_hear);
        expected.extend(std::mem::take(&mut self.model.may_hear).intersection(&heard));
        assert_eq!(heard, expected);
        self.model.watched.retain(|id, _| !heard.contains(id));
        for _ in 0..20 {
            let id = self.pick();
            if self.below(3) > 0 && self.nodes.watch_world::<Transform3D>(READER, id).is_some() {
                self.model.watched.insert(id, true);
            } else {
                self.nodes.watch(READER, id);
                self.model.watched.entry(id).or_insert(false);
            }
        }
        self.model
            .watched
            .retain(|id, _| self.model.twins.contains_key(id));
    }

    pub fn step(&mut self) {
        let (id, other, tag) = (self.pick(), self.pick(), self.one_of(&TAGS));
        match self.below(32) {
            0..3 => _ = self.create(),
            3 => self.instantiate(),
            4 | 5 => assert_eq!(self.nodes.remove(id), self.model.remove(id)),
            6..13 => self.reparent(other, id),
            13..16 => self.edit(id),
            16 => self.edit_in_parallel(false),
            17 => self.edit_in_parallel(true),
            18 => {
                let (flat, solid) = self.transforms();
                assert_eq!(
                    self.nodes.set_world(id, flat),
                    self.model.set_world(id, flat)
                );
                assert_eq!(
                    self.nodes.set_world(id, solid),
                    self.model.set_world(id, solid)
                );
            }
            19..22 => self.tag(id, tag),
            22 => self.untag(id, Some(tag).filter(|_| other.index() % 4 > 0)),
            23 => self.rename(id),
            24 => self.nodes.settle(),
            25..28 => {
                self.read_world::<Transform2D>(id);
                self.read_world::<Transform3D>(id);
            }
            28..30 => self.read_tree(id),
            _ => self.listen(),
        }
    }
}

#[test]
fn random_edits_agree_with_a_naive_model() {
    on_pool(|| {
        for seed in 0..40 {
            let mut pair = Pair::new(seed);
            for step in 1..=400 {
                pair.step();
                if step % 16 == 0 {
                    pair.model.assert_matches(&pair.nodes);
                }
            }
            pair.listen();
        }
    });
}

#[test]
fn settling_a_wide_forest_on_many_threads_agrees_with_the_model() {
    on_pool(|| {
        let mut pair = Pair::new(1);
        for _ in 0..3 {
            for _ in 0..1200 {
                let (parent, child, other) = (pair.pick(), pair.create(), pair.pick());
                pair.reparent(parent, child);
                pair.edit(child);
                pair.edit(other);
            }
            pair.nodes.settle();
            assert!(pair.nodes.settled);
            pair.model.assert_matches(&pair.nodes);
        }
    });
}
