// The stages of a material. The composer adds `engine_vertex_hook`, `engine_shade` and `engine_is_final`.
// A mirrored instance is drawn with its triangles turned over, so the front face is always the outer one.

struct EngineMaterial {
    // In sRGB, where tints act.
    color: vec4<f32>,
    packed_color: u32,
    packed_emissive: u32,
    packed_pbr_params: vec2<u32>,
    custom_range: vec2<u32>,
    packed_material_params: u32,
    // They follow the params, and take three rows each.
    modifier_count: u32,
}

@group(2) @binding(1) var<storage, read> engine_materials: array<EngineMaterial>;
@group(2) @binding(2) var<storage, read> engine_nodes: array<EngineNode>;
@group(2) @binding(3) var<storage, read> engine_copies: array<EngineCopy>;

// Bits of `packed_material_params`.
const engine_alpha_bits = 3u;
const engine_receives_shadows = 1u << 12u;
const engine_first_blend_bit = 14u;
const engine_shows_back = 1u << 22u;

struct EngineVertex {
    @location(0) position: vec3<f32>,
    // This and the tangent are zero in a mesh that has none.
    @location(1) normal: vec4<f32>,
    @location(2) tangent: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) paint_uv: vec2<f32>,
    @location(5) color: vec4<f32>,
    // The node, the copy, the material above four flags, and the surface's tint.
    @location(6) instance: vec4<u32>,
    @builtin(vertex_index) index: u32,
}

fn engine_tinted(material: EngineMaterial, of_node: u32, of_surface: u32) -> u32 {
    if (of_node & of_surface) == 0xffffffffu {
        return material.packed_color;
    }
    let tint = unpack4x8unorm(of_node) * unpack4x8unorm(of_surface);
    // A plain product would leave nothing of a colour under its opposite.
    let chroma = max(tint.r, max(tint.g, tint.b)) - min(tint.r, min(tint.g, tint.b));
    let color = tint.rgb * mix(material.color.rgb, vec3(engine_luma(material.color.rgb)), 0.2 * chroma);
    let linear = select(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, color <= vec3(0.04045));
    return pack4x8unorm(vec4(linear, material.color.a * tint.a));
}

fn engine_axis(index: f32) -> vec3<f32> {
    return vec3<f32>(vec3(index) == vec3(0.0, 1.0, 2.0));
}

// The rows are: the kind and a range on an axis; a direction and an amount; the kind's other numbers.
fn engine_modify(out: VertexOutput, first: u32) -> VertexOutput {
    let head = engine_params[first];
    let way = engine_params[first + 1u];
    let rest = engine_params[first + 2u];
    let mask = select(1.0, perro_vertex_axis_mask(out.world_pos, head.y, head.z, head.w), head.y >= 0.0);
    switch u32(head.x) {
        case 0u: { return perro_vertex_wind(out, way.xyz, way.w, rest.x, rest.y, mask); }
        case 1u: { return perro_vertex_wave(out, engine_axis(rest.w), way.xyz, way.w, rest.x, rest.y, rest.z, mask); }
        case 2u: { return perro_vertex_bend(out, engine_axis(head.y), engine_axis(rest.x), way.w, head.z, head.w); }
        case 3u: { return perro_vertex_inflate(out, way.w, mask); }
        case 4u: { return perro_vertex_jitter(out, way.w, rest.x, rest.y, rest.z, mask); }
        default: { return perro_vertex_pixel_snap(out, rest.x, way.w); }
    }
}

fn engine_flags(material: u32) -> u32 {
    return select(0u, engine_receives_shadows, (material & 1u) != 0u) | select(0u, engine_shows_back, (material & 2u) != 0u)
        | (extractBits(material, 2u, 2u) << engine_first_blend_bit);
}

