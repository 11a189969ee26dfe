// Auto exposure. Sums run in a fixed order, so the same frames give the same result.

const METER_TAPS = 8;

// A cell's mean log luminance times its coverage, and that coverage.
@fragment
fn meter(in: EngineScreen) -> @location(0) vec4<f32> {
    let is_straight = params[0].x > 0.0;
    let is_opaque = params[0].y > 0.0;
    let cells = params[0].z;
    var sum = vec2(0.0);
    for (var i = 0; i < METER_TAPS * METER_TAPS; i++) {
        let tap = (vec2<f32>(vec2(i % METER_TAPS, i / METER_TAPS)) + 0.5) / f32(METER_TAPS);
        let color = sane(nearest((floor(in.pixel.xy) + tap) / cells));
        let luminance = dot(color.rgb, LUMA) / select(cover(color), 1.0, is_straight);
        sum += vec2(log2(max(luminance, 1e-4)), 1.0) * select(color.a, 1.0, is_opaque);
    }
    return vec4(sum / f32(METER_TAPS * METER_TAPS), 0.0, 0.0);
}

// The stops, as a sum of two: one half float is too coarse for a frame's easing to move it.
@fragment
fn adapt() -> @location(0) vec4<f32> {
    let aim = params[0];
    let ease = params[1];
    let cells = i32(textureDimensions(picture).x);
    var sum = vec2(0.0);
    for (var i = 0; i < cells * cells; i++) {
        sum += texel(vec2(i % cells, i / cells)).xy;
    }
    let before = textureLoad(other, vec2(0), 0);
    let had = before.x + before.y;
    let wanted = clamp(select(had, aim.x - sum.x / sum.y, sum.y > 0.0), aim.y, aim.z);
    let stops = mix(had, wanted, select(ease.y, ease.x, wanted > had));
    let coarse = round(stops * 16.0) / 16.0;
    return vec4(coarse, stops - coarse, 0.0, 0.0);
}
