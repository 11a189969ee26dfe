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

// `slack` is in the depth's change over a pixel.
fn mark(in: Mark, slack: f32) -> vec2<u32> {
    if abs(in.clip_pos.z - textureLoad(shown_depth, vec2<u32>(in.clip_pos.xy), 0).x) > slack * fwidth(in.clip_pos.z) + 2e-6 * in.clip_pos.z {
        discard;
    }
    return in.instance;
}

@fragment
fn fs_mark(in: Mark) -> @location(0) vec2<u32> {
    return mark(in, 0.01);
}

// The depth may be that of a sample off the pixel's centre.
@fragment
fn fs_mark_sampled(in: Mark) -> @location(0) vec2<u32> {
    return mark(in, 0.5);
}
