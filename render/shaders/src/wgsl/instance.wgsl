// Where the instances of meshes are. The module that takes this text binds `engine_nodes`, `engine_copies` and `engine_bends`.

struct EngineNode {
    position: vec3<f32>,
    tint: u32,
    rotation: vec4<f32>,
    scale: vec3<f32>,
    layers: u32,
}

// One copy of a multimesh, in its node's space. The quaternion is four signed 16-bit fractions.
struct EngineCopy {
    position: vec3<f32>,
    rotation_xy: u32,
    scale: vec3<f32>,
    rotation_zw: u32,
}

const engine_no_copy = 0xffffffffu;
// From here on, an instance that bones or morph targets bend names its head in `engine_bends` in place of a copy.
// A head holds: the first of its node's rows there, its copy, the first of its morph rows, and their count.
// A node's rows are its skin, and the centre and half size of a box around its present shape.
const engine_first_bend = 0x80000000u;

fn engine_is_bent(copy: u32) -> bool {
    return copy >= engine_first_bend && copy != engine_no_copy;
}

fn engine_copy_of(copy: u32) -> u32 {
    if engine_is_bent(copy) {
        return engine_bends[copy - engine_first_bend].y;
    }
    return copy;
}

fn engine_affine(position: vec3<f32>, rotation: vec4<f32>, scale: vec3<f32>) -> mat4x3<f32> {
    let q = rotation;
    let twice = q.xyz * (2.0 / max(dot(q, q), 1e-20));
    let squares = q.xyz * twice;
    let products = q.xxy * twice.yzz;
    let turns = q.w * twice;
    return mat4x3(
        vec3(1.0 - squares.y - squares.z, products.x + turns.z, products.y - turns.y) * scale.x,
        vec3(products.x - turns.z, 1.0 - squares.x - squares.z, products.z + turns.x) * scale.y,
        vec3(products.y + turns.y, products.z - turns.x, 1.0 - squares.x - squares.y) * scale.z,
        position,
    );
}

// From the mesh's space to the world.
fn engine_model(node: EngineNode, copy: u32) -> mat4x3<f32> {
    let outer = engine_affine(node.position, node.rotation, node.scale);
    if copy == engine_no_copy {
        return outer;
    }
    let it = engine_copies[copy];
    let inner = engine_affine(it.position, vec4(unpack2x16snorm(it.rotation_xy), unpack2x16snorm(it.rotation_zw)), it.scale);
    let linear = mat3x3(outer[0], outer[1], outer[2]);
    return mat4x3(linear * inner[0], linear * inner[1], linear * inner[2], linear * inner[3] + outer[3]);
}

// Whether an odd number of the scales is negative.
fn engine_is_mirrored(node: EngineNode, copy: u32) -> bool {
    var signs = bitcast<vec3<u32>>(node.scale);
    if copy != engine_no_copy {
        signs ^= bitcast<vec3<u32>>(engine_copies[copy].scale);
    }
    return (signs.x ^ signs.y ^ signs.z) >> 31u == 1u;
}
