//! The character controller: ride the floor, get clear of solids, walk, rise or fall, find the floor.
//!
//! Walking and falling are separate sweeps, so gravity never slides a character down a floor.
//! It uses Rapier's shape casts and not its `KinematicCharacterController`, which in 2D tests a
//! signed angle and so finds no wall or step on the left, and which sees only the last step's tree.

use perro_ids::NodeID;
use perro_world::{
    Mover, Nodes, PhysicsCharacterResult, PhysicsCharacterSettings, PhysicsVector, Push,
};

use super::Solver;
use super::dim::*;
use super::queries::{node_of, unit};
use super::sweeps::{Block, Probe, along_surface};
use crate::limits::{AMOUNT, within};

/// The spot of the floor on which a character ended its last walk.
#[derive(Clone, Copy)]
pub struct Footing {
    floor: NodeID,
    /// The character's position in the floor's space, and in the world.
    on_floor: Vector,
    in_world: Vector,
}

fn level(motion: Vector) -> Vector {
    motion - Vector::Y * motion.y
}

/// The rules of one walk, and what it has met so far.
struct Walk<'a> {
    settings: &'a PhysicsCharacterSettings,
    /// The least Y that the normal of a floor has.
    flatness: f32,
    was_on_floor: bool,
    floor: Option<Block>,
    wall: Option<Block>,
    ceiling: Option<Block>,
}

impl Walk<'_> {
    /// Goes where the floor has gone since the last walk.
    fn ride(&mut self, probe: &mut Probe<'_>, footing: Footing) {
        let solver = probe.solver;
        let Some(floor) = solver
            .body(footing.floor)
            .map(|it| &solver.world.bodies[it])
        else {
            return;
        };
        let spot = floor.position() * footing.on_floor;
        // A character that is a child of its floor has been carried already, and one that a script
        // has put elsewhere no longer stands there.
        let stayed = probe.body.translation().distance(footing.in_world) <= self.settings.margin;
        let unmoved = floor.position().inverse() * footing.in_world == footing.on_floor;
        if stayed && !unmoved {
            probe.ignored = footing.floor;
            probe.slide(spot - footing.in_world, |_, block, left| {
                along_surface(left, block.normal)
            });
            probe.ignored = NodeID::nil();
        }
    }

    /// Whether a character can stand where `block` is. A round shape meets the edge of a ledge at
    /// any angle, so there the top of the ledge decides.
    fn is_floor(&self, probe: &Probe<'_>, block: Block) -> bool {
        if block.normal.y >= self.flatness {
            return true;
        }
        let Some(outward) = unit(level(block.normal)).filter(|_| block.normal.y > 0.05) else {
            return false;
        };
        let reach = self.settings.margin.max(1e-3);
        let ray = Ray::new(
            block.point + (Vector::Y * 4.0 - outward) * reach,
            -Vector::Y,
        );
        let around = Aabb::from_half_extents(block.point, Vector::splat(reach));
        let mut ledge = probe
            .solver
            .near(around)
            .filter(|it| node_of(it) == block.node);
        ledge.any(|it| {
            let top = it
                .shape()
                .cast_ray_and_get_normal(it.position(), &ray, reach * 8.0, true);
            top.is_some_and(|top| top.time_of_impact > 0.0 && top.normal.y >= self.flatness)
        })
    }

    fn go_sideways(&mut self, probe: &mut Probe<'_>, motion: Vector, may_step: bool) {
        probe.slide(motion, |probe, block, left| {
            let left = level(left);
            if block.normal.y >= self.flatness {
                // Uphill, it keeps its heading and its speed over the ground.
                return left - Vector::Y * (left.dot(block.normal) / block.normal.y);
            }
            if may_step && self.step_up(probe, left) {
                return Vector::ZERO;
            }
            self.wall = Some(block);
            // Taken as upright, a steep slope cannot be climbed.
            unit(level(block.normal)).map_or(Vector::ZERO, |it| along_surface(left, it))
        });
    }

    /// Tries `motion` over the top of what is in the way: up, along and down.
    fn step_up(&self, probe: &mut Probe<'_>, motion: Vector) -> bool {
        let (height, gap) = (self.settings.step_height, self.settings.margin);
        let Some(heading) = unit(motion).filter(|_| height > 0.0) else {
            return false;
        };
        let bottoms = probe
            .shapes()
            .map(|(own, at)| own.shape().compute_aabb(&at).mins.y);
        let feet = bottoms.fold(f32::MAX, f32::min);
        let mut trial = *probe;
        trial.sweep(&mut (Vector::Y * height));
        // Less than this would come down in the gap before the ledge.
        trial.sweep(&mut (heading * motion.length().max(gap * 3.0)));
        let gone = trial.shift - probe.shift;
        let landing = trial.sweep(&mut (Vector::Y * -(gone.y + gap)));
        let fits = |it: Block| it.point.y - feet <= height && self.is_floor(&trial, it);
        let climbed = gone.dot(heading) > gap && landing.is_some_and(fits);
        if climbed {
            *probe = trial;
        }
        climbed
    }

    fn rise_or_fall(&mut self, probe: &mut Probe<'_>, rise: f32) {
        probe.slide(Vector::Y * rise, |probe, block, left| {
            if rise < 0.0 && self.is_floor(probe, block) {
                self.floor = Some(block);
                return Vector::ZERO;
            }
            if rise > 0.0 && -block.normal.y >= self.flatness {
                self.ceiling = Some(block);
                return Vector::ZERO;
            }
            along_surface(left, block.normal)
        });
    }

    /// Follows the floor down a slope or a stair.
    fn find_floor(&mut self, probe: &mut Probe<'_>) {
        let snap = if self.was_on_floor {
            self.settings.snap_distance
        } else {
            0.0
        };
        let mut trial = *probe;
        let below = trial.sweep(&mut (Vector::Y * -snap.max(self.settings.margin)));
        self.floor = below.filter(|&block| self.is_floor(&trial, block));
        if self.floor.is_some() {
            *probe = trial;
        }
    }

    fn velocity_left(&self, velocity: Vector) -> Vector {
        let wall = self.wall.and_then(|wall| unit(level(wall.normal)));
        let velocity = wall.map_or(velocity, |normal| along_surface(velocity, normal));
        match self.floor.or(self.ceiling) {
            Some(_) => level(velocity),
            None => velocity,
        }
    }
}

