// The backdrop: a gradient, and then each pass. The composer adds `engine_sky_passes`.

struct SkyFragment {
    ray: vec3<f32>,
    color: vec4<f32>,
    uv: vec2<f32>,
    time_of_day: f32,
    time_seconds: f32,
    day_weight: f32,
    evening_weight: f32,
    night_weight: f32,
    horizon_weight: f32,
}

struct EngineSky {
    // Of a camera at the origin.
    inv_view_proj: mat4x4<f32>,
    // Each column is a stop, from the horizon outward.
    day: mat3x3<f32>,
    evening: mat3x3<f32>,
    night: mat3x3<f32>,
    horizon: mat3x3<f32>,
    time_of_day: f32,
    time_seconds: f32,
    day_weight: f32,
    evening_weight: f32,
}

@group(0) @binding(0) var<uniform> engine_sky: EngineSky;
// Sixteen for each pass, zero past its last.
@group(0) @binding(1) var<storage, read> engine_params: array<array<vec4<f32>, 16>>;

var<private> engine_pass: u32;

fn custom_param(in: SkyFragment, index: u32) -> vec4<f32> {
    return select(vec4(0.0), engine_params[engine_pass][min(index, 15u)], index < 16u);
}

fn custom_f_param(in: SkyFragment, index: u32) -> vec4<f32> {
    return custom_param(in, index);
}

fn engine_gradient(stops: mat3x3<f32>, place: f32) -> vec3<f32> {
    let weights = clamp(vec2(2.0 * place, 2.0 * place - 1.0), vec2(0.0), vec2(1.0));
    return mix(mix(stops[0], stops[1], weights.x), stops[2], weights.y);
}

fn engine_unproject(uv: vec2<f32>, depth: f32) -> vec3<f32> {
    let point = engine_sky.inv_view_proj * vec4(2.0 * uv - 1.0, depth, 1.0);
    return point.xyz / point.w;
}

@fragment
fn fs_main(screen: EngineScreen) -> @location(0) vec4<f32> {
    var in: SkyFragment;
    in.uv = vec2(screen.uv.x, 1.0 - screen.uv.y);
    // The far plane may be at infinity, so the ray goes through a nearer point.
    in.ray = normalize(engine_unproject(in.uv, 0.99) - engine_unproject(in.uv, 0.0));
    in.time_of_day = engine_sky.time_of_day;
    in.time_seconds = engine_sky.time_seconds;
    in.day_weight = engine_sky.day_weight;
    in.night_weight = 1.0 - in.day_weight;
    in.evening_weight = engine_sky.evening_weight;
    in.horizon_weight = smoothstep(0.0, 0.18, -in.ray.y);

    let height = pow(max(in.ray.y, 1e-12), 0.45);
    var color = mix(engine_gradient(engine_sky.night, height), engine_gradient(engine_sky.day, height), in.day_weight);
    color = mix(color, engine_gradient(engine_sky.evening, height), in.evening_weight);
    color = mix(color, engine_gradient(engine_sky.horizon, -in.ray.y / 0.65), in.horizon_weight);
    in.color = vec4(color, 1.0);
    return vec4(clamp(engine_sky_passes(in).rgb, vec3(0.0), vec3(6e4)), 1.0);
}
