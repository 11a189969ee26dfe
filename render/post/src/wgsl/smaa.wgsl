// SMAA: marks edges, works out the area that each edge's true line cuts from a pixel, and blends by it.

const SMAA_THRESHOLD = 0.1;
const SMAA_REACH = 32;

// Whether the pixel has an edge on its left, and on its top.
@fragment
fn smaa_edges(in: EngineScreen) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(in.pixel.xy);
    let own = lightness(texel(pixel));
    let before = lightness_around(pixel, -1);
    let contrast = abs(before - own);
    if all(contrast < vec2(SMAA_THRESHOLD)) {
        return vec4(0.0);
    }
    // The eye overlooks an edge beside a much stronger one.
    let near = max(contrast, max(abs(lightness_around(pixel, 1) - own), abs(lightness_around(pixel, -2) - before)));
    return vec4(step(vec2(max(SMAA_THRESHOLD, 0.5 * max(near.x, near.y))), contrast), 0.0, 0.0);
}

fn lightness_around(pixel: vec2<i32>, away: i32) -> vec2<f32> {
    return vec2(lightness(texel(pixel + vec2(away, 0))), lightness(texel(pixel + vec2(0, away))));
}

// Whether an edge parts the pixel from the one before it on `axis`.
fn has_edge(pixel: vec2<i32>, axis: vec2<i32>) -> bool {
    return dot(texel(pixel).xy, vec2<f32>(axis)) > 0.5;
}

struct EdgeEnd {
    // In pixels beyond the one at hand.
    reach: f32,
    // Whether the edge turns into the pixel's own side, and into the far side.
    turns: vec2<bool>,
    is_corner: bool,
}

fn edge_end(pixel: vec2<i32>, along: vec2<i32>, way: i32) -> EdgeEnd {
    let across = along.yx;
    for (var reach = 0; reach < SMAA_REACH; reach++) {
        let last = pixel + along * way * reach;
        let border = last + along * max(way, 0);
        let turns = vec2(has_edge(border, along), has_edge(border - across, along));
        if any(turns) || !has_edge(last + along * way, across) {
            let goes_on = vec2(has_edge(border + across, along), has_edge(border - 2 * across, along));
            return EdgeEnd(f32(reach), turns, any(turns & goes_on));
        }
    }
    return EdgeEnd(f32(SMAA_REACH), vec2(false), false);
}

// The true line runs from the middle of a step to the middle of the edge. The pixel's area under it,
// on the side that the step is on.
fn end_area(end: EdgeEnd, opposite: EdgeEnd) -> vec2<f32> {
    let half = 0.5 * (end.reach + opposite.reach + 1.0);
    let x = min(vec2(end.reach, end.reach + 1.0), vec2(half));
    let integral = 0.5 * (x - x * x / (2.0 * half));
    // An end that turns both ways carries on the slope of the other.
    let side = select(end.turns, opposite.turns.yx & !opposite.turns, all(end.turns));
    return vec2<f32>(side) * select(integral.y - integral.x, 0.0, end.is_corner);
}

fn edge_areas(pixel: vec2<i32>, along: vec2<i32>) -> vec2<f32> {
    if !has_edge(pixel, along.yx) {
        return vec2(0.0);
    }
    let back = edge_end(pixel, along, -1);
    let ahead = edge_end(pixel, along, 1);
    return end_area(back, ahead) + end_area(ahead, back);
}

// What the pixel takes from the one above and gives to it, and the same for the one on its left.
@fragment
fn smaa_areas(in: EngineScreen) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(in.pixel.xy);
    return vec4(edge_areas(pixel, vec2(1, 0)), edge_areas(pixel, vec2(0, 1)));
}

@fragment
fn smaa_blend(in: EngineScreen) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(in.pixel.xy);
    let own = textureLoad(other, pixel, 0);
    let upright = vec2(own.x, textureLoad(other, inside(pixel + vec2(0, 1)), 0).y);
    let level = vec2(own.z, textureLoad(other, inside(pixel + vec2(1, 0)), 0).w);
    let is_level = max(level.x, level.y) > max(upright.x, upright.y);
    let takes = select(upright, level, is_level);
    let color = texel(pixel);
    if all(takes == vec2(0.0)) {
        return color;
    }
    let axis = select(vec2(0, 1), vec2(1, 0), is_level);
    let before = mix(color, texel(pixel - axis), takes.x);
    return mix(before, mix(color, texel(pixel + axis), takes.y), takes.y / (takes.x + takes.y));
}
