// The stages of a material. The composer adds `engine_vertex_hook`, `engine_shade` and `engine_is_final`.

struct EngineInstance {
    model: mat4x4<f32>,
    packed_color: u32,
    packed_emissive: u32,
    packed_pbr_params: vec2<u32>,
    custom_range: vec2<u32>,
    packed_material_params: u32,
    // One more than the index of its first joint, or 0 if it has no skin.
    skin: u32,
}

@group(2) @binding(0) var<storage, read> engine_instances: array<EngineInstance>;
@group(2) @binding(1) var<storage, read> engine_joints: array<mat4x4<f32>>;

struct EngineVertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) paint_uv: vec2<f32>,
    @location(4) joints: vec4<u32>,
    @location(5) weights: vec4<f32>,
}

fn engine_place(vertex: EngineVertex, instance: EngineInstance) -> VertexOutput {
    var model = instance.model;
    if instance.skin != 0u {
        let joints = vertex.joints + (instance.skin - 1u);
        model *= engine_joints[joints.x] * vertex.weights.x + engine_joints[joints.y] * vertex.weights.y
            + engine_joints[joints.z] * vertex.weights.z + engine_joints[joints.w] * vertex.weights.w;
    }
    // The cofactors are the inverse transpose times the determinant, of which only the sign matters.
    let cofactors = mat3x3(
        cross(model[1].xyz, model[2].xyz),
        cross(model[2].xyz, model[0].xyz),
        cross(model[0].xyz, model[1].xyz),
    );
    return perro_vertex_commit(VertexOutput(
        vec4(0.0),
        (model * vec4(vertex.position, 1.0)).xyz,
        cofactors * vertex.normal * select(1.0, -1.0, dot(model[0].xyz, cofactors[0]) < 0.0),
        vertex.uv,
        vertex.paint_uv,
        instance.packed_color,
        instance.packed_emissive,
        instance.packed_pbr_params.x,
        instance.packed_pbr_params.y,
        instance.packed_material_params,
        instance.custom_range,
    ));
}

@vertex
fn vs_main(vertex: EngineVertex, @builtin(instance_index) instance: u32) -> VertexOutput {
    return engine_vertex_hook(engine_place(vertex, engine_instances[instance]));
}

@fragment
fn fs_main(in: FragmentInput) -> @location(0) vec4<f32> {
    let color = engine_shade(in);
    if engine_is_final {
        return color;
    }
    return perro_standard(in, color, 0.5, 0.0, 1.0, vec3(0.0));
}
