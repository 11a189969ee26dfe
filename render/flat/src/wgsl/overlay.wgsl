// Unlit images in the 3D world, drawn on the finished picture.

struct Card {
    color: vec4<f32>,
    region: vec4<f32>,
    middle: vec4<f32>,
    // The whole sides, from left to right and from top to bottom of the image.
    across: vec4<f32>,
    down: vec4<f32>,
}

@group(0) @binding(0) var<uniform> to_clip: mat4x4<f32>;
@group(0) @binding(1) var<storage, read> order: array<u32>;
@group(0) @binding(2) var<storage, read> cards: array<Card>;
@group(0) @binding(3) var depth: texture_depth_2d;

struct Shown {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) screen: vec3<f32>,
    @location(2) @interpolate(flat) color: vec4<f32>,
    @location(3) @interpolate(flat) region: vec4<f32>,
}

@vertex
fn card_vertex(@builtin(vertex_index) vertex: u32) -> Shown {
    let card = cards[order[vertex / 6u]];
    let corner = corner_of(vertex);
    let place = card.middle + card.across * (corner.x - 0.5) + card.down * (corner.y - 0.5);
    let clip = to_clip * place;
    let region = region_or_whole(card.region);
    // As in the UI, the tint is sRGB, and is multiplied by its alpha before it is made linear.
    let tint = card.color.rgb * card.color.a;
    let linear = select(pow((tint + 0.055) / 1.055, vec3(2.4)), tint / 12.92, tint <= vec3(0.04045));
    return Shown(clip, region.xy + corner * region.zw, clip.xyw, vec4(linear, card.color.a), region);
}

@fragment
fn card_fragment(in: Shown) -> @location(0) vec4<f32> {
    let color = in.color * paint(in.at, dpdx(in.at), dpdy(in.at), in.region);
    let size = vec2<f32>(textureDimensions(depth));
    let texel = (in.screen.xy / in.screen.z * vec2(0.5, -0.5) + 0.5) * size;
    // A depth texel may span several pixels, and an image that lies on a wall must not flicker.
    let slack = fwidth(in.clip.z) / min(fwidth(texel.x), 1.0) + 2e-7;
    let nearest = textureLoad(depth, vec2<u32>(clamp(texel, vec2(0.0), size - 1.0)), 0);
    return select(color, vec4(0.0), in.clip.z - slack > nearest);
}
