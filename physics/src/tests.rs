//! Physics against real nodes, stepped through a real graph.

mod bad_numbers;
mod cost;
mod deep;
mod flat;
mod meshes;
mod motion;
mod parents;
mod rays;
mod sub_views;
mod tiles;
mod water;

use std::any::Any;
use std::sync::Arc;

use perro_assets::{AssetSource, Assets, Bytes, Import, Imported, Kind};
use perro_baked::Settings;
use perro_ids::NodeID;
use perro_jobs::{Graph, GraphBuilder, Resources};
use perro_math::{Transform3D, Vector3};
use perro_nodes::{CollisionShape3D, Node3D, NodeData, RigidBody3D, Shape3D, StaticBody3D};
use perro_world::{
    Fit, Nodes, Physics, PhysicsControls, PhysicsQueryFilter, PhysicsRayHit3D, PhysicsSpace, Push,
    Time,
};

use crate::absent::Absent;
use crate::{PhysicsWorlds, Solvers, three, two};

const STEP: f32 = 1.0 / 60.0;
const DOWN: Vector3 = v(0.0, -1.0, 0.0);

const fn v(x: f32, y: f32, z: f32) -> Vector3 {
    Vector3::new(x, y, z)
}

fn cube(x: f32, y: f32, z: f32) -> Shape3D {
    Shape3D::Cube { size: v(x, y, z) }
}

/// Every primitive, `size` wide and `size` tall (the capsule, twice that).
fn primitives(size: Vector3) -> [Shape3D; 8] {
    let (radius, half_height) = (size.x / 2.0, size.y / 2.0);
    [
        Shape3D::Cube { size },
        Shape3D::Sphere { radius },
        Shape3D::Capsule {
            radius,
            half_height,
        },
        Shape3D::Cylinder {
            radius,
            half_height,
        },
        Shape3D::Cone {
            radius,
            half_height,
        },
        Shape3D::TriPrism { size },
        Shape3D::TriangularPyramid { size },
        Shape3D::SquarePyramid { size },
    ]
}

#[track_caller]
fn assert_near(got: f32, wanted: f32, slack: f32) {
    assert!((got - wanted).abs() <= slack, "{got} is not near {wanted}");
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())].clone()
    }

    fn point(&mut self, reach: f32) -> Vector3 {
        let mut part = || (self.below(2_001) as f32 / 1_000.0 - 1.0) * reach;
        v(part(), part(), part())
    }
}

/// One file, `res://a.ptileset`. Tile 0 is only a picture, and 1 and 2 are full.
struct Files;

const TILE_SET: &str = r#"
    texture = "res://a.png"
    tile_size = (2, 2)
    { id = 0 atlas = (0, 0) }
    { id = 1 atlas = (0, 0) collision = true }
    { id = 2 atlas = (1, 0) collision = true }
    { id = 3 atlas = (0, 0) collision = true collision_shape = { rect = { size = (2, 1) offset = (0, 0.5) } } }
    { id = 4 atlas = (0, 0) collision = true collision_shape = { circle = { radius = 0.5 } } }
    { id = 5 atlas = (0, 0) collision = true collision_shape = { polygon = { points = [(-1, -1), (1, 1), (1, -1)] } } }
    { id = 6 atlas = (0, 0) collision = true collision_shape = { rect = { size = (2, 2) } } }
    { id = 7 atlas = (0, 0) collision = true collision_shape = { triangle = { size = (2, 0.001) } } }
    { id = 8 atlas = (0, 0) collision = true collision_shape = { circle = { radius = 100000000 } } }
"#;

impl AssetSource for Files {
    fn find(&self, file: &str) -> Result<(), String> {
        let found = self.paths().iter().any(|it| it == file);
        found.then_some(()).ok_or("no such file".into())
    }

    fn read(&self, kind: Kind, path: &str) -> Result<Bytes, String> {
        self.find(path)?;
        Ok(self
            .import(kind, path, TILE_SET.as_bytes())?
            .parts
            .remove(0)
            .bytes)
    }

    fn import(&self, _: Kind, path: &str, bytes: &[u8]) -> Result<Imported, String> {
        Import::alone(perro_tiles::import, path, bytes).map_err(|error| error.to_string())
    }

    fn paths(&self) -> Vec<String> {
        vec!["res://a.ptileset".into()]
    }

    fn warn(&self, message: &str) {
        println!("{message}");
    }
}

impl PhysicsWorlds {
    fn flat(&mut self) -> &mut two::Solver {
        (&mut *self.two as &mut dyn Any).downcast_mut().unwrap()
    }

    fn deep(&mut self) -> &mut three::Solver {
        (&mut *self.three as &mut dyn Any).downcast_mut().unwrap()
    }
}

pub struct Game {
    resources: Resources,
    graph: Graph,
}

impl Game {
    /// Takes `steps` steps, and gives their signals.
    pub fn signals(&mut self, steps: usize) -> Vec<(NodeID, &'static str, NodeID)> {
        let mut all = Vec::new();
        for _ in 0..steps {
            self.run(1);
            let signals = std::iter::from_fn(|| self.physics().next_signal());
            all.extend(signals.map(|it| (it.node, it.suffix, it.other)));
        }
        all
    }

    fn new() -> Self {
        Self::with(&Settings::DEFAULT)
    }

    fn with(settings: &Settings) -> Self {
        Self::solving(settings, Solvers::BOTH)
    }

