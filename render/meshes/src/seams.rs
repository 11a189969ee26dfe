//! Softens the seams where meshes cut into one another. One pass marks each pixel with its instance, and a
//! second mixes in the colour from across the nearest seam. A world with no mesh that blends has neither.

use crate::Behind;
use crate::follow::Style;
use crate::pipelines::Pipelines;
use bytemuck::{Pod, Zeroable};
use perro_gpu::{Binding, COLOR, Gpu, Growing, Targets, depth_state};
use perro_ids::NodeID;
use perro_nodes::{MeshBlendOptions, MeshInstance3D, MultiMeshInstance3D};
use perro_world::Nodes;
use rustc_hash::FxHashMap;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, CommandEncoder, RenderPipeline, ShaderStages,
    TextureView,
};

/// A pixel's node, plus 1, and its copy.
pub(crate) const MARKS: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Uint;

/// `Seam` of `seams.wgsl`. Zeros stand for a mesh that does not blend, and is on every layer.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Row {
    widths: [f32; 2],
    noise: [f32; 2],
    slope: f32,
    strength: f32,
    off_layers: u32,
    mask: u32,
    flags: u32,
    padding: u32,
}

impl Row {
    fn of(blend: &MeshBlendOptions) -> Self {
        let shows = blend.enabled
            && blend.distance > 0.0
            && (blend.screen_blending || blend.normal_blending);
        Self {
            widths: [blend.min_distance, if shows { blend.distance } else { 0.0 }],
            noise: [blend.noise_factor, blend.noise_scale],
            slope: if blend.normal_blending {
                0.0
            } else {
                blend.slope_factor
            },
            strength: blend.strength,
            off_layers: !blend.blend_layers.bits(),
            mask: blend.blend_mask.bits(),
            flags: u32::from(blend.screen_blending) | u32::from(blend.salt_instances) << 1,
            padding: 0,
        }
    }
}

pub(crate) struct Seams {
    /// By slot, each with its world.
    known: FxHashMap<usize, (NodeID, Row)>,
    /// The widest seam of each world that has any.
    pub(crate) widest: FxHashMap<NodeID, f32>,
    is_stale: bool,
    sent: Growing,
    /// Made for the first mesh that blends.
    pub(crate) passes: Option<SeamPasses>,
}

pub(crate) struct SeamPasses {
    pub(crate) marking: RenderPipeline,
    /// Group 3 of that.
    pub(crate) depth_layout: BindGroupLayout,
    mixing: RenderPipeline,
    layout: BindGroupLayout,
}

impl Seams {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let (known, widest) = Default::default();
        Self {
            known,
            widest,
            is_stale: false,
            sent: Growing::new(gpu, "seams", wgpu::BufferUsages::STORAGE),
            passes: None,
        }
    }

    pub(crate) fn follow(&mut self, nodes: &Nodes, slot: usize, style: Option<Style>) {
        let new = style.filter(|it| it.has_seams).and_then(|style| {
            let row = nodes.with(style.id, |it: &MeshInstance3D| Row::of(&it.blend));
            Some((
                style.world,
                row.or_else(|| {
                    nodes.with(style.id, |it: &MultiMeshInstance3D| Row::of(&it.blend))
                })?,
            ))
        });
        self.is_stale |= new
            != match new {
                Some(new) => self.known.insert(slot, new),
                None => self.known.remove(&slot),
            };
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, pipelines: &Pipelines) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        // The last row stands for every later slot.
        let mut rows = vec![Row::zeroed(); self.known.keys().max().map_or(0, |last| last + 2)];
        self.widest.clear();
        for (&slot, &(world, row)) in &self.known {
            rows[slot] = row;
            if row.widths[1] > 0.0 {
                let widest = self.widest.entry(world).or_default();
                *widest = widest.max(row.widths[1]);
            }
        }
        rows.resize(
            rows.len()
                .max(self.sent.buffer.size() as usize / size_of::<Row>()),
            Row::zeroed(),
        );
        self.sent.fill(gpu, &rows);
        if !self.widest.is_empty() {
            self.passes
                .get_or_insert_with(|| SeamPasses::new(gpu, pipelines));
        }
    }

    /// Records the second pass. `eye` is group 0, and `widest` a uniform of that number.
    pub(crate) fn mix(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        (eye, widest): (&BindGroup, &wgpu::Buffer),
        (marks, behind): (&TextureView, &Behind),
        targets: &Targets,
    ) {
        let Some(passes) = &self.passes else { return };
        let pictures = [marks, &behind.color, &behind.depth].map(BindingResource::TextureView);
        let resources = [widest, &self.sent.buffer]
            .map(wgpu::Buffer::as_entire_binding)
            .into_iter()
            .chain(pictures);
        let mut pass = targets.resume(encoder, "seams");
        pass.set_pipeline(&passes.mixing);
        pass.set_bind_group(0, eye, &[]);
        pass.set_bind_group(1, &gpu.group(&passes.layout, resources), &[]);
        pass.draw(0..3, 0..1);
    }
}

impl SeamPasses {
    fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        let layout_of = |all: &[_]| gpu.group_layout("seams", ShaderStages::FRAGMENT, all);
        let marks = Binding::texture(
            wgpu::TextureSampleType::Uint,
            wgpu::TextureViewDimension::D2,
        );
        let (depth_layout, layout) = (
            layout_of(&[Binding::UNFILTERED]),
            layout_of(&[
                Binding::UNIFORM,
                Binding::STORAGE,
                marks,
                Binding::UNFILTERED,
                Binding::UNFILTERED,
            ]),
        );
        let wgsl = [
            perro_shaders::SCREEN,
            perro_shaders::LIGHTING,
            include_str!("wgsl/seams.wgsl"),
        ]
        .concat();
        let target = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..COLOR.into()
        };
        let groups = gpu.pipeline_layout(&[&pipelines.eye_layout, &layout]);
        let (module, samples) = (gpu.shader("seams", &wgsl), gpu.quality.samples());
        let unhindered = wgpu::DepthStencilState {
            depth_compare: Some(wgpu::CompareFunction::Always),
            ..depth_state(false)
        };
        Self {
            marking: pipelines.marking(gpu, &depth_layout),
            mixing: gpu.screen_pipeline_for(
                &groups,
                &module,
                "mix_seams",
                &[Some(target)],
                Some(unhindered),
                samples,
            ),
            depth_layout,
            layout,
        }
    }
}
