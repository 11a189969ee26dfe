// The marks of the user interface: six vertices for each entry of `order`. `rows.rs` says what each field holds.

struct Frame {
    origin: vec4<f32>,
    across: vec4<f32>,
    down: vec4<f32>,
    tests_depth: u32,
}

struct Row {
    rect: vec4<f32>,
    clip: vec4<f32>,
    turn: vec4<f32>,
    corners: vec4<f32>,
    more: vec4<f32>,
    // The kind comes last.
    words: vec4<u32>,
}

const BOX = 1u;
const STACK = 2u;
const CUT_STACK = 3u;
const TRIANGLE = 4u;
const WHEEL = 5u;
const GLYPH = 6u;
const EMOJI = 7u;
const IMAGE = 8u;
const PICTURE = 9u;
const SLICES = 10u;
const STREAM = 11u;

@group(0) @binding(0) var<storage, read> frames: array<Frame>;
@group(0) @binding(1) var<storage, read> order: array<vec2<u32>>;
@group(0) @binding(2) var<storage, read> rows: array<Row>;
@group(0) @binding(3) var depth: texture_depth_2d;
@group(0) @binding(4) var glyphs: texture_2d<f32>;
@group(0) @binding(5) var between: sampler;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Shown {
    @builtin(position) clip: vec4<f32>,
    // From the middle of the rectangle, before it is turned; and on the surface.
    @location(0) at: vec4<f32>,
    @location(1) screen: vec3<f32>,
    @location(2) @interpolate(flat) entry: vec2<u32>,
}

@vertex
fn mark_vertex(@builtin(vertex_index) vertex: u32) -> Shown {
    let entry = order[vertex / 6u];
    let row = rows[entry.x];
    let frame = frames[entry.y];
    let kind = row.words.w;
    let corner = vec2(f32((0x1au >> (vertex % 6u)) & 1u), f32((0x34u >> (vertex % 6u)) & 1u)) * 2.0 - 1.0;
    // An edge that is smoothed needs a pixel more.
    var at = corner * (row.rect.zw / 2.0 + select(1.0, 0.0, kind == 0u || kind == CUT_STACK || kind == GLYPH || kind == EMOJI));
    if kind == STACK {
        at += row.more.xy + corner * (row.more.z + max(row.more.w, 0.0));
    }
    let middle = row.rect.xy + row.rect.zw / 2.0;
    var place = clamp(middle + at, row.clip.xy - 1.0, row.clip.xy + row.clip.zw + 1.0);
    if row.turn.z == 0.0 {
        at = place - middle;
    } else {
        let x = vec2(cos(row.turn.z), -sin(row.turn.z));
        place = row.turn.xy + mat2x2(x, vec2(-x.y, x.x)) * (middle + at - row.turn.xy);
    }
    let clip = frame.origin + frame.across * place.x + frame.down * place.y;
    return Shown(clip, vec4(at, place), clip.xyw, vec2(entry.x, frame.tests_depth));
}

// sRGB is multiplied by its alpha before it is made linear, as in reference Perro.
fn weighted(color: vec4<f32>) -> vec4<f32> {
    return vec4(color.rgb * color.a, color.a);
}

fn linear(color: vec4<f32>) -> vec4<f32> {
    let rgb = color.rgb;
    return vec4(select(pow((rgb + 0.055) / 1.055, vec3(2.4)), rgb / 12.92, rgb <= vec3(0.04045)), color.a);
}

fn outside_box(at: vec2<f32>, half: vec2<f32>, radii: vec4<f32>) -> f32 {
    let pair = select(radii.xy, radii.wz, at.y > 0.0);
    let radius = max(min(select(pair.x, pair.y, at.x > 0.0), min(half.x, half.y)), 0.0);
    let past = abs(at) - half + radius;
    return length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - radius;
}

// The share of a pixel that is inside an edge.
fn coverage(outside: f32, pixel: f32) -> f32 {
    return saturate(0.5 - outside / pixel);
}

fn stroked(row: Row, fill: vec4<f32>, outside: f32, pixel: f32) -> vec4<f32> {
    let covered = coverage(outside, pixel);
    let stroke = linear(weighted(unpack4x8unorm(row.words.z))) * (covered - coverage(outside + row.turn.w, pixel));
    return stroke + fill * (covered - stroke.a);
}

fn stack(row: Row, color: vec4<f32>, at: vec2<f32>, pixel: f32) -> vec4<f32> {
    // The width is that of a stroke; 0 fills the inside, and less the outside.
    let is_filled = row.turn.w <= 0.0;
    let half = row.rect.zw / 2.0;
    let deepest = outside_box(at - row.more.xy, half + row.more.z + min(row.more.w, 0.0), row.corners);
    if row.turn.w != 0.0 && deepest + abs(row.turn.w) + pixel < 0.0 {
        return vec4(0.0);
    }
    var sum = vec4(0.0);
    for (var copy = 0u; copy < row.words.y; copy++) {
        let step = f32(copy) / f32(row.words.y);
        let t = select(step, 1.0 - step, is_filled);
        let outside = outside_box(at - row.more.xy, half + row.more.z + row.more.w * t, row.corners);
        let hole = select(coverage(outside + row.turn.w * (1.0 - 0.65 * t), pixel), 0.0, is_filled);
        let alpha = color.a * (1.0 - select(1.0, 0.82, is_filled) * t);
        let layer = linear(weighted(vec4(color.rgb, alpha))) * (coverage(select(outside, -outside, row.turn.w < 0.0), pixel) - hole);
        sum = layer + sum * (1.0 - layer.a);
    }
    return sum * select(1.0, coverage(outside_box(at, half, row.corners), pixel), row.turn.w < 0.0);
}

