//! Promises that hold in both dimensions, tested in the plane Z = 0.

mod character;
mod forces;
mod signals;
mod sweeps;

use std::ops::{Deref, DerefMut};

use perro_math::BitMask;
use perro_world::{Mover, PhysicsHit, PhysicsVector, Space};

use super::*;

pub fn at(x: f32, y: f32) -> V {
    V::narrow(v(x, y, 0.0))
}

#[track_caller]
fn assert_at(got: V, x: f32, y: f32, slack: f32) {
    assert!(
        (got - at(x, y)).length() <= slack,
        "{got:?} is not near {x}, {y}"
    );
}

/// A game whose helpers are of this dimension.
pub struct Scene(pub Game);

impl Deref for Scene {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.0
    }
}

impl Scene {
    pub fn new() -> Self {
        Self(Game::new())
    }

    pub fn add<Body: NodeData>(&mut self, position: V, shape: Shape) -> NodeID {
        let body = self.nodes().create(Body::default());
        self.add_shape(body, V::ZERO, shape);
        self.place(body, |it| it.position = position);
        body
    }

    pub fn add_shape(&mut self, body: NodeID, offset: V, shape: Shape) {
        let id = self.nodes().create(ShapeNode::default());
        self.nodes().reparent(body, id);
        self.place(id, |it| *it = Placement::IDENTITY);
        self.edit(id, |it: &mut ShapeNode| {
            (it.shape, it.position) = (shape, offset)
        });
    }

    /// Its top is at height zero.
    pub fn floor(&mut self) -> NodeID {
        self.add::<Static>(at(0.0, -0.5), block(60.0, 1.0))
    }

    pub fn place(&mut self, id: NodeID, edit: impl FnOnce(&mut Placement)) {
        let edit = |node: &mut <Placement as Space>::Node| edit(node);
        self.nodes().edit(id, Fit::Base, edit).unwrap();
    }

    pub fn position(&mut self, id: NodeID) -> V {
        self.nodes().world::<Placement>(id).unwrap().position
    }

    pub fn velocity(&mut self, id: NodeID) -> V {
        self.nodes()
            .with(id, |it: &Rigid| it.linear_velocity)
            .unwrap()
    }

    pub fn space(&mut self) -> &mut dyn PhysicsSpace<V> {
        self.both(|physics, nodes| physics.settle(nodes));
        V::space_mut(self.physics())
    }

    pub fn top_at(&mut self, x: f32) -> Option<PhysicsHit<V>> {
        let filter = PhysicsQueryFilter::default();
        self.space()
            .cast(None, at(x, 50.0), at(0.0, -1.0), 100.0, &filter)
    }

    pub fn moving<R>(
        &mut self,
        body: NodeID,
        act: impl FnOnce(&mut dyn PhysicsSpace<V>, Mover<'_>) -> R,
    ) -> R {
        let filter = &PhysicsQueryFilter::default();
        self.both(|physics, nodes| {
            physics.settle(nodes);
            act(
                V::space_mut(physics),
                Mover {
                    nodes,
                    body,
                    filter,
                },
            )
        })
    }

    pub fn is_at_rest(&mut self) -> bool {
        !self.physics().two.is_busy() && !self.physics().three.is_busy()
    }
}

#[test]
fn a_bad_position_or_size_is_named_and_harms_no_other_body() {
    let bad = [(f32::NAN, 1.0), (-1e30, 1.0), (0.6, 0.0), (0.6, -1.0)];
    for (y, size) in bad {
        let mut scene = Scene::new();
        scene.floor();
        let bystander = scene.add::<Rigid>(at(3.0, 0.6), block(1.0, 1.0));
        let victim = scene.add::<Rigid>(at(0.0, y), block(size, size));
        scene.nodes().set_name(victim, "Victim".into());
        scene.run(30);
        assert_at(scene.position(bystander), 3.0, 0.5, 0.02);
        assert!(matches!(&scene.warnings()[..], [one] if one.contains("`Victim`")));
    }
}

#[test]
fn rays_and_shapes_find_a_body_where_it_is_now_and_areas_on_request() {
    let mut scene = Scene::new();
    let floor = scene.floor();
    let area = scene.add::<Area>(at(0.0, 3.0), block(2.0, 2.0));
    assert_eq!(scene.top_at(0.0).unwrap().node, area);
    scene.run(2);
    scene.place(floor, |it| it.position.y = 0.5);
    let solids = PhysicsQueryFilter {
        include_areas: false,
        ..Default::default()
    };
    for (shape, distance) in [(None, 9.0), (Some(&ball(0.5)), 8.5)] {
        let hit = scene
            .space()
            .cast(shape, at(0.5, 10.0), at(0.0, -3.0), 20.0, &solids)
            .unwrap();
        assert_eq!(hit.node, floor);
        assert_near(hit.distance, distance, 1e-2);
        assert_at(hit.point, 0.5, 1.0, 1e-2);
        assert_at(hit.normal, 0.0, 1.0, 1e-2);
    }
}

#[test]
fn contacts_name_the_other_body_and_carry_the_weight() {
    let mut scene = Scene::new();
    let floor = scene.floor();
    let stone = scene.add::<Rigid>(at(0.0, 0.5), ball(0.5));
    let walker = scene.add::<Character>(at(5.0, 0.505), ball(0.5));
    scene.run(10);
    for (body, x, pressed) in [(stone, 0.0, true), (walker, 5.0, false)] {
        let [contact] = scene.space().contacts(body)[..] else {
            panic!("a ball touches once")
        };
        assert_eq!((contact.node, contact.impulse > 0.0), (floor, pressed));
        assert_at(contact.point, x, 0.0, 0.02);
        assert_at(contact.normal, 0.0, -1.0, 1e-3);
    }
}

#[test]
fn a_prediction_agrees_with_the_flight() {
    let mut scene = Scene::new();
    let stone = scene.add::<Rigid>(V::ZERO, ball(0.5));
    scene.edit(stone, |it: &mut Rigid| {
        (it.linear_velocity, it.gravity_scale) = (at(3.0, 4.0), 0.5)
    });
    let predicted = scene.space().predict(stone, 1.0, V::ZERO).unwrap();
    scene.run(60);
    assert!((predicted.position - scene.position(stone)).length() < 0.05);
    assert!((predicted.velocity - scene.velocity(stone)).length() < 0.01);
}