    fn solving(settings: &Settings, solvers: Solvers) -> Self {
        let assets = Arc::new(Assets::new(Arc::new(Files)));
        let (mut resources, mut nodes) = (Resources::new(), Nodes::new());
        resources.insert(PhysicsWorlds::new(settings, &mut nodes, &assets, solvers));
        resources.insert(nodes);
        resources.insert(Time {
            fixed_delta: STEP,
            ..Time::default()
        });
        let mut builder = GraphBuilder::new();
        PhysicsWorlds::add_jobs(&mut builder);
        let graph = builder.compile(&resources).unwrap();
        Self { resources, graph }
    }

    fn nodes(&mut self) -> &mut Nodes {
        self.resources.get_mut().unwrap()
    }

    fn physics(&mut self) -> &mut PhysicsWorlds {
        self.resources.get_mut().unwrap()
    }

    fn both<R>(&mut self, act: impl FnOnce(&mut PhysicsWorlds, &mut Nodes) -> R) -> R {
        let mut nodes = std::mem::take(self.nodes());
        let result = act(self.physics(), &mut nodes);
        *self.nodes() = nodes;
        result
    }

    fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.graph.run(&mut self.resources));
    }

    fn control(&mut self, edit: impl FnOnce(&mut PhysicsControls)) {
        let mut controls = self.physics().controls();
        edit(&mut controls);
        self.physics().set_controls(controls);
    }

    /// A body with one shape, as its first child.
    fn add<Body: NodeData>(&mut self, at: Vector3, shape: Shape3D) -> NodeID {
        let body = self.nodes().create(Body::default());
        self.add_shape(body, shape);
        self.place(body, |it| it.position = at);
        body
    }

    fn add_shape(&mut self, body: NodeID, shape: Shape3D) -> NodeID {
        let id = self.nodes().create(CollisionShape3D::default());
        self.nodes().reparent(body, id);
        self.place(id, |it| *it = Transform3D::IDENTITY);
        self.edit(id, |it: &mut CollisionShape3D| it.shape = shape);
        id
    }

    fn shape_of(&mut self, body: NodeID) -> NodeID {
        self.nodes().child_at(body, 0).unwrap()
    }

    /// Its top is at height zero.
    fn floor(&mut self) -> NodeID {
        self.add::<StaticBody3D>(v(0.0, -0.5, 0.0), cube(100.0, 1.0, 100.0))
    }

    /// A unit cube that weighs two.
    fn cube(&mut self, at: Vector3) -> NodeID {
        self.add::<RigidBody3D>(at, cube(1.0, 1.0, 1.0))
    }

    fn edit<T: NodeData>(&mut self, id: NodeID, edit: impl FnOnce(&mut T)) {
        self.nodes().with_mut(id, edit).unwrap();
    }

    fn tune(&mut self, id: NodeID, edit: impl FnOnce(&mut RigidBody3D)) {
        self.edit(id, edit);
    }

    fn place(&mut self, id: NodeID, edit: impl FnOnce(&mut Transform3D)) {
        let edit = |node: &mut Node3D| edit(node);
        self.nodes().edit(id, Fit::Base, edit).unwrap();
    }

    fn position(&mut self, id: NodeID) -> Vector3 {
        self.nodes().world::<Transform3D>(id).unwrap().position
    }

    fn velocity(&mut self, id: NodeID) -> Vector3 {
        let read = |body: &RigidBody3D| body.linear_velocity;
        self.nodes().with(id, read).unwrap()
    }

    fn ray(&mut self, origin: Vector3, direction: Vector3) -> Option<PhysicsRayHit3D> {
        self.both(|physics, nodes| physics.settle(nodes));
        let filter = PhysicsQueryFilter::default();
        self.physics()
            .three
            .cast(None, origin, direction, 1_000.0, &filter)
    }

    /// What a ray from above finds at `x`, `z`.
    fn under(&mut self, x: f32, z: f32) -> Option<NodeID> {
        self.ray(v(x, 100.0, z), DOWN).map(|hit| hit.node)
    }

    fn awake(&mut self) -> usize {
        self.physics().deep().world.islands.num_active_bodies()
    }

    fn warnings(&mut self) -> Vec<String> {
        let physics = self.physics();
        let mut said = physics.warnings.said.clone();
        said.extend_from_slice(&physics.flat().warnings.said);
        said.extend_from_slice(&physics.deep().warnings.said);
        said
    }
}

#[test]
fn a_dimension_that_was_left_out_finds_nothing_and_says_so_once() {
    let solvers = Solvers {
        two: None,
        three: None,
    };
    let mut game = Game::solving(&Settings::DEFAULT, solvers);
    let said = |game: &mut Game| {
        game.run(2);
        let physics = game.physics();
        let both: [&dyn Any; 2] = [&*physics.two, &*physics.three];
        both.map(|it| it.downcast_ref::<Absent>().unwrap().warnings.said.clone())
    };
    let map = game.nodes().create(perro_nodes::TileMap2D::default());
    assert!(said(&mut game).concat().is_empty());
    let (_, cube) = (game.floor(), game.cube(v(0.0, 3.0, 0.0)));
    game.edit(map, |it: &mut perro_nodes::TileMap2D| {
        it.collision_enabled = true
    });
    for (said, part) in said(&mut game).iter().zip(["`physics_2d`", "`physics_3d`"]) {
        assert!(matches!(&said[..], [one] if one.contains(part) && one.contains("[build]")));
    }
    assert_eq!((game.under(0.0, 0.0), game.position(cube).y), (None, 3.0));
}