fn wheel(at: vec2<f32>, steps: f32) -> vec3<f32> {
    var hue = atan2(-at.y, at.x) / 6.2831855;
    var richness = min(length(at), 1.0);
    if steps > 0.0 {
        hue = round(hue * steps) / steps;
        richness = round(richness * steps / 3.0) * 3.0 / steps;
    }
    return mix(vec3(1.0), saturate(abs(fract(vec3(1.0, 2.0 / 3.0, 1.0 / 3.0) + hue) * 6.0 - 3.0) - 1.0), richness);
}

// Along one side of a nine-slice, in units of the texture: where `at` reads, and the patch that holds it.
fn slice(at: f32, side: f32, source: f32, margins: vec2<f32>) -> vec3<f32> {
    let kept = margins * min(1.0, min(side, source) / max(margins.x + margins.y, 1e-9));
    if at < kept.x {
        return vec3(at, 0.0, kept.x);
    }
    if at > side - kept.y {
        return vec3(source - side + at, source - kept.y, source);
    }
    let middle = max(source - margins.x - margins.y, 1e-6);
    return vec3(margins.x + (at - kept.x) % middle, margins.x, margins.x + middle);
}

// `across` and `down` are the steps to the next pixels.
fn picture(row: Row, at: vec2<f32>, across: vec2<f32>, down: vec2<f32>) -> vec4<f32> {
    var scale = row.more.zw / row.rect.zw;
    var uv = (at + row.rect.zw / 2.0) * scale;
    var bounds = vec4(vec2(0.0), row.more.zw);
    if row.words.w == SLICES {
        scale = 1.0 / bitcast<vec2<f32>>(row.words.yz);
        let from_corner = (at + row.rect.zw / 2.0) * scale;
        let x = slice(from_corner.x, row.rect.z * scale.x, row.more.z, row.corners.xz);
        let y = slice(from_corner.y, row.rect.w * scale.y, row.more.w, row.corners.yw);
        uv = vec2(x.x, y.x);
        bounds = vec4(x.y, y.y, x.z, y.z);
    }
    let inset = min(0.5 / vec2<f32>(textureDimensions(image)), (bounds.zw - bounds.xy) / 2.0);
    uv = row.more.xy + clamp(uv, bounds.xy + inset, max(bounds.zw - inset, bounds.xy + inset));
    let texel = textureSampleGrad(image, image_sampler, uv, across * scale, down * scale);
    if row.words.w == STREAM {
        // As in reference Perro, the brightest channel follows the ACES fit and the hue stays.
        let x = max(max(texel.r, texel.g), texel.b) / max(texel.a, 1e-4);
        return vec4(texel.rgb * min((2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0 / max(x, 1e-4)), texel.a);
    }
    return select(weighted(texel), texel, row.words.w == PICTURE);
}

fn shade(row: Row, at: vec2<f32>, across: vec2<f32>, down: vec2<f32>) -> vec4<f32> {
    let pixel = max(sqrt(abs(across.x * down.y - across.y * down.x)), 1e-6);
    let half = row.rect.zw / 2.0;
    let color = unpack4x8unorm(row.words.x);
    let tint = linear(weighted(color));
    switch row.words.w {
        case BOX: {
            let share = saturate(0.5 + 0.5 * dot(at, row.more.xy) / dot(half, abs(row.more.xy)));
            let fill = linear(mix(weighted(color), weighted(unpack4x8unorm(row.words.y)), share));
            return stroked(row, fill, outside_box(at, half, row.corners), pixel);
        }
        case STACK, CUT_STACK: {
            return stack(row, color, at, pixel);
        }
        case TRIANGLE: {
            let slope = dot(vec2(at.x - half.x, abs(at.y)), normalize(vec2(half.y, 2.0 * half.x)));
            return stroked(row, tint, max(slope, -half.x - at.x), pixel);
        }
        case WHEEL: {
            let hued = vec4(color.rgb * wheel(at / half, row.turn.w), color.a);
            return linear(weighted(hued)) * coverage(length(at) - half.x, pixel);
        }
        case GLYPH, EMOJI: {
            let uv = (row.more.xy + (at / row.rect.zw + 0.5) * row.more.zw) / vec2<f32>(textureDimensions(glyphs));
            let texel = textureSampleLevel(glyphs, between, uv, 0.0);
            return select(tint * texel.a, weighted(texel) * linear(vec4(color.a)), row.words.w == EMOJI);
        }
        default: {
            let radii = select(row.corners, vec4(0.0), row.words.w == SLICES);
            return tint * picture(row, at, across, down) * coverage(outside_box(at, half, radii), pixel);
        }
    }
}

@fragment
fn mark_fragment(in: Shown) -> @location(0) vec4<f32> {
    let row = rows[in.entry.x];
    let across = dpdx(in.at.xy);
    let down = dpdy(in.at.xy);
    let size = vec2<f32>(textureDimensions(depth));
    let texel = (in.screen.xy / in.screen.z * vec2(0.5, -0.5) + 0.5) * size;
    // A label that lies on a wall must not flicker.
    let slack = fwidth(in.clip.z) / min(fwidth(texel.x), 1.0) + 2e-7;
    if any(in.at.zw < row.clip.xy) || any(in.at.zw >= row.clip.xy + row.clip.zw) {
        discard;
    }
    if in.entry.y != 0u && in.clip.z - slack > textureLoad(depth, vec2<u32>(clamp(texel, vec2(0.0), size - 1.0)), 0) {
        discard;
    }
    return shade(row, in.at.xy, across, down);
}
