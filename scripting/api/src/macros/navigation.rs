//! Navigation meshes.

forward! { $ NavMeshes in resource_api:
    navmesh_load = load, navmesh_create = create, navmesh_create_from_bytes = create_from_bytes,
}

/// Calls [`find_path_3d`](crate::runtime_api::sub_apis::NavMeshModule::find_path_3d) on the
/// handle's `NavMesh()`. The options may be left out.
#[macro_export]
macro_rules! navmesh_find_path_3d {
    ($handle:expr, $mesh:expr, $start:expr, $end:expr $(,)?) => {
        $handle.NavMesh().find_path_3d($mesh, $start, $end, ::core::default::Default::default())
    };
    ($handle:expr $(, $arg:expr)* $(,)?) => {
        $handle.NavMesh().find_path_3d($($arg),*)
    };
}
pub use navmesh_find_path_3d;
