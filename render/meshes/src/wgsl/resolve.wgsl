// Copies the first sample of each pixel's depth.

@group(0) @binding(0) var samples: texture_depth_multisampled_2d;

@fragment
fn resolve(@builtin(position) pixel: vec4<f32>) -> @builtin(frag_depth) f32 {
    return textureLoad(samples, vec2<u32>(pixel.xy), 0);
}
