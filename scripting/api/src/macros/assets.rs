//! Textures, meshes, materials, mesh queries, and what glTF files hold.

forward!($ Textures in resource_api:
    /// `(ctx.res, path)`: the ID of an image. It is usable at once, and the same for the same path.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// let hurt = texture_load!(ctx.res, "res://hero_hurt.png");
    /// with_node_mut!(ctx.run, Sprite2D, ctx.id, |sprite| sprite.texture = hurt);
    /// # }
    /// ```
    texture_load = load,
    texture_reserve = reserve,
    texture_is_loaded = is_loaded,
    texture_drop = drop,
    texture_create_from_bytes = create_from_bytes,
    texture_create_from_rgba = create_from_rgba,
    texture_write_rgba = write_rgba,
    texture_write_rgba_region = write_rgba_region,
    texture_save_image = save_image,
);

forward! { $ Meshes in resource_api:
    mesh_load = load, mesh_reserve = reserve, mesh_is_loaded = is_loaded, mesh_drop = drop,
    mesh_create = create, mesh_create_from_bytes = create_from_bytes,
    mesh_get_data = get_data, mesh_write = write,
}

forward! { $ Materials in resource_api:
    material_load = load, material_reserve = reserve, material_is_loaded = is_loaded,
    material_drop = drop,
    /// `(ctx.res, material)`: adds a material, and gives its ID.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// let mut gold = StandardMaterial3D::default();
    /// (gold.base_color_factor, gold.metallic_factor) = ([1.0, 0.8, 0.3, 1.0], 1.0);
    /// let gold = material_create!(ctx.res, Material3D::Standard(gold));
    /// spawn!(ctx.run, MeshInstance3D, |ball| {
    ///     ball.mesh = mesh_load!(ctx.res, "__sphere__");
    ///     ball.set_material(gold);
    /// });
    /// # }
    /// ```
    material_create = create,
    material_create_from_bytes = create_from_bytes,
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

forward!($ Glbs in resource_api:
    glb_inspect = inspect,
    mesh_count,
    material_count,
    skeleton_count,
    animation_count,
    node_count,
    scene_count,
    texture_count,
);
