//! A material as the numbers that `mesh.wgsl` and `built_in.wgsl` read.

use crate::rows::{snorm16, unorm8};
use bytemuck::{Pod, Zeroable, cast};
use glam::Vec3;
use perro_material::{
    Material, ParamValue, Shading, TextureSlot, UvSet, VertexAxis3D, VertexMask3D, VertexModifier3D,
};
use perro_math::srgb::{from_linear, to_linear};

/// The brightest emission.
const MOST_EMISSION: f32 = 16.0;
/// The kind of a camera's picture, in `built_in.wgsl`.
const PICTURE: u32 = 5;

/// `EngineMaterial`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MaterialRow {
    color: [f32; 4],
    packed_color: [u8; 4],
    emissive: [u8; 4],
    pbr: [u32; 2],
    pub(crate) first_param: u32,
    param_count: u32,
    settings: u32,
    modifier_count: u32,
}

/// The row of a material, and its params followed by its modifiers. `maps` tells which of
/// [`Material::textures`] have an image.
pub(crate) fn pack(
    material: &Material,
    maps: [bool; 6],
    is_picture: bool,
) -> (MaterialRow, Vec<[f32; 4]>) {
    let (kind, own) = kind_of(&material.shading);
    let mut params = match &material.shading {
        Shading::Custom(custom) => custom.params.iter().map(|it| widen(it.value)).collect(),
        _ => vec![own],
    };
    if !matches!(material.shading, Shading::Custom(_)) && maps.contains(&true) {
        params.extend(material.textures().into_iter().flat_map(uv_rows));
    }
    let [red, green, blue, alpha] = material.base_color_factor.map(|it| it.clamp(0.0, 1.0));
    let (srgb, linear) = match material.linear_factors {
        true => ([red, green, blue].map(from_linear), [red, green, blue]),
        false => ([red, green, blue], [red, green, blue].map(to_linear)),
    };
    let row = MaterialRow {
        color: Vec3::from(srgb).extend(alpha).into(),
        packed_color: Vec3::from(linear).extend(alpha).to_array().map(unorm8),
        emissive: emission(material),
        pbr: pbr(material),
        first_param: 0,
        param_count: params.len() as u32,
        settings: settings(material, maps) | if is_picture { PICTURE } else { kind } << 24,
        modifier_count: material.vertex_modifiers.len() as u32,
    };
    params.extend(material.vertex_modifiers.iter().flat_map(modifier_rows));
    (row, params)
}

fn kind_of(shading: &Shading) -> (u32, [f32; 4]) {
    match *shading {
        Shading::Standard => (0, [0.0; 4]),
        Shading::Unlit => (1, [0.0; 4]),
        Shading::Toon {
            band_count,
            rim_strength,
            outline_width,
        } => (2, [band_count as f32, rim_strength, outline_width, 0.0]),
        Shading::HandDrawn {
            band_count,
            hatch_scale,
            grain_strength,
        } => (3, [band_count as f32, hatch_scale, grain_strength, 0.0]),
        Shading::PixelSurface {
            pixel_count: cells,
            color_levels,
            dither_strength,
        } => (4, [cells as f32, color_levels as f32, dither_strength, 0.0]),
        Shading::Custom(_) => (6, [0.0; 4]),
    }
}

fn widen(value: ParamValue) -> [f32; 4] {
    match value {
        ParamValue::F32(x) => [x, 0.0, 0.0, 0.0],
        ParamValue::I32(x) => [x as f32, 0.0, 0.0, 0.0],
        ParamValue::Bool(x) => [x.into(), 0.0, 0.0, 0.0],
        ParamValue::Vec2([x, y]) => [x, y, 0.0, 0.0],
        ParamValue::Vec3([x, y, z]) => [x, y, z, 0.0],
        ParamValue::Vec4(all) => all,
    }
}

fn settings(material: &Material, maps: [bool; 6]) -> u32 {
    let flags = [
        (10, material.double_sided),
        (11, material.flat_shading),
        (23, maps[5]),
    ];
    let flags = flags.into_iter().chain((17..22).zip(maps));
    let flags: u32 = flags.map(|(bit, is_set)| u32::from(is_set) << bit).sum();
    material.alpha_mode as u32 | u32::from(unorm8(material.alpha_cutoff)) << 2 | flags
}

