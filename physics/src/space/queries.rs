//! Rays, shapes and contacts against the colliders where they are now.
//!
//! Rapier's tree knows where colliders were at the last step; a second, small tree holds those
//! displaced since. Both lead to the collider itself, so a stale leaf can only miss. Rapier's tree
//! is never edited from here, so casting a ray does not change the simulation.

use perro_ids::NodeID;
use perro_world::{PhysicsContact, PhysicsHit, PhysicsQueryFilter};

use super::Solver;
use super::dim::parry::bounding_volume::BoundingVolume;
use super::dim::parry::partitioning::Bvh;
use super::dim::parry::query::{self, ShapeCastOptions};
use super::dim::parry::utils::PoseOpt;
use super::dim::*;
use super::geometry::unscaled;
use super::solver::can_meet;
use crate::label::Label;
use crate::limits::{SIGNED, within};

/// The colliders that were made, moved or resized since the last step.
#[derive(Default)]
pub struct Displaced {
    /// Put in the tree only if a query comes before the next step.
    waiting: Vec<ColliderHandle>,
    tree: Bvh,
    leaves: Vec<u32>,
}

impl Displaced {
    pub fn note(&mut self, collider: ColliderHandle) {
        self.waiting.push(collider);
    }

    /// Makes the noted colliders visible to queries.
    pub fn index(&mut self, colliders: &ColliderSet) {
        for handle in self.waiting.drain(..) {
            if let Some(collider) = colliders.get(handle) {
                let (leaf, _generation) = handle.into_raw_parts();
                match self.tree.leaf_node(leaf) {
                    Some(_) => self.tree.remove(leaf),
                    None => self.leaves.push(leaf),
                }
                self.tree.insert(collider.compute_aabb(), leaf);
            }
        }
    }

    /// The index of each noted collider, at least once.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        let waiting = self.waiting.iter().map(|it| it.into_raw_parts().0);
        waiting.chain(self.leaves.iter().copied())
    }

    /// Keeps its memory.
    pub fn clear(&mut self) {
        self.waiting.clear();
        for leaf in self.leaves.drain(..) {
            self.tree.remove(leaf);
        }
    }
}

/// The body that a collider belongs to.
pub fn node_of(collider: &Collider) -> NodeID {
    Label::unpack(collider.user_data).body
}

/// The direction of `along`. Dividing first keeps the length of a tiny or huge vector finite.
pub fn unit(along: Vector) -> Option<Vector> {
    (along / along.abs().max_element()).try_normalize()
}

/// Visits the convex parts of a collider that may reach into `bounds`. A box is cut down to what is
/// in and around them: a cast loses accuracy with size, and on a wide floor more than its margin.
pub fn for_each_part(collider: &Collider, bounds: Aabb, mut visit: impl FnMut(&Pose, &dyn Shape)) {
    // Taken into the collider's space whole, very large bounds would be rounded out of place.
    let extent = collider.compute_aabb().loosened(1.0);
    let around = bounds.loosened(bounds.half_extents().min_element());
    let [Some(bounds), Some(around)] = [bounds, around].map(|it| it.intersection(&extent)) else {
        return;
    };
    let mut trimmed = |at: &Pose, shape: &dyn Shape| {
        let Some(whole) = shape.as_cuboid() else {
            return visit(at, shape);
        };
        if let Some(part) = whole
            .local_aabb()
            .intersection(&around.transform_by(&at.inverse()))
        {
            let centre = Pose::from_parts(at * part.center(), at.rotation);
            visit(&centre, &Cuboid::new(part.half_extents()));
        }
    };
    let at = collider.position();
    let Some(whole) = collider.shape().as_composite_shape() else {
        return trimmed(at, collider.shape());
    };
    for part in whole
        .bvh()
        .intersect_aabb(&bounds.transform_by(&at.inverse()))
    {
        whole.map_part_at(part, &mut |offset, shape, _| {
            trimmed(&offset.map_or(*at, |offset| at * offset), shape);
        });
    }
}

