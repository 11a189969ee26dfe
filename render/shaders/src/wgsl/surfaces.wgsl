// The built-in looks, and the patterns that they are made of.

fn engine_surface(in: FragmentInput) -> EngineSurface {
    let params = perro_decode_material_params(in.packed_material_params);
    let to_camera = engine_unit(scene.camera_pos.xyz - in.world_pos);
    let is_back = params.double_sided && in.is_front == params.mirrored_winding;
    let rounded = engine_unit(select(in.normal_ws, -in.normal_ws, is_back));
    let across = dpdx(in.world_pos);
    let down = dpdy(in.world_pos);
    // Rows run down the screen, so this order of the two faces the camera.
    let faceted = engine_unit(cross(engine_unit(down), engine_unit(across)));
    let normal = select(rounded, faceted, params.flat_shading);
    return EngineSurface(
        in.world_pos,
        across,
        down,
        normal,
        select(faceted, -faceted, dot(faceted, normal) < 0.0),
        to_camera,
        in.frag_pos.xy,
        dot(engine_lighting.depth_plane, vec4(in.world_pos, 1.0)),
        params.receive_shadows,
        params.alpha_mode == 2u,
    );
}

fn perro_material_alpha(in: FragmentInput, alpha: f32) -> f32 {
    let params = perro_decode_material_params(in.packed_material_params);
    let clamped = clamp(alpha, 0.0, 1.0);
    if params.alpha_mode == 1u && clamped < params.alpha_cutoff {
        discard;
    }
    return select(clamped, 1.0, params.alpha_mode == 0u);
}

fn perro_unlit(in: FragmentInput, base: vec4<f32>, emissive: vec3<f32>) -> vec4<f32> {
    return vec4(base.rgb + emissive, perro_material_alpha(in, base.a));
}

fn perro_standard(in: FragmentInput, base: vec4<f32>, roughness: f32, metallic: f32, ao: f32, emissive: vec3<f32>) -> vec4<f32> {
    let held = clamp(vec3(roughness, metallic, ao), vec3(0.04, 0.0, 0.0), vec3(1.0));
    var surface = engine_surface(in);
    let paint = engine_paint(surface, base.rgb);
    surface.normal = paint.normal;
    let lit = engine_light_standard(surface, paint.albedo, held.x, held.y, held.z);
    return perro_unlit(in, vec4(lit, base.a), emissive + paint.emission);
}

fn perro_lit_standard(in: FragmentInput, base: vec4<f32>, roughness: f32, metallic: f32, ao: f32, emissive: vec3<f32>) -> vec4<f32> {
    return perro_standard(in, base, roughness, metallic, ao, emissive);
}

fn perro_toon(in: FragmentInput, base: vec4<f32>, bands: f32, rim_strength: f32, rim_width: f32, emissive: vec3<f32>) -> vec4<f32> {
    var surface = engine_surface(in);
    let paint = engine_paint(surface, base.rgb);
    surface.normal = paint.normal;
    let light = engine_light_lambert(surface);
    let luma = max(engine_luma(light), 1e-6);
    let steps = max(bands, 1.0);
    let banded = light * (floor(luma * steps) / steps / luma);
    let grazing = clamp(1.0 - dot(surface.normal, surface.to_camera), 1e-6, 1.0);
    let rim = rim_strength * pow(grazing, 2.0 + 4.0 * rim_width);
    return perro_unlit(in, vec4(paint.albedo * banded + rim, base.a), emissive + paint.emission);
}

fn perro_lit_toon(in: FragmentInput, base: vec4<f32>, bands: f32, rim_strength: f32, rim_width: f32, emissive: vec3<f32>) -> vec4<f32> {
    return perro_toon(in, base, bands, rim_strength, rim_width, emissive);
}

