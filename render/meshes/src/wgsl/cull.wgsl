// Fills the indirect draws of one pass. `classify` marks the instances in sight, `count` sums the marks
// of each batch, and `emit` lists the instances in the order that they have in it, whichever thread is first.

struct Job {
    view_proj: mat4x4<f32>,
    // What is farther than this from all four sides is left out.
    hole: vec4<f32>,
    detail: f32,
    mask: u32,
    is_shadow: u32,
    phase: u32,
    batches: vec2<u32>,
    chunks: vec2<u32>,
    pixels: vec2<f32>,
    samples: u32,
}

// With no occlusion.
const phase_plain = 0u;
// What was visible in the last frame.
const phase_early = 1u;
// What that leaves visible, but for itself.
const phase_late = 2u;
// All that it leaves visible, which is noted for the next frame.
const phase_last = 3u;
// The same is noted, but only what the early phase did not draw is listed.
const phase_rest = 4u;

struct Level {
    first_index: u32,
    index_count: u32,
    error: f32,
}

struct Batch {
    centre: vec3<f32>,
    reach: f32,
    half_size: vec3<f32>,
    first_vertex: u32,
    chunks: vec2<u32>,
    first_draw: u32,
    level_count: u32,
    first_visible: u32,
    is_mirrored: u32,
    casts: u32,
    padding: array<u32, 3>,
    levels: array<Level, 6>,
}

struct Chunk {
    batch: u32,
    instance: u32,
    copy: u32,
    count: u32,
}

// The instances of one chunk that are drawn at one level: a bit for each, and where the first is listed.
struct Tally {
    marks: vec4<u32>,
    first: u32,
}

struct Draw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    first_vertex: u32,
    first_instance: u32,
}

const lanes = 128u;
const levels = 6u;

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> instances: array<vec4<u32>>;
@group(0) @binding(2) var<storage, read> chunks: array<Chunk>;
@group(0) @binding(3) var<storage, read> batches: array<Batch>;
@group(0) @binding(4) var<storage, read_write> tallies: array<Tally>;

// Group 1 of `classify`.
@group(1) @binding(0) var<storage, read> engine_nodes: array<EngineNode>;
@group(1) @binding(1) var<storage, read> engine_copies: array<EngineCopy>;
@group(1) @binding(2) var<storage, read> engine_bends: array<vec4<u32>>;
@group(1) @binding(3) var<storage, read_write> history: array<vec4<u32>>;
@group(1) @binding(4) var pyramid: texture_2d<f32>;

// Group 1 of the other two.
@group(1) @binding(0) var<storage, read_write> draws: array<Draw>;
@group(1) @binding(1) var<storage, read_write> visible: array<vec4<u32>>;

var<workgroup> marks: array<atomic<u32>, 24>;
var<workgroup> sums: array<u32, lanes>;

// A dispatch has rows, since one row is too short for the largest worlds.
fn nth(group: vec3<u32>, groups: vec3<u32>) -> u32 {
    return group.y * groups.x + group.x;
}

fn instance_at(chunk: Chunk, lane: u32) -> vec4<u32> {
    if chunk.copy == engine_no_copy {
        return instances[chunk.instance + lane];
    }
    var instance = instances[chunk.instance];
    instance.y = chunk.copy + lane;
    return instance;
}

fn is_marked(bits: vec4<u32>, lane: u32) -> bool {
    return ((bits[lane / 32u] >> (lane % 32u)) & 1u) == 1u;
}

fn ones(bits: vec4<u32>) -> u32 {
    return dot(countOneBits(bits), vec4(1u));
}

// A box in the world, and a margin around it.
struct Box {
    centre: vec4<f32>,
    axes: mat3x3<f32>,
    margin: f32,
}

fn extent(box: Box, plane: vec4<f32>) -> f32 {
    return dot(abs(plane.xyz * box.axes), vec3(1.0)) + box.margin * length(plane.xyz);
}

