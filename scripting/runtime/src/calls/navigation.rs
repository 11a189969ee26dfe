//! Navigation meshes.

use super::assets::{asset_module, create, from_text, write};
use crate::lanes::Access;
use perro_assets::{Assets, Baked};
use perro_ids::NavMeshID;
use perro_math::Vector3;
use perro_navigation::{
    NavMesh, NavMesh3D, NavMeshPath3D, NavMeshPathOptions, NavMeshQueryOptions, NavMeshResource3D,
};
use std::sync::Once;

asset_module! {
    /// Navigation meshes.
    NavMeshes -> NavMeshesModule: NavMesh, NavMeshID
}

impl NavMeshesModule<'_> {
    /// Adds a mesh. If it is not valid, the cause is reported and the ID is nil.
    pub fn create(&self, mesh: NavMesh3D) -> NavMeshID {
        self.create_resource(mesh.into())
    }

    /// [`Self::create`], with areas and links.
    pub fn create_resource(&self, resource: NavMeshResource3D) -> NavMeshID {
        create(self.0, resource.bake())
    }

    /// [`Self::create`], from the content of a `.pnav` file.
    pub fn create_from_bytes(&self, bytes: &[u8]) -> NavMeshID {
        let mesh = from_text::<NavMesh>(self.0, perro_navigation::import, "<bytes>.pnav", bytes);
        create(self.0, mesh)
    }

    /// A copy of the vertices and triangles.
    pub fn get_data(&self, id: NavMeshID) -> Option<NavMesh3D> {
        Some(self.0.loaded::<NavMesh>(id)?.to_mesh())
    }

    /// A copy of the mesh with its areas and links.
    pub fn get_resource(&self, id: NavMeshID) -> Option<NavMeshResource3D> {
        Some(self.0.loaded::<NavMesh>(id)?.to_resource())
    }

    /// Replaces the mesh, which then has no links and one area. An invalid one is reported and refused.
    pub fn write(&self, id: NavMeshID, mesh: NavMesh3D) -> bool {
        self.write_resource(id, mesh.into())
    }

    /// [`Self::write`], with areas and links.
    pub fn write_resource(&self, id: NavMeshID, resource: NavMeshResource3D) -> bool {
        write(self.0, id, resource.bake())
    }
}

crate::calls::modules! {
    /// Paths over navigation meshes.
    NavMesh -> NavMeshModule;
}

impl<RT: Access> NavMeshModule<'_, RT> {
    /// A way from `start` to `end`, each of which is first moved onto the mesh.
    pub fn find_path_3d(
        &self,
        mesh: NavMeshID,
        start: Vector3,
        end: Vector3,
        options: NavMeshPathOptions,
    ) -> NavMeshPath3D {
        self.find_path_query_3d(mesh, start, end, options.into())
    }

    /// [`Self::find_path_3d`], with area costs and obstacles.
    pub fn find_path_query_3d(
        &self,
        mesh: NavMeshID,
        start: Vector3,
        end: Vector3,
        options: NavMeshQueryOptions,
    ) -> NavMeshPath3D {
        find_path(
            self.0.view("finding a path").assets,
            mesh,
            [start, end],
            &options,
        )
    }

    /// The point of the mesh that `point` belongs to, if one is within `max_distance` as seen from above.
    pub fn project_point_3d(
        &self,
        mesh: NavMeshID,
        point: Vector3,
        max_distance: f32,
    ) -> Option<Vector3> {
        loaded(self.0.view("projecting a point").assets, mesh)?.project_point(point, max_distance)
    }
}

fn find_path(
    assets: &Assets,
    id: NavMeshID,
    [start, end]: [Vector3; 2],
    options: &NavMeshQueryOptions,
) -> NavMeshPath3D {
    // Queries come every frame, and one warning is enough.
    static REPORTED: Once = Once::new();
    if let Some(cost) = options.area_costs.iter().find(|it| !it.is_valid()) {
        let rule = "an area is 1 to 32, and a multiplier is above 0";
        REPORTED
            .call_once(|| assets.warn(&format!("warning: a path query skips {cost:?}: {rule}")));
    }
    let path = loaded(assets, id).map(|mesh| mesh.find_path(start, end, options));
    path.unwrap_or_default()
}

/// Not generic, so that each game's scripts do not compile the store's reader again.
fn loaded(assets: &Assets, id: NavMeshID) -> Option<Baked<NavMesh>> {
    assets.loaded(id)
}
