// Ambient occlusion from depth alone. Both passes write the share of light that arrives, and the depth.

struct Settings {
    // From clip space, with 1 - depth as z, to the eye's space.
    unproject: mat4x4<f32>,
    // The pixels along each side of a texel.
    stride: i32,
    samples: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var depths: texture_depth_2d;
@group(0) @binding(2) var noisy: texture_2d<f32>;
@group(0) @binding(3) var written: texture_storage_2d<rgba16float, write>;

// In world units, and at most this share of the picture's height.
const RADIUS = 0.8;
const WIDEST = 0.08;
const STRENGTH = 2.0;
const DARKEST = 0.35;
// The greatest depth that a half float holds.
const FAR = 6e4;

fn unproject(pixel: vec2<i32>, depth: f32) -> vec3<f32> {
    let uv = (vec2<f32>(pixel) + 0.5) / vec2<f32>(textureDimensions(depths));
    let point = settings.unproject * vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 1.0 - depth, 1.0);
    return point.xyz / point.w;
}

fn point_at(pixel: vec2<i32>) -> vec3<f32> {
    // A reflection at the picture's edge gives a real point, and never the one that asks.
    let last = vec2<i32>(textureDimensions(depths)) - 1;
    let inside = max(last - abs(last - abs(pixel)), vec2(0));
    return unproject(inside, textureLoad(depths, inside, 0));
}

// A step along the surface. Of the two neighbours, the one that is nearer in depth is likelier on it.
fn tangent(pixel: vec2<i32>, here: vec3<f32>, way: vec2<i32>) -> vec3<f32> {
    let ahead = point_at(pixel + way) - here;
    let behind = here - point_at(pixel - way);
    return select(behind, ahead, abs(ahead.z) < abs(behind.z));
}

fn gathered(texel: vec2<i32>) -> vec4<f32> {
    let pixel = texel * settings.stride;
    let depth = textureLoad(depths, pixel, 0);
    if depth >= 1.0 {
        return vec4(1.0, FAR, 0.0, 0.0);
    }
    let here = unproject(pixel, depth);
    let pixel_size = distance(here, unproject(pixel + vec2(0, 1), depth));
    let reach = min(RADIUS / pixel_size, WIDEST * f32(textureDimensions(depths).y));
    let radius = reach * pixel_size;
    let upright = normalize(cross(tangent(pixel, here, vec2(0, 1)), tangent(pixel, here, vec2(1, 0))));
    let normal = faceForward(upright, here - unproject(pixel, 0.0), upright);
    // Steps in the depth buffer tilt the normal, and must not count as creases.
    let bias = 0.15 + 3.0 * distance(here, unproject(pixel, depth - 1.2e-7)) / pixel_size;
    // Each texel of a square of 4 by 4 turns the spiral another way. The blur covers one such square.
    let phase = (f32(((texel.x * 3) & 3) * 4 + ((texel.y + 2 * texel.x) & 3)) + 0.5) / 16.0;
    var sum = 0.0;
    for (var index = 0u; index < settings.samples; index++) {
        let angle = 2.3999632 * f32(index) + 6.2831853 * phase;
        let along = (f32(index) + fract(phase * 5.0)) / f32(settings.samples);
        let offset = vec2(cos(angle), sin(angle)) * (1.0 + along * reach);
        let way = point_at(pixel + vec2<i32>(round(offset))) - here;
        let squared = max(dot(way, way), 1e-12);
        let near = saturate(1.0 - squared / (2.0 * radius * radius));
        sum += near * max(dot(way, normal) * inverseSqrt(squared) - bias, 0.0);
    }
    let shade = STRENGTH * sum / f32(settings.samples) * saturate(reach / 2.0 - 1.0);
    return vec4(select(1.0, max(1.0 - shade, DARKEST), shade > 0.0), min(-here.z, FAR), 0.0, 0.0);
}

fn blurred(texel: vec2<i32>) -> vec4<f32> {
    let last = vec2<i32>(textureDimensions(noisy)) - 1;
    let depth = textureLoad(noisy, texel, 0).y;
    var sum = vec2(0.0);
    for (var index = 0; index < 16; index++) {
        let other = textureLoad(noisy, clamp(texel + vec2(index & 3, index >> 2u) - 2, vec2(0), last), 0);
        sum += vec2(other.x, 1.0) * saturate(2.0 - abs(other.y - depth) / (0.03 * depth));
    }
    return vec4(sum.x / sum.y, depth, 0.0, 0.0);
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) texel: vec3<u32>) {
    if all(texel.xy < textureDimensions(written)) {
        textureStore(written, texel.xy, gathered(vec2<i32>(texel.xy)));
    }
}

@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) texel: vec3<u32>) {
    if all(texel.xy < textureDimensions(written)) {
        textureStore(written, texel.xy, blurred(vec2<i32>(texel.xy)));
    }
}