fn is_inside(box: Box, plane: vec4<f32>) -> bool {
    return dot(plane, box.centre) >= -extent(box, plane);
}

fn is_in_frustum(box: Box) -> bool {
    let rows = transpose(job.view_proj);
    let sides = mat4x4(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]);
    let ahead = box.centre * sides;
    let extents = vec4(extent(box, sides[0]), extent(box, sides[1]), extent(box, sides[2]), extent(box, sides[3]));
    return all(ahead >= -extents) && !all(ahead - extents > job.hole)
        && is_inside(box, rows[2]) && is_inside(box, rows[3] - rows[2]);
}

// The bound is an integer, so that it holds for a NaN too, and the search for a gap is short.
fn pixel_at(place: vec2<f32>) -> vec2<u32> {
    return min(vec2<u32>(place), vec2<u32>(job.pixels) - 1u);
}

fn is_hidden(box: Box) -> bool {
    var axes = box.axes;
    if box.margin > 0.0 {
        let half = abs(axes[0]) + abs(axes[1]) + abs(axes[2]) + box.margin;
        axes = mat3x3(half.x, 0.0, 0.0, 0.0, half.y, 0.0, 0.0, 0.0, half.z);
    }
    var low = vec3(3e38);
    var high = vec2(-3e38);
    for (var corner = 0u; corner < 8u; corner++) {
        let signs = vec3<f32>((vec3(corner) >> vec3(0u, 1u, 2u)) & vec3(1u)) * 2.0 - 1.0;
        let clip = job.view_proj * (box.centre + vec4(axes * signs, 0.0));
        if !(clip.z > 0.0) {
            return false;
        }
        let seen = vec3(clip.x, -clip.y, clip.z) / clip.w;
        low = min(low, seen);
        high = max(high, seen.xy);
    }
    // One pixel more, for samples that are off the pixels' centres. Past the picture's rim there is none.
    if job.samples > 1u && any(max(-low.xy, high) >= 1.0 - 1.0 / job.pixels) {
        return false;
    }
    let first = pixel_at((low.xy * 0.5 + 0.5) * job.pixels - 1.0);
    let last = pixel_at((high * 0.5 + 0.5) * job.pixels + 1.0);
    // A texel of level n covers 2 << n pixels, so the box lies on at most five by five.
    let side = max(last.x - first.x, last.y - first.y);
    let level = min(firstLeadingBit(side | 4u) - 2u, textureNumLevels(pyramid) - 1u);
    // Rounding must not let a flat mesh hide itself.
    let nearest = low.z * (1.0 - 1e-6);
    for (var y = first.y >> (level + 1u); y <= last.y >> (level + 1u); y++) {
        for (var x = first.x >> (level + 1u); x <= last.x >> (level + 1u); x++) {
            if nearest <= textureLoad(pyramid, vec2(x, y), level).x {
                return false;
            }
        }
    }
    return true;
}

// The level to draw an instance at, or `levels` to leave it out.
fn level_of(index: u32, instance: vec4<u32>) -> u32 {
    let batch = &batches[index];
    let node = engine_nodes[instance.x];
    let copy = engine_copy_of(instance.y);
    if (node.layers & job.mask) != 0u || u32(engine_is_mirrored(node, copy)) != batch.is_mirrored {
        return levels;
    }
    let model = engine_model(node, copy);
    var centre = batch.centre;
    var half = batch.half_size;
    if engine_is_bent(instance.y) {
        let rows = engine_bends[instance.y - engine_first_bend].x;
        centre = bitcast<vec3<f32>>(engine_bends[rows + 1u].xyz);
        half = bitcast<vec3<f32>>(engine_bends[rows + 2u].xyz);
    }
    let axes = mat3x3(model[0] * half.x, model[1] * half.y, model[2] * half.z);
    let box = Box(vec4(model * vec4(centre, 1.0), 1.0), axes, max(batch.reach, 0.0));
    if batch.reach >= 0.0 && (!is_in_frustum(box) || (job.phase >= phase_late && is_hidden(box))) {
        return levels;
    }
    let w = transpose(job.view_proj)[3];
    let nearest = dot(w, box.centre) - extent(box, w);
    let strays = max(length(model[0]), max(length(model[1]), length(model[2]))) * job.detail;
    var level = 0u;
    while level + 1u < batch.level_count && batch.levels[level + 1u].error * strays < nearest {
        level++;
    }
    return level;
}