fn perro_hand_drawn(in: FragmentInput, base: vec4<f32>, bands: f32, hatch_scale: f32, grain: f32, emissive: vec3<f32>) -> vec4<f32> {
    let toon = perro_toon(in, base, bands, 0.18, 0.12, emissive);
    let darkness = 1.0 - clamp(engine_luma(toon.rgb), 0.0, 1.0);
    let ink = perro_crosshatch(in.uv, darkness, hatch_scale, engine_pi / 4.0, 0.08);
    let paper = toon.rgb + perro_paper_grain(in.frag_pos.xy / scene.engine_pixel, 1.0, grain);
    return vec4(max(paper * (1.0 - 0.8 * ink), vec3(0.0)), toon.a);
}

fn perro_pixel_surface(in: FragmentInput, base: vec4<f32>, levels: f32, dither: f32, emissive: vec3<f32>) -> vec4<f32> {
    let toon = perro_toon(in, base, 4.0, 0.0, 0.0, emissive);
    return vec4(perro_posterize(perro_bayer_dither(toon.rgb, in.frag_pos.xy / scene.engine_pixel, dither), levels), toon.a);
}

fn perro_posterize(color: vec3<f32>, levels: f32) -> vec3<f32> {
    let steps = max(levels, 2.0) - 1.0;
    return floor(clamp(color, vec3(0.0), vec3(1.0)) * steps + 0.5) / steps;
}

fn perro_pixel_uv(uv: vec2<f32>, cells: vec2<f32>) -> vec2<f32> {
    let count = max(cells, vec2(1.0));
    return (floor(uv * count) + 0.5) / count;
}

fn perro_bayer_dither(color: vec3<f32>, pixel: vec2<f32>, strength: f32) -> vec3<f32> {
    // A cell's rank is the bits of x ^ y and of y, interleaved and reversed.
    let cell = vec2<i32>(floor(pixel));
    let both = cell.x ^ cell.y;
    let rank = (both & 1) * 8 + (cell.y & 1) * 4 + (both & 2) + (cell.y & 2) / 2;
    return clamp(color + ((f32(rank) + 0.5) / 16.0 - 0.5) * strength, vec3(0.0), vec3(1.0));
}

fn perro_palette_snap(in: FragmentInput, color: vec3<f32>, image: u32, count: u32) -> vec3<f32> {
    let entries = clamp(count, 1u, 64u);
    var best = color;
    var least = 3e38;
    for (var index = 0u; index < entries; index++) {
        let uv = vec2((f32(index) + 0.5) / f32(entries), 0.5);
        let entry = engine_image(image, uv, vec2(0.0), vec2(0.0)).rgb;
        let miss = engine_luma((entry - color) * (entry - color));
        if miss < least {
            best = entry;
            least = miss;
        }
    }
    return best;
}

fn perro_hatch(p: vec2<f32>, shade: f32, scale: f32, angle: f32, width: f32) -> f32 {
    let phase = dot(p, vec2(cos(angle), sin(angle))) * scale;
    let off_line = abs(fract(phase) - 0.5);
    let coverage = 0.5 + (clamp(width, 0.0, 0.5) - off_line) / max(fwidth(phase), 1e-4);
    return clamp(coverage, 0.0, 1.0) * clamp(shade, 0.0, 1.0);
}

fn perro_crosshatch(p: vec2<f32>, shade: f32, scale: f32, angle: f32, width: f32) -> f32 {
    return max(
        perro_hatch(p, 2.0 * shade, scale, angle, width),
        perro_hatch(p, 2.0 * shade - 1.0, scale, angle + engine_pi / 2.0, width),
    );
}

fn perro_paper_grain(p: vec2<f32>, scale: f32, amount: f32) -> f32 {
    return (engine_hash(vec3(vec2<i32>(floor(p * scale)), 0)).x - 0.5) * amount;
}

fn perro_distance_lod(world_pos: vec3<f32>, near: f32, far: f32, count: u32) -> u32 {
    let share = engine_ramp(length(world_pos - scene.camera_pos.xyz), near, far);
    return min(u32(share * f32(count)), max(count, 1u) - 1u);
}
