// Light that is added to the picture. Places are in units from the eye.

struct Light {
    // Two corners in clip space.
    area: vec4<f32>,
    // The columns of the matrix from clip space to units.
    from_clip: vec4<f32>,
    color: vec3<f32>,
    // 0 for a light that is the same everywhere.
    range: f32,
    position: vec2<f32>,
    direction: vec2<f32>,
    // The cosines of the outer and the inner angle.
    cone: vec2<f32>,
    // Half the source's width; for a ray, for each unit of distance.
    source: f32,
    samples: u32,
    // Where its bins start in `lists`.
    first_bin: u32,
    bins: u32,
    // Half the width that a ray's bins cover.
    half_width: f32,
}

// An edge with the solid on its left, or with a radius a disc round `start`.
struct Caster {
    start: vec2<f32>,
    end: vec2<f32>,
    radius: f32,
    // It shades nothing that is nearer to the light than this.
    near: f32,
}

@group(0) @binding(0) var<storage, read> lights: array<Light>;
@group(0) @binding(1) var<storage, read> casters: array<Caster>;
// For each light, where each bin's list starts and the last ends, and then those lists, nearest first.
@group(0) @binding(2) var<storage, read> lists: array<u32>;

struct Lit {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) light: u32,
}

@vertex
fn light_vertex(@builtin(vertex_index) vertex: u32) -> Lit {
    let light = lights[vertex / 6u];
    let clip = select(light.area.xy, light.area.zw, corner_of(vertex) > vec2(0.5));
    let at = mat2x2(light.from_clip.xy, light.from_clip.zw) * clip;
    return Lit(vec4(clip, 0.0, 1.0), at, vertex / 6u);
}

// The way from a pixel to a light's source.
struct Sightline {
    pixel: vec2<f32>,
    toward: vec2<f32>,
    length: f32,
    // The slope at which the end of the source is seen.
    spread: f32,
    samples: u32,
}

// With the pixel at the origin, and the light up the Y axis.
fn along(line: Sightline, point: vec2<f32>) -> vec2<f32> {
    let offset = point - line.pixel;
    return vec2(dot(offset, vec2(line.toward.y, -line.toward.x)), dot(offset, line.toward));
}

// The samples to the left of where the edge from `point` to `other` enters the sightline's depth.
fn samples_before(line: Sightline, point: vec2<f32>, other: vec2<f32>) -> u32 {
    let y = clamp(point.y, 1e-4, line.length);
    let x = select(mix(point.x, other.x, (y - point.y) / (other.y - point.y)), point.x, y == point.y);
    let count = f32(line.samples);
    let before = ceil(0.5 * count * x / (y * line.spread) + 0.5 * (count - 1.0));
    return (1u << u32(clamp(before, 0.0, count))) - 1u;
}

// A bit for each sample of the source that the caster hides.
fn hidden_by(line: Sightline, caster: Caster) -> u32 {
    var right = along(line, caster.start);
    var left = along(line, caster.end);
    if caster.radius > 0.0 {
        let share = caster.radius * caster.radius / dot(right, right);
        if share >= 1.0 {
            return (1u << line.samples) - 1u;
        }
        // A disc hides what the chord between its two tangents hides.
        let middle = right * (1.0 - share);
        let side = vec2(right.y, -right.x) * sqrt(share * (1.0 - share));
        right = middle + side;
        left = middle - side;
    }
    if max(right.y, left.y) <= 1e-4 || min(right.y, left.y) >= line.length {
        return 0u;
    }
    // Only an edge that has the pixel on its solid side runs from right to left.
    return samples_before(line, right, left) & ~samples_before(line, left, right);
}

// The share of the source that `pixel` sees.
fn visibility(light: Light, pixel: vec2<f32>) -> f32 {
    var line = Sightline(pixel, -light.direction, 1e30, light.source, light.samples);
    var depth = dot(pixel, light.direction);
    var share = dot(pixel, vec2(-light.direction.y, light.direction.x)) / light.half_width;
    if light.range > 0.0 {
        let offset = pixel - light.position;
        depth = max(length(offset), 1e-3);
        line = Sightline(pixel, -offset / depth, depth, light.source / depth, light.samples);
        share = atan2(offset.y, offset.x) / 3.14159265;
    }
    let bin = light.first_bin + min(u32(saturate(0.5 + 0.5 * share) * f32(light.bins)), light.bins - 1u);
    let all = (1u << light.samples) - 1u;
    var hidden = 0u;
    for (var at = lists[bin]; at < lists[bin + 1u] && hidden != all; at++) {
        let caster = casters[lists[at]];
        if caster.near > depth {
            break;
        }
        hidden |= hidden_by(line, caster);
    }
    return 1.0 - f32(countOneBits(hidden)) / f32(light.samples);
}

@fragment
fn light_fragment(in: Lit) -> @location(0) vec4<f32> {
    let light = lights[in.light];
    var strength = 1.0;
    if light.range > 0.0 {
        let offset = in.at - light.position;
        let far = length(offset);
        let left = saturate(1.0 - far / light.range);
        let cosine = dot(offset, light.direction) / max(far, 1e-6);
        strength = left * left * smoothstep(light.cone.x, light.cone.y, cosine);
    }
    if strength > 0.0 && light.bins > 0u {
        strength *= visibility(light, in.at);
    }
    return vec4(light.color * strength, 0.0);
}
