// Every built-in kind of material, as one shader over the prelude that authors have.
// Param 0 has the kind's own numbers. Then come two rows for each map, which turn a UV into the map's.

const kind_unlit = 1u;
const kind_toon = 2u;
const kind_hand_drawn = 3u;
const kind_pixel_surface = 4u;
const kind_picture = 5u;
const kind_custom = 6u;
const has_ramp = 1u << 23u;

fn kind_of(in: FragmentInput) -> u32 {
    return in.packed_material_params >> 24u;
}

// A place in a map, and the steps to the next pixel across and down. The steps are taken before the rows
// act, since Mesa's software driver reads no buffer for the pixels beyond a triangle's edge.
fn map_uv(in: FragmentInput, map: u32) -> mat3x2<f32> {
    let u = engine_params[in.custom_range.x + 1u + 2u * map];
    let v = engine_params[in.custom_range.x + 2u + 2u * map];
    let both = vec4(in.uv, in.paint_uv);
    let second = f32(u.w != 0.0);
    let turn = transpose(mat2x4(vec4(u.xy * (1.0 - second), u.xy * second), vec4(v.xy * (1.0 - second), v.xy * second)));
    return mat3x2(turn * both + vec2(u.z, v.z), turn * dpdx(both), turn * dpdy(both));
}

fn map_texel(image: texture_2d<f32>, filtering: sampler, uv: mat3x2<f32>) -> vec4<f32> {
    return textureSampleGrad(image, filtering, uv[0], uv[1], uv[2]);
}

fn base_color(in: FragmentInput) -> vec4<f32> {
    let color = unpack_rgba8(in.packed_color) * in.engine_color;
    if !perro_decode_material_params(in.packed_material_params).has_base_color_texture {
        return color;
    }
    var uv = map_uv(in, 0u);
    if kind_of(in) == kind_pixel_surface {
        uv[0] = perro_pixel_uv(uv[0], custom_param(in, 0u).xx);
    }
    var texel = map_texel(material_base_color_tex, material_sampler, uv);
    if kind_of(in) == kind_picture {
        texel = vec4(texel.rgb / max(texel.a, 1e-4), texel.a);
    }
    return color * texel;
}

fn mapped_normal(in: FragmentInput, strength: f32) -> vec3<f32> {
    let uv = map_uv(in, 2u);
    let texel = map_texel(custom_image_tex_1, engine_sampler_1, uv).xyz * 2.0 - 1.0;
    let normal = engine_unit(in.normal_ws);
    var right = engine_unit(in.engine_tangent.xyz - normal * dot(normal, in.engine_tangent.xyz));
    var up = cross(normal, right) * sign(in.engine_tangent.w);
    if all(up == vec3(0.0)) {
        let dx = uv[1];
        let dy = uv[2];
        let side = sign(dx.x * dy.y - dx.y * dy.x) / max(length(dx) + length(dy), 1e-20);
        let along_u = (dpdx(in.world_pos) * dy.y - dpdy(in.world_pos) * dx.y) * side;
        let along_v = (dpdy(in.world_pos) * dx.x - dpdx(in.world_pos) * dy.x) * side;
        right = engine_unit(along_u - normal * dot(normal, along_u));
        up = -engine_unit(along_v - normal * dot(normal, along_v));
    }
    return engine_unit((right * texel.x + up * texel.y) * strength + normal * texel.z);
}

fn standard(fragment: FragmentInput, base: vec4<f32>, emissive: vec3<f32>) -> vec4<f32> {
    var in = fragment;
    let has = perro_decode_material_params(in.packed_material_params);
    let factors = decode_standard_pbr_params(in.packed_pbr_params_0, in.packed_pbr_params_1);
    var finish = factors.xy;
    var open = 1.0;
    if has.has_metallic_roughness_texture {
        finish *= map_texel(custom_image_tex_0, engine_sampler_0, map_uv(in, 1u)).gb;
    }
    if has.has_normal_texture {
        in.normal_ws = mapped_normal(in, factors.w);
    }
    if has.has_occlusion_texture {
        open = mix(1.0, map_texel(custom_image_tex_2, engine_sampler_2, map_uv(in, 3u)).r, factors.z);
    }
    return perro_standard(in, base, finish.x, finish.y, open, emissive);
}

fn toon(in: FragmentInput, base: vec4<f32>, emissive: vec3<f32>) -> vec4<f32> {
    let own = custom_param(in, 0u);
    let lit = perro_toon(in, base, own.x, own.y, own.z, emissive);
    if (in.packed_material_params & has_ramp) == 0u {
        return lit;
    }
    let paint = engine_paint(engine_surface(in), base.rgb);
    let glow = emissive + paint.emission;
    let light = engine_luma(lit.rgb - glow) / max(engine_luma(paint.albedo), 1e-4);
    let size = vec2<f32>(textureDimensions(custom_image_tex_4));
    let texel = vec2<u32>(clamp(vec2(light, 0.5) * size, vec2(0.0), size - 1.0));
    return vec4(paint.albedo * textureLoad(custom_image_tex_4, texel, 0).rgb + glow, lit.a);
}

fn shade_material(in: FragmentInput) -> vec4<f32> {
    let base = base_color(in);
    var emissive = perro_unpack_emissive_hdr(in.packed_emissive);
    if perro_decode_material_params(in.packed_material_params).has_emissive_texture {
        emissive *= map_texel(custom_image_tex_3, engine_sampler_3, map_uv(in, 4u)).rgb;
    }
    switch kind_of(in) {
        case kind_unlit, kind_picture: { return perro_unlit(in, base, emissive); }
        case kind_toon: { return toon(in, base, emissive); }
        case kind_hand_drawn: {
            let own = custom_param(in, 0u);
            return perro_hand_drawn(in, base, own.x, own.y, own.z, emissive);
        }
        case kind_pixel_surface: {
            let own = custom_param(in, 0u);
            return perro_pixel_surface(in, base, own.y, own.z, emissive);
        }
        default: { return standard(in, base, emissive); }
    }
}
