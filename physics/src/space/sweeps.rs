//! Moves a body's shapes through the world until something solid is in the way.
//!
//! A sweep runs to the touch and then backs off by its margin. A body that keeps this gap meets
//! nothing while it moves along a surface, so it does not catch on the seams of a floor.

use perro_ids::NodeID;
use perro_world::{
    Fit, Mover, Nodes, PhysicsHit, PhysicsMoveResult, PhysicsQueryFilter, PhysicsSlideResult, Space,
};

use super::Solver;
use super::dim::parry::bounding_volume::BoundingVolume;
use super::dim::parry::query::{self, ShapeCastOptions};
use super::dim::*;
use super::queries::{for_each_part, node_of, unit};
use crate::label::Label;
use crate::limits::{AMOUNT, SIGNED, within};

const MAX_SWEEPS: usize = 4;
/// The gap of a slide and of a fall. A cast takes shapes that pass within 0.001 to have met.
pub const MARGIN: f32 = 0.005;
/// A motion that closes in on a surface by less than this share of its length runs along it.
const GRAZING: f32 = 2e-3;
/// A motion shorter than this is what rounding leaves of a blocked one.
const SPENT: f32 = 1e-6;

/// What stopped a sweep.
#[derive(Clone, Copy)]
pub struct Block {
    pub node: NodeID,
    pub point: Vector,
    pub normal: Vector,
    pub distance: f32,
    /// How far from the surface the sweep began.
    pub gap: f32,
}

impl Block {
    pub fn hit(self) -> PhysicsHit<NodeVector> {
        PhysicsHit {
            node: self.node,
            point: node_vector(self.point),
            normal: node_vector(self.normal),
            distance: self.distance,
        }
    }
}

/// `motion` without the part that goes into a surface.
pub fn along_surface(motion: Vector, normal: Vector) -> Vector {
    motion - normal * motion.dot(normal).min(0.0)
}

/// Whether a moving shape stays beyond a face of a solid. A cast is less exact: at the end of the
/// face it may report a hit, and so throw a body off the seam of a floor.
fn stays_clear(
    (from, shape): (&Pose, &dyn Shape),
    motion: Vector,
    (at, solid): (&Pose, &dyn Shape),
) -> bool {
    let (Some(ours), Some(theirs)) = (shape.as_support_map(), solid.as_support_map()) else {
        return false;
    };
    let (from, motion) = (at.inv_mul(from), at.rotation.inverse() * motion);
    let axes = Vector::AXES.into_iter().chain(flat_side(solid));
    axes.flat_map(|axis| [axis, -axis]).any(|normal| {
        let gap =
            (ours.support_point(&from, -normal) - theirs.local_support_point(normal)).dot(normal);
        gap + motion.dot(normal).min(0.0) > 0.0
    })
}

/// Where a moving shape meets a solid, and `after` what distance.
struct Touch {
    after: f32,
    point: Vector,
    normal: Vector,
}

/// The touch that must have come before a motion which ends inside a solid. A cast that starts on
/// a surface and enters it at a flat angle may miss it.
fn overlap_at_end(
    (from, shape): (&Pose, &dyn Shape),
    motion: Vector,
    (at, solid): (&Pose, &dyn Shape),
) -> Option<Touch> {
    let end = Pose::from_parts(from.translation + motion, from.rotation);
    let contact = query::contact(at, solid, &end, shape, 0.0).ok()??;
    let approach = -motion.dot(contact.normal1);
    (contact.dist < -SPENT && approach > 0.0).then(|| Touch {
        after: motion.length() * (1.0 + contact.dist / approach).max(0.0),
        point: contact.point1,
        normal: contact.normal1,
    })
}

/// A body's shapes on their way. The world does not change until [`Solver::finish_move`].
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub solver: &'a Solver,
    pub body: &'a RigidBody,
    filter: &'a PhysicsQueryFilter,
    margin: f32,
    /// How far past the end of a motion a sweep looks for a surface whose margin it would enter.
    foresight: f32,
    /// How far the shapes have come.
    pub shift: Vector,
    /// One more body to pass through.
    pub ignored: NodeID,
    /// The layers of one-way floors, and how far its feet may be below the top of one that holds it.
    pub one_way: (u32, f32),
}

