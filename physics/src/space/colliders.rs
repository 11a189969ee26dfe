//! Shape nodes into Rapier. A collider is touched only when its geometry, its place on its body
//! or its surface differs from the last copy, because touching one wakes all that rests on it.

use perro_ids::NodeID;
use perro_world::Nodes;

use super::Solver;
use super::bodies::Surface;
use super::dim::*;
use super::geometry::Geometry;
use crate::limits::HALF_SIZE;
use crate::warnings::{Topic, Unusable};

/// All that a collider is made from.
#[derive(Clone, Copy)]
pub struct ColliderCopy {
    owner: RigidBodyHandle,
    surface: Surface,
    geometry: Geometry,
    offset: Pose,
}

impl Solver {
    /// Makes, updates or removes the collider of the node `id`, which may be dead.
    pub(super) fn mirror_shape(&mut self, nodes: &Nodes, id: NodeID) -> Option<ColliderHandle> {
        let owner = nodes.parent(id).and_then(|parent| self.body(parent));
        let wanted = owner.and_then(|owner| self.read_shape(nodes, id, owner));
        let old = self.roster.colliders.get(&id).copied();
        if let Some(handle) = old.filter(|&handle| self.world.colliders.contains(handle)) {
            if wanted.is_some_and(|wanted| self.update_collider(handle, wanted)) {
                return Some(handle);
            }
            self.remove_collider(handle);
        }
        let inserted = self.insert_collider(wanted?);
        if inserted.is_none() {
            let fault = "is too thin to have a volume, so it is left out";
            self.warnings.about_node(nodes, id, fault);
        }
        inserted
    }

    /// Reads a shape node under `owner`; `None` if either is gone or the shape is unusable.
    fn read_shape(
        &mut self,
        nodes: &Nodes,
        id: NodeID,
        owner: RigidBodyHandle,
    ) -> Option<ColliderCopy> {
        let body = (*self.body_copies.get(owner.0)?)?;
        let (geometry, offset, top_level) = nodes.with(id, |node: &ShapeNode| {
            let scale = vector(node.scale) * vector(body.placed.scale) * mirror(node);
            let geometry = Geometry::new(&node.shape, scale);
            (geometry, pose(node), node.top_level)
        })?;

        let warnings = &mut self.warnings;
        match (geometry, offset) {
            (Ok(geometry), Some(offset)) => {
                if top_level {
                    let fault = "is `top_level`, but a shape is always placed relative to its body";
                    warnings.about_node(nodes, id, fault);
                }
                return Some(ColliderCopy {
                    owner,
                    surface: body.surface,
                    geometry,
                    offset: geometry.place(offset),
                });
            }
            (Ok(_), None) => {
                let fault = "is left out: its position or rotation is unusable";
                warnings.about_node(nodes, id, fault);
            }
            (Err(Unusable::Size(half)), _) => {
                let body = nodes.name(body.node())?;
                let fault = format_args!(
                    "of `{body}` is left out: its scaled half sizes {half:?} are not all within \
                     {HALF_SIZE:?}"
                );
                warnings.about_node(nodes, id, fault);
            }
            (Err(Unusable::TriMesh), _) => {
                let name = nodes.name(id)?;
                let fault = format_args!(
                    "trimesh shapes are not available yet, so `{name}` and any others are left out"
                );
                warnings.about(Topic::TriMesh, fault);
            }
        }
        None
    }

    /// `None` if the geometry cannot be built.
    fn insert_collider(&mut self, wanted: ColliderCopy) -> Option<ColliderHandle> {
        let surface = wanted.surface;
        let hooks = match surface.label.mask {
            0 => ActiveHooks::empty(),
            _ => ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::FILTER_INTERSECTION_PAIR,
        };
        // An area is a fixed body and a character a kinematic one. Overlaps are read, not told.
        let (events, pairs) = match surface.is_area {
            true => (ActiveEvents::empty(), ActiveCollisionTypes::KINEMATIC_FIXED),
            false => (
                ActiveEvents::COLLISION_EVENTS,
                ActiveCollisionTypes::empty(),
            ),
        };
        let collider = ColliderBuilder::new(wanted.geometry.build()?)
            .position(wanted.offset)
            .friction(surface.friction)
            .restitution(surface.restitution)
            .density(surface.density)
            .sensor(surface.is_area)
            .active_events(events)
            .active_collision_types(ActiveCollisionTypes::default() | pairs)
            .active_hooks(hooks)
            .user_data(surface.label.pack());
        let handle = self.world.insert_collider(collider, Some(wanted.owner));
        self.note_edit(handle, wanted);
        Some(handle)
    }

    /// Edits a collider in place, or returns `false` if it must be made anew: only that makes
    /// Rapier reconsider the contacts it already has.
    fn update_collider(&mut self, handle: ColliderHandle, mut new: ColliderCopy) -> bool {
        let old = self.collider_copies.get(handle.0).copied().flatten();
        let Some(old) = old.filter(|old| old.owner == new.owner && old.surface == new.surface)
        else {
            return false;
        };
        if old.geometry.resembles(&new.geometry) {
            if old.offset == new.offset {
                return true;
            }
            // Slow growth adds up against what was built, and is not lost as rounding.
            new.geometry = old.geometry;
        } else if let Some(shape) = new.geometry.build() {
            self.world.colliders[handle].set_shape(shape);
        } else {
            return false;
        }
        let collider = &mut self.world.colliders[handle];
        collider.set_position_wrt_parent(new.offset);
        collider.set_position(self.world.bodies[new.owner].position() * new.offset);
        self.note_edit(handle, new);
        true
    }

    fn remove_collider(&mut self, handle: ColliderHandle) {
        if let Some(owner) = self
            .world
            .remove_collider(handle)
            .and_then(|it| it.parent())
        {
            self.body_copy(owner).mass_is_stale = true;
        }
        self.edited = true;
    }

    fn note_edit(&mut self, handle: ColliderHandle, copy: ColliderCopy) {
        self.collider_copies.insert(handle.0, Some(copy));
        self.body_copy(copy.owner).mass_is_stale = true;
        self.displaced.note(handle);
        self.edited = true;
    }
}
