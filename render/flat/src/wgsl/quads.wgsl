// Images, boxes and tile maps: six vertices for each entry of `order`.

struct Camera {
    // The two columns of a matrix.
    to_clip: vec4<f32>,
    position: vec2<f32>,
    // The side of a pixel, in units.
    pixel: f32,
    mask: u32,
}

struct Pose {
    x: f32,
    y: f32,
    rotation: f32,
    scale_x: f32,
    scale_y: f32,
    red_green: u32,
    blue_alpha: u32,
}

struct Style {
    color: vec4<f32>,
    region: vec4<f32>,
    corners: vec4<f32>,
    size: vec2<f32>,
    layers: u32,
    flags: u32,
    stroke_width: f32,
}

const FLIP_X = 1u;
const FLIP_Y = 2u;
const NATURAL_SIZE = 4u;
const SLICED = 8u;
const JOINS_START = 16u;
const JOINS_END = 32u;
const ADDITIVE = 64u;

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage, read> order: array<u32>;
@group(0) @binding(2) var<storage, read> poses: array<Pose>;
@group(0) @binding(3) var<storage, read> styles: array<Style>;

fn clip_matrix() -> mat2x2<f32> {
    return mat2x2(camera.to_clip.xy, camera.to_clip.zw);
}

fn turn_of(pose: Pose) -> mat2x2<f32> {
    // A GPU's sine is good for one turn only, and need not be exact at 0.
    let angle = pose.rotation - 6.2831855 * round(pose.rotation / 6.2831855);
    let x = select(vec2(cos(angle), sin(angle)), vec2(1.0, 0.0), angle == 0.0);
    return mat2x2(x, vec2(-x.y, x.x));
}

// Where a point lies that is `offset` from the node before it turns.
fn place(slot: u32, offset: vec2<f32>) -> vec4<f32> {
    if (styles[slot].layers & camera.mask) != 0u {
        return vec4(2.0, 2.0, 0.0, 1.0);
    }
    let pose = poses[slot];
    let from_eye = vec2(pose.x, pose.y) - camera.position + turn_of(pose) * offset;
    return vec4(clip_matrix() * from_eye, 0.0, 1.0);
}

fn scale_of(slot: u32) -> vec2<f32> {
    return vec2(poses[slot].scale_x, poses[slot].scale_y);
}

// With alpha multiplied in. Light that is only added covers nothing.
fn blended(color: vec4<f32>, slot: u32) -> vec4<f32> {
    return premultiplied(color) * vec4(1.0, 1.0, 1.0, f32((styles[slot].flags & ADDITIVE) == 0u));
}

struct Quad {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) slot: u32,
}

struct Image {
    @builtin(position) clip: vec4<f32>,
    // From 0 to 1 across the region.
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
    @location(2) @interpolate(flat) region: vec4<f32>,
    // The slot of a nine-slice; else 0, which no node has.
    @location(3) @interpolate(flat) sliced: u32,
}

@vertex
fn image_vertex(@builtin(vertex_index) vertex: u32) -> Image {
    let slot = order[vertex / 6u];
    let flags = styles[slot].flags;
    let corner = corner_of(vertex);
    let region = region_or_whole(styles[slot].region);
    let size = select(styles[slot].size, region.zw, (flags & NATURAL_SIZE) != 0u);
    let flips = vec2((flags & FLIP_X) != 0u, (flags & FLIP_Y) != 0u);
    let tint = vec4(unpack2x16unorm(poses[slot].red_green), unpack2x16unorm(poses[slot].blue_alpha));
    return Image(
        place(slot, (corner - 0.5) * vec2(1.0, -1.0) * size * scale_of(slot)),
        select(corner, 1.0 - corner, flips),
        blended(styles[slot].color * tint, slot),
        region,
        select(0u, slot, (flags & SLICED) != 0u),
    );
}

