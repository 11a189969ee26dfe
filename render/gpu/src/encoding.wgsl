@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var between: sampler;

@fragment
fn copy(in: EngineScreen) -> @location(0) vec4<f32> {
    let color = textureSampleLevel(picture, between, in.uv, 0.0);
    let alpha = saturate(color.a);
    return vec4(select(vec3(0.0), color.rgb / alpha, alpha > 0.001), alpha);
}