/// The strength is rounded up and the colour makes up for it, so that dim emission keeps its value.
fn emission(material: &Material) -> [u8; 4] {
    // Above 1, a factor is an amount of light, and not an sRGB colour.
    let linear = |it| match material.linear_factors || it > 1.0 {
        true => it,
        false => to_linear(it),
    };
    let color = Vec3::from(material.emissive_factor.map(linear)).max(Vec3::ZERO);
    let peak = color.max_element();
    let steps = (peak / MOST_EMISSION * 255.0).ceil().clamp(1.0, 255.0);
    let color = color / (steps / 255.0 * MOST_EMISSION).max(peak);
    color.extend(steps / 255.0).to_array().map(unorm8)
}

fn pbr(material: &Material) -> [u32; 2] {
    let finish = [material.roughness_factor, material.metallic_factor];
    let maps = [material.occlusion_strength, material.normal_scale / 16.0];
    [
        cast(finish.map(|it| (it * 65535.0 + 0.5) as u16)),
        cast(maps.map(snorm16)),
    ]
}

fn uv_rows(slot: &TextureSlot) -> [[f32; 4]; 2] {
    let ((sin, cos), [x, y]) = (libm::sincosf(slot.rotation), slot.scale);
    let set = f32::from(slot.uv_set == UvSet::Second);
    [
        [cos * x, sin * y, slot.offset[0], set],
        [-sin * x, cos * y, slot.offset[1], 0.0],
    ]
}

/// What `engine_modify` reads.
fn modifier_rows(modifier: &VertexModifier3D) -> [[f32; 4]; 3] {
    let number = |axis: VertexAxis3D| f32::from(axis as u8);
    let rows = |kind, mask: Option<VertexMask3D>, [x, y, z]: [f32; 3], amount, rest| {
        let head = mask.map(|it| [kind, number(it.axis), it.start, it.end]);
        let head = head.unwrap_or([kind, -1.0, 0.0, 1.0]);
        [head, [x, y, z, amount], rest]
    };
    let turn = |axis, about, angle, start, end| {
        let (range, rest) = (VertexMask3D { axis, start, end }, [number(about); 4]);
        rows(2.0, Some(range), [0.0; 3], angle, rest)
    };
    match *modifier {
        VertexModifier3D::Wind {
            direction,
            strength,
            speed,
            frequency,
            mask,
        } => {
            let rest = [speed, frequency, 0.0, 0.0];
            rows(0.0, Some(mask), direction, strength, rest)
        }
        VertexModifier3D::Wave {
            axis,
            direction,
            amplitude,
            speed,
            frequency,
            phase,
            mask,
        } => {
            let rest = [speed, frequency, phase, number(axis)];
            rows(1.0, mask, direction, amplitude, rest)
        }
        VertexModifier3D::Bend {
            along_axis,
            bend_axis,
            angle_radians,
            start,
            end,
        } => turn(along_axis, bend_axis, angle_radians, start, end),
        VertexModifier3D::Twist {
            axis,
            angle_radians,
            start,
            end,
        } => turn(axis, axis, angle_radians, start, end),
        VertexModifier3D::Inflate { amount, mask } => rows(3.0, mask, [0.0; 3], amount, [0.0; 4]),
        VertexModifier3D::Jitter {
            amount,
            scale,
            rate,
            seed,
            mask,
        } => rows(4.0, mask, [0.0; 3], amount, [scale, rate, seed, 0.0]),
        VertexModifier3D::PixelSnap {
            virtual_height,
            strength,
        } => rows(5.0, None, [0.0; 3], strength, [virtual_height as f32; 4]),
    }
}

/// How far the modifiers can move a vertex, in whole units, or `None` if there is no bound.
/// It is a power of two, so that a script which varies them seldom changes it.
pub(crate) fn reach(modifiers: &[VertexModifier3D]) -> Option<u32> {
    let reach = |modifier: &VertexModifier3D| match *modifier {
        VertexModifier3D::Wind { strength: far, .. }
        | VertexModifier3D::Wave { amplitude: far, .. }
        | VertexModifier3D::Inflate { amount: far, .. } => Some(far.abs()),
        VertexModifier3D::Jitter { amount, .. } => Some(2.0 * amount.abs()),
        _ => None,
    };
    if modifiers.is_empty() {
        return Some(0);
    }
    let sum: f32 = modifiers.iter().map(reach).sum::<Option<_>>()?;
    (sum.ceil() as u32).checked_next_power_of_two()
}

/// Whether the modifiers move vertices as time passes.
pub(crate) fn sways(modifiers: &[VertexModifier3D]) -> bool {
    use VertexModifier3D::{Jitter, Wave, Wind};
    (modifiers.iter()).any(|it| matches!(it, Wind { .. } | Wave { .. } | Jitter { .. }))
}