impl<'a> Probe<'a> {
    /// Each shape, and where it is now.
    pub fn shapes(&self) -> impl Iterator<Item = (&'a Collider, Pose)> + use<'a> {
        let (colliders, shift) = (&self.solver.world.colliders, self.shift);
        self.body.colliders().iter().map(move |&handle| {
            let (collider, from) = (&colliders[handle], colliders[handle].position());
            (
                collider,
                Pose::from_parts(from.translation + shift, from.rotation),
            )
        })
    }

    /// The sides of the box around the shapes.
    pub fn size(&self) -> Vector {
        let boxes = self.shapes().map(|(own, at)| own.shape().compute_aabb(&at));
        let whole = boxes.reduce(|a, b| a.merged(&b));
        whole.map_or(Vector::ZERO, |it| it.extents())
    }

    /// The colliders around `bounds` that are solid to `own`.
    pub fn obstacles(self, own: &'a Collider, bounds: Aabb) -> impl Iterator<Item = &'a Collider> {
        self.solver.near(bounds).filter(move |other| {
            let label = Label::unpack(other.user_data);
            self.solver.blocks(other, own)
                && label.body != self.ignored
                && label.passes(self.filter)
        })
    }

    /// The height of its lowest point.
    pub fn feet(&self) -> f32 {
        let bottoms = (self.shapes()).map(|(own, at)| own.shape().compute_aabb(&at).mins.y);
        bottoms.fold(f32::INFINITY, f32::min)
    }

    /// Visits the parts of an obstacle around `bounds`, but for one-way floors above its feet.
    pub fn for_each_part(
        self,
        of: &Collider,
        bounds: Aabb,
        mut visit: impl FnMut(&Pose, &dyn Shape),
    ) {
        let (layers, slack) = self.one_way;
        let is_one_way = layers != 0 && Label::unpack(of.user_data).layers & !layers == 0;
        let highest = is_one_way.then(|| self.feet() + slack);
        for_each_part(of, bounds, |at, part| {
            if highest.is_none_or(|it| part.compute_aabb(at).maxs.y <= it) {
                visit(at, part);
            }
        });
    }

    /// Backs off to `gap` from the solids that are nearer than half of that and whose contact
    /// `counts`. A rigid body gives way by itself. Says whether there were any.
    pub fn get_clear(&mut self, gap: f32, counts: impl Fn(&query::Contact) -> bool + Copy) -> bool {
        let start = self.shift;
        for _ in 0..MAX_SWEEPS {
            let mut deepest: Option<(query::Contact, NodeID)> = None;
            for (own, from) in self.shapes() {
                let bounds = own.shape().compute_aabb(&from).loosened(gap);
                for other in self
                    .obstacles(own, bounds)
                    .filter(|it| !self.solver.is_rigid(it))
                {
                    self.for_each_part(other, bounds, |at, solid| {
                        let contact = query::contact(at, solid, &from, own.shape(), gap / 2.0);
                        if let Some(it) = contact.ok().flatten().filter(counts)
                            && deepest
                                .is_none_or(|old| (it.dist, node_of(other)) < (old.0.dist, old.1))
                        {
                            deepest = Some((it, node_of(other)));
                        }
                    });
                }
            }
            let Some((contact, _)) = deepest else { break };
            self.shift += contact.normal1 * (gap - contact.dist);
        }
        self.shift != start
    }

    /// Goes as far along `motion` as it can, and leaves the rest there.
    pub fn sweep(&mut self, motion: &mut Vector) -> Option<Block> {
        let whole = std::mem::take(motion);
        let (direction, length) = (unit(whole)?, whole.length());
        let options = ShapeCastOptions::with_max_time_of_impact(length + self.foresight);
        let mut nearest: Option<Block> = None;
        for (own, from) in self.shapes() {
            let start = own.shape().compute_aabb(&from);
            let bounds = start.merged(&start.translated(whole)).loosened(self.margin);
            for other in self.obstacles(own, bounds) {
                self.for_each_part(other, bounds, |at, solid| {
                    let (shape, still) = (own.shape(), Vector::ZERO);
                    if stays_clear(
                        (&from, shape),
                        direction * options.max_time_of_impact,
                        (at, solid),
                    ) {
                        return;
                    }
                    let cast =
                        query::cast_shapes(at, still, solid, &from, direction, shape, options);
                    let closes = |it: &Touch| -direction.dot(it.normal) > GRAZING;
                    let touch = cast.ok().flatten().map(|hit| Touch {
                        after: hit.time_of_impact,
                        point: at * hit.witness1,
                        normal: at.rotation * hit.normal1,
                    });
                    let missed = || overlap_at_end((&from, shape), whole, (at, solid));
                    let Some(touch) = touch.filter(closes).or_else(|| missed().filter(closes))
                    else {
                        return;
                    };
                    let closing = -direction.dot(touch.normal);
                    let distance = (touch.after - self.margin / closing).max(0.0);
                    // Of two at one distance, which is found first depends on the trees.
                    let rank = (distance, -closing, node_of(other));
                    let is_nearer =
                        |it: Block| rank < (it.distance, direction.dot(it.normal), it.node);
                    if distance <= length && nearest.is_none_or(is_nearer) {
                        nearest = Some(Block {
                            node: node_of(other),
                            point: touch.point,
                            normal: touch.normal,
                            distance,
                            gap: touch.after * closing,
                        });
                    }
                });
            }
        }
        let done = nearest.map_or(whole, |block| direction * block.distance);
        self.shift += done;
        *motion = whole - done;
        nearest
    }

    /// Sweeps again and again. `turn` makes the next motion from what is left at each block.
    /// Returns what is left at the end.
    pub fn slide(
        &mut self,
        mut motion: Vector,
        mut turn: impl FnMut(&mut Self, Block, Vector) -> Vector,
    ) -> Vector {
        let mut last_normal: Option<Vector> = None;
        for _ in 0..MAX_SWEEPS {
            let Some(block) = self.sweep(&mut motion) else {
                break;
            };
            motion = turn(self, block, motion);
            // Turned back into the last surface, it can only follow the crease between the two.
            if let Some(last) = last_normal.filter(|&last| motion.dot(last) < 0.0) {
                let across = last - block.normal * last.dot(block.normal);
                if across.length() > GRAZING {
                    motion = along_surface(motion, across.normalize());
                }
            }
            last_normal = Some(block.normal);
            if motion.length() < SPENT {
                return Vector::ZERO;
            }
        }
        motion
    }
}

impl Solver {
    /// `None` if the node is no simulated body, or `motion` or `margin` is unusable.
    pub(super) fn probe<'a>(
        &'a self,
        (id, filter): (NodeID, &'a PhysicsQueryFilter),
        motion: Vector,
        margin: f32,
    ) -> Option<Probe<'a>> {
        let body = &self.world.bodies[self.body(id)?];
        let usable = within(body.translation() + motion, SIGNED) && AMOUNT.contains(&margin);
        usable.then_some(Probe {
            solver: self,
            body,
            filter,
            margin,
            foresight: margin,
            shift: Vector::ZERO,
            ignored: NodeID::nil(),
            one_way: (0, 0.0),
        })
    }

    pub(super) fn is_character(&self, id: NodeID) -> bool {
        self.body(id)
            .is_some_and(|body| self.world.bodies[body].is_kinematic())
    }

    /// Moves the node `id` by `shift`, notes what it ran into, and returns its global position.
    pub(super) fn finish_move(
        &mut self,
        nodes: &mut Nodes,
        id: NodeID,
        shift: Vector,
        met: impl IntoIterator<Item = NodeID>,
    ) -> Option<NodeVector> {
        if self.is_character(id) {
            // The step itself finds a contact with a rigid body.
            let is_news = |&other: &NodeID| nodes.kind(other) != Some(RigidNode::TYPE);
            self.walkers.note_move(id, met.into_iter().filter(is_news));
        }
        let mut world: Placement = nodes.world(id)?;
        if shift != Vector::ZERO {
            world.position += node_vector(shift);
            let frame = nodes.anchor(id).and_then(|anchor| nodes.world(anchor));
            let local = frame.map_or(world, |frame| Space::inverse_compose(frame, world));
            nodes.edit(id, Fit::Base, |node: &mut <Placement as Space>::Node| {
                node.position = local.position;
            });
        }
        Some(world.position)
    }

    pub(super) fn move_straight(
        &mut self,
        mover: Mover<'_>,
        mut motion: Vector,
        margin: f32,
    ) -> Option<PhysicsMoveResult<NodeVector>> {
        let mut probe = self.probe((mover.body, mover.filter), motion, margin)?;
        let hit = probe.sweep(&mut motion).map(Block::hit);
        let (shift, met) = (probe.shift, hit.map(|hit| hit.node));
        Some(PhysicsMoveResult {
            position: self.finish_move(mover.nodes, mover.body, shift, met)?,
            hit,
            clipped: hit.is_some(),
        })
    }

    pub(super) fn move_and_slide(
        &mut self,
        mover: Mover<'_>,
        motion: Vector,
    ) -> Option<PhysicsSlideResult<NodeVector>> {
        let mut probe = self.probe((mover.body, mover.filter), motion, MARGIN)?;
        // One step's gravity is less than the margin, so a walker meets its floor at a very flat
        // angle. Scripts take that hit to mean that they stand, and need it in every step.
        probe.foresight = MARGIN / GRAZING;
        let mut hits = Vec::new();
        let remainder = probe.slide(motion, |probe, block, left| {
            // Rounding wears the gap down, and a body that was put exactly on a floor has none:
            // what it met may be only a seam.
            let is_wall = block.normal.y.abs() < 0.5;
            let counts = |it: &query::Contact| {
                it.dist >= -MARGIN && !(is_wall && it.normal1.dot(block.normal) > 0.5)
            };
            let cleared = (is_wall || block.gap < MARGIN / 2.0) && probe.get_clear(MARGIN, counts);
            if cleared && is_wall {
                return left;
            }
            hits.push(block.hit());
            along_surface(left, block.normal)
        });
        let (shift, met) = (probe.shift, hits.iter().map(|hit| hit.node));
        Some(PhysicsSlideResult {
            position: self.finish_move(mover.nodes, mover.body, shift, met)?,
            remainder: node_vector(remainder),
            hits,
        })
    }

    pub(super) fn apply_gravity(
        &mut self,
        mover: Mover<'_>,
        seconds: f32,
        max_speed: f32,
    ) -> Option<PhysicsMoveResult<NodeVector>> {
        let id = mover.body;
        if !(self.is_character(id) && AMOUNT.contains(&seconds) && max_speed >= 0.0) {
            return None;
        }
        let before = self.walkers.fall_speed(id);
        let speed = (before + self.world.gravity.y * seconds).clamp(-max_speed, max_speed);
        let moved = self.move_straight(mover, Vector::Y * (speed * seconds), MARGIN)?;
        let left = if moved.clipped { 0.0 } else { speed };
        self.walkers.set_fall_speed(id, left);
        Some(moved)
    }
}
