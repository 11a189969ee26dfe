// Fills the bins that a material's `engine_walk` reads. A workgroup makes one block of one bin.

struct Grid {
    // The rows of the view's matrix that give x, y and w.
    x: vec4<f32>,
    y: vec4<f32>,
    w: vec4<f32>,
    depth_plane: vec4<f32>,
    // In clip space.
    tile_size: vec2<f32>,
    tiles_across: u32,
    tiles: u32,
    blocks: u32,
    items: u32,
    world: u32,
    mask: u32,
    // The item to leave out.
    sun: u32,
}

struct Bounds {
    middle: vec3<f32>,
    radius: f32,
    world: u32,
    layers: u32,
}

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<storage, read> items: array<Bounds>;
@group(0) @binding(2) var<storage, read_write> bins: array<u32>;

var<workgroup> summary: atomic<u32>;

fn unit(plane: vec4<f32>) -> vec4<f32> {
    return plane / length(plane.xyz);
}

// Four planes that face into the bin.
fn walls(bin: u32) -> mat4x4<f32> {
    if bin >= grid.tiles {
        let slice = f32(bin - grid.tiles);
        let ends = exp2(vec2(slice - 0.01, slice + 1.01) / 32.0) - 1.0;
        let near = grid.depth_plane - vec4(0.0, 0.0, 0.0, ends.x);
        let far = select(vec4(0.0, 0.0, 0.0, ends.y) - grid.depth_plane, near, slice == 511.0);
        return mat4x4(near, far, near, far);
    }
    let start = vec2(f32(bin % grid.tiles_across), f32(bin / grid.tiles_across)) * grid.tile_size - 1.0;
    let end = start + grid.tile_size;
    return mat4x4(
        unit(grid.x - start.x * grid.w),
        unit(end.x * grid.w - grid.x),
        unit(-grid.y - start.y * grid.w),
        unit(end.y * grid.w + grid.y),
    );
}

@compute @workgroup_size(32)
fn fill(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) word: u32) {
    let planes = walls(group.x);
    let first = 1024u * group.y + 32u * word;
    var bits = 0u;
    for (var index = first; index < min(first + 32u, grid.items); index++) {
        let item = items[index];
        let is_shown = index != grid.sun && item.radius > 0.0 && item.world == grid.world && (item.layers & grid.mask) == 0u;
        let is_outside = any(vec4(item.middle, 1.0) * planes < vec4(-item.radius));
        bits |= u32(is_shown && !is_outside) << (index - first);
    }
    let block = 33u * (group.x * grid.blocks + group.y);
    bins[block + 1u + word] = bits;
    if bits != 0u {
        atomicOr(&summary, 1u << word);
    }
    workgroupBarrier();
    if word == 0u {
        bins[block] = atomicLoad(&summary);
    }
}
