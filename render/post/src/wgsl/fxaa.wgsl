// FXAA: finds the edge through a pixel, walks to its ends, and samples across it by the pixel's place.

const FXAA_LEAST_CONTRAST = 0.0625;
const FXAA_RELATIVE_CONTRAST = 0.125;
const FXAA_SUBPIXEL = 0.5;
const FXAA_STEPS = 8;

// How many pixels the edge runs from `start`, and how the lightness there differs from its own.
fn fxaa_walk(start: vec2<f32>, along: vec2<f32>, own: f32, limit: f32) -> vec2<f32> {
    var end = vec2(0.0);
    for (var i = 0; i < FXAA_STEPS; i++) {
        end.x += max(1.0, f32(i) - 1.5);
        end.y = lightness(at(start + along * end.x)) - own;
        if abs(end.y) >= limit {
            break;
        }
    }
    return end;
}

fn fxaa_at(in: EngineScreen) -> vec4<f32> {
    let pixel = vec2<i32>(in.pixel.xy);
    let color = texel(pixel);
    let m = lightness(color);
    let n = lightness(texel(pixel + vec2(0, -1)));
    let s = lightness(texel(pixel + vec2(0, 1)));
    let w = lightness(texel(pixel + vec2(-1, 0)));
    let e = lightness(texel(pixel + vec2(1, 0)));
    let most = max(m, max(max(n, s), max(w, e)));
    let contrast = most - min(m, min(min(n, s), min(w, e)));
    if contrast < max(FXAA_LEAST_CONTRAST, (most - 0.5) * FXAA_RELATIVE_CONTRAST) {
        return color;
    }
    let nw = lightness(texel(pixel + vec2(-1, -1)));
    let ne = lightness(texel(pixel + vec2(1, -1)));
    let sw = lightness(texel(pixel + vec2(-1, 1)));
    let se = lightness(texel(pixel + vec2(1, 1)));
    let is_level = abs(nw + sw - 2.0 * w) + 2.0 * abs(n + s - 2.0 * m) + abs(ne + se - 2.0 * e)
        >= abs(nw + ne - 2.0 * n) + 2.0 * abs(w + e - 2.0 * m) + abs(sw + se - 2.0 * s);
    let size = 1.0 / vec2<f32>(textureDimensions(picture));
    let along = select(vec2(0.0, size.y), vec2(size.x, 0.0), is_level);
    let sides = select(vec2(w, e), vec2(n, s), is_level);
    let is_before = abs(sides.x - m) >= abs(sides.y - m);
    let beyond = select(sides.y, sides.x, is_before);
    let across = (size - along) * select(1.0, -1.0, is_before);

    let own = 0.5 * (m + beyond);
    let limit = 0.25 * abs(beyond - m);
    let back = fxaa_walk(in.uv + 0.5 * across, -along, own, limit);
    let ahead = fxaa_walk(in.uv + 0.5 * across, along, own, limit);
    let end = select(ahead, back, back.x < ahead.x);
    let by_edge = select(0.0, 0.5 - end.x / (back.x + ahead.x), (end.y < 0.0) != (m < own));
    let around = (2.0 * (n + s + w + e) + nw + ne + sw + se) / 12.0;
    let alone = smoothstep(0.0, 1.0, abs(around - m) / contrast);
    return at(in.uv + across * max(by_edge, alone * alone * FXAA_SUBPIXEL));
}

@compute @workgroup_size(8, 8)
fn fxaa(@builtin(global_invocation_id) pixel: vec3<u32>) {
    put(pixel, fxaa_at(place_of(pixel)));
}
