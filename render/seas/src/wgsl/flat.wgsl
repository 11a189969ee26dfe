// 2D water, seen from the side.

struct Eye {
    // The two columns of a matrix.
    to_clip: vec4<f32>,
    shift: vec2<f32>,
    pixel: f32,
}

@group(0) @binding(0) var<uniform> eye: Eye;

struct Quad {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) index: u32,
}

@vertex
fn water_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Quad {
    let half = half_of(index) + eye.pixel;
    // There is room for the waves, and for ripples and higher water besides.
    let at = mix(-half, half + vec2(0.0, 1.5 * waters[index].crest + half.y), corner_of(vertex));
    let point = to_world(index, vec3(at, 0.0)).xy;
    return Quad(vec4(mat2x2(eye.to_clip.xy, eye.to_clip.zw) * point + eye.shift, 0.0, 1.0), at, index);
}

@fragment
fn water_fragment(in: Quad) -> @location(0) vec4<f32> {
    let surface = surface_at(in.index, to_world(in.index, vec3(in.at, 0.0)));
    let depth = top_of(in.index) + surface.level.height - in.at.y;
    let inset = inset_of(in.index, vec2(in.at.x, select(min(in.at.y, 0.0), in.at.y, has(in.index, is_round))));
    let shore = shore_at(in.index, in.at);
    let cover = saturate(0.5 + min(depth, inset) / eye.pixel) * cutoff(in.index, shore) * f32(surface.is_shown);
    if cover <= 0.0 {
        discard;
    }
    if has(in.index, is_debugged) {
        return debug_color(in.index, surface.level, shore) * cover;
    }
    let it = &waters[in.index];
    let body = body_color(in.index, surface, depth);
    let shallow = saturate(1.0 - depth / max(it.shallow_depth, 1e-4));
    let top = saturate(1.0 - depth / max(it.ripple_scale, 2.0 * eye.pixel));
    let glow = surface.shallow_color.rgb * (caustics(in.index, in.at) + it.scattering * shallow) * shallow;
    let froth = foam(in.index, surface.level, in.at, shore, top);
    return mix(vec4(body.rgb + glow + 0.25 * it.reflectivity * top * top, 1.0) * body.a, vec4(froth.rgb, 1.0), froth.a) * cover;
}
