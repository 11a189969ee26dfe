// The scene's light on a surface. Other files use only `EngineSurface`, `engine_light_standard` and
// `engine_light_lambert`, so how lights are found and shadowed is this file's own affair.

struct EngineSurface {
    position: vec3<f32>,
    // Both are unit vectors.
    normal: vec3<f32>,
    to_camera: vec3<f32>,
    // The fragment's place on the screen, and its depth.
    pixel: vec3<f32>,
    receives_shadows: bool,
}

struct EngineLight {
    position: vec3<f32>,
    range: f32,
    // The way that a ray or a spot shines.
    direction: vec3<f32>,
    // 0 is a ray, 1 a point and 2 a spot.
    kind: u32,
    // Linear, intensity included.
    color: vec3<f32>,
    // The cosines of a spot's inner and outer half-angles.
    cone: vec2<f32>,
}

struct EngineLights {
    count: u32,
    all: array<EngineLight>,
}

@group(0) @binding(1) var<storage, read> engine_lights: EngineLights;

// What arrives from one light: the way to it, and its light on the tilted surface.
struct EngineIncidence {
    to_light: vec3<f32>,
    light: vec3<f32>,
}

fn engine_incidence(surface: EngineSurface, index: u32) -> EngineIncidence {
    let light = engine_lights.all[index];
    var to_light = -light.direction;
    var share = 1.0;
    if light.kind != 0u {
        let offset = light.position - surface.position;
        let squared = dot(offset, offset);
        let reach = squared / max(light.range * light.range, 1e-8);
        let window = max(1.0 - reach * reach, 0.0);
        to_light = engine_unit(offset);
        share = window * window / (squared + 0.01);
    }
    if light.kind == 2u {
        share *= engine_ramp(dot(-to_light, light.direction), light.cone.y, light.cone.x);
    }
    return EngineIncidence(to_light, light.color * share * max(dot(surface.normal, to_light), 0.0));
}

fn engine_ambient() -> vec3<f32> {
    return scene.ambient_color.rgb * scene.ambient_color.w;
}

fn engine_fresnel(head_on: vec3<f32>, grazing: vec3<f32>, cosine: f32) -> vec3<f32> {
    return mix(head_on, grazing, pow(clamp(1.0 - cosine, 1e-6, 1.0), 5.0));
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
    let diffuse = (1.0 - fresnel) * (1.0 - metallic) * albedo * ambient * (0.7 + 0.3 * surface.normal.y);
    if roughness >= 0.95 {
        return diffuse;
    }
    let height = reflect(-surface.to_camera, surface.normal).y;
    let above = mix(scene.horizon_light.rgb, ambient, max(height, 0.0));
    let mirrored = mix(0.4 * ambient, above, smoothstep(-0.15, 0.05, height));
    return diffuse + fresnel * mix(vec3(1.0), albedo, metallic) * (1.0 - 0.75 * roughness) * mirrored;
}

// The light that a physically based surface sends to the camera.
fn engine_light_standard(surface: EngineSurface, albedo: vec3<f32>, roughness: f32, metallic: f32, occlusion: f32) -> vec3<f32> {
    var sum = engine_ambient_standard(surface, albedo, roughness, metallic) * occlusion;
    for (var index = 0u; index < engine_lights.count; index++) {
        let arriving = engine_incidence(surface, index);
        sum += arriving.light * engine_brdf(surface, arriving.to_light, albedo, roughness, metallic);
    }
    return sum;
}

// All light that falls on a surface, the ambient included.
fn engine_light_lambert(surface: EngineSurface) -> vec3<f32> {
    var sum = engine_ambient();
    for (var index = 0u; index < engine_lights.count; index++) {
        sum += engine_incidence(surface, index).light;
    }
    return sum;
}
