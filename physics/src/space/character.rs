//! A character's walk: ride the floor, get clear of solids, go sideways, then land, rise or fall.
//!
//! Rapier's controller does the sliding, the slopes and the steps. It is run twice, so that gravity
//! never slides a character down a floor. It does not say what a character stands on, and takes any
//! slope within 0.05 for ground, so the floor is found here.

use perro_ids::NodeID;
use perro_world::{
    Mover, Nodes, PhysicsCharacterResult, PhysicsCharacterSettings, PhysicsVector, Push,
};

use super::Solver;
use super::dim::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use super::dim::*;
use super::queries::{node_of, unit};
use super::sweeps::{Block, MARGIN, Probe, along_surface};
use crate::limits::{AMOUNT, within};

/// The spot of the floor on which a character ended its last walk.
#[derive(Clone, Copy)]
pub struct Footing {
    pub floor: NodeID,
    normal: Vector,
    /// The character's position in the floor's space, and in the world.
    on_floor: Vector,
    in_world: Vector,
}

/// A change of height under this is the controller's nudging, and no climb.
const LEAST_RISE: f32 = 2e-3;

/// A normal with no more Y than this is that of a wall, and not of the edge of a ledge.
const UPRIGHT: f32 = 0.05;

/// The default step and snap, as a share of the character's height.
const STRIDE: f32 = 0.15;

/// The default mass with which it pushes, for each unit of its volume.
const STRENGTH: f32 = 5.0;

fn level(motion: Vector) -> Vector {
    motion - Vector::Y * motion.y
}

/// The rules of one walk, and what it has met so far.
struct Walk {
    margin: f32,
    step_height: f32,
    snap_distance: f32,
    /// The least Y that the normal of a floor has.
    flatness: f32,
    footing: Option<Footing>,
    floor: Option<Block>,
    wall: Option<Block>,
    ceiling: Option<Block>,
}

