//! Force emitters. Each step reads the active ones into plain fields, then walks the rigid bodies
//! once for all of them.

use std::ops::Range;

use perro_ids::NodeID;
use perro_nodes::PhysicsForceProfile;
use perro_world::{Nodes, PhysicsVector, Push};

use super::Solver;
use super::dim::*;
use crate::label::Label;
use crate::limits::{AMOUNT, SIGNED, within};

/// The share of a vortex's strength that pulls towards its centre.
const VORTEX_PULL: f32 = 0.35;

/// An emitter during one step.
struct Field {
    centre: Vector,
    label: Label,
    world: NodeID,
    profile: PhysicsForceProfile,
    radius: f32,
    strength: f32,
    falloff: f32,
    is_impulse: bool,
    moves_bodies: bool,
    stirs_water: bool,
    /// Of [`Emitters::vectors`].
    vectors: Range<usize>,
}

impl Field {
    /// `None` outside the radius.
    fn amount_at(&self, point: Vector, vectors: &[Vector]) -> Option<Vector> {
        let offset = point - self.centre;
        if offset.length_squared() > self.radius * self.radius || self.radius == 0.0 {
            return None;
        }
        let (share, vectors) = (
            (offset.length() / self.radius).min(1.0),
            &vectors[self.vectors.clone()],
        );
        let direction = match self.profile {
            PhysicsForceProfile::Lift => Vector::Y,
            PhysicsForceProfile::Explosion => offset.normalize_or(Vector::Y),
            PhysicsForceProfile::Current => vectors.first().copied().unwrap_or(Vector::X),
            PhysicsForceProfile::Vortex => {
                let outward = offset.normalize_or_zero();
                swirl(outward) - outward * VORTEX_PULL
            }
            PhysicsForceProfile::Custom => {
                let last = vectors.len().checked_sub(1)?;
                let place = share * last as f32;
                let [from, to] = [0, 1].map(|next| vectors[(place as usize + next).min(last)]);
                return Some(from.lerp(to, place.fract()) * self.strength);
            }
        };
        Some(direction * (self.strength * libm::powf(1.0 - share, self.falloff)))
    }
}

#[derive(Default)]
pub struct Emitters {
    nodes: Vec<NodeID>,
    /// Those that act in the coming step.
    fields: Vec<Field>,
    vectors: Vec<Vector>,
    pushes: Vec<(RigidBodyHandle, Push)>,
}

impl Emitters {
    /// Emitters are not watched, so each is added once.
    pub fn add(&mut self, id: NodeID) {
        self.nodes.push(id);
    }

    /// Lets `emitter` act in the coming step; `false` if one of its numbers is unusable.
    pub fn queue(&mut self, emitter: &EmitterNode, centre: Vector, world: NodeID) -> bool {
        let vectors = emitter.vectors.iter().map(|&it| vector(it));
        let usable = within([emitter.radius, emitter.falloff], AMOUNT)
            && SIGNED.contains(&emitter.strength)
            && vectors.clone().chain([centre]).all(|it| within(it, SIGNED));
        if usable && emitter.enabled {
            let start = self.vectors.len();
            self.vectors.extend(vectors);
            self.fields.push(Field {
                centre,
                world,
                label: Label {
                    body: NodeID::nil(),
                    layers: emitter.collision_layers.bits(),
                    mask: emitter.collision_mask.bits(),
                },
                profile: emitter.profile,
                radius: emitter.radius,
                strength: emitter.strength,
                falloff: emitter.falloff,
                is_impulse: emitter.pulse || emitter.profile == PhysicsForceProfile::Explosion,
                moves_bodies: emitter.affect_bodies,
                stirs_water: emitter.affect_water,
                vectors: start..self.vectors.len(),
            });
        }
        usable
    }

    /// Saved up over a pause, a steady force would land as one blow.
    pub fn drop_forces(&mut self) {
        self.fields.retain(|field| field.is_impulse);
        self.vectors
            .truncate(self.fields.last().map_or(0, |field| field.vectors.end));
    }
}

impl Solver {
    /// Pushes the bodies around each emitter, `strength` times as hard as it asks.
    #[inline]
    pub fn run_emitters(&mut self, nodes: &mut Nodes, strength: f32, seconds: f32) {
        if !self.emitters.nodes.is_empty() {
            self.read_emitters(nodes, seconds);
        }
        if !self.emitters.fields.is_empty() {
            self.apply_fields(nodes, strength, seconds);
        }
    }

    fn read_emitters(&mut self, nodes: &mut Nodes, seconds: f32) {
        let mut ids = std::mem::take(&mut self.emitters.nodes);
        ids.retain(|&id| {
            let Some(placed) = nodes.world::<Placement>(id) else {
                self.warnings.forget(id);
                return false;
            };
            let world = nodes.host(id);
            if self.roster.is_suspended(nodes, world) {
                return true;
            }
            let usable = nodes.with_mut(id, |node: &mut EmitterNode| {
                let spent = node.pulse && node.age > 0.0;
                let expired = node.duration > 0.0 && node.age >= node.duration;
                if node.enabled {
                    node.age += seconds;
                }
                spent || expired || self.emitters.queue(node, vector(placed.position), world)
            });
            if usable == Some(false) {
                let fault = format_args!(
                    "does nothing: its radius and falloff must be within {AMOUNT:?}, and its \
                     position, strength and vectors within {SIGNED:?}"
                );
                self.warnings.about_node(nodes, id, fault);
            }
            true
        });
        self.emitters.nodes = ids;
    }

    fn apply_fields(&mut self, nodes: &Nodes, strength: f32, seconds: f32) {
        let mut pushes = std::mem::take(&mut self.emitters.pushes);
        for (handle, body) in self.world.bodies.iter().filter(|(_, it)| it.is_dynamic()) {
            for field in self.emitters.fields.iter().filter(|it| it.moves_bodies) {
                if let Some(amount) = field.amount_at(body.translation(), &self.emitters.vectors)
                    && let Some(Some(copy)) = self.body_copies.get(handle.0)
                    && field.world == copy.surface.world
                    && field.label.collides_with(copy.surface.label)
                {
                    let push = if field.is_impulse {
                        Push::Impulse
                    } else {
                        Push::Force
                    };
                    pushes.push((handle, push(node_vector(amount).widen())));
                }
            }
        }
        for (body, push) in pushes.drain(..) {
            self.apply_push(nodes, body, push, strength, seconds);
        }
        self.emitters.pushes = pushes;
        for it in self.emitters.fields.iter().filter(|it| it.stirs_water) {
            self.waters.stir(
                (it.label, it.world),
                it.centre,
                it.radius,
                it.strength,
                (!it.is_impulse).then_some(seconds),
            );
        }
        self.emitters.fields.clear();
        self.emitters.vectors.clear();
    }
}