// Along one side of a nine-slice: the texel at `share` of the box, and how fast that changes.
fn slice(share: f32, side: f32, source: f32, margins: vec2<f32>) -> vec2<f32> {
    let total = max(margins.x + margins.y, 1e-6);
    let cut = margins * min(1.0, source / total);
    let shown = margins * min(1.0, min(side, source) / total) / side;
    if share < shown.x {
        let slope = cut.x / max(shown.x, 1e-6);
        return vec2(share * slope, slope);
    }
    if share > 1.0 - shown.y {
        let slope = cut.y / max(shown.y, 1e-6);
        return vec2(source - (1.0 - share) * slope, slope);
    }
    let slope = (source - cut.x - cut.y) / max(1.0 - shown.x - shown.y, 1e-6);
    return vec2(cut.x + (share - shown.x) * slope, slope);
}

@fragment
fn image_fragment(in: Image) -> @location(0) vec4<f32> {
    let across = dpdx(in.at);
    let down = dpdy(in.at);
    var texel = in.at * in.region.zw;
    var slope = in.region.zw;
    if in.sliced != 0u {
        let size = abs(styles[in.sliced].size);
        let margins = styles[in.sliced].corners;
        let x = slice(in.at.x, size.x, in.region.z, margins.xz);
        let y = slice(in.at.y, size.y, in.region.w, margins.yw);
        texel = vec2(x.x, y.x);
        slope = vec2(x.y, y.y);
    }
    return in.color * paint(in.region.xy + texel, across * slope, down * slope, in.region);
}

fn half_of_box(slot: u32) -> vec2<f32> {
    return 0.5 * abs(styles[slot].size * scale_of(slot));
}

@vertex
fn box_vertex(@builtin(vertex_index) vertex: u32) -> Quad {
    let slot = order[vertex / 6u];
    let at = (2.0 * corner_of(vertex) - 1.0) * (half_of_box(slot) + camera.pixel);
    return Quad(place(slot, at * sign(scale_of(slot))), at, slot);
}

// The share of a pixel that lies in a band, whose outer edge is at `distance` from the pixel.
fn coverage(distance: f32, width: f32) -> f32 {
    let inside = saturate(0.5 - vec2(distance, distance + width) / camera.pixel);
    return inside.x - inside.y;
}

fn line_coverage(at: vec2<f32>, start: vec2<f32>, end: vec2<f32>, radius: f32) -> f32 {
    let line = end - start;
    let share = saturate(dot(at - start, line) / max(dot(line, line), 1e-12));
    return coverage(distance(at, start + line * share) - radius, 2.0 * radius);
}

@fragment
fn box_fragment(in: Quad) -> @location(0) vec4<f32> {
    let style = styles[in.slot];
    let half = half_of_box(in.slot);
    let least = min(half.x, half.y);
    let pair = select(style.corners.wz, style.corners.xy, in.at.y > 0.0);
    let radius = select(pair.x, pair.y, in.at.x > 0.0) * least;
    let past = abs(in.at) - half + radius;
    let outside = length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - radius;
    let covered = coverage(outside, 2.0 * least);
    let fill = premultiplied(style.color);
    if (style.flags & JOINS_START) != 0u {
        // It adds only what its neighbours left, so that a half-clear path has no darker joints.
        let end = vec2(half.x - half.y, 0.0);
        var done = line_coverage(in.at, -end, style.region.xy, least);
        if (style.flags & JOINS_END) != 0u {
            done = max(done, line_coverage(in.at, end, style.region.zw, least));
        }
        return fill * saturate((covered - done) / max(1.0 - done * fill.a, 1e-4));
    }
    let scale = abs(scale_of(in.slot));
    let width = min(style.stroke_width * min(scale.x, scale.y), 2.0 * least);
    let stroke = premultiplied(style.region) * coverage(outside, width);
    return stroke + fill * (covered - stroke.a);
}

struct Cells {
    width: u32,
    count: u32,
    // The atlas column in the low half, and the row in the high half.
    cells: array<u32>,
}

const NO_TILE = 0xffffffffu;

@group(2) @binding(0) var<storage, read> map: Cells;

struct Tiles {
    @builtin(position) clip: vec4<f32>,
    // In cells from `first`, which keeps the numbers small in a large map.
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) first: vec2<u32>,
    @location(2) @interpolate(flat) last: vec2<u32>,
    @location(3) @interpolate(flat) color: vec4<f32>,
    @location(4) @interpolate(flat) cell: vec2<f32>,
}

