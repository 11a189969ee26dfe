// Builds and rewrites a mesh, then walks it from a parallel hook.
use perro_api::prelude::*;

const STRIP: &[u8] = b"v 0 0 0\nv 4 0 0\nv 0 0 4\nv 8 0 0\nv 12 0 0\nv 8 0 4\ntri 0 1 2\ntri 3 4 5 area=2";

#[State]
struct Walker {
    map: NavMeshID,
    options: NavMeshQueryOptions,
    path: NavMeshPath3D,
}

fn at(x: f32) -> Vector3 {
    Vector3::new(x, 0.0, 1.0)
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let map = navmesh_create_from_bytes!(ctx.res, STRIP);
        println!("apart {:?}", navmesh_find_path_3d!(ctx.run, map, at(1.0), at(10.0)).status);

        let mut resource: NavMeshResource3D = ctx.res.NavMeshes().get_resource(map).unwrap();
        resource.links.push(NavMeshLink3D { start: at(2.0), end: at(9.0), ..Default::default() });
        println!("linked {}", ctx.res.NavMeshes().write_resource(map, resource.clone()));
        println!("emptied {}", ctx.res.NavMeshes().write(map, NavMesh3D::default()));

        let copy = ctx.res.NavMeshes().create_resource(resource);
        println!("dropped {}", ctx.res.NavMeshes().drop(copy));
        println!("gone {:?}", ctx.run.NavMesh().project_point_3d(copy, at(1.0), 1.0));
        println!("bad bytes {}", navmesh_create_from_bytes!(ctx.res, b"v 0 0").is_nil());
        with_state_mut!(ctx.run, Walker, ctx.id, |walker| {
            walker.map = map;
            walker.options.area_costs.push(NavMeshAreaCost { area: 2, multiplier: -1.0 });
        });
    }

    #[parallel]
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let (map, options) = with_state!(ctx.run, Walker, ctx.id, |it| (it.map, it.options.clone())).unwrap();
        let start = ctx.run.NavMesh().project_point_3d(map, at(-0.5), 1.0).unwrap();
        let path = ctx.run.NavMesh().find_path_query_3d(map, start, at(10.0), options);
        with_state_mut!(ctx.run, Walker, ctx.id, |walker| walker.path = path);
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let path = with_state!(ctx.run, Walker, ctx.id, |walker| walker.path.clone()).unwrap();
        if path.status == NavMeshPathStatus::Complete {
            println!("walked {} points, {}", path.points.len(), path.distance);
            close_app!(ctx.run);
        }
    }
});
