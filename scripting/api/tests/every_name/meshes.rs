//! Meshes, materials and mesh queries.

use crate::any;
use perro_api::prelude::*;
use std::sync::Arc;

fn assets<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    mesh: MeshID,
    material: MaterialID,
) {
    let (meshes, materials) = (ctx.res.Meshes(), ctx.res.Materials());
    let vertex = RuntimeMeshVertex {
        position: [0.0; 3],
        normal: [0.0; 3],
        uv: [0.0; 2],
        paint_uv: [0.0; 2],
        joints: [0_u16; 4],
        weights: UnitVector4::ZERO,
    };
    let surface_ranges = vec![MeshSurfaceRange {
        index_start: 0_u32,
        index_count: 0_u32,
    }];
    let data = Mesh3D {
        vertices: vec![vertex],
        indices: vec![0_u32],
        surface_ranges,
        blend_shapes: Vec::new(),
    };
    gives! {
        MeshID:
            mesh_load!(ctx.res, "__sphere__"), mesh_reserve!(ctx.res, "a"), mesh_reserve!(ctx.res, mesh),
            mesh_create!(ctx.res, data), mesh_create_from_bytes!(ctx.res, b"a"),
            meshes.load("a"), meshes.load_hashed(0), meshes.reserve("a"), meshes.reserve_hashed(0), meshes.create(any()),
            meshes.create_from_bytes(b"a");
        MaterialID:
            material_load!(ctx.res, "a"), material_reserve!(ctx.res, "a"), material_reserve!(ctx.res, material),
            material_create!(ctx.res, Material3D::default()), material_create_from_bytes!(ctx.res, b"a"),
            materials.load("a"), materials.load_hashed(0), materials.reserve("a"), materials.reserve_hashed(0), materials.create(any()),
            materials.create_from_bytes(b"a");
        bool:
            mesh_is_loaded!(ctx.res, mesh), mesh_drop!(ctx.res, mesh), mesh_write!(ctx.res, mesh, any()),
            meshes.is_loaded(mesh), meshes.drop(mesh), meshes.write(mesh, any()),
            material_is_loaded!(ctx.res, material), material_drop!(ctx.res, material), material_write!(ctx.res, material, any()),
            materials.is_loaded(material), materials.drop(material), materials.write(material, any());
        Option<Mesh3D>: mesh_get_data!(ctx.res, mesh), meshes.get_data(mesh);
        Option<Arc<Mesh3D>>: meshes.get_data_shared(mesh);
        Option<Material3D>: material_get_data!(ctx.res, material), materials.get_data(material);
    }
}

macro_rules! surface {
    ($it:ident) => {
        gives! {
            [f32; 4]: $it.base_color_factor;
            [f32; 3]: $it.emissive_factor;
            u8: $it.alpha_mode;
            f32: $it.alpha_cutoff;
            bool: $it.double_sided, $it.flat_shading;
            u32: $it.base_color_texture;
            usize: $it.vertex_modifiers.len();
        }
    };
}

fn materials(material: Material3D) {
    match material {
        Material3D::Standard(it) => {
            surface!(it);
            gives! {
                f32: it.roughness_factor, it.metallic_factor, it.occlusion_strength, it.normal_scale;
                u32: it.metallic_roughness_texture, it.normal_texture, it.occlusion_texture, it.emissive_texture;
            }
        }
        Material3D::Unlit(it) => {
            surface!(it);
        }
        Material3D::Toon(it) => {
            surface!(it);
            gives! { u32: it.band_count, it.ramp_texture; f32: it.rim_strength, it.outline_width; }
        }
        Material3D::HandDrawn(it) => {
            surface!(it);
            gives! { u32: it.band_count; f32: it.hatch_scale, it.grain_strength; }
        }
        Material3D::PixelSurface(it) => {
            surface!(it);
            gives! { u32: it.pixel_count, it.color_levels; f32: it.dither_strength; }
        }
        Material3D::Custom(CustomMaterial3D {
            shader_path,
            params,
            images,
            lighting: _,
            surface,
        }) => {
            surface!(surface);
            gives! { usize: shader_path.len(), params.len(), images.len(); }
        }
    }
}