// One quad over the cells that are in view.
@vertex
fn tiles_vertex(@builtin(vertex_index) vertex: u32) -> Tiles {
    let slot = order[vertex / 6u];
    let pose = poses[slot];
    let cell = styles[slot].size;
    let step = cell * scale_of(slot) * vec2(1.0, -1.0);
    let turn = turn_of(pose);
    let middle = (camera.position - vec2(pose.x, pose.y)) * turn / step + 0.5;
    let to_clip = clip_matrix() * turn;
    // The rows of the inverse, summed: how far the corners of the view are along each axis.
    let reach = vec2(dot(abs(to_clip[1]), vec2(1.0)), dot(abs(to_clip[0]), vec2(1.0)));
    let cells = reach / abs(determinant(to_clip) * step);
    let all = vec2<f32>(vec2(map.width, (map.count - 1u) / map.width + 1u));
    let low = clamp(floor(middle - cells), vec2(0.0), all);
    let high = clamp(ceil(middle + cells), vec2(0.0), all);
    let at = corner_of(vertex) * (high - low);
    return Tiles(
        place(slot, (low + at - 0.5) * step),
        at,
        vec2<u32>(low),
        vec2<u32>(high - low - 1.0),
        premultiplied(styles[slot].color),
        cell,
    );
}

@fragment
fn tiles_fragment(in: Tiles) -> @location(0) vec4<f32> {
    let across = dpdx(in.at) * in.cell;
    let down = dpdy(in.at) * in.cell;
    let whole = min(vec2<u32>(max(in.at, vec2(0.0))), in.last);
    let index = (in.first.y + whole.y) * map.width + in.first.x + whole.x;
    let tile = map.cells[min(index, map.count - 1u)];
    if index >= map.count || tile == NO_TILE {
        discard;
    }
    let start = vec2<f32>(vec2(tile & 0xffffu, tile >> 16u)) * in.cell;
    let at = start + (in.at - vec2<f32>(whole)) * in.cell;
    return in.color * paint(at, across, down, vec4(start, in.cell));
}

struct Particle {
    // The centre, and the radius.
    place: vec4<f32>,
    color: vec4<f32>,
}

@group(1) @binding(0) var<storage, read> particles: array<Particle>;

struct Disc {
    @builtin(position) clip: vec4<f32>,
    // From the centre; and the radius.
    @location(0) at: vec3<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
}

@vertex
fn particle_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) slot: u32) -> Disc {
    let particle = particles[vertex / 6u];
    let scale = scale_of(slot);
    let radius = particle.place.z * max(abs(scale.x), abs(scale.y));
    let at = (2.0 * corner_of(vertex) - 1.0) * select(0.0, radius + camera.pixel, radius > 0.0);
    let color = particle.color * styles[slot].color;
    return Disc(place(slot, particle.place.xy * scale + at), vec3(at, radius), blended(vec4(color.rgb, saturate(color.a)), slot));
}

@fragment
fn particle_fragment(in: Disc) -> @location(0) vec4<f32> {
    return in.color * coverage(length(in.at.xy) - in.at.z, 2.0 * in.at.z);
}

// A place and a texel. With `NATURAL_SIZE`, texels count from the image's middle.
@group(1) @binding(0) var<storage, read> plain_corners: array<vec4<f32>>;
@group(2) @binding(0) var<storage, read> painted_corners: array<vec4<f32>>;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
}

fn polygon_corner(slot: u32, corner: vec4<f32>) -> Corner {
    return Corner(place(slot, corner.xy * scale_of(slot)), corner.zw, premultiplied(styles[slot].color));
}

@vertex
fn plain_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) slot: u32) -> Corner {
    return polygon_corner(slot, plain_corners[vertex]);
}

@fragment
fn plain_fragment(in: Corner) -> @location(0) vec4<f32> {
    return in.color;
}

@vertex
fn painted_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) slot: u32) -> Corner {
    let origin = select(vec2(0.0), brush.size / 2.0, (styles[slot].flags & NATURAL_SIZE) != 0u);
    return polygon_corner(slot, painted_corners[vertex] + vec4(0.0, 0.0, origin));
}

@fragment
fn painted_fragment(in: Corner) -> @location(0) vec4<f32> {
    return in.color * paint(in.texel, dpdx(in.texel), dpdy(in.texel), vec4(0.0, 0.0, brush.size));
}
