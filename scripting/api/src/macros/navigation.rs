//! Navigation meshes.

forward! { $ NavMeshes in resource_api:
    navmesh_load = load, navmesh_create = create, navmesh_create_from_bytes = create_from_bytes,
}

/// `(ctx.run, mesh, start, end, [options])`: calls [`NavMesh().find_path_3d`](crate::runtime_api::sub_apis::NavMeshModule::find_path_3d).
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// let level = navmesh_load!(ctx.res, "res://level.pnav");
/// let here = get_global_pos_3d!(ctx.run, ctx.id).unwrap_or_default();
/// let path = navmesh_find_path_3d!(ctx.run, level, here, Vector3::ZERO);
/// if let Some(&corner) = path.points.get(1) {
///     look_at_3d!(ctx.run, ctx.id, corner);
/// }
/// # }
/// ```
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
