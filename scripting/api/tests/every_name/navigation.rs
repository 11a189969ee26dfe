//! Navigation meshes and paths.

use crate::any;
use perro_api::prelude::*;

fn navigation<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    id: NavMeshID,
    v: Vector3,
) {
    let (meshes, layers) = (ctx.res.NavMeshes(), BitMask::ALL);
    let options = || NavMeshPathOptions {
        layers,
        max_snap_distance: 1.0,
        max_points: 256,
        simplify: true,
    };
    let search = NavMeshQueryOptions {
        path: options(),
        area_costs: vec![NavMeshAreaCost {
            area: 1_u8,
            multiplier: 1.0,
        }],
        obstacles: vec![
            NavMeshObstacle3D::Circle {
                center: v,
                radius: 1.0,
            },
            NavMeshObstacle3D::Aabb { min: v, max: v },
        ],
        use_off_mesh_links: true,
    };
    let mesh = NavMesh3D {
        vertices: vec![v],
        triangles: vec![NavMeshTriangle3D {
            vertices: [0_u32; 3],
            layers,
        }],
    };
    let link = NavMeshLink3D {
        start: v,
        end: v,
        bidirectional: true,
        layers,
        cost: 1.0,
        snap_distance: 1.0,
    };
    gives! {
        NavMeshPath3D:
            navmesh_find_path_3d!(ctx.run, id, v, v), navmesh_find_path_3d!(ctx.run, id, v, v, options()),
            ctx.run.NavMesh().find_path_3d(id, v, v, NavMeshPathOptions::default()),
            ctx.run.NavMesh().find_path_query_3d(id, v, v, search),
            NavMeshPath3D { status: NavMeshPathStatus::Complete, points: vec![v], distance: 1.0 };
        NavMeshPathStatus: NavMeshPathStatus::Partial, NavMeshPathStatus::Failed;
        NavMeshQueryOptions: NavMeshQueryOptions::default();
        Option<Vector3>: ctx.run.NavMesh().project_point_3d(id, v, 1.0);
        NavMeshID:
            navmesh_load!(ctx.res, "a"), navmesh_create!(ctx.res, mesh.clone()), navmesh_create_from_bytes!(ctx.res, b"a"),
            meshes.load("a"), meshes.load_hashed(0), meshes.reserve("a"), meshes.reserve_hashed(0), meshes.create(any()),
            meshes.create_from_bytes(b"a"),
            meshes.create_resource(NavMeshResource3D { mesh: any(), triangle_areas: vec![0_u8], links: vec![link] });
        bool: meshes.is_loaded(id), meshes.drop(id), meshes.write(id, any()), meshes.write_resource(id, any()), mesh.validate().is_ok();
        Option<NavMesh3D>: meshes.get_data(id), NavMesh3D::try_new(any(), any()).ok();
        Option<NavMeshResource3D>: meshes.get_resource(id);
    }
}
