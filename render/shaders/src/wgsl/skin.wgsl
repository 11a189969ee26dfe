// Bends a vertex by its bones.

// A skinned node's row: its first bone's row, the count of bones, and the way from a vertex's index to
// its weights. A bone is three rows of a matrix.
@group(2) @binding(4) var<storage, read> engine_bones: array<vec4<u32>>;
// Four bones of 16 bits, and their four shares.
@group(2) @binding(5) var<storage, read> engine_weights: array<vec4<u32>>;

fn engine_skinned(model: mat4x3<f32>, copy: u32, vertex: u32) -> mat4x3<f32> {
    if copy < engine_first_skin || copy == engine_no_copy {
        return model;
    }
    let skin = engine_bones[copy - engine_first_skin];
    if skin.y == 0u {
        return model;
    }
    let packed = engine_weights[vertex + skin.z];
    let bones = (packed.xxyy >> vec4(0u, 16u, 0u, 16u)) & vec4(0xffffu);
    let shares = select(vec4(0.0), vec4(unpack2x16unorm(packed.z), unpack2x16unorm(packed.w)), bones < vec4(skin.y));
    // The share that no bone has stays at rest.
    let rest = 1.0 - dot(shares, vec4(1.0));
    var rows = mat3x4(vec4(rest, 0.0, 0.0, 0.0), vec4(0.0, rest, 0.0, 0.0), vec4(0.0, 0.0, rest, 0.0));
    for (var index = 0; index < 4; index++) {
        let at = skin.x + 3u * min(bones[index], skin.y - 1u);
        rows += shares[index] * mat3x4(
            bitcast<vec4<f32>>(engine_bones[at]),
            bitcast<vec4<f32>>(engine_bones[at + 1u]),
            bitcast<vec4<f32>>(engine_bones[at + 2u]),
        );
    }
    return model * transpose(mat4x4(rows[0], rows[1], rows[2], vec4(0.0, 0.0, 0.0, 1.0)));
}
