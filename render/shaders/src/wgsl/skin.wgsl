// Bends a vertex by its morph targets, and then by its bones.

// See `instance.wgsl`. A skin holds its first bone's row, the count of bones, and the way from a vertex's index to
// its weights. A bone is three rows of a matrix. A morph row holds the way to a target's offsets, and its weight.
@group(2) @binding(4) var<storage, read> engine_bends: array<vec4<u32>>;
// For a vertex's weights, four bones of 16 bits and their four shares. For its offsets, two rows: that of the
// position with half that of the tangent, and that of the normal.
@group(2) @binding(5) var<storage, read> engine_weights: array<vec4<u32>>;

fn engine_morphed(at_rest: EngineVertex) -> EngineVertex {
    var vertex = at_rest;
    if engine_is_bent(vertex.instance.y) {
        let head = engine_bends[vertex.instance.y - engine_first_bend];
        for (var row = head.z; row < head.z + head.w; row++) {
            let at = engine_bends[row].x + 2u * vertex.index;
            let weight = bitcast<f32>(engine_bends[row].y);
            vertex.position += weight * bitcast<vec3<f32>>(engine_weights[at].xyz);
            vertex.tangent += 2.0 * weight * unpack4x8snorm(engine_weights[at].w);
            vertex.normal += weight * bitcast<vec4<f32>>(engine_weights[at + 1u]);
        }
    }
    return vertex;
}

fn engine_skinned(model: mat4x3<f32>, copy: u32, vertex: u32) -> mat4x3<f32> {
    if !engine_is_bent(copy) {
        return model;
    }
    let skin = engine_bends[engine_bends[copy - engine_first_bend].x];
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
        if shares[index] == 0.0 {
            continue;
        }
        let at = skin.x + 3u * bones[index];
        rows += shares[index] * mat3x4(
            bitcast<vec4<f32>>(engine_bends[at]),
            bitcast<vec4<f32>>(engine_bends[at + 1u]),
            bitcast<vec4<f32>>(engine_bends[at + 2u]),
        );
    }
    return model * transpose(mat4x4(rows[0], rows[1], rows[2], vec4(0.0, 0.0, 0.0, 1.0)));
}
