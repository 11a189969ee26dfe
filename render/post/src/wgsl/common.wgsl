// What every built-in pass is given. The bindings are those of a custom pass.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var between: sampler;
@group(0) @binding(2) var depths: texture_depth_2d;
@group(0) @binding(4) var<storage, read> params: array<vec4<f32>>;
@group(0) @binding(5) var other: texture_2d<f32>;
// The target of a kernel.
@group(1) @binding(0) var written: texture_storage_2d<rgba16float, write>;

const LUMA = vec3(0.2126, 0.7152, 0.0722);
const LARGEST_HALF = 65504.0;

// NaN is told by its bits, since a compiler may assume that no comparison meets one.
fn sane(color: vec4<f32>) -> vec4<f32> {
    let is_nan = (bitcast<vec4<u32>>(color) & vec4(0x7fffffffu)) > vec4(0x7f800000u);
    return clamp(select(color, vec4(0.0, 0.0, 0.0, 1.0), is_nan), vec4(0.0), vec4(vec3(LARGEST_HALF), 1.0));
}

fn place_of(pixel: vec3<u32>) -> EngineScreen {
    let middle = vec2<f32>(pixel.xy) + 0.5;
    return EngineScreen(vec4(middle, 1.0, 1.0), middle / vec2<f32>(textureDimensions(written)));
}

fn put(pixel: vec3<u32>, color: vec4<f32>) {
    if all(pixel.xy < textureDimensions(written)) {
        textureStore(written, pixel.xy, color);
    }
}

fn at(uv: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(picture, between, uv, 0.0);
}

fn inside(pixel: vec2<i32>) -> vec2<i32> {
    return clamp(pixel, vec2(0), vec2<i32>(textureDimensions(picture)) - 1);
}

fn texel(pixel: vec2<i32>) -> vec4<f32> {
    return textureLoad(picture, inside(pixel), 0);
}

fn nearest(uv: vec2<f32>) -> vec4<f32> {
    return texel(vec2<i32>(uv * vec2<f32>(textureDimensions(picture))));
}

// Never quite 0, so that light which covers nothing survives being divided by it and multiplied again.
fn cover(color: vec4<f32>) -> f32 {
    return max(color.a, 1e-4);
}

// About as the eye sees it. Coverage counts too, so that a dark shape on nothing has an edge.
fn lightness(color: vec4<f32>) -> f32 {
    return sqrt(min(dot(color.rgb, LUMA), 2.0)) + 0.5 * color.a;
}
