// The surface of water, as `surface.rs` and `stir.rs` work it out.

struct Water {
    // The columns of its rotation, and its origin. The fourth row has the half size of the outline, `top` and `bottom`.
    frame: mat4x4<f32>,
    // The radians for each unit of X and Z, the height, and the phase.
    waves: array<vec4<f32>, 4>,
    links: vec4<u32>,
    deep_color: vec4<f32>,
    shallow_color: vec4<f32>,
    foam_color: vec4<f32>,
    coast_color: vec4<f32>,
    tint: vec4<f32>,
    ripples: vec2<u32>,
    first_shore: u32,
    shore_side: u32,
    link_count: u32,
    flags: u32,
    // How far the current has carried the fine ripples.
    drift: vec2<f32>,
    age: f32,
    crest: f32,
    blend_width: f32,
    wave_transfer: f32,
    shore_width: f32,
    wave_damping: f32,
    wave_reflection: f32,
    coast_foam: f32,
    cutoff_softness: f32,
    edge_noise: f32,
    shallow_depth: f32,
    sky_bias: f32,
    transparency: f32,
    reflectivity: f32,
    roughness: f32,
    fresnel_power: f32,
    normal_strength: f32,
    ripple_scale: f32,
    foam_amount: f32,
    crest_foam: f32,
    wake_foam: f32,
    caustics: f32,
    refraction: f32,
    scattering: f32,
    fog: f32,
    // The cells along a side of the grid that it is drawn with.
    cells: f32,
}

const is_flat = 1u;
const is_round = 2u;
const is_debugged = 4u;

struct Ripple {
    centre: vec3<f32>,
    size: f32,
    radius: f32,
    height: f32,
}

@group(1) @binding(0) var<storage, read> waters: array<Water>;
@group(1) @binding(1) var<storage, read> ripples: array<Ripple>;
@group(1) @binding(2) var<storage, read> shores: array<f32>;

struct Level {
    height: f32,
    // Along the world's X and Z.
    slope: vec2<f32>,
    // That which bodies have made.
    foam: f32,
    // The distance to static shapes.
    shore: f32,
    weight: f32,
}

fn has(index: u32, flag: u32) -> bool {
    return (waters[index].flags & flag) != 0u;
}

fn turn_of(index: u32) -> mat3x3<f32> {
    let frame = waters[index].frame;
    return mat3x3(frame[0].xyz, frame[1].xyz, frame[2].xyz);
}

fn half_of(index: u32) -> vec2<f32> {
    return vec2(waters[index].frame[0].w, waters[index].frame[1].w);
}

fn top_of(index: u32) -> f32 {
    return waters[index].frame[2].w;
}

fn to_local(index: u32, point: vec3<f32>) -> vec3<f32> {
    return (point - waters[index].frame[3].xyz) * turn_of(index);
}

fn to_world(index: u32, local: vec3<f32>) -> vec3<f32> {
    return waters[index].frame[3].xyz + turn_of(index) * local;
}

fn inset_of(index: u32, at: vec2<f32>) -> f32 {
    let room = half_of(index) - abs(at);
    return select(min(room.x, room.y), half_of(index).x - length(at), has(index, is_round));
}

fn shore_at(index: u32, at: vec2<f32>) -> f32 {
    let side = waters[index].shore_side;
    if side == 0u {
        return waters[index].shore_width;
    }
    let place = clamp(at / half_of(index) * 0.5 + 0.5, vec2(0.0), vec2(0.9999)) * f32(side - 1u);
    let first = waters[index].first_shore + u32(place.y) * side + u32(place.x);
    let rows = mix(vec2(shores[first], shores[first + side]), vec2(shores[first + 1u], shores[first + side + 1u]), fract(place.x));
    return min(mix(rows.x, rows.y, fract(place.y)), waters[index].shore_width);
}

// A GPU's sine is good for one turn only.
fn sin_cos(angle: f32) -> vec2<f32> {
    let near = angle - 6.2831855 * round(angle / 6.2831855);
    return vec2(sin(near), cos(near));
}

fn own_level(index: u32, anywhere: vec3<f32>) -> Level {
    let it = &waters[index];
    var local = to_local(index, anywhere);
    local.y = top_of(index);
    let at = select(local.xz, local.xy, has(index, is_flat));
    let point = to_world(index, local);
    var level: Level;
    for (var wave = 0; wave < 4; wave++) {
        let turned = it.waves[wave].z * sin_cos(dot(it.waves[wave].xy, point.xz) + it.waves[wave].w);
        level.height += turned.x;
        level.slope += it.waves[wave].xy * turned.y;
    }
    level.shore = shore_at(index, at);
    let near = saturate(1.0 - level.shore / it.shore_width);
    let kept = 1.0 - near * saturate(it.wave_damping);
    let back = it.waves[0].z * sin_cos(length(it.waves[0].xy) * 2.0 * max(level.shore, 0.0) + it.waves[0].w).x;
    level.height = level.height * kept + 0.5 * near * saturate(it.wave_reflection) * back;
    level.slope *= kept;
    for (var row = it.ripples.x; row < it.ripples.y; row++) {
        let ripple = ripples[row];
        let away = point - ripple.centre;
        let past = (length(away) - ripple.radius) / ripple.size;
        let within = 1.0 - past * past / 4.0;
        if within > 0.0 {
            let turned = ripple.height * within * sin_cos(3.1415927 * past);
            level.height += within * turned.y;
            level.slope -= away.xz / max(length(away), 1e-6) * (past * turned.y + 3.1415927 * within * turned.x) / ripple.size;
            level.foam += max(within * turned.y, 0.0) / (ripple.size + ripple.radius) * 6.0 * it.wake_foam;
        }
    }
    level.weight = saturate(select(inset_of(index, at), half_of(index).x - abs(at.x), has(index, is_flat)) / it.blend_width);
    return level;
}

struct Surface {
    level: Level,
    deep_color: vec4<f32>,
    shallow_color: vec4<f32>,
    // Where several bodies of water join, the one that counts most is drawn.
    is_shown: bool,
}

fn surface_at(index: u32, point: vec3<f32>) -> Surface {
    let it = &waters[index];
    var out = Surface(own_level(index, point), it.deep_color, it.shallow_color, true);
    var total = max(out.level.weight, 1e-4);
    for (var link = 0u; link < it.link_count; link++) {
        let other = it.links[link];
        let theirs = own_level(other, point);
        total += theirs.weight;
        let share = theirs.weight / total;
        let waves = saturate(it.wave_transfer) * share;
        var over = to_local(other, point);
        let is_inside = !has(index, is_flat) || inset_of(other, vec2(over.x, min(over.y, 0.0))) > 0.0;
        over.y = top_of(other);
        let step = to_local(index, to_world(other, over)).y - top_of(index);
        out.level.height = mix(out.level.height, theirs.height, waves) + step * share;
        out.level.slope = mix(out.level.slope, theirs.slope, waves);
        out.level.foam = mix(out.level.foam, theirs.foam, waves);
        out.deep_color = mix(out.deep_color, waters[other].deep_color, share);
        out.shallow_color = mix(out.shallow_color, waters[other].shallow_color, share);
        let is_ahead = theirs.weight > out.level.weight || (theirs.weight == out.level.weight && theirs.weight > 0.0 && other < index);
        out.is_shown &= !(is_ahead && is_inside);
    }
    return out;
}
