// The scene's light on a surface.

// The share of ambient light that arrives, and the depth of the surface that it arrives at.
@group(0) @binding(12) var engine_occlusion: texture_2d<f32>;
// Each level is blurred for a greater roughness. The last is the diffuse light.
@group(0) @binding(13) var engine_environment: texture_cube<f32>;
@group(0) @binding(14) var engine_environment_sampler: sampler;

fn engine_ambient() -> vec3<f32> {
    return scene.ambient_color.rgb * scene.ambient_color.w;
}

// There is more of it from above than from below.
fn engine_ambient_on(normal: vec3<f32>) -> vec3<f32> {
    return engine_ambient() * (0.7 + 0.3 * normal.y);
}

fn engine_fresnel(head_on: vec3<f32>, grazing: vec3<f32>, cosine: f32) -> vec3<f32> {
    let slant = saturate(1.0 - cosine);
    return mix(head_on, grazing, (slant * slant) * (slant * slant) * slant);
}

// Lambert's diffuse term, and GGX with Smith's masking.
fn engine_brdf(surface: EngineSurface, to_light: vec3<f32>, albedo: vec3<f32>, roughness: f32, metallic: f32) -> vec3<f32> {
    let halfway = engine_unit(to_light + surface.to_camera);
    let n_l = max(dot(surface.normal, to_light), 0.0);
    let n_v = max(dot(surface.normal, surface.to_camera), 0.0);
    let n_h = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    let alpha = roughness * roughness;
    let spread = 1.0 - n_h * n_h + n_h * n_h * alpha * alpha;
    let distribution = alpha * alpha / (engine_pi * spread * spread);
    // The cosines above and below the line cancel, which spares a division by zero.
    let k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    let visibility = 0.25 / (mix(n_l, 1.0, k) * mix(n_v, 1.0, k));
    let head_on = mix(vec3(0.04), albedo, metallic);
    let fresnel = engine_fresnel(head_on, vec3(1.0), dot(halfway, surface.to_camera));
    return (1.0 - fresnel) * (1.0 - metallic) * albedo / engine_pi + distribution * visibility * fresnel;
}

fn engine_ambient_standard(surface: EngineSurface, albedo: vec3<f32>, roughness: f32, metallic: f32) -> vec3<f32> {
    let ambient = engine_ambient();
    let head_on = mix(vec3(0.04), albedo, metallic);
    let grazing = max(vec3(1.0 - roughness), head_on);
    let fresnel = engine_fresnel(head_on, grazing, dot(surface.normal, surface.to_camera));
    let diffuse = (1.0 - fresnel) * (1.0 - metallic) * albedo * engine_ambient_on(surface.normal);
    if roughness >= 0.95 {
        return diffuse;
    }
    let height = reflect(-surface.to_camera, surface.normal).y;
    let above = mix(scene.horizon_light.rgb, ambient, max(height, 0.0));
    let mirrored = mix(0.4 * ambient, above, smoothstep(-0.15, 0.05, height));
    return diffuse + fresnel * mix(vec3(1.0), albedo, metallic) * (1.0 - 0.75 * roughness) * mirrored;
}

fn engine_surroundings(way: vec3<f32>, roughness: f32) -> vec3<f32> {
    let turn = engine_lighting.environment_turn;
    let turned = vec3(turn.x * way.x - turn.y * way.z, way.y, turn.y * way.x + turn.x * way.z);
    let light = textureSampleLevel(engine_environment, engine_environment_sampler, turned, 5.0 * roughness);
    return light.rgb * engine_lighting.environment_intensity;
}

// The split sum, with Karis's fit in place of a table.
fn engine_environment_standard(surface: EngineSurface, albedo: vec3<f32>, roughness: f32, metallic: f32) -> vec3<f32> {
    let n_v = saturate(dot(surface.normal, surface.to_camera));
    let fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    let sum = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y) + fit.zw;
    let mirrored = saturate(mix(vec3(0.04), albedo, metallic) * sum.x + sum.y);
    return mirrored * engine_surroundings(reflect(-surface.to_camera, surface.normal), roughness)
        + (1.0 - mirrored) * (1.0 - metallic) * albedo * engine_surroundings(surface.normal, 1.0);
}

// Blends those of the four nearest texels that lie on this surface.
fn engine_openness(surface: EngineSurface) -> f32 {
    let stride = engine_lighting.occlusion_stride;
    if stride == 0.0 || surface.is_blended {
        return 1.0;
    }
    let place = (surface.pixel - 0.5) / stride;
    let last = textureDimensions(engine_occlusion) - 1u;
    let ahead = engine_lighting.depth_plane.xyz;
    let slack = 0.01 * surface.depth + stride * (abs(dot(ahead, surface.across)) + abs(dot(ahead, surface.down)));
    var sum = vec2(1e-4);
    for (var index = 0u; index < 4u; index++) {
        let corner = vec2(index & 1u, index >> 1u);
        let texel = textureLoad(engine_occlusion, min(vec2<u32>(place) + corner, last), 0);
        let near = 1.01 - abs(fract(place) - vec2<f32>(corner));
        sum += vec2(texel.x, 1.0) * near.x * near.y * step(abs(texel.y - surface.depth), slack);
    }
    return sum.x / sum.y;
}

fn engine_reflected(surface: EngineSurface, arriving: EngineIncidence, albedo: vec3<f32>, roughness: f32, metallic: f32) -> vec3<f32> {
    if all(arriving.light <= vec3(0.0)) {
        return vec3(0.0);
    }
    return arriving.light * engine_brdf(surface, arriving.to_light, albedo, roughness, metallic);
}

// The light that a physically based surface sends to the camera.
fn engine_light_standard(surface: EngineSurface, albedo: vec3<f32>, roughness: f32, metallic: f32, occlusion: f32) -> vec3<f32> {
    var sum: vec3<f32>;
    if engine_lighting.environment_intensity < 0.0 {
        sum = engine_ambient_standard(surface, albedo, roughness, metallic);
    } else {
        sum = engine_environment_standard(surface, albedo, roughness, metallic);
    }
    sum *= occlusion * engine_openness(surface);
    sum += engine_reflected(surface, engine_sunlight(surface), albedo, roughness, metallic);
    if engine_lighting.lit_blocks > 0u {
        var walk = engine_walk(surface, 0u, engine_lighting.lit_blocks);
        while engine_advance(&walk) {
            for (var bits = engine_reaching(surface, walk); bits != 0u; bits &= bits - 1u) {
                let arriving = engine_incidence(surface, walk.first + firstTrailingBit(bits));
                sum += engine_reflected(surface, arriving, albedo, roughness, metallic);
            }
        }
    }
    // A sharp highlight would overflow the target's half floats.
    return min(sum, vec3(6e4));
}

// All light that falls on a surface, the ambient included.
fn engine_light_lambert(surface: EngineSurface) -> vec3<f32> {
    var sum = engine_ambient_on(surface.normal) + engine_sunlight(surface).light;
    var walk = engine_walk(surface, 0u, engine_lighting.lit_blocks);
    while engine_advance(&walk) {
        for (var bits = engine_reaching(surface, walk); bits != 0u; bits &= bits - 1u) {
            sum += engine_incidence(surface, walk.first + firstTrailingBit(bits)).light;
        }
    }
    return min(sum, vec3(6e4));
}
