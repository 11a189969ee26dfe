// Uses every name that a material is given.

fn shade_vertex(out: VertexOutput) -> VertexOutput {
    let up = vec3<f32>(0.0, 1.0, 0.0);
    let x: f32 = custom_v_param(out, 0u).x + custom_param_vertex(out, 1u).w + perro_time();
    let mask: f32 = perro_vertex_axis_mask(out.world_pos, 1.0, x, x);
    var v = perro_vertex_wind(out, up, x, x, x, mask);
    v = perro_vertex_wave(v, up, up, x, x, x, x, mask);
    v = perro_vertex_bend(v, up, up, x, x, x);
    v = perro_vertex_twist(v, up, x, x, x);
    v = perro_vertex_inflate(v, x, mask);
    v = perro_vertex_jitter(v, x, x, x, x, mask);
    v = perro_vertex_pixel_snap(v, x, x);
    v.world_pos += v.normal_ws * v.clip_pos.w + textureSampleLevel(custom_image_tex_0, material_sampler, v.uv + v.paint_uv, 0.0).rgb;
    v.packed_color = v.packed_emissive + v.packed_pbr_params_0 + v.packed_pbr_params_1 + v.packed_material_params + v.custom_range.y;
    return perro_vertex_commit(v);
}

fn look(image: texture_2d<f32>, uv: vec2<f32>) -> vec4<f32> {
    return textureSample(image, material_sampler, uv);
}

fn shade_material(in: FragmentInput) -> vec4<f32> {
    var x: f32 = perro_time() + perro_delta_time() + perro_frame_index() + perro_time_phase();
    let uv: vec2<f32> = perro_pixel_uv(in.uv + in.paint_uv, perro_resolution() * perro_inv_resolution());
    var c: vec4<f32> = custom_f_param(in, 0u) + custom_param(in, in.custom_range.y) + in.frag_pos;
    c += custom_image_sample(in, 0u, uv) + custom_image_sample_at(9u, uv) + look(material_base_color_tex, uv);
    c += look(custom_image_tex_0, uv) + look(custom_image_tex_1, uv) + look(custom_image_tex_2, uv) + look(custom_image_tex_3, uv);
    c += look(custom_image_tex_4, uv) + look(custom_image_tex_5, uv) + look(custom_image_tex_6, uv) + look(custom_image_tex_7, uv);
    c += scene.view_proj * scene.inv_view_proj * scene.camera_pos + scene.ambient_color;
    c += unpack_rgba8(in.packed_color) + decode_standard_pbr_params(in.packed_pbr_params_0, in.packed_pbr_params_1);

    let p: DecodedMaterialParams = perro_decode_material_params(in.packed_material_params);
    let q: DecodedMaterialParams = decode_material_params(p.alpha_mode + p.material_flags);
    if in.is_front && q.double_sided && q.flat_shading && q.receive_shadows && q.mirrored_winding && q.mesh_blend
        && q.normal_blend && q.meshlet_debug_view && q.has_base_color_texture && q.has_metallic_roughness_texture
        && q.has_normal_texture && q.has_occlusion_texture && q.has_emissive_texture {
        x += perro_material_alpha(in, q.alpha_cutoff);
    }
    x += perro_hatch(uv, x, x, x, x) + perro_crosshatch(uv, x, x, x, x) + perro_paper_grain(uv, x, x);

    var e: vec3<f32> = perro_unpack_emissive_hdr(in.packed_emissive) + decode_toon_params(1u, 2u) + in.normal_ws;
    e = perro_palette_snap(in, perro_bayer_dither(perro_posterize(e, x), uv, x), 0u, perro_distance_lod(in.world_pos, x, x, 3u));
    c = perro_standard(in, c, x, x, x, e) + perro_lit_standard(in, c, x, x, x, e) + perro_unlit(in, c, e);
    c = perro_toon(in, c, x, x, x, e) + perro_lit_toon(in, c, x, x, x, e);
    return perro_hand_drawn(in, c, x, x, x, e) + perro_pixel_surface(in, c, x, x, e);
}

fn bake_texture(in: BakeInput) -> vec4<f32> {
    return vec4<f32>(in.uv, in.pixel / in.resolution) * bake_param(in, 15u);
}
