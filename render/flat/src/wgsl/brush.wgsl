// Reads a part of a texture, and nothing of what lies beside that part.

struct Brush {
    // What regions are counted in, whatever the size of the first level.
    size: vec2<f32>,
    is_picture: u32,
    has_mips: u32,
}

@group(1) @binding(0) var<uniform> brush: Brush;
@group(1) @binding(1) var brush_texture: texture_2d<f32>;
@group(1) @binding(2) var brush_sampler: sampler;

// From the top left (0, 0) to the bottom right (1, 1), for the six vertices of a quad.
fn corner_of(vertex: u32) -> vec2<f32> {
    let at = vertex % 6u;
    return vec2(f32((0x1au >> at) & 1u), f32((0x34u >> at) & 1u));
}

fn region_or_whole(region: vec4<f32>) -> vec4<f32> {
    return select(vec4(0.0, 0.0, brush.size), region, region.z > 0.0);
}

// The colour at `at`, with alpha multiplied in. `across` and `down` are the steps to the next pixels.
fn paint(at: vec2<f32>, across: vec2<f32>, down: vec2<f32>, region: vec4<f32>) -> vec4<f32> {
    let density = vec2<f32>(textureDimensions(brush_texture)) / brush.size;
    let footprint = max(max(length(across * density), length(down * density)), 1e-6);
    // A level whose texels are larger than the region holds its neighbours.
    let extent = region.zw * density;
    let used = min(footprint, max(extent.x, extent.y));
    let level = select(0.0, max(ceil(log2(used) - 0.02), 0.0), brush.has_mips != 0u);
    let inset = min(0.5 * exp2(level) / density, 0.5 * region.zw);
    let end = region.xy + region.zw;
    let low = select(region.xy + inset, at, region.xy <= vec2(0.0));
    let high = select(end - inset, max(at, low), end >= brush.size);
    let step = used / footprint / brush.size;
    let uv = min(max(at, low), high) / brush.size;
    let color = textureSampleGrad(brush_texture, brush_sampler, uv, across * step, down * step);
    return vec4(color.rgb * select(color.a, 1.0, brush.is_picture != 0u), color.a);
}

fn premultiplied(color: vec4<f32>) -> vec4<f32> {
    return vec4(color.rgb * color.a, color.a);
}
