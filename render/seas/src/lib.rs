//! Draws water: in 3D a grid that is finest near the camera, and in 2D one quad.
//!
//! The pipelines are made when the first water appears.

mod rows;

use perro_gpu::{Binding, Count, Gpu, Growing, Stage, depth_state};
use perro_ids::NodeID;
use perro_nodes::NodeType;
use perro_sight::{Eye2D, Seen, View};
use perro_water::{Basin, Stir, Water, link};
use rows::{Row, cells, ripple_row};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BufferUsages, RenderPass, RenderPipeline,
    ShaderStages, TextureView,
};

/// The water of every world.
pub struct Seas {
    lights: BindGroupLayout,
    /// Those that are visible, by slot within each dimension.
    waters: Vec<Water>,
    seen: Vec<Seen>,
    /// The shores that the GPU has.
    shores: Vec<Arc<[f32]>>,
    kit: Option<Kit>,
}

struct Kit {
    /// The waters, their ripples and their shores.
    buffers: [Growing; 3],
    /// From the 2D world to clip space, and the side of a pixel.
    eye: wgpu::Buffer,
    /// Those of the eye, of the buffers, and of what lies behind.
    layouts: [BindGroupLayout; 3],
    deep: Option<RenderPipeline>,
    /// For one sample, and for several.
    flat: Option<[RenderPipeline; 2]>,
}

impl Seas {
    /// `lights` is the layout of the 3D world's group 0.
    pub fn new(lights: &BindGroupLayout) -> Self {
        let (waters, seen, shores) = Default::default();
        Self {
            lights: lights.clone(),
            waters,
            seen,
            shores,
            kit: None,
        }
    }

    /// Catches up with the game. Water that has no stir yet lies as it starts.
    pub fn extract(&mut self, stage: &Stage<'_>, stirs: Vec<Stir>) {
        let mut stirs = FxHashMap::from_iter(stirs.into_iter().map(|it| (it.id, it)));
        self.waters.clear();
        self.seen.clear();
        let kinds = [NodeType::WaterBody2D, NodeType::WaterBody3D].into_iter();
        for seen in kinds
            .flat_map(|kind| stage.sight.of_type(stage.nodes, kind))
            .filter(|it| it.visible)
        {
            if let Some(basin) = Basin::read(stage.nodes, seen.id) {
                self.waters.push(Water::new(
                    basin,
                    stirs.remove(&seen.id).unwrap_or_default(),
                ));
                self.seen.push(*seen);
            }
        }
        if !self.waters.is_empty() {
            link(&mut self.waters);
            self.send(stage.gpu);
        }
    }

    fn send(&mut self, gpu: &Gpu) {
        let kit = self.kit.get_or_insert_with(|| Kit::new(gpu));
        let (mut rows, mut ripples, mut first_shore) = (Vec::new(), Vec::new(), 0);
        for (water, seen) in self.waters.iter().zip(&self.seen) {
            kit.prepare(gpu, &self.lights, water.basin.is_flat);
            let first = ripples.len();
            ripples.extend(water.stir.ripples.iter().map(ripple_row));
            rows.push(Row::new(
                water,
                seen.tint,
                first..ripples.len(),
                first_shore,
            ));
            first_shore += water.stir.shore.distances.len();
        }
        kit.buffers[0].fill(gpu, &rows);
        kit.buffers[1].fill(gpu, &ripples);
        let shores = self
            .waters
            .iter()
            .map(|it| &it.stir.shore.distances)
            .filter(|it| !it.is_empty());
        if !shores
            .clone()
            .map(Arc::as_ptr)
            .eq(self.shores.iter().map(Arc::as_ptr))
        {
            self.shores = shores.cloned().collect();
            kit.buffers[2].fill(gpu, &self.shores.concat());
        }
    }

    /// Whether `world` has 3D water.
    pub fn has_deep(&self, world: NodeID) -> bool {
        self.waters
            .iter()
            .any(|it| !it.basin.is_flat && it.basin.world == world)
    }

