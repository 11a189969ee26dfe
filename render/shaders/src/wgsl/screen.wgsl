// One triangle that covers the target, at the far plane.

struct EngineScreen {
    @builtin(position) pixel: vec4<f32>,
    // (0, 0) is the top left.
    @location(0) uv: vec2<f32>,
}

@vertex
fn engine_vs_screen(@builtin(vertex_index) index: u32) -> EngineScreen {
    let uv = vec2(f32(index & 2u), f32((index << 1u) & 2u));
    return EngineScreen(vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 1.0, 1.0), uv);
}
