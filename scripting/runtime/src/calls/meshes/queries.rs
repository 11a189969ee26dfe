//! Searches among the triangles of meshes, and of the nodes that draw them.

use crate::calls::{NodesModule, modules};
use crate::lanes::Access;
use glam::{Affine3A, Vec3};
use perro_assets::{Assets, Baked};
use perro_ids::{MaterialID, MeshID, NodeID};
use perro_material::Material;
use perro_math::{Transform3D, Vector3};
use perro_mesh::{
    Mesh, MeshDataSurfaceHit3D, MeshDataSurfaceRegion3D, MeshMaterialRegion3D, MeshSurfaceHit3D,
    MeshSurfaceRay3D, Regions, TriangleTree, placed_region,
};
use perro_nodes::{
    MeshInstance3D, MeshSurfaceBinding, MultiMeshInstance3D, MultiMeshInstanceTransform,
};
use perro_world::Fit;
use std::sync::Arc;

const CALL: &str = "a mesh query";

modules! {
    /// Searches among drawn triangles.
    MeshQuery -> MeshQueryModule;
}

/// What a mesh instance of either type draws.
struct Drawn<'a> {
    assets: &'a Assets,
    mesh: MeshID,
    surfaces: &'a [MeshSurfaceBinding],
    flips: [bool; 3],
    /// A multimesh's copies, and their common scale.
    copies: Option<(&'a [MultiMeshInstanceTransform], f32)>,
}

impl Drawn<'_> {
    /// The place of each copy, for a node at `world`.
    fn places(&self, world: Transform3D) -> impl Iterator<Item = Affine3A> {
        let affine = |it: Transform3D, scale: Vec3| {
            Affine3A::from_scale_rotation_translation(
                Vec3::from(it.scale) * scale,
                it.rotation.into(),
                it.position.into(),
            )
        };
        let node = affine(
            world,
            self.flips.map(|flip| if flip { -1.0 } else { 1.0 }).into(),
        );
        let (copies, scale) = self.copies.unwrap_or_default();
        let copies = copies
            .iter()
            .map(move |copy| node * affine(copy.transform, Vec3::splat(scale)));
        copies.chain(self.copies.is_none().then_some(node))
    }

    fn material(&self, surface: u32) -> Option<MaterialID> {
        self.surfaces.get(surface as usize)?.material
    }

    fn with_material(&self, hit: MeshSurfaceHit3D) -> MeshSurfaceHit3D {
        let material = self.material(hit.surface_index);
        MeshSurfaceHit3D { material, ..hit }
    }

    fn tree(&self) -> Option<Arc<TriangleTree>> {
        self.assets.derived(self.mesh, TriangleTree::new)
    }
}

fn regions(assets: &Assets, mesh: MeshID) -> Option<Arc<Regions>> {
    assets.derived(mesh, |mesh: Baked<Mesh>| Regions::new(&mesh))
}

/// Shows `read` what the node draws, if it is a mesh instance.
fn drawn<V>(lane: &impl Access, id: NodeID, read: impl Fn(Drawn<'_>) -> Option<V>) -> Option<V> {
    let assets = lane.view(CALL).assets;
    let single = lane.read_node(id, Fit::Base, |node: &MeshInstance3D| {
        let (mesh, surfaces, flips) = (
            node.mesh,
            &node.surfaces[..],
            [node.flip_x, node.flip_y, node.flip_z],
        );
        read(Drawn {
            assets,
            mesh,
            surfaces,
            flips,
            copies: None,
        })
    });
    single.or_else(|| {
        lane.read_node(id, Fit::Base, |node: &MultiMeshInstance3D| {
            let (mesh, surfaces, flips) = (
                node.mesh,
                &node.surfaces[..],
                [node.flip_x, node.flip_y, node.flip_z],
            );
            let copies = Some((&node.instances[..], node.instance_scale));
            read(Drawn {
                assets,
                mesh,
                surfaces,
                flips,
                copies,
            })
        })
    })?
}

impl<RT: Access> NodesModule<'_, RT> {
    /// Whether the node is a mesh instance whose mesh and materials all have data. That is read
    /// now if it has not been, so only a missing or broken asset keeps an instance from being ready.
    pub fn is_mesh_instance_ready(&mut self, id: NodeID) -> bool {
        let is_ready = drawn(self.0, id, |it| {
            let mut materials = it.surfaces.iter().filter_map(|surface| surface.material);
            it.assets.get::<Mesh>(it.mesh)?;
            Some(materials.all(|id| id.is_nil() || it.assets.get::<Material>(id).is_some()))
        });
        is_ready == Some(true)
    }
}

impl<RT: Access> MeshQueryModule<'_, RT> {
    fn instance<V>(
        &mut self,
        id: NodeID,
        read: impl Fn(Drawn<'_>, Transform3D) -> Option<V>,
    ) -> Option<V> {
        let world = self.0.world(id)?;
        drawn(self.0, id, |drawn| read(drawn, world))
    }

    /// The assets, unless the mesh has been dropped.
    fn holding(&self, mesh: MeshID) -> Option<&Assets> {
        let assets = self.0.view(CALL).assets;
        assets.loaded::<Mesh>(mesh).map(|_| assets)
    }
}

