// A material's inputs: the varyings, params, images and packed settings.

struct VertexOutput {
    @builtin(position) @invariant clip_pos: vec4<f32>,
    @location(0) world_pos: vec3<f32>,
    @location(1) normal_ws: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) paint_uv: vec2<f32>,
    @location(4) @interpolate(flat) packed_color: u32,
    @location(5) @interpolate(flat) packed_emissive: u32,
    @location(6) @interpolate(flat) packed_pbr_params_0: u32,
    @location(7) @interpolate(flat) packed_pbr_params_1: u32,
    @location(8) @interpolate(flat) packed_material_params: u32,
    @location(9) @interpolate(flat) custom_range: vec2<u32>,
    @location(10) engine_color: vec4<f32>,
    @location(11) engine_tangent: vec4<f32>,
}

struct FragmentInput {
    @builtin(position) frag_pos: vec4<f32>,
    @builtin(front_facing) is_front: bool,
    @location(0) world_pos: vec3<f32>,
    @location(1) normal_ws: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) paint_uv: vec2<f32>,
    @location(4) @interpolate(flat) packed_color: u32,
    @location(5) @interpolate(flat) packed_emissive: u32,
    @location(6) @interpolate(flat) packed_pbr_params_0: u32,
    @location(7) @interpolate(flat) packed_pbr_params_1: u32,
    @location(8) @interpolate(flat) packed_material_params: u32,
    @location(9) @interpolate(flat) custom_range: vec2<u32>,
    @location(10) engine_color: vec4<f32>,
    @location(11) engine_tangent: vec4<f32>,
}

// An empty slot is bound to a white texture.
@group(1) @binding(0) var material_base_color_tex: texture_2d<f32>;
@group(1) @binding(1) var custom_image_tex_0: texture_2d<f32>;
@group(1) @binding(2) var custom_image_tex_1: texture_2d<f32>;
@group(1) @binding(3) var custom_image_tex_2: texture_2d<f32>;
@group(1) @binding(4) var custom_image_tex_3: texture_2d<f32>;
@group(1) @binding(5) var custom_image_tex_4: texture_2d<f32>;
@group(1) @binding(6) var custom_image_tex_5: texture_2d<f32>;
@group(1) @binding(7) var custom_image_tex_6: texture_2d<f32>;
@group(1) @binding(8) var custom_image_tex_7: texture_2d<f32>;
@group(1) @binding(9) var material_sampler: sampler;
// A built-in material has its maps in the first images, each with a sampler of its own.
@group(1) @binding(10) var engine_sampler_0: sampler;
@group(1) @binding(11) var engine_sampler_1: sampler;
@group(1) @binding(12) var engine_sampler_2: sampler;
@group(1) @binding(13) var engine_sampler_3: sampler;

// `custom_range` is the first index and the count of one material's params here.
@group(2) @binding(0) var<storage, read> engine_params: array<vec4<f32>>;
// That of the vertex or fragment being shaded.
var<private> engine_shaded_range: vec2<u32>;

fn engine_param(range: vec2<u32>, index: u32) -> vec4<f32> {
    if index >= range.y {
        return vec4(0.0);
    }
    return engine_params[range.x + index];
}

fn custom_f_param(in: FragmentInput, index: u32) -> vec4<f32> { return engine_param(in.custom_range, index); }
fn custom_param(in: FragmentInput, index: u32) -> vec4<f32> { return engine_param(in.custom_range, index); }
fn custom_v_param(out: VertexOutput, index: u32) -> vec4<f32> { return engine_param(out.custom_range, index); }
fn custom_param_vertex(out: VertexOutput, index: u32) -> vec4<f32> { return engine_param(out.custom_range, index); }

// The caller takes the derivatives, since `index` may differ between neighbouring pixels.
fn engine_image(index: u32, uv: vec2<f32>, dx: vec2<f32>, dy: vec2<f32>) -> vec4<f32> {
    switch index {
        case 0u: { return textureSampleGrad(custom_image_tex_0, material_sampler, uv, dx, dy); }
        case 1u: { return textureSampleGrad(custom_image_tex_1, material_sampler, uv, dx, dy); }
        case 2u: { return textureSampleGrad(custom_image_tex_2, material_sampler, uv, dx, dy); }
        case 3u: { return textureSampleGrad(custom_image_tex_3, material_sampler, uv, dx, dy); }
        case 4u: { return textureSampleGrad(custom_image_tex_4, material_sampler, uv, dx, dy); }
        case 5u: { return textureSampleGrad(custom_image_tex_5, material_sampler, uv, dx, dy); }
        case 6u: { return textureSampleGrad(custom_image_tex_6, material_sampler, uv, dx, dy); }
        default: { return textureSampleGrad(custom_image_tex_7, material_sampler, uv, dx, dy); }
    }
}

fn custom_image_sample_at(index: u32, uv: vec2<f32>) -> vec4<f32> {
    return engine_image(index, uv, dpdx(uv), dpdy(uv));
}

fn custom_image_sample(in: FragmentInput, index: u32, uv: vec2<f32>) -> vec4<f32> {
    return custom_image_sample_at(index, uv);
}

fn unpack_rgba8(bits: u32) -> vec4<f32> {
    return unpack4x8unorm(bits);
}

fn perro_unpack_emissive_hdr(bits: u32) -> vec3<f32> {
    let emissive = unpack4x8unorm(bits);
    return emissive.rgb * emissive.a * 16.0;
}

// Four 16-bit fractions. The last two are signed, and the normal scale is in units of 16.
fn decode_standard_pbr_params(first: u32, second: u32) -> vec4<f32> {
    return vec4(unpack2x16unorm(first), unpack2x16snorm(second) * vec2(1.0, 16.0));
}

// A 16-bit count, a rim strength in 4096ths, and a float.
fn decode_toon_params(first: u32, second: u32) -> vec3<f32> {
    return vec3(f32(first & 0xffffu), f32(first >> 16u) / 4096.0, bitcast<f32>(second));
}

struct DecodedMaterialParams {
    alpha_mode: u32,
    alpha_cutoff: f32,
    material_flags: u32,
    double_sided: bool,
    flat_shading: bool,
    receive_shadows: bool,
    mirrored_winding: bool,
    mesh_blend: bool,
    normal_blend: bool,
    meshlet_debug_view: bool,
    has_base_color_texture: bool,
    has_metallic_roughness_texture: bool,
    has_normal_texture: bool,
    has_occlusion_texture: bool,
    has_emissive_texture: bool,
}

// From the lowest bit: two for the alpha mode, eight for the cutoff, and one for each flag in the order above.
// The bits from 22 on are the engine's own.
fn perro_decode_material_params(bits: u32) -> DecodedMaterialParams {
    let flags = (bits >> 10u) & 0xfffu;
    return DecodedMaterialParams(
        bits & 3u,
        f32((bits >> 2u) & 255u) / 255.0,
        flags,
        (flags & 0x001u) != 0u,
        (flags & 0x002u) != 0u,
        (flags & 0x004u) != 0u,
        (flags & 0x008u) != 0u,
        (flags & 0x010u) != 0u,
        (flags & 0x020u) != 0u,
        (flags & 0x040u) != 0u,
        (flags & 0x080u) != 0u,
        (flags & 0x100u) != 0u,
        (flags & 0x200u) != 0u,
        (flags & 0x400u) != 0u,
        (flags & 0x800u) != 0u,
    );
}

fn decode_material_params(bits: u32) -> DecodedMaterialParams {
    return perro_decode_material_params(bits);
}
