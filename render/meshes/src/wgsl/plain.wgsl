// The commonest surface, with nothing to spare: a standard, opaque material with no maps, on a mesh
// that nothing bends. Every such mesh also casts its shadow with these stages, whatever its material.

struct EnginePlain {
    @builtin(position) @invariant clip_pos: vec4<f32>,
    @location(0) world_pos: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) color: vec3<f32>,
    // As the instance has it, with its flags.
    @location(3) @interpolate(flat) material: u32,
}

// Both sides, flat shading, and shadows.
const plain_flags = 7u << 10u;

// The vertex buffer, with three rows for each. Reading it here spares the fixed unit that fetches
// attributes, which limits small meshes on some GPUs.
@group(2) @binding(6) var<storage, read> plain_vertices: array<vec4<u32>>;

// A point and its normal, stretched, turned and moved as `engine_affine` would.
fn plain_moved(point: mat2x3<f32>, position: vec3<f32>, rotation: vec4<f32>, scale: vec3<f32>) -> mat2x3<f32> {
    let twice = rotation.xyz * (2.0 / max(dot(rotation, rotation), 1e-20));
    let signs = bitcast<vec3<u32>>(scale);
    let is_mirrored = (signs.x ^ signs.y ^ signs.z) >> 31u == 1u;
    let at = point[0] * scale;
    let normal = point[1] * scale.yzx * select(scale.zxy, -scale.zxy, is_mirrored);
    let turned = normal + cross(twice, cross(rotation.xyz, normal) + rotation.w * normal);
    return mat2x3(
        position + at + cross(twice, cross(rotation.xyz, at) + rotation.w * at),
        turned * inverseSqrt(max(dot(turned, turned), 1e-37)),
    );
}

fn plain_vertex(vertex: u32, instance: vec4<u32>) -> EnginePlain {
    let node = engine_nodes[instance.x];
    let material = engine_materials[instance.z >> 4u];
    let first = plain_vertices[3u * vertex];
    let normal = vec3(unpack2x16snorm(first.w), unpack2x16snorm(plain_vertices[3u * vertex + 1u].x).x);
    let paint = plain_vertices[3u * vertex + 2u].zw;
    var point = mat2x3(bitcast<vec3<f32>>(first.xyz), normal);
    if instance.y != engine_no_copy {
        let copy = engine_copies[instance.y];
        let rotation = vec4(unpack2x16snorm(copy.rotation_xy), unpack2x16snorm(copy.rotation_zw));
        point = plain_moved(point, copy.position, rotation, copy.scale);
    }
    point = plain_moved(point, node.position, node.rotation, node.scale);
    let color = unpack_rgba8(engine_tinted(material, node.tint, instance.w)).rgb;
    return EnginePlain(
        scene.view_proj * vec4(point[0], 1.0),
        point[0],
        point[1],
        color * vec3(unpack2x16unorm(paint.x), unpack2x16unorm(paint.y).x),
        instance.z,
    );
}

@vertex
fn vs_plain(@builtin(vertex_index) vertex: u32, @location(6) instance: vec4<u32>) -> EnginePlain {
    return plain_vertex(vertex, instance);
}

@vertex
fn vs_plain_depth(@builtin(vertex_index) vertex: u32, @location(6) instance: vec4<u32>) -> @builtin(position) @invariant vec4<f32> {
    return plain_vertex(vertex, instance).clip_pos;
}

fn plain_color(plain: EnginePlain, is_front: bool) -> vec4<f32> {
    let material = &engine_materials[plain.material >> 4u];
    var in: FragmentInput;
    in.frag_pos = plain.clip_pos;
    in.is_front = is_front;
    in.world_pos = plain.world_pos;
    in.normal_ws = plain.normal;
    in.packed_material_params = (material.packed_material_params | engine_flags(plain.material)) & plain_flags;
    let finish = unpack2x16unorm(material.packed_pbr_params.x);
    let emissive = perro_unpack_emissive_hdr(material.packed_emissive);
    let color = perro_standard(engine_with_normal(in), vec4(plain.color, 1.0), finish.x, finish.y, 1.0, emissive);
    return vec4(engine_held(color.rgb), 1.0);
}

@fragment
fn fs_plain(plain: EnginePlain, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    return plain_color(plain, is_front);
}

@fragment
fn fs_bare(plain: EnginePlain, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    engine_has_decals = false;
    return plain_color(plain, is_front);
}
