// A pass over the finished picture. The composer adds `engine_post`.

struct EnginePost {
    resolution: vec2<f32>,
    inv_resolution: vec2<f32>,
    time: vec2<f32>,
    near: f32,
    far: f32,
    // 0 is perspective, 1 orthographic and 2 a frustum.
    projection_mode: u32,
    param_count: u32,
}

@group(0) @binding(0) var input_tex: texture_2d<f32>;
@group(0) @binding(1) var input_sampler: sampler;
@group(0) @binding(2) var depth_tex: texture_depth_2d;
@group(0) @binding(3) var<uniform> post: EnginePost;
@group(0) @binding(4) var<storage, read> custom_params: array<vec4<f32>>;
@group(0) @binding(5) var lut_2d_tex: texture_2d<f32>;
@group(0) @binding(6) var lut_3d_tex: texture_3d<f32>;

fn load_depth(uv: vec2<f32>) -> f32 {
    let size = vec2<f32>(textureDimensions(depth_tex));
    return textureLoad(depth_tex, vec2<i32>(clamp(uv * size, vec2(0.0), size - 1.0)), 0);
}

fn linearize_depth(depth: f32) -> f32 {
    if post.projection_mode == 1u {
        return mix(post.near, post.far, depth);
    }
    return post.near * post.far / mix(post.far, post.near, depth);
}

@fragment
fn fs_main(in: EngineScreen) -> @location(0) vec4<f32> {
    let color = engine_post(in.uv, textureLoad(input_tex, vec2<i32>(in.pixel.xy), 0), load_depth(in.uv));
    // A later pass would spread NaN and infinity.
    let is_nan = (bitcast<vec4<u32>>(color) & vec4(0x7fffffffu)) > vec4(0x7f800000u);
    return clamp(select(color, vec4(0.0, 0.0, 0.0, 1.0), is_nan), vec4(-65504.0), vec4(65504.0));
}
