// Lamps, and how much of their light reaches a surface.

struct EngineLamp {
    position: vec3<f32>,
    // 0 for a ray light.
    range: f32,
    // The way that a ray or a spot shines.
    direction: vec3<f32>,
    shadow_strength: f32,
    // Linear, intensity included.
    color: vec3<f32>,
    // How many maps its shadow takes: 1 for a cone, 4 for cascades and 6 for a cube.
    maps: u32,
    // A scale and an offset, which make the share of light of the cosine to `direction`.
    cone: vec2<f32>,
    // Toward the lamp and along the normal, in world units.
    shadow_bias: vec2<f32>,
}

struct EngineShadowMap {
    view_proj: mat4x4<f32>,
    layer: u32,
    // The side of a texel, in world units where `w` is 1 and as a share of the map.
    texel: f32,
    texel_share: f32,
}

@group(0) @binding(3) var<storage, read> engine_lamps: array<EngineLamp>;
// For each lamp, one more than the index of its first map, or 0 if it has none.
@group(0) @binding(4) var<storage, read> engine_first_maps: array<u32>;
@group(0) @binding(5) var<uniform> engine_maps: array<EngineShadowMap, 60>;
@group(0) @binding(6) var engine_cascades: texture_depth_2d_array;
@group(0) @binding(7) var engine_lamp_maps: texture_depth_2d_array;
@group(0) @binding(8) var engine_depth_test: sampler_comparison;

fn engine_tap(uv: vec2<f32>, depth: f32, layer: u32, is_cascade: bool) -> f32 {
    if is_cascade {
        return textureSampleCompareLevel(engine_cascades, engine_depth_test, uv, layer, depth);
    }
    return textureSampleCompareLevel(engine_lamp_maps, engine_depth_test, uv, layer, depth);
}

// The share of a filter's taps at which something is nearer to the lamp than `point`. They lie a
// texel apart, and each blends four tests. Two blends along each axis give the same sum.
fn engine_blocked(point: vec3<f32>, layer: u32, texel: f32, is_cascade: bool) -> f32 {
    let taps = f32(engine_lighting.shadow_taps);
    let place = (point.xy * vec2(0.5, -0.5) + 0.5) / texel - 0.5 * taps;
    let first = floor(place);
    let part = place - first;
    // The texels weigh 1 - part, then 1 for each tap but one, then part.
    let early = 2.0 - part;
    let late = taps - early;
    let near = (first + 0.5 + 1.0 / early) * texel;
    let far = (first + 2.5 + (taps - 2.0) * part / max(late, vec2(1e-6))) * texel;
    let top = early.x * engine_tap(near, point.z, layer, is_cascade) + late.x * engine_tap(vec2(far.x, near.y), point.z, layer, is_cascade);
    let bottom = early.x * engine_tap(vec2(near.x, far.y), point.z, layer, is_cascade) + late.x * engine_tap(far, point.z, layer, is_cascade);
    return (early.y * top + late.y * bottom) / (taps * taps);
}

// In the order +X, -X, +Y, -Y, +Z, -Z.
fn engine_cube_face(way: vec3<f32>) -> u32 {
    let size = abs(way);
    let faces = vec3(0u, 2u, 4u) + vec3<u32>(way < vec3(0.0));
    return select(select(faces.z, faces.y, size.y > size.z), faces.x, size.x > max(size.y, size.z));
}

// How deep in the lamp's shadow a surface is, from 0 to 1.
fn engine_shadow(surface: EngineSurface, lamp: EngineLamp, first_map: u32, to_light: vec3<f32>, is_sun: bool) -> f32 {
    let first = first_map + select(0u, engine_cube_face(-to_light), !is_sun && lamp.maps == 6u);
    // In texels: just enough to lift every tap of the filter clear of a tilted triangle.
    let tilt = length(cross(surface.facet, to_light));
    let reach = 0.6 * f32(engine_lighting.shadow_taps + 1u);
    let lift = surface.facet * tilt * reach + 0.3 * (surface.normal + to_light);
    let start = surface.position + to_light * lamp.shadow_bias.x + surface.facet * lamp.shadow_bias.y;
    var left = select(1.0, engine_ramp(distance(surface.position, scene.camera_pos.xyz), 220.0, 194.0), is_sun);
    var sum = 0.0;
    for (var index = first; index < first + 4u && left > 0.0; index++) {
        let map = engine_maps[index];
        let unlifted = map.view_proj * vec4(start, 1.0);
        if is_sun && max(abs(unlifted.x), abs(unlifted.y)) > 1.0 {
            continue;
        }
        let clip = unlifted + map.view_proj * vec4(lift * map.texel * unlifted.w, 0.0);
        let point = clip.xyz / max(clip.w, 1e-6);
        // Each cascade hands over to the next at its rim. Inside that, the next may have a hole: see `CORE` in `aims.rs`.
        let inside = engine_ramp(max(abs(point.x), abs(point.y)), 0.99, 0.92) * step(point.z, 1.0);
        let share = left * select(1.0, inside, is_sun);
        if share > 0.0 {
            sum += share * engine_blocked(point, map.layer, map.texel_share, is_sun);
        }
        left -= share;
    }
    return sum;
}

// What arrives from one lamp: the way to it, and its light on the tilted surface.
struct EngineIncidence {
    to_light: vec3<f32>,
    light: vec3<f32>,
}

fn engine_sunlight(surface: EngineSurface) -> EngineIncidence {
    let sun = engine_lighting.sun;
    var share = max(dot(surface.normal, -sun.direction), 0.0);
    if engine_lighting.sun_map != 0u && share > 0.0 && surface.receives_shadows {
        share *= 1.0 - sun.shadow_strength * engine_shadow(surface, sun, engine_lighting.sun_map - 1u, -sun.direction, true);
    }
    return EngineIncidence(-sun.direction, sun.color * share);
}

// The lamps of the walk's word that reach the surface. A cluster holds many that fall short of any one
// point in it. With those sifted out first, pixels that run in step do not wait for each other's lamps.
fn engine_reaching(surface: EngineSurface, walk: EngineWalk) -> u32 {
    var kept = 0u;
    for (var bits = walk.bits; bits != 0u; bits &= bits - 1u) {
        let bit = firstTrailingBit(bits);
        let offset = engine_lamps[walk.first + bit].position - surface.position;
        let range = engine_lamps[walk.first + bit].range;
        let is_near = (dot(offset, offset) < range * range) & (dot(offset, surface.normal) > 0.0);
        kept |= u32(is_near | (range == 0.0)) << bit;
    }
    return kept;
}

fn engine_incidence(surface: EngineSurface, index: u32) -> EngineIncidence {
    let lamp = engine_lamps[index];
    var to_light = -lamp.direction;
    var share = 1.0;
    if lamp.range > 0.0 {
        let offset = lamp.position - surface.position;
        let squared = dot(offset, offset);
        let reach = min(squared / (lamp.range * lamp.range), 1.0);
        let window = 1.0 - reach * reach;
        to_light = engine_unit(offset);
        let cone = saturate(dot(-to_light, lamp.direction) * lamp.cone.x + lamp.cone.y);
        share = cone * window * window / (squared + 0.01);
    }
    share *= max(dot(surface.normal, to_light), 0.0);
    if share > 0.0 && surface.receives_shadows {
        let first_map = engine_first_maps[index];
        if first_map != 0u {
            share *= 1.0 - lamp.shadow_strength * engine_shadow(surface, lamp, first_map - 1u, to_light, false);
        }
    }
    return EngineIncidence(to_light, lamp.color * share);
}
