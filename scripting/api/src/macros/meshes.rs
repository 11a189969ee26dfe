//! Meshes, materials and mesh queries.

forward! { $ Meshes in resource_api:
    mesh_load = load, mesh_reserve = reserve, mesh_is_loaded = is_loaded, mesh_drop = drop,
    mesh_create = create, mesh_create_from_bytes = create_from_bytes,
    mesh_get_data = get_data, mesh_write = write,
}

forward! { $ Materials in resource_api:
    material_load = load, material_reserve = reserve, material_is_loaded = is_loaded,
    material_drop = drop, material_create = create, material_create_from_bytes = create_from_bytes,
    material_get_data = get_data, material_write = write,
}

forward! { $ MeshQuery in runtime_api:
    mesh_instance_surface_at_global_point_3d = instance_surface_at_global_point,
    mesh_instance_surface_on_global_ray_3d = instance_surface_on_global_ray,
    mesh_instance_surfaces_on_global_rays_3d = instance_surfaces_on_global_rays,
    mesh_instance_surface_global_point_3d = instance_surface_global_point,
    mesh_instance_material_regions_3d = instance_material_regions,
    mesh_data_surface_at_local_point_3d = data_surface_at_local_point,
    mesh_data_surface_on_local_ray_3d = data_surface_on_local_ray,
    mesh_data_surface_regions_3d = data_surface_regions,
}