fn marks_of(level: u32) -> vec4<u32> {
    let at = 4u * level;
    return vec4(atomicLoad(&marks[at]), atomicLoad(&marks[at + 1u]), atomicLoad(&marks[at + 2u]), atomicLoad(&marks[at + 3u]));
}

@compute @workgroup_size(lanes)
fn classify(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let index = job.chunks.x + nth(group, groups);
    if index >= job.chunks.y {
        return;
    }
    let chunk = chunks[index];
    var is_wanted = lane < chunk.count && job.is_shadow <= batches[chunk.batch].casts;
    if job.phase == phase_early || job.phase == phase_late {
        is_wanted &= is_marked(history[index], lane) == (job.phase == phase_early);
    }
    if is_wanted {
        let level = level_of(chunk.batch, instance_at(chunk, lane));
        if level < levels {
            atomicOr(&marks[4u * level + lane / 32u], 1u << (lane % 32u));
        }
    }
    workgroupBarrier();
    if lane == 0u {
        var drawn = vec4(0u);
        if job.phase == phase_rest {
            drawn = history[index];
        }
        var seen = vec4(0u);
        for (var level = 0u; level < levels; level++) {
            tallies[index * levels + level].marks = marks_of(level) & ~drawn;
            seen |= marks_of(level);
        }
        if job.phase >= phase_last {
            history[index] = seen;
        }
    }
}

@compute @workgroup_size(lanes)
fn count(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let index = job.batches.x + nth(group, groups);
    if index >= job.batches.y {
        return;
    }
    let batch = &batches[index];
    // Each lane takes a stretch of the batch's chunks.
    let share = (batch.chunks.y - batch.chunks.x + lanes - 1u) / lanes;
    let busy = (batch.chunks.y - batch.chunks.x + share - 1u) / share;
    let start = batch.chunks.x + lane * share;
    let end = min(start + share, batch.chunks.y);
    var first = batch.first_visible;
    for (var level = 0u; level < batch.level_count; level++) {
        var own = 0u;
        for (var chunk = start; chunk < end; chunk++) {
            own += ones(tallies[chunk * levels + level].marks);
        }
        sums[lane] = own;
        workgroupBarrier();
        var next = first;
        var total = 0u;
        for (var other = 0u; other < busy; other++) {
            next += select(0u, sums[other], other < lane);
            total += sums[other];
        }
        workgroupBarrier();
        for (var chunk = start; chunk < end; chunk++) {
            tallies[chunk * levels + level].first = next;
            next += ones(tallies[chunk * levels + level].marks);
        }
        if lane == 0u {
            let indices = batch.levels[level];
            draws[batch.first_draw + level] = Draw(indices.index_count, total, indices.first_index, batch.first_vertex, first);
        }
        first += total;
    }
}

@compute @workgroup_size(lanes)
fn emit(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let index = job.chunks.x + nth(group, groups);
    if index >= job.chunks.y {
        return;
    }
    let chunk = chunks[index];
    let word = vec4(lane / 32u);
    let words = vec4(0u, 1u, 2u, 3u);
    let earlier = select(select(vec4(0u), vec4((1u << (lane % 32u)) - 1u), words == word), vec4(~0u), words < word);
    for (var level = 0u; level < batches[chunk.batch].level_count; level++) {
        let tally = tallies[index * levels + level];
        if is_marked(tally.marks, lane) {
            visible[tally.first + ones(tally.marks & earlier)] = instance_at(chunk, lane);
        }
    }
}
