//! The rows of `instance.wgsl`, which place the instances.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec3, Vec4};
use perro_math::Transform3D;

/// `EngineNode`.
#[derive(Clone, Copy, Pod, Zeroable, PartialEq)]
#[repr(C)]
pub(crate) struct NodeRow {
    pub(crate) position: [f32; 3],
    pub(crate) tint: [u8; 4],
    pub(crate) rotation: [f32; 4],
    pub(crate) scale: [f32; 3],
    pub(crate) layers: u32,
}

/// `EngineCopy`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CopyRow {
    position: [f32; 3],
    rotation_xy: [i16; 2],
    pub(crate) scale: [f32; 3],
    rotation_zw: [i16; 2],
}

/// One surface of one node or copy, as the vertex stage is given it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub(crate) node: u32,
    pub(crate) copy: u32,
    /// From the lowest bit: whether it receives shadows, whether its back shows, the two of
    /// `Style::blends`, and its material.
    pub(crate) material: u32,
    pub(crate) tint: [u8; 4],
}

/// The copy of an instance that is not a multimesh's.
pub(crate) const NO_COPY: u32 = u32::MAX;
/// From here on, an instance names its head among the bends in place of a copy.
pub(crate) const FIRST_BEND: u32 = 1 << 31;

#[inline]
pub(crate) fn unorm8(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

#[inline]
pub(crate) fn snorm16(value: f32) -> i16 {
    (value * 32767.0 + 0.5f32.copysign(value)) as i16
}

#[inline]
pub(crate) fn is_mirrored([x, y, z]: [f32; 3]) -> bool {
    x.is_sign_negative() ^ y.is_sign_negative() ^ z.is_sign_negative()
}

#[inline]
pub(crate) fn rotation_of(pose: &Transform3D) -> [f32; 4] {
    let turn = pose.rotation;
    [turn.x, turn.y, turn.z, turn.w]
}

fn unit(rotation: [f32; 4]) -> Vec4 {
    Vec4::from(rotation).normalize_or(Vec4::W)
}

fn affine(position: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Affine3A {
    let rotation = Quat::from_vec4(unit(rotation));
    Affine3A::from_scale_rotation_translation(scale.into(), rotation, position.into())
}

impl NodeRow {
    pub(crate) fn model(&self) -> Affine3A {
        affine(self.position, self.rotation, self.scale)
    }
}

impl CopyRow {
    #[inline]
    pub(crate) fn new(pose: &Transform3D, scale: f32) -> Self {
        let [x, y, z, w] = unit(rotation_of(pose)).to_array().map(snorm16);
        Self {
            position: pose.position.to_array(),
            rotation_xy: [x, y],
            scale: (Vec3::from(pose.scale.to_array()) * scale).into(),
            rotation_zw: [z, w],
        }
    }

    pub(crate) fn model(&self) -> Affine3A {
        let ([x, y], [z, w]) = (self.rotation_xy, self.rotation_zw);
        affine(self.position, [x, y, z, w].map(f32::from), self.scale)
    }
}