fn queries<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    id: NodeID,
    mesh: MeshID,
    v: Vector3,
) {
    let rays = [MeshSurfaceRay3D {
        origin: v,
        direction: v,
        max_distance: 1.0,
    }];
    let (near, hit) = (any::<MeshDataSurfaceHit3D>(), any::<MeshSurfaceHit3D>());
    let (part, region) = (
        any::<MeshDataSurfaceRegion3D>(),
        any::<MeshMaterialRegion3D>(),
    );
    gives! {
        Option<MeshSurfaceHit3D>:
            mesh_instance_surface_at_global_point_3d!(ctx.run, id, v), ctx.run.MeshQuery().instance_surface_at_global_point(id, v),
            ctx.run.Nodes().mesh_instance_surface_at_global_point(id, v),
            mesh_instance_surface_on_global_ray_3d!(ctx.run, id, v, v, 1.0),
            ctx.run.MeshQuery().instance_surface_on_global_ray(id, v, v, 1.0),
            ctx.run.Nodes().mesh_instance_surface_on_global_ray(id, v, v, 1.0);
        Vec<Option<MeshSurfaceHit3D>>:
            mesh_instance_surfaces_on_global_rays_3d!(ctx.run, id, &rays, true),
            ctx.run.MeshQuery().instance_surfaces_on_global_rays(id, &rays, true),
            ctx.run.Nodes().mesh_instance_surfaces_on_global_rays(id, &rays, true);
        Option<Vector3>:
            mesh_instance_surface_global_point_3d!(ctx.run, id, 0_u32, v), ctx.run.MeshQuery().instance_surface_global_point(id, 0, v),
            ctx.run.Nodes().mesh_instance_surface_global_point(id, 0, v);
        Vec<MeshMaterialRegion3D>:
            mesh_instance_material_regions_3d!(ctx.run, id, MaterialID::nil()), ctx.run.MeshQuery().instance_material_regions(id, any()),
            ctx.run.Nodes().mesh_instance_material_regions(id, any());
        Option<MeshDataSurfaceHit3D>:
            mesh_data_surface_at_local_point_3d!(ctx.run, mesh, v), ctx.run.MeshQuery().data_surface_at_local_point(mesh, v),
            ctx.run.Nodes().mesh_data_surface_at_local_point(mesh, v),
            mesh_data_surface_on_local_ray_3d!(ctx.run, mesh, v, v, 1.0), ctx.run.MeshQuery().data_surface_on_local_ray(mesh, v, v, 1.0),
            ctx.run.Nodes().mesh_data_surface_on_local_ray(mesh, v, v, 1.0);
        Vec<MeshDataSurfaceRegion3D>:
            mesh_data_surface_regions_3d!(ctx.run, mesh, 0_u32), ctx.run.MeshQuery().data_surface_regions(mesh, 0),
            ctx.run.Nodes().mesh_data_surface_regions(mesh, 0);
        u32:
            near.surface_index, hit.surface_index, hit.instance_index, hit.triangle_index, part.surface_index, part.triangle_count,
            region.surface_index, region.triangle_count, region.instance_index;
        Vector3:
            near.local_point, near.local_normal, hit.local_point, hit.local_normal, hit.barycentric, hit.global_point, hit.global_normal,
            part.center_local, part.aabb_min_local, part.aabb_max_local, region.center_local, region.aabb_min_local,
            region.aabb_max_local, region.center_global, region.aabb_min_global, region.aabb_max_global;
        Vector2: hit.uv0, hit.paint_uv;
        f32: near.distance, hit.distance;
        Option<MaterialID>: hit.material, region.material;
    }
}
