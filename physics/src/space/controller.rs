//! Runs Rapier's character controller in a small world of just the solids within its reach.
//!
//! The real world will not do. Its tree has colliders where the last step left them; a cast against
//! a wide floor is less exact than the margin; and in 2D the controller compares a signed angle, so
//! it finds walls and steps only on its right. Hence a walk to the left is made in a mirror.

use super::dim::control::{CharacterCollision, CharacterLength, KinematicCharacterController};
use super::dim::parry::query::DefaultQueryDispatcher;
use super::dim::*;
use super::queries::node_of;
use super::sweeps::{Block, Probe};

/// Whether `controller` would simply make `motion`, because its one cast reaches none of `boxes`.
/// It looks wider than the cast does, by more than that can be rounded.
fn is_free(
    controller: &KinematicCharacterController,
    start: Aabb,
    motion: Vector,
    boxes: &[Aabb],
) -> bool {
    // A snap would make a second cast, which looks further down.
    let (CharacterLength::Absolute(gap), None) = (controller.offset, controller.snap_to_ground)
    else {
        return false;
    };
    let way = start.merged(&start.translated(motion));
    let way = way.loosened(gap * 1.1 + way.extents().max_element() * 1e-5);
    // The controller drops a motion that is much shorter.
    motion.length() > 1e-4 && !boxes.iter().any(|it| it.intersects(&way))
}

impl Probe<'_> {
    /// Moves as `controller` does, and lists what it met. Besides `motion`, it may go `reach`.
    pub fn control(
        &mut self,
        controller: &KinematicCharacterController,
        motion: Vector,
        reach: f32,
    ) -> Vec<Block> {
        let Some((own, start)) = self.shapes().next() else {
            self.shift += motion;
            return Vec::new();
        };
        let (origin, facing) = (start.translation, facing(motion));
        let local = |at: &Pose, shape: &dyn Shape| {
            reflect(
                Pose::from_parts(at.translation - origin, at.rotation),
                shape,
                facing,
            )
        };
        let (mut figure, mut bounds) = (Vec::new(), Aabb::new_invalid());
        for (collider, at) in self.shapes() {
            bounds.merge(&collider.shape().compute_aabb(&at));
            figure.push(match collider.shape().as_composite_shape() {
                None => local(&at, collider.shape()),
                Some(_) => {
                    let hull = collider.shape().compute_aabb(&at);
                    local(
                        &Pose::from_translation(hull.center()),
                        &Cuboid::new(hull.half_extents()),
                    )
                }
            });
        }
        let (at, shape) = match figure.len() {
            1 => figure.remove(0),
            _ => (Pose::IDENTITY, SharedShape::compound(figure)),
        };

        let bounds = bounds.loosened(motion.length() + reach + bounds.half_extents().max_element());
        let mut solids: Vec<_> = self.obstacles(own, bounds).collect();
        // The order in which they are found depends on the trees.
        solids.sort_by_key(|it| {
            (
                node_of(it),
                it.position().translation.to_array().map(f32::to_bits),
            )
        });
        solids.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let (mut parts, mut boxes) = (Vec::new(), Vec::new());
        for solid in solids {
            self.for_each_part(solid, bounds, |at, part| {
                let (at, part) = local(at, part);
                boxes.push(part.compute_aabb(&at));
                parts.push((at, part, solid.user_data));
            });
        }
        if is_free(controller, shape.compute_aabb(&at), motion * facing, &boxes) {
            self.shift += motion;
            return Vec::new();
        }
        let mut colliders = ColliderSet::with_capacity(parts.len());
        for (at, part, label) in parts {
            colliders.insert(ColliderBuilder::new(part).position(at).user_data(label));
        }
        let queries = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            bodies: &RigidBodySet::new(),
            colliders: &colliders,
            filter: QueryFilter::new(),
        };

        let mut met = Vec::new();
        let note = |it: CharacterCollision| {
            met.push(Block {
                node: node_of(&colliders[it.handle]),
                point: origin + it.hit.witness1 * facing,
                normal: it.hit.normal1 * facing,
                distance: it.translation_applied.length(),
                gap: 0.0,
            });
        };
        // Only the speed of a moving floor is multiplied by the time, and none moves here.
        let moved = controller.move_shape(0.0, &queries, &*shape, &at, motion * facing, note);
        self.shift += moved.translation * facing;
        met
    }
}
