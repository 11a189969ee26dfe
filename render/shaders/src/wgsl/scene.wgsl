// What every 3D shader knows of the frame.
// Names that only the engine uses begin with `engine_` or `Engine`, to leave all others to authors.

struct EngineScene {
    view_proj: mat4x4<f32>,
    inv_view_proj: mat4x4<f32>,
    camera_pos: vec4<f32>,
    // The intensity is in `w`.
    ambient_color: vec4<f32>,
    // The ambient light at the horizon, intensity included.
    horizon_light: vec4<f32>,
    resolution: vec2<f32>,
    inv_resolution: vec2<f32>,
    // Seconds, wrapping each hour.
    time: f32,
    delta_time: f32,
    frame_index: f32,
    // The drawn pixels to a side of one of the window's, at least 1.
    engine_pixel: f32,
}

@group(0) @binding(0) var<uniform> scene: EngineScene;

const engine_pi = 3.14159265;

fn perro_time() -> f32 { return scene.time; }
fn perro_delta_time() -> f32 { return scene.delta_time; }
fn perro_frame_index() -> f32 { return scene.frame_index; }
fn perro_time_phase() -> f32 { return fract(scene.time / 60.0); }
fn perro_resolution() -> vec2<f32> { return scene.resolution; }
fn perro_inv_resolution() -> vec2<f32> { return scene.inv_resolution; }

fn engine_luma(color: vec3<f32>) -> f32 {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Unlike `normalize`, this leaves zero as zero.
fn engine_unit(v: vec3<f32>) -> vec3<f32> {
    return v * inverseSqrt(max(dot(v, v), 1e-20));
}

// 0 at `start` and 1 at `end`, which may be the lesser.
fn engine_ramp(x: f32, start: f32, end: f32) -> f32 {
    let span = end - start;
    return clamp((x - start) / select(span, 1e-6, abs(span) < 1e-6), 0.0, 1.0);
}

// Three numbers in 0..1. Integer mixing, unlike a scaled sine, is the same on every GPU.
fn engine_hash(cell: vec3<i32>) -> vec3<f32> {
    var bits = bitcast<vec3<u32>>(cell) * 1664525u + 1013904223u;
    for (var turn = 0; turn < 2; turn++) {
        bits.x += bits.y * bits.z;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits ^= bits >> vec3(16u);
    }
    return vec3<f32>(bits >> vec3(8u)) / 16777216.0;
}

// From 0 to 1, and smooth between the corners of unit cells.
fn engine_noise(place: vec3<f32>) -> f32 {
    let cell = vec3<i32>(floor(place));
    let share = smoothstep(vec3(0.0), vec3(1.0), fract(place));
    var sum = 0.0;
    for (var index = 0; index < 8; index++) {
        let corner = (vec3(index) >> vec3(0u, 1u, 2u)) & vec3(1);
        let near = 1.0 - abs(share - vec3<f32>(corner));
        sum += engine_hash(cell + corner).x * near.x * near.y * near.z;
    }
    return sum;
}

// The place in the world that has this pixel and depth.
fn engine_unprojected(pixel: vec2<f32>, depth: f32) -> vec3<f32> {
    let place = scene.inv_view_proj * vec4((pixel * scene.inv_resolution * 2.0 - 1.0) * vec2(1.0, -1.0), depth, 1.0);
    return place.xyz / place.w;
}