impl Solver {
    fn pipelines<'a>(&'a self, filter: QueryFilter<'a>) -> [QueryPipeline<'a>; 2] {
        let stepped = self.world.query_pipeline_with_filter(filter);
        let bvh = &self.displaced.tree;
        [stepped, QueryPipeline { bvh, ..stepped }]
    }

    /// Every collider that may reach into `bounds`, at least once.
    pub(super) fn near(&self, bounds: Aabb) -> impl Iterator<Item = &Collider> {
        let trees = self.pipelines(QueryFilter::new()).map(|it| it.bvh);
        let leaves = move |tree| Bvh::leaves(tree, move |it| it.aabb().intersects(&bounds));
        let leaves = trees.into_iter().flat_map(leaves);
        leaves.filter_map(|leaf| Some(self.world.colliders.get_unknown_gen(leaf)?.0))
    }

    /// A ray or a shape that starts inside a collider hits it at distance zero.
    pub(super) fn cast_along(
        &self,
        shape: Option<&NodeShape>,
        (origin, direction): (Vector, Vector),
        max_distance: f32,
        filter: &PhysicsQueryFilter,
    ) -> Option<PhysicsHit<NodeVector>> {
        let direction =
            unit(direction).filter(|_| within(origin, SIGNED) && max_distance >= 0.0)?;
        let shape = match shape {
            Some(shape) => Some(unscaled(shape, &self.assets)?),
            None => None,
        };
        let passes = |_, collider: &Collider| {
            Label::unpack(collider.user_data).passes(filter)
                && (filter.include_areas || !collider.is_sensor())
        };
        // Rapier's range is open at its far end.
        let (mut range, mut nearest) = (max_distance.next_up().min(f32::MAX), None);
        for colliders in self.pipelines(QueryFilter::new().predicate(&passes)) {
            let found = match &shape {
                None => {
                    let ray = Ray::new(origin, direction);
                    let found = colliders.cast_ray_and_get_normal(&ray, range, true);
                    found.map(|(it, hit)| {
                        let distance = hit.time_of_impact;
                        (it, ray.point_at(distance), hit.normal, distance)
                    })
                }
                Some(shape) => {
                    let options = ShapeCastOptions::with_max_time_of_impact(range);
                    let start = Pose::from_translation(origin);
                    let found = colliders.cast_shape(&start, direction, &**shape, options);
                    found.map(|(it, hit)| (it, hit.witness1, hit.normal1, hit.time_of_impact))
                }
            };
            if let Some((collider, point, normal, distance)) = found {
                range = distance;
                // From inside a box parry gives a zero normal, but from the centre of a ball a NaN.
                let normal = if normal.is_finite() {
                    normal
                } else {
                    Vector::ZERO
                };
                nearest = Some(PhysicsHit {
                    node: node_of(&self.world.colliders[collider]),
                    point: node_vector(point),
                    normal: node_vector(normal),
                    distance,
                });
            }
        }
        nearest
    }

    /// The contacts that the last step solved, and those of a character with what is beside it now.
    pub(super) fn contacts_of(&self, handle: RigidBodyHandle) -> Vec<PhysicsContact<NodeVector>> {
        let (world, mut contacts) = (&self.world, Vec::new());
        let mut add = |other: &Collider, point, normal, impulse| {
            let contact = PhysicsContact {
                node: node_of(other),
                point: node_vector(point),
                normal: node_vector(normal),
                impulse,
            };
            if !contacts.contains(&contact) {
                contacts.push(contact);
            }
        };
        let reach = world.integration_parameters.prediction_distance();
        for &own in world.bodies[handle].colliders() {
            for pair in world.contact_pairs_with(own) {
                let (other, sign) = match pair.collider1 == own {
                    true => (pair.collider2, 1.0),
                    false => (pair.collider1, -1.0),
                };
                let colliders = [pair.collider1, other].map(|it| world.colliders.get(it));
                let ([Some(first), Some(other)], true) = (colliders, pair.has_any_active_contact())
                else {
                    continue;
                };
                let solved = pair.solver_manifolds().iter();
                for manifold in solved.filter(|it| !it.data.solver_contacts.is_empty()) {
                    for point in manifold.points.iter().filter(|it| it.dist <= reach) {
                        let at =
                            manifold.subshape_pos1().prepend_to(first.position()) * point.local_p1;
                        add(other, at, manifold.data.normal * sign, point.data.impulse);
                    }
                }
            }
            if world.bodies[handle].is_kinematic() {
                let own = &world.colliders[own];
                let bounds = own.compute_aabb().loosened(reach);
                let solids = self
                    .near(bounds)
                    .filter(|it| self.blocks(it, own) && !self.is_rigid(it));
                for other in solids {
                    for_each_part(other, bounds, |at, part| {
                        let contact = query::contact(own.position(), own.shape(), at, part, reach);
                        if let Ok(Some(it)) = contact {
                            add(other, it.point2, it.normal1, 0.0);
                        }
                    });
                }
            }
        }
        contacts
    }

    pub(super) fn is_rigid(&self, collider: &Collider) -> bool {
        let body = collider.parent().map(|body| &self.world.bodies[body]);
        body.is_some_and(RigidBody::is_dynamic)
    }

    /// Whether `other` is solid to `own`.
    pub(super) fn blocks(&self, other: &Collider, own: &Collider) -> bool {
        !other.is_sensor()
            && node_of(own) != node_of(other)
            && can_meet(&self.body_copies, [own, other])
    }
}
