// Draws a material's `bake_texture`. The composer adds `engine_bake_color`.

struct BakeInput {
    uv: vec2<f32>,
    pixel: vec2<f32>,
    resolution: vec2<f32>,
}

struct EngineBake {
    // Zero past the last.
    params: array<vec4<f32>, 16>,
    resolution: vec2<f32>,
}

@group(3) @binding(0) var<uniform> engine_bake: EngineBake;

fn bake_param(in: BakeInput, index: u32) -> vec4<f32> {
    return select(vec4(0.0), engine_bake.params[min(index, 15u)], index < 16u);
}

@fragment
fn engine_fs_bake(in: EngineScreen) -> @location(0) vec4<f32> {
    return engine_bake_color(BakeInput(in.uv, in.pixel.xy, engine_bake.resolution));
}
