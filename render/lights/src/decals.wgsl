@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var between: sampler;

@fragment
fn copy(in: EngineScreen) -> @location(0) vec4<f32> {
    return textureSample(image, between, in.uv);
}
