@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var between: sampler;

@fragment
fn over_black(in: EngineScreen) -> @location(0) vec4<f32> {
    let color = textureSample(picture, between, in.uv);
    return vec4(color.rgb * saturate(color.a) * WHITE, 1.0);
}
