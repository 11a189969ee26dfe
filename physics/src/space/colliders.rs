//! Shape nodes into Rapier. A collider is touched only when its geometry, its place on its body
//! or its surface differs from the last copy, because touching one wakes all that rests on it.

use std::collections::BTreeMap;

use perro_assets::Baked;
use perro_ids::{MeshID, NodeID};
use perro_mesh::Mesh;
use perro_world::Nodes;

use super::bodies::Surface;
use super::dim::*;
use super::geometry::Geometry;
use super::{BODY_TYPES, Solver};
use crate::limits::HALF_SIZE;
use crate::warnings::Unusable;

/// All that a collider is made from.
#[derive(Clone, Copy)]
pub struct ColliderCopy {
    owner: RigidBodyHandle,
    surface: Surface,
    geometry: Geometry,
    offset: Pose,
}

/// The shape nodes that are made from a mesh, each with the data that it was made from.
#[derive(Default)]
pub struct MeshUsers {
    shapes: BTreeMap<NodeID, (MeshID, Option<Baked<Mesh>>)>,
    /// The store's count of edits when they were last compared with it.
    edits: u64,
}

impl MeshUsers {
    pub fn forget(&mut self, id: NodeID) {
        self.shapes.remove(&id);
    }
}

impl Surface {
    pub fn collider(self, shape: SharedShape) -> ColliderBuilder {
        let hooks = match self.label.mask == 0 && self.world.is_nil() {
            true => ActiveHooks::empty(),
            false => ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::FILTER_INTERSECTION_PAIR,
        };
        // An area is a fixed body and a character a kinematic one. Overlaps are read, not told.
        let (events, pairs) = match self.is_area {
            true => (ActiveEvents::empty(), ActiveCollisionTypes::KINEMATIC_FIXED),
            false => (
                ActiveEvents::COLLISION_EVENTS,
                ActiveCollisionTypes::empty(),
            ),
        };
        ColliderBuilder::new(shape)
            .friction(self.friction)
            .restitution(self.restitution)
            .density(self.density)
            .sensor(self.is_area)
            .active_events(events)
            .active_collision_types(ActiveCollisionTypes::default() | pairs)
            .active_hooks(hooks)
            .user_data(self.label.pack())
    }
}

impl Solver {
    /// Makes the colliders anew whose mesh a script has written.
    #[inline]
    pub(super) fn follow_meshes(&mut self, nodes: &mut Nodes) {
        let (users, assets) = (&mut self.mesh_users, &self.assets);
        if users.shapes.is_empty()
            || std::mem::replace(&mut users.edits, assets.edits()) == users.edits
        {
            return;
        }
        let is_stale = |(mesh, old): &(MeshID, Option<Baked<Mesh>>)| {
            let now = assets.get::<Mesh>(*mesh);
            now.is_some_and(|now| !old.as_ref().is_some_and(|old| old.is(&now)))
        };
        let stale = users.shapes.iter().filter(|(_, it)| is_stale(it));
        let mut stale: Vec<_> = stale.map(|(&id, _)| id).collect();
        for id in &stale {
            if let Some(collider) = self.roster.colliders.remove(id) {
                self.remove_collider(collider);
            }
        }
        self.apply_changes(nodes, &mut stale);
    }

    /// Makes, updates or removes the collider of the node `id`, which may be dead.
    pub(super) fn mirror_shape(&mut self, nodes: &Nodes, id: NodeID) -> Option<ColliderHandle> {
        self.mesh_users.forget(id);
        let is_body = |&it: &_| {
            nodes
                .kind(it)
                .is_some_and(|kind| BODY_TYPES.contains(&kind))
        };
        let owner = nodes
            .parent(id)
            .filter(is_body)
            .and_then(|it| self.body(it));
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
            let fault = "is left out: it is too thin to be solid, or its mesh is too large";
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
            let geometry = Geometry::new(&node.shape, scale, &self.assets);
            (geometry, pose(node), node.top_level)
        })?;

        let warnings = &mut self.warnings;
        if nodes.with(id, wants_outline)? {
            warnings.about_node(nodes, id, "has `debug`, but outlines are not drawn yet");
        }
        match (geometry, offset) {
            (Ok(geometry), Some(offset)) => {
                if let Some(mesh) = geometry.mesh() {
                    self.mesh_users
                        .shapes
                        .insert(id, (mesh, self.assets.get(mesh)));
                }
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
            (Err(Unusable::Mesh(path)), _) => {
                let fault = format_args!("is left out: its mesh `{path}` cannot be loaded");
                warnings.about_node(nodes, id, fault);
            }
        }
        None
    }

    /// `None` if the geometry cannot be built.
    fn insert_collider(&mut self, wanted: ColliderCopy) -> Option<ColliderHandle> {
        let shape = wanted.geometry.build(&self.assets)?;
        let collider = wanted.surface.collider(shape).position(wanted.offset);
        let handle = self.world.insert_collider(collider, Some(wanted.owner));
        self.collider_copies.insert(handle.0, Some(wanted));
        self.note_edit(handle, wanted.owner);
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
        } else if let Some(shape) = new.geometry.build(&self.assets) {
            self.world.colliders[handle].set_shape(shape);
        } else {
            return false;
        }
        let collider = &mut self.world.colliders[handle];
        collider.set_position_wrt_parent(new.offset);
        collider.set_position(self.world.bodies[new.owner].position() * new.offset);
        self.collider_copies.insert(handle.0, Some(new));
        self.note_edit(handle, new.owner);
        true
    }

    pub fn remove_collider(&mut self, handle: ColliderHandle) {
        if let Some(owner) = self
            .world
            .remove_collider(handle)
            .and_then(|it| it.parent())
        {
            self.body_copy(owner).mass_is_stale = true;
        }
        self.edited = true;
    }

    pub fn note_edit(&mut self, handle: ColliderHandle, owner: RigidBodyHandle) {
        self.body_copy(owner).mass_is_stale = true;
        self.displaced.note(handle);
        self.edited = true;
    }
}