    /// Draws the 3D water in a pass with depth. `behind` is the colour and the depth of all that is opaque.
    pub fn draw_deep(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass<'_>,
        view: &View,
        lights: &BindGroup,
        behind: [&TextureView; 2],
    ) {
        let (
            Some(
                kit @ Kit {
                    deep: Some(pipeline),
                    ..
                },
            ),
            Some(eye),
        ) = (&self.kit, &view.eye_3d)
        else {
            return;
        };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, lights, &[]);
        pass.set_bind_group(1, &kit.group(gpu), &[]);
        pass.set_bind_group(
            2,
            &gpu.group(&kit.layouts[2], behind.map(BindingResource::TextureView)),
            &[],
        );
        for ((index, water), seen) in (0..).zip(&self.waters).zip(&self.seen) {
            if !water.basin.is_flat && seen.is_shown(view.world, eye.mask) {
                gpu.counts.add(Count::Draws3D, 1);
                pass.draw(0..6 * cells(water).pow(2), index..index + 1);
            }
        }
    }

    /// Draws the 2D water in this slot, in a pass with that many samples. Groups 0 and 1 are changed.
    pub fn draw_flat(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass<'_>,
        (view, eye): (&View, &Eye2D),
        samples: u32,
        slot: u32,
    ) {
        let index = self
            .waters
            .partition_point(|it| it.basin.is_flat && it.basin.id.index() < slot);
        let is_shown = self
            .seen
            .get(index)
            .is_some_and(|it| it.id.index() == slot && it.is_shown(view.world, eye.mask));
        let Some(
            kit @ Kit {
                flat: Some(pipelines),
                ..
            },
        ) = self.kit.as_ref().filter(|_| is_shown)
        else {
            return;
        };
        let [a, b, c, d, x, y] = view.clip_2d(eye).to_cols_array();
        let pixel = (view.logical / (eye.zoom * view.canvas_scale()) / view.pixels()).max_element();
        gpu.write(&kit.eye, 0, &[a, b, c, d, x, y, pixel, 0.0]);
        pass.set_pipeline(&pipelines[usize::from(samples > 1)]);
        pass.set_bind_group(
            0,
            &gpu.group(&kit.layouts[0], [kit.eye.as_entire_binding()]),
            &[],
        );
        pass.set_bind_group(1, &kit.group(gpu), &[]);
        gpu.counts.add(Count::Draws2D, 1);
        pass.draw(0..6, index as u32..index as u32 + 1);
    }
}

impl Kit {
    fn new(gpu: &Gpu) -> Self {
        let layout = |all: &[_]| gpu.group_layout("water", ShaderStages::VERTEX_FRAGMENT, all);
        Self {
            buffers: ["waters", "ripples", "shores"]
                .map(|label| Growing::new(gpu, label, BufferUsages::STORAGE)),
            eye: gpu.buffer("2D water", size_of::<[f32; 8]>(), BufferUsages::UNIFORM),
            layouts: [
                &[Binding::UNIFORM][..],
                &[Binding::STORAGE; 3],
                &[Binding::UNFILTERED; 2],
            ]
            .map(layout),
            deep: None,
            flat: None,
        }
    }

    fn prepare(&mut self, gpu: &Gpu, lights: &BindGroupLayout, is_flat: bool) {
        let module = |own: &str| {
            let look = include_str!("wgsl/look.wgsl");
            let wgsl = [perro_shaders::LIGHTING, perro_water::WGSL, look, own].concat();
            // SAFETY: each of its loops counts up to a bound, or clears the bits of a word.
            unsafe { gpu.finite_shader("water", &wgsl) }
        };
        let ([eye, rows, behind], samples) = (&self.layouts, gpu.quality.samples());
        if is_flat {
            self.flat.get_or_insert_with(|| {
                let module = module(include_str!("wgsl/flat.wgsl"));
                [1, samples]
                    .map(|samples| gpu.blending_pipeline(&module, "water", &[eye, rows], samples))
            });
        } else {
            self.deep.get_or_insert_with(|| {
                let module = module(&format!(
                    "const samples = {samples};\n{}",
                    include_str!("wgsl/deep.wgsl")
                ));
                gpu.blending_pipeline_for(
                    &module,
                    "water",
                    &[lights, rows, behind],
                    Some(depth_state(true)),
                    samples,
                )
            });
        }
    }

    fn group(&self, gpu: &Gpu) -> BindGroup {
        gpu.group(
            &self.layouts[1],
            self.buffers
                .each_ref()
                .map(|it| it.buffer.as_entire_binding()),
        )
    }
}