impl Solver {
    pub(super) fn move_character(
        &mut self,
        mover: Mover<'_>,
        velocity: Vector,
        seconds: f32,
        settings: &PhysicsCharacterSettings,
    ) -> Option<PhysicsCharacterResult<NodeVector>> {
        let (id, motion) = (mover.body, velocity * seconds);
        let amounts = [
            seconds,
            settings.max_slope,
            settings.step_height,
            settings.snap_distance,
            settings.push_mass,
        ];
        if !self.is_character(id) || !within(amounts, AMOUNT) {
            return None;
        }
        let mut probe = self.probe((id, mover.filter), motion, settings.margin)?;
        let footing = self.walkers.footing(id);
        let mut walk = Walk {
            settings,
            flatness: libm::cosf(settings.max_slope.min(1.5)),
            was_on_floor: footing.is_some(),
            floor: None,
            wall: None,
            ceiling: None,
        };
        if let Some(footing) = footing.filter(|_| settings.ride_platforms) {
            walk.ride(&mut probe, footing);
        }
        probe.get_clear(settings.margin, |_| true);
        walk.go_sideways(
            &mut probe,
            level(motion),
            footing.is_some() && motion.y <= 0.0,
        );
        walk.rise_or_fall(&mut probe, motion.y);
        if walk.floor.is_none() && motion.y <= 0.0 {
            walk.find_floor(&mut probe);
        }

        let shift = probe.shift;
        let met = [walk.floor, walk.wall, walk.ceiling].into_iter().flatten();
        let position = self.finish_move(mover.nodes, id, shift, met.map(|it| it.node))?;
        let footing = walk.floor.and_then(|floor| {
            let pose = self.world.bodies[self.body(floor.node)?].position();
            Some(Footing {
                floor: floor.node,
                on_floor: pose.inverse() * vector(position),
                in_world: vector(position),
            })
        });
        self.walkers.set_footing(id, footing);
        if let Some(wall) = walk.wall {
            self.shove(mover.nodes, wall, level(velocity), settings.push_mass);
        }
        // While it pushes a rigid body, a character keeps the speed that does the pushing.
        let wall = walk.wall;
        walk.wall
            .take_if(|it| mover.nodes.kind(it.node) == Some(RigidNode::TYPE));
        Some(PhysicsCharacterResult {
            position,
            velocity: node_vector(walk.velocity_left(velocity)),
            floor: walk.floor.map(Block::hit),
            wall: wall.map(Block::hit),
            ceiling: walk.ceiling.map(Block::hit),
        })
    }

    /// Gives a rigid body the impulse of a collision, without bounce, with `mass` at `velocity`.
    fn shove(&mut self, nodes: &Nodes, block: Block, velocity: Vector, mass: f32) {
        let (Some(handle), Some(away)) = (self.body(block.node), unit(level(-block.normal))) else {
            return;
        };
        let body = &self.world.bodies[handle];
        let closing = (velocity - body.linvel()).dot(away);
        if body.is_dynamic() && closing > 0.0 && mass > 0.0 {
            let impulse = away * (closing * mass * body.mass() / (mass + body.mass()));
            let seconds = self.world.integration_parameters.dt;
            self.apply_push(
                nodes,
                handle,
                Push::Impulse(node_vector(impulse).widen()),
                1.0,
                seconds,
            );
        }
    }
}
