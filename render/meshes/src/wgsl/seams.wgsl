// Mixes into a pixel the colour that lies as far beyond the nearest seam. At the seam both sides are half and half.

struct Seam {
    // Where the fade starts and ends. The second is 0 for a mesh that does not blend.
    widths: vec2<f32>,
    // Its amount and its scale.
    noise: vec2<f32>,
    slope: f32,
    strength: f32,
    off_layers: u32,
    mask: u32,
    flags: u32,
}

const mixes_colors = 1u;
const blends_copies = 2u;
// The search goes no further, in the window's pixels.
const most_pixels = 96.0;

@group(1) @binding(0) var<uniform> widest: vec4<f32>;
@group(1) @binding(1) var<storage, read> seams: array<Seam>;
@group(1) @binding(2) var marks: texture_2d<u32>;
@group(1) @binding(3) var colors: texture_2d<f32>;
@group(1) @binding(4) var depths: texture_2d<f32>;

fn texel_at(pixel: vec2<f32>) -> vec2<u32> {
    return vec2<u32>(clamp(pixel, vec2(0.0), scene.resolution - 1.0));
}

fn mark_at(pixel: vec2<f32>) -> vec2<u32> {
    return textureLoad(marks, texel_at(pixel), 0).xy;
}

fn place_at(pixel: vec2<f32>) -> vec3<f32> {
    return engine_unprojected(floor(pixel) + 0.5, textureLoad(depths, texel_at(pixel), 0).x);
}

// The differences are taken towards `side`, away from the seam.
fn normal_at(pixel: vec2<f32>, side: vec2<f32>) -> vec3<f32> {
    let steps = select(vec2(-2.0), vec2(2.0), side >= vec2(0.0));
    let here = place_at(pixel);
    let across = engine_unit(place_at(pixel + vec2(steps.x, 0.0)) - here);
    return engine_unit(cross(engine_unit(place_at(pixel + vec2(0.0, steps.y)) - here), across)) * sign(steps.x * steps.y);
}

// The settings for the seam between two marks. It has no width if they do not blend.
fn seam_of(one: vec2<u32>, other: vec2<u32>) -> Seam {
    var none: Seam;
    if other.x == 0u || all(one == other) {
        return none;
    }
    let last = arrayLength(&seams) - 1u;
    let first = seams[min(min(one.x, other.x) - 1u, last)];
    let second = seams[min(max(one.x, other.x) - 1u, last)];
    if one.x == other.x && (first.flags & blends_copies) == 0u {
        return none;
    }
    if first.widths.y > 0.0 && (first.mask & ~second.off_layers) == 0u {
        return first;
    }
    if (second.mask & ~first.off_layers) == 0u {
        return second;
    }
    return none;
}

@fragment
fn mix_seams(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = position.xy;
    let own = mark_at(pixel);
    if own.x == 0u {
        discard;
    }
    let here = place_at(pixel);
    let unit = distance(here, engine_unprojected(pixel + vec2(1.0, 0.0), textureLoad(depths, texel_at(pixel), 0).x));
    let stride = min(widest.x / unit, most_pixels * scene.engine_pixel) / 4.0;
    var nearest = 3e38;
    var edge = vec2(0.0);
    var other = own;
    for (var turn = 0.0; turn < 12.0; turn += 1.0) {
        let way = vec2(cos(turn * engine_pi / 6.0), sin(turn * engine_pi / 6.0));
        var span = vec2(0.0, stride);
        while span.y < 4.5 * stride && all(mark_at(pixel + way * span.y) == own) {
            span += stride;
        }
        if !(span.y < 4.5 * stride) {
            continue;
        }
        for (var halving = 0; halving < 5; halving++) {
            let middle = (span.x + span.y) / 2.0;
            span = select(vec2(span.x, middle), vec2(middle, span.y), all(mark_at(pixel + way * middle) == own));
        }
        let met = mark_at(pixel + way * span.y);
        let width = seam_of(own, met).widths.y;
        let inside = place_at(pixel + way * span.x);
        // An outline that merely passes in front of another mesh is no seam.
        let touches = distance(inside, place_at(pixel + way * span.y)) < max(0.5 * width, 4.0 * unit);
        if width > 0.0 && touches && distance(here, inside) < nearest {
            nearest = distance(here, inside);
            edge = way * span.y;
            other = met;
        }
    }
    let seam = seam_of(own, other);
    if seam.widths.y <= 0.0 {
        discard;
    }
    let beyond = pixel + edge * select(1.0, 2.0, all(mark_at(pixel + 2.0 * edge) == other));
    let ragged = seam.widths.y * (1.0 - saturate(seam.noise.x) * engine_noise(here * seam.noise.y / 4.0));
    let facing = 0.5 + 0.5 * dot(normal_at(pixel, -edge), normal_at(beyond, edge));
    let fade = 1.0 - smoothstep(0.0, 1.0, engine_ramp(nearest, min(seam.widths.x, 0.9 * ragged), ragged));
    let share = 0.5 * saturate(seam.strength) * pow(max(facing, 1e-3), seam.slope / 8.0) * fade;
    var color = textureLoad(colors, texel_at(beyond), 0).rgb;
    if (seam.flags & mixes_colors) == 0u {
        let shown = textureLoad(colors, texel_at(pixel), 0).rgb + 1e-3;
        color = shown * engine_luma(color) / engine_luma(shown);
    }
    return vec4(color, 1.0) * share;
}
