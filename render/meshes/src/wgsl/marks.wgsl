// Marks each pixel with the instance that it shows.

@group(3) @binding(0) var shown_depth: texture_2d<f32>;

struct Mark {
    @builtin(position) @invariant clip_pos: vec4<f32>,
    @location(0) @interpolate(flat) instance: vec2<u32>,
}

@vertex
fn vs_mark(vertex: EngineVertex) -> Mark {
    return Mark(engine_vertex(vertex).clip_pos, vertex.instance.xy + vec2(1u, 0u));
}

// The depth may be that of a sample off the pixel's centre.
@fragment
fn fs_mark(in: Mark) -> @location(0) vec2<u32> {
    if abs(in.clip_pos.z - textureLoad(shown_depth, vec2<u32>(in.clip_pos.xy), 0).x) > 0.5 * fwidth(in.clip_pos.z) + 5e-7 {
        discard;
    }
    return in.instance;
}
