// Finds the lamps and decals that may reach a fragment.
//
// Each tile of the screen and each slice of depth has a bin, with a bit for every item. A cluster
// is what a tile and a slice have in common. A bin is made of blocks of 33 words: one that tells
// which of the others are not 0, and then the bits of 1024 items.

struct EngineLighting {
    // Its product with a point is that point's distance ahead of the camera.
    depth_plane: vec4<f32>,
    // In pixels.
    tile_side: u32,
    tiles_across: u32,
    // The slices' bins follow those of the tiles.
    tiles: u32,
    blocks: u32,
    // The decals' blocks follow those of the lamps.
    lamp_blocks: u32,
    // Along each side of the filter.
    shadow_taps: u32,
    // The pixels along each side of a texel of `engine_occlusion`, or 0 if there is none.
    occlusion_stride: f32,
    // Below 0 if there is no environment.
    environment_intensity: f32,
    // The cosine and sine of its rotation.
    environment_turn: vec2<f32>,
    // `lamp_blocks`, or 0 if the sun is the only lamp.
    lit_blocks: u32,
    // One more than the index of the sun's first map, or 0 if it has none.
    sun_map: u32,
    // One ray light is in no cluster. It is black if there is none.
    sun: EngineLamp,
}

@group(0) @binding(1) var<uniform> engine_lighting: EngineLighting;
@group(0) @binding(2) var<storage, read> engine_bins: array<u32>;

struct EngineSurface {
    position: vec3<f32>,
    // How the position changes from one pixel to the next.
    across: vec3<f32>,
    down: vec3<f32>,
    // These three are unit vectors. `facet` is the triangle's own normal.
    normal: vec3<f32>,
    facet: vec3<f32>,
    to_camera: vec3<f32>,
    pixel: vec2<f32>,
    // The distance ahead of the camera.
    depth: f32,
    receives_shadows: bool,
    is_blended: bool,
}

// A pass over the items of one cluster, in their order and a word at a time.
struct EngineWalk {
    tile: u32,
    slice: u32,
    next_block: u32,
    end_block: u32,
    // What is left of the present block.
    words: u32,
    // The present word, and the item of its lowest bit, counted from the start of block 0.
    bits: u32,
    first: u32,
}

fn engine_walk(surface: EngineSurface, first_block: u32, end_block: u32) -> EngineWalk {
    let cell = vec2<u32>(surface.pixel) / engine_lighting.tile_side;
    let tile = cell.y * engine_lighting.tiles_across + cell.x;
    let slice = engine_lighting.tiles + min(u32(32.0 * log2(1.0 + max(surface.depth, 0.0))), 511u);
    let bin = 33u * engine_lighting.blocks;
    return EngineWalk(tile * bin, slice * bin, first_block, end_block, 0u, 0u, 0u);
}

// Moves on to the next word, and tells whether there is one.
fn engine_advance(walk: ptr<function, EngineWalk>) -> bool {
    var it = *walk;
    while it.words == 0u {
        if it.next_block == it.end_block {
            return false;
        }
        let at = 33u * it.next_block;
        it.words = engine_bins[it.tile + at] & engine_bins[it.slice + at];
        it.next_block++;
    }
    let word = firstTrailingBit(it.words);
    let at = 33u * (it.next_block - 1u) + 1u + word;
    it.bits = engine_bins[it.tile + at] & engine_bins[it.slice + at];
    it.words &= it.words - 1u;
    it.first = 1024u * (it.next_block - 1u) + 32u * word;
    *walk = it;
    return true;
}