/// Writes each query once, for both modules.
macro_rules! queries {
    ($(
        $(#[$doc:meta])*
        fn $name:ident | $on_nodes:ident($this:ident $(, $arg:ident: $Arg:ty)*) -> $Result:ty $body:block
    )*) => {
        impl<RT: Access> MeshQueryModule<'_, RT> {$(
            $(#[$doc])*
            pub fn $name(&mut $this $(, $arg: $Arg)*) -> $Result $body
        )*}

        impl<RT: Access> NodesModule<'_, RT> {$(
            $(#[$doc])*
            pub fn $on_nodes(&mut self $(, $arg: $Arg)*) -> $Result {
                MeshQueryModule(&mut *self.0).$name($($arg),*)
            }
        )*}
    };
}

queries! {
    /// The spot on a mesh instance that is nearest to a point in the world.
    fn instance_surface_at_global_point | mesh_instance_surface_at_global_point(
        self, id: NodeID, point: Vector3
    ) -> Option<MeshSurfaceHit3D> {
        self.instance(id, |drawn, world| {
            let hit = drawn.tree()?.nearest(drawn.places(world), point)?;
            Some(drawn.with_material(hit))
        })
    }

    /// The first spot where a ray meets a mesh instance, from either side.
    fn instance_surface_on_global_ray | mesh_instance_surface_on_global_ray(
        self, id: NodeID, origin: Vector3, direction: Vector3, max_distance: f32
    ) -> Option<MeshSurfaceHit3D> {
        let ray = MeshSurfaceRay3D { origin, direction, max_distance };
        self.instance(id, |drawn, world| {
            let hit = drawn.tree()?.cast(drawn.places(world), ray)?;
            Some(drawn.with_material(hit))
        })
    }

    /// One result for each ray. Without `resolve_material`, no hit has a material.
    fn instance_surfaces_on_global_rays | mesh_instance_surfaces_on_global_rays(
        self, id: NodeID, rays: &[MeshSurfaceRay3D], resolve_material: bool
    ) -> Vec<Option<MeshSurfaceHit3D>> {
        let hits = self.instance(id, |drawn, world| {
            let tree = drawn.tree()?;
            let resolve = |hit| if resolve_material { drawn.with_material(hit) } else { hit };
            let cast = |ray: &_| tree.cast(drawn.places(world), *ray).map(resolve);
            Some(rays.iter().map(cast).collect())
        });
        hits.unwrap_or_else(|| vec![None; rays.len()])
    }

    /// Where a spot on a triangle now lies in the world; on a multimesh, that of the first copy.
    fn instance_surface_global_point | mesh_instance_surface_global_point(
        self, id: NodeID, triangle: u32, barycentric: Vector3
    ) -> Option<Vector3> {
        self.instance(id, |drawn, world| {
            let point = drawn.tree()?.point_on(triangle, barycentric)?;
            Some(drawn.places(world).next()?.transform_point3(point).into())
        })
    }

    /// The surfaces that the node gives this material, copy by copy.
    fn instance_material_regions | mesh_instance_material_regions(
        self, id: NodeID, material: MaterialID
    ) -> Vec<MeshMaterialRegion3D> {
        let found = self.instance(id, |drawn, world| {
            let (all, mut found) = (regions(drawn.assets, drawn.mesh)?, Vec::new());
            let has_it = |it: &&MeshDataSurfaceRegion3D| drawn.material(it.surface_index) == Some(material);
            for (copy, place) in (0..).zip(drawn.places(world)) {
                let regions = all.0.iter().flatten().filter(has_it);
                found.extend(regions.map(|region| placed_region(region, copy, &place, material)));
            }
            Some(found)
        });
        found.unwrap_or_default()
    }

    /// The spot on a mesh that is nearest to a point in its own space.
    fn data_surface_at_local_point | mesh_data_surface_at_local_point(
        self, mesh: MeshID, point: Vector3
    ) -> Option<MeshDataSurfaceHit3D> {
        let tree = self.holding(mesh)?.derived(mesh, TriangleTree::new)?;
        Some(tree.nearest([Affine3A::IDENTITY], point)?.into())
    }

    /// The first spot where a ray in a mesh's own space meets it, from either side.
    fn data_surface_on_local_ray | mesh_data_surface_on_local_ray(
        self, mesh: MeshID, origin: Vector3, direction: Vector3, max_distance: f32
    ) -> Option<MeshDataSurfaceHit3D> {
        let ray = MeshSurfaceRay3D { origin, direction, max_distance };
        let tree = self.holding(mesh)?.derived(mesh, TriangleTree::new)?;
        Some(tree.cast([Affine3A::IDENTITY], ray)?.into())
    }

    /// Where one surface of a mesh lies: one region, or none if it has no triangles.
    fn data_surface_regions | mesh_data_surface_regions(
        self, mesh: MeshID, surface: u32
    ) -> Vec<MeshDataSurfaceRegion3D> {
        let all = self.holding(mesh).and_then(|assets| regions(assets, mesh));
        all.and_then(|all| *all.0.get(surface as usize)?).into_iter().collect()
    }
}
