//! Quads as the GPU reads them. A pose is apart from its style, so that moving sends little.

use crate::brushes::Paint;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use perro_gpu::{Count, Gpu, Growing, Table};
use perro_sight::{Eye2D, Seen, View};
use std::ops::Range;
use wgpu::{BindGroup, BindGroupLayout, BufferUsages};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pose {
    pub(crate) position: [f32; 2],
    pub(crate) rotation: f32,
    pub(crate) scale: [f32; 2],
    /// That of a sprite, which fades about as often as it moves. Any other quad has its own in its style.
    pub(crate) tint: [u16; 4],
}

impl Pose {
    pub(crate) const WHITE: [u16; 4] = [u16::MAX; 4];

    #[inline]
    pub(crate) fn of(seen: &Seen, is_sprite: bool) -> Self {
        let pose = seen.pose_2d();
        Self {
            position: pose.position.to_array(),
            rotation: pose.rotation,
            scale: pose.scale.to_array(),
            tint: match is_sprite && seen.tint != [1.0; 4] {
                true => seen.tint.map(|it| (it * 65535.0 + 0.5) as u16),
                false => Self::WHITE,
            },
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    /// An image's tint, or a box's fill.
    pub(crate) color: [f32; 4],
    /// An image's texels, or zeros for all; a box's stroke colour; a joined box's neighbours.
    pub(crate) region: [f32; 4],
    /// A nine-slice's margins, or a box's radii as shares of half its shorter side.
    pub(crate) corners: [f32; 4],
    /// Before scaling. A tile map gives that of one cell.
    pub(crate) size: [f32; 2],
    pub(crate) layers: u32,
    pub(crate) flags: u32,
    pub(crate) stroke_width: f32,
    pub(crate) padding: [u32; 3],
}

impl Style {
    pub(crate) const FLIP_X: u32 = 1;
    pub(crate) const FLIP_Y: u32 = 2;
    /// The size is that of the region.
    pub(crate) const NATURAL_SIZE: u32 = 4;
    pub(crate) const SLICED: u32 = 8;
    /// A line is already drawn from its start to the first point of `region`.
    pub(crate) const JOINS_START: u32 = 16;
    /// And one from its end to the second.
    pub(crate) const JOINS_END: u32 = 32;
    pub(crate) const ADDITIVE: u32 = 64;
}

/// A region as a [`Style`] holds it.
pub(crate) fn region(texels: Option<[f32; 4]>) -> [f32; 4] {
    let is_sound = |it: &[f32; 4]| it[2] > 0.0 && it[3] > 0.0 && it.iter().all(|n| n.is_finite());
    texels.filter(is_sound).unwrap_or_default()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Camera {
    to_clip: [f32; 4],
    position: [f32; 2],
    pixel: f32,
    mask: u32,
}

/// Neighbours in the order that one call draws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Batch {
    pub(crate) paint: Paint,
    pub(crate) quads: Range<u32>,
}

impl Batch {
    /// Adds the next quad to `batches`.
    pub(crate) fn extend(batches: &mut Vec<Self>, paint: Paint) {
        match batches.last_mut() {
            Some(last) if last.paint == paint => last.quads.end += 1,
            last => {
                let start = last.map_or(0, |last| last.quads.end);
                let quads = start..start + 1;
                batches.push(Self { paint, quads });
            }
        }
    }
}

/// Draws some quads with what is bound.
pub(crate) fn draw_quads(gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, quads: &Range<u32>) {
    gpu.counts.add(Count::Draws2D, 1);
    pass.draw(quads.start * 6..quads.end * 6, 0..1);
}

/// The buffers of a set of quads.
pub(crate) struct Rows {
    pub(crate) order: Growing,
    pub(crate) poses: Growing,
    pub(crate) styles: Growing,
    camera: Table<Camera>,
    layout: BindGroupLayout,
}

impl Rows {
    pub(crate) fn new(gpu: &Gpu, layout: &BindGroupLayout) -> Self {
        let [order, poses, styles] = ["2D order", "2D poses", "2D styles"]
            .map(|label| Growing::new(gpu, label, BufferUsages::STORAGE));
        Self {
            order,
            poses,
            styles,
            camera: Table::uniform(gpu, "2D camera", 1),
            layout: layout.clone(),
        }
    }

    /// The group that shows them to `eye`.
    pub(crate) fn seen_by(&mut self, gpu: &Gpu, view: &View, eye: &Eye2D) -> BindGroup {
        let units = view.logical / (eye.zoom * view.canvas_scale());
        let camera = Camera {
            to_clip: view.clip_2d(eye).matrix2.to_cols_array(),
            position: eye.position.to_array(),
            pixel: Vec2::max_element(units / view.pixels()),
            mask: eye.mask.bits(),
        };
        self.camera.set(gpu, [camera]);
        let [order, poses, styles] =
            [&self.order, &self.poses, &self.styles].map(|it| it.buffer.as_entire_binding());
        gpu.group(&self.layout, [self.camera.binding(), order, poses, styles])
    }
}