impl Walk {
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
        let stayed = probe.body.translation().distance(footing.in_world) <= self.margin;
        let unmoved = floor.position().inverse() * footing.in_world == footing.on_floor;
        if stayed && !unmoved {
            probe.ignored = footing.floor;
            probe.slide(spot - footing.in_world, |_, block, left| {
                along_surface(left, block.normal)
            });
            probe.ignored = NodeID::nil();
        }
    }

    /// Whether `block` is no higher above the character's feet than a step.
    fn is_low(&self, probe: &Probe<'_>, block: &Block) -> bool {
        block.point.y - probe.feet() <= self.step_height
    }

    /// Whether a character can stand where `block` is. A round shape meets the edge of a ledge at
    /// any angle, so there the top of a low ledge decides.
    fn is_floor(&self, probe: &Probe<'_>, block: Block) -> bool {
        if block.normal.y >= self.flatness {
            return true;
        }
        let Some(outward) = unit(level(block.normal))
            .filter(|_| block.normal.y > UPRIGHT && self.is_low(probe, &block))
        else {
            return false;
        };
        let reach = self.margin.max(1e-3);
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

    /// Its gap is a little under the margin, so that a floor at the margin is not in its way.
    fn controller(&self) -> KinematicCharacterController {
        let steepest = libm::acosf(self.flatness);
        KinematicCharacterController {
            offset: CharacterLength::Absolute(self.margin * 0.75),
            max_slope_climb_angle: steepest,
            min_slope_slide_angle: steepest,
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        }
    }

    fn go_sideways(&mut self, probe: &mut Probe<'_>, mut motion: Vector, may_step: bool) {
        if motion == Vector::ZERO {
            return;
        }
        // The controller projects the motion onto a slope, which would slow and turn a walk uphill.
        // Making up for more than 45 degrees would throw it off the top.
        let slope = self
            .footing
            .map(|it| it.normal)
            .filter(|it| it.y >= self.flatness);
        if let Some(normal) = slope {
            motion +=
                level(normal) * (motion.dot(normal).min(0.0) / (normal.y * normal.y).max(0.5));
        }
        let (start, height) = (*probe, self.step_height);
        let mut controller = self.controller();
        controller.autostep = (may_step && height > 0.0).then_some(CharacterAutostep {
            max_height: CharacterLength::Absolute(height),
            min_width: CharacterLength::Relative(0.15),
            include_dynamic_bodies: true,
        });
        let reach = height + self.margin;
        let mut met = probe.control(&controller, motion, reach);
        let is_steep = |it: &Block| it.normal.y < self.flatness;
        // It looks for room on a step straight ahead, and finds none if it also leans on a wall.
        let sides = met.iter().copied().filter(is_steep);
        let corner = sides.clone().next().and_then(|first| {
            Some([
                first,
                sides.clone().find(|it| it.normal.dot(first.normal) < 0.9)?,
            ])
        });
        for side in corner.into_iter().flatten().filter(|_| may_step) {
            let mut trial = start;
            trial.sweep(&mut (side.normal * self.margin));
            let beyond = trial.control(&controller, along_surface(motion, side.normal), reach);
            if trial.shift.y > probe.shift.y + LEAST_RISE {
                (*probe, met) = (trial, beyond);
            }
        }
        let rise = probe.shift.y - start.shift.y;
        // A round foot gets over the edge of a ledge that is taller than the step.
        let is_tall =
            |it: &Block| is_steep(it) && it.normal.y > UPRIGHT && !self.is_low(&start, it);
        if rise > LEAST_RISE && met.iter().any(is_tall) && controller.autostep.take().is_some() {
            *probe = start;
            met = probe.control(&controller, motion, self.margin);
        }
        // What it has stepped onto is no wall.
        let gone = level(probe.shift - start.shift);
        let is_wall = |it: &&Block| is_steep(it) && (gone - motion * 0.5).dot(it.normal) > 0.0;
        let stepped = controller.autostep.is_some() && rise > LEAST_RISE;
        let mut walls = met.iter().filter(|it| is_steep(it));
        self.wall = walls.rfind(|it| !stepped || is_wall(it)).copied();
    }

    fn rise_or_fall(&mut self, probe: &mut Probe<'_>, rise: f32) {
        if rise <= 0.0 && self.land(probe, -rise) {
            return;
        }
        let controller = KinematicCharacterController {
            // Only what is no floor is left, and it slides down that on either side.
            min_slope_slide_angle: f32::MIN,
            ..self.controller()
        };
        let height = probe.shift.y;
        let met = probe.control(&controller, Vector::Y * rise, self.margin);
        if rise > 0.0 {
            self.ceiling = met.into_iter().find(|it| -it.normal.y >= self.flatness);
        } else {
            // Wedged between steep slopes, it must not gather speed for ever.
            let wedged = height - probe.shift.y < -rise * 0.1 && met.len() > 2;
            let holds = |it: &Block| it.normal.y >= self.flatness || wedged && it.normal.y > 0.0;
            self.floor = met.into_iter().rfind(holds);
        }
    }

    /// Comes down on a floor that is within `fall`, or follows its floor down a slope or a stair.
    fn land(&mut self, probe: &mut Probe<'_>, fall: f32) -> bool {
        let snap = self.footing.map_or(0.0, |_| self.snap_distance);
        let mut trial = *probe;
        let reach = fall + snap.max(self.margin);
        trial.slide(Vector::Y * -reach, |trial, block, left| {
            self.floor = Some(block).filter(|&it| self.is_floor(trial, it));
            self.floor
                .map_or(along_surface(left, block.normal), |_| Vector::ZERO)
        });
        if self.floor.is_some() {
            *probe = trial;
        }
        self.floor.is_some()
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
        // With less of a gap, a cast cannot tell what it runs along from what it runs into.
        let margin = settings.margin.max(MARGIN);
        let mut probe = self.probe((id, mover.filter), motion, margin)?;
        let size = probe.size();
        // A floor that has risen into a falling character still catches it.
        let slack = if motion.y > 0.0 { 0.0 } else { size.y * STRIDE };
        probe.one_way = (settings.one_way.bits(), slack);
        let [step_height, snap_distance] =
            [settings.step_height, settings.snap_distance].map(|it| it.unwrap_or(size.y * STRIDE));
        let strength = (size.element_product() * STRENGTH).min(*AMOUNT.end());
        let push_mass = settings.push_mass.unwrap_or(strength);
        let amounts = [
            seconds,
            settings.max_slope,
            settings.margin,
            step_height,
            snap_distance,
            push_mass,
        ];
        if !self.is_character(id) || !within(amounts, AMOUNT) {
            return None;
        }
        let footing = self.walkers.footing(id);
        let mut walk = Walk {
            margin,
            step_height,
            snap_distance,
            flatness: libm::cosf(settings.max_slope.min(1.5)),
            footing,
            floor: None,
            wall: None,
            ceiling: None,
        };
        if let Some(footing) = footing.filter(|_| settings.ride_platforms) {
            walk.ride(&mut probe, footing);
        }
        probe.get_clear(margin, |_| true);
        walk.go_sideways(
            &mut probe,
            level(motion),
            footing.is_some() && motion.y <= 0.0,
        );
        walk.rise_or_fall(&mut probe, motion.y);

        let shift = probe.shift;
        let met = [walk.floor, walk.wall, walk.ceiling].into_iter().flatten();
        let position = self.finish_move(mover.nodes, id, shift, met.map(|it| it.node))?;
        let footing = walk.floor.and_then(|floor| {
            let pose = self.world.bodies[self.body(floor.node)?].position();
            Some(Footing {
                floor: floor.node,
                normal: floor.normal,
                on_floor: pose.inverse() * vector(position),
                in_world: vector(position),
            })
        });
        self.walkers.set_footing(id, footing);
        if footing.is_some_and(|it| mover.nodes.kind(it.floor) == Some(RigidNode::TYPE)) {
            self.filter_contacts_of(id);
        }
        if let Some(wall) = walk.wall {
            self.shove(mover.nodes, wall, level(velocity), push_mass);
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

    /// Has Rapier ask about each contact of a body, so that those with its floor can be left out.
    fn filter_contacts_of(&mut self, id: NodeID) {
        let Some(body) = self.body(id) else { return };
        for &handle in self.world.bodies[body].colliders() {
            let hooks = self.world.colliders[handle].active_hooks();
            if !hooks.contains(ActiveHooks::FILTER_CONTACT_PAIRS) {
                self.world.colliders[handle]
                    .set_active_hooks(hooks | ActiveHooks::FILTER_CONTACT_PAIRS);
            }
        }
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
