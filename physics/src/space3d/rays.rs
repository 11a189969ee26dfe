//! Rays against the colliders where they are now.
//!
//! Rapier's tree knows where colliders were at the last step; a second, small tree holds those
//! displaced since. Both lead to the collider itself, so a stale leaf can only miss. Rapier's tree
//! is never edited from here, so casting a ray does not change the simulation.

use perro_math::Vector3;
use perro_world::{PhysicsQueryFilter, PhysicsRayHit3D};
use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::*;

use super::convert::{vector, vector3, within};
use super::solver::Solver;
use crate::label::Label;
use crate::limits::SIGNED;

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

impl Solver {
    /// A ray that starts inside a collider hits it at distance zero.
    pub(super) fn raycast(
        &self,
        origin: Vector3,
        direction: Vector3,
        max_distance: f32,
        filter: &PhysicsQueryFilter,
    ) -> Option<PhysicsRayHit3D> {
        let (origin, direction) = (vector(origin), vector(direction));
        // Dividing first keeps the length of a very short or very long direction finite.
        let direction = (direction / direction.abs().max_element()).try_normalize()?;
        let ray =
            (within(origin, SIGNED) && max_distance >= 0.0).then(|| Ray::new(origin, direction))?;
        // Rapier's range is open at its far end.
        let range = max_distance.next_up().min(f32::MAX);

        let passes = |_, collider: &Collider| Label::unpack(collider.user_data).passes(filter);
        let stepped = self
            .world
            .query_pipeline_with_filter(QueryFilter::new().predicate(&passes));
        let displaced = QueryPipeline {
            bvh: &self.displaced.tree,
            ..stepped
        };
        let first = stepped.cast_ray_and_get_normal(&ray, range, true);
        let range = first.map_or(range, |(_, hit)| hit.time_of_impact);
        let (collider, hit) = displaced
            .cast_ray_and_get_normal(&ray, range, true)
            .or(first)?;
        Some(PhysicsRayHit3D {
            node: Label::unpack(self.world.colliders[collider].user_data).body,
            point: vector3(ray.point_at(hit.time_of_impact)),
            normal: vector3(hit.normal),
            distance: hit.time_of_impact,
        })
    }
}
