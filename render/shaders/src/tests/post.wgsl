// Uses every name that a post pass is given.

fn post_process(uv: vec2<f32>, color: vec4<f32>, depth: f32) -> vec4<f32> {
    let moved: vec2<f32> = uv + post.resolution * post.inv_resolution * post.time;
    let far: f32 = linearize_depth(load_depth(moved) + textureLoad(depth_tex, vec2<i32>(0), 0)) + post.near + post.far;
    let graded = textureLoad(lut_2d_tex, vec2<i32>(0), 0) + textureLoad(lut_3d_tex, vec3<i32>(0), 0);
    let param: vec4<f32> = custom_params[post.param_count - post.projection_mode];
    return color * depth + textureSample(input_tex, input_sampler, moved) * far + graded * param;
}