fn engine_place(at_rest: EngineVertex) -> VertexOutput {
    let vertex = engine_morphed(at_rest);
    let copy = engine_copy_of(vertex.instance.y);
    let node = engine_nodes[vertex.instance.x];
    let material = engine_materials[vertex.instance.z >> 4u];
    let model = engine_skinned(engine_model(node, copy), vertex.instance.y, vertex.index);
    let side = select(1.0, -1.0, engine_is_mirrored(node, copy));
    // The cofactors are the inverse transpose times the determinant, of which only the sign matters.
    let cofactors = mat3x3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    let turned = cofactors * vertex.normal.xyz * side;
    var out = perro_vertex_commit(VertexOutput(
        vec4(0.0),
        model * vec4(vertex.position, 1.0),
        // The length goes with the square of the scale, which is too little for a tiny mesh.
        turned / max(abs(turned.x) + abs(turned.y) + abs(turned.z), 1e-30),
        vertex.uv,
        vertex.paint_uv,
        engine_tinted(material, node.tint, vertex.instance.w),
        material.packed_emissive,
        material.packed_pbr_params.x,
        material.packed_pbr_params.y,
        material.packed_material_params | engine_flags(vertex.instance.z),
        material.custom_range,
        vertex.color,
        vec4(engine_unit(model * vec4(vertex.tangent.xyz, 0.0)), vertex.tangent.w * side),
    ));
    for (var index = 0u; index < material.modifier_count; index++) {
        out = engine_modify(out, material.custom_range.x + material.custom_range.y + 3u * index);
    }
    return out;
}

fn engine_vertex(vertex: EngineVertex) -> VertexOutput {
    let placed = engine_place(vertex);
    engine_shaded_range = placed.custom_range;
    var out = engine_vertex_hook(placed);
    // A shadow map is said to be one pixel high. A move on the screen alone belongs to the camera.
    out.clip_pos = select(scene.view_proj * vec4(out.world_pos, 1.0), out.clip_pos, scene.resolution.y > 1.0);
    return out;
}

@vertex
fn vs_main(vertex: EngineVertex) -> VertexOutput {
    return engine_vertex(vertex);
}

@vertex
fn engine_vs_depth(vertex: EngineVertex) -> @builtin(position) @invariant vec4<f32> {
    return engine_vertex(vertex).clip_pos;
}

// The normal of the outer face; for a line or a point, the way to the camera.
fn engine_face_normal(in: FragmentInput) -> vec3<f32> {
    let across = cross(engine_unit(dpdy(in.world_pos)), engine_unit(dpdx(in.world_pos)));
    let seen = select(scene.camera_pos.xyz - in.world_pos, across, dot(across, across) > 1e-5);
    return engine_unit(select(-seen, seen, in.is_front));
}

fn engine_with_normal(fragment: FragmentInput) -> FragmentInput {
    var in = fragment;
    in.normal_ws = select(in.normal_ws, engine_face_normal(in), all(in.normal_ws == vec3(0.0)));
    return in;
}

// A half float holds no more.
fn engine_held(color: vec3<f32>) -> vec3<f32> {
    return clamp(color, vec3(0.0), vec3(65000.0));
}

fn engine_color(fragment: FragmentInput) -> vec4<f32> {
    let in = engine_with_normal(fragment);
    engine_shaded_range = in.custom_range;
    var color = engine_shade(in);
    if !engine_is_final {
        color = perro_standard(in, color, 0.5, 0.0, 1.0, vec3(0.0));
    }
    return vec4(engine_held(color.rgb), color.a);
}

fn engine_skip_back(in: FragmentInput) {
    if !in.is_front && (in.packed_material_params & engine_shows_back) == 0u {
        discard;
    }
}

// Any surface. The result has alpha multiplied in.
@fragment
fn fs_main(in: FragmentInput) -> @location(0) vec4<f32> {
    engine_skip_back(in);
    let color = engine_color(in);
    let alpha = perro_material_alpha(in, color.a);
    return vec4(color.rgb, 1.0) * select(1.0, alpha, (in.packed_material_params & engine_alpha_bits) == 2u);
}

// An opaque surface. With the alpha mode known, the driver drops every `discard`, and tests depth early.
@fragment
fn engine_fs_opaque(fragment: FragmentInput) -> @location(0) vec4<f32> {
    var in = fragment;
    in.packed_material_params &= ~engine_alpha_bits;
    return vec4(engine_color(in).rgb, 1.0);
}
