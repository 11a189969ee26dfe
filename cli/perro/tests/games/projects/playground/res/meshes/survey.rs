// Makes each mesh and material call, and prints what it gives.
use perro_api::prelude::*;
use std::sync::Arc;

#[State]
struct Survey {
    frames: u32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let frames = with_state_mut!(ctx.run, Survey, ctx.id, |survey| {
            survey.frames += 1;
            survey.frames
        });
        if frames == Some(2) {
            let row = get_child!(ctx.run, ctx.id, "Row").unwrap();
            println!(
                "parallel {:?}",
                get_var!(ctx.run, row, var!("gap")).as_f32()
            );
            search(ctx, row);
            edit_meshes(ctx, row);
            edit_materials(ctx);
            close_app!(ctx.run);
        }
    }
});

fn search<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, row: NodeID) {
    let wood = material_load!(ctx.res, "res://meshes/wood.pmat");
    let cube = ctx.res.Meshes().load_hashed(string_to_u64("__cube__"));
    let down = Vector3::new(0.0, -1.0, 0.0);
    let rays = [-4.5, 4.5].map(|x| MeshSurfaceRay3D {
        origin: Vector3::new(x, 5.0, 0.0),
        direction: down,
        max_distance: 10.0,
    });
    let hits = mesh_instance_surfaces_on_global_rays_3d!(ctx.run, row, &rays, true);
    let hit = hits[0].unwrap();
    let (point, normal) = (hit.local_point.to_array(), hit.global_normal.to_array());
    println!(
        "rays {} {point:?} {normal:?} {:?}",
        hit.instance_index, hits[1]
    );
    let bare = ctx
        .run
        .Nodes()
        .mesh_instance_surfaces_on_global_rays(row, &rays, false);
    println!(
        "material {} {:?}",
        hit.material == Some(wood),
        bare[0].unwrap().material
    );
    let (triangle, shares) = (hit.triangle_index, hit.barycentric);
    let spot = mesh_instance_surface_global_point_3d!(ctx.run, row, triangle, shares);
    println!("spot {:?}", spot.map(Vector3::to_array));
    let regions = mesh_instance_material_regions_3d!(ctx.run, row, wood);
    println!(
        "regions {} {:?}",
        regions.len(),
        regions[1].aabb_min_global.to_array()
    );

    let above = Vector3::new(0.0, 2.0, 0.0);
    let near = mesh_data_surface_at_local_point_3d!(ctx.run, cube, above).unwrap();
    let cast = mesh_data_surface_on_local_ray_3d!(ctx.run, cube, above, down, 9.0).unwrap();
    let triangles = mesh_data_surface_regions_3d!(ctx.run, cube, 0)[0].triangle_count;
    println!("data {} {} {triangles}", near.distance, cast.distance);
    let others = mesh_instance_surfaces_on_global_rays_3d!(ctx.run, ctx.id, &rays, true);
    println!(
        "no mesh {others:?} {}",
        is_mesh_instance_ready!(ctx.run, ctx.id)
    );
}

fn edit_meshes<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, row: NodeID) {
    let quad = mesh_reserve!(ctx.res, "__quad__");
    let [one, other] = [(); 2].map(|()| ctx.res.Meshes().get_data_shared(quad).unwrap());
    let mut broken = Mesh3D::clone(&one);
    broken.indices[0] = 4;
    let (made, written) = (
        mesh_create!(ctx.res, broken.clone()),
        mesh_write!(ctx.res, quad, broken),
    );
    println!(
        "shared {}, broken {} {written}",
        Arc::ptr_eq(&one, &other),
        made.is_nil()
    );

    let gltf = br#"{"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
        "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}"#;
    let triangle = mesh_create_from_bytes!(ctx.res, gltf);
    let corners = mesh_get_data!(ctx.res, triangle).map(|mesh| mesh.indices.len());
    println!(
        "bytes {corners:?} {}",
        mesh_create_from_bytes!(ctx.res, b"junk").is_nil()
    );

    with_node_mut!(ctx.run, MultiMeshInstance3D, row, |row| row.mesh = triangle);
    let before = is_mesh_instance_ready!(ctx.run, row);
    let dropped = mesh_drop!(ctx.res, triangle) && !mesh_is_loaded!(ctx.res, triangle);
    println!(
        "ready {before} {dropped} {}",
        is_mesh_instance_ready!(ctx.run, row)
    );
}

fn edit_materials<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    let glow = material_create_from_bytes!(
        ctx.res,
        b"type = custom\nshader = res://glow.wgsl\nparams = 2"
    );
    if let Some(Material3D::Custom(mut custom)) = material_get_data!(ctx.res, glow) {
        custom.params.to_mut()[0].value = CustomMaterialParamValue3D::F32(3.0);
        material_write!(ctx.res, glow, Material3D::Custom(custom));
    }
    if let Some(Material3D::Custom(custom)) = material_get_data!(ctx.res, glow) {
        println!("custom {} {:?}", custom.shader_path, custom.params[0].value);
    }
    let snap = VertexModifier3D::PixelSnap {
        virtual_height: 90,
        strength: 1.0,
    };
    let busy = ToonMaterial3D {
        vertex_modifiers: vec![snap; 17].into(),
        ..Default::default()
    };
    let refused = material_create!(ctx.res, Material3D::Toon(busy)).is_nil();
    let kept = material_reserve!(ctx.res, glow) == glow && material_is_loaded!(ctx.res, glow);
    println!(
        "materials {refused} {kept} {}",
        material_drop!(ctx.res, glow)
    );
}
