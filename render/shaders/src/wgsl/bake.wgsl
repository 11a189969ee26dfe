// What a material's `bake_texture` may name. Nothing is baked, but the other hooks may call it.

struct BakeInput {
    uv: vec2<f32>,
    pixel: vec2<f32>,
    resolution: vec2<f32>,
}

fn bake_param(in: BakeInput, index: u32) -> vec4<f32> {
    return engine_param(engine_shaded_range, index);
}
