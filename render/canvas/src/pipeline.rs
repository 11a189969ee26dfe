//! The pipeline, and the images that are ready to bind.

use crate::Store;
use crate::lists::List;
use perro_gpu::{Binding, COLOR, Count, Gpu, Growing, Stage, Targets, Texture};
use perro_ui::Source;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, ShaderStages, TextureView};

pub(crate) struct Pipeline {
    pipeline: wgpu::RenderPipeline,
    layouts: [BindGroupLayout; 2],
    smooth: wgpu::Sampler,
}

impl Pipeline {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layout = |all: &[_]| gpu.group_layout("UI", ShaderStages::VERTEX_FRAGMENT, all);
        let layouts = [
            layout(&[
                Binding::STORAGE,
                Binding::STORAGE,
                Binding::STORAGE,
                Binding::DEPTH,
                Binding::TEXTURE,
                Binding::SAMPLER,
            ]),
            layout(&[Binding::TEXTURE, Binding::SAMPLER]),
        ];
        let module = gpu.shader("UI", include_str!("marks.wgsl"));
        Self {
            pipeline: gpu.blending_pipeline(&module, "mark", &layouts.each_ref(), 1),
            layouts,
            smooth: gpu.smooth_sampler(),
        }
    }

    pub(crate) fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        store: &Store,
        (list, frames): (&List, &Growing),
        (targets, finished): (&Targets, &TextureView),
    ) {
        let buffers = [
            frames.buffer.as_entire_binding(),
            list.entries.binding(),
            store.rows.sent.buffer.as_entire_binding(),
        ];
        let views = [&targets.depth, &store.atlas.view].map(BindingResource::TextureView);
        let resources = buffers
            .into_iter()
            .chain(views)
            .chain([BindingResource::Sampler(&self.smooth)]);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &gpu.group(&self.layouts[0], resources), &[]);
        for (source, entries) in &list.batches {
            // A picture cannot be read while it is drawn to.
            let brush = source.and_then(|it| store.brushes.ready.get(&it)?.as_ref());
            let brush = brush.filter(|it| it.0.view.texture() != finished.texture());
            pass.set_bind_group(1, brush.map_or(&store.brushes.blank, |it| &it.1), &[]);
            gpu.counts.add(Count::Draws2D, 1);
            gpu.counts.add(Count::UiMarks, entries.len());
            pass.draw(entries.start * 6..entries.end * 6, 0..1);
        }
    }
}

pub(crate) struct Brushes {
    layout: BindGroupLayout,
    sampler: wgpu::Sampler,
    /// `None` for a source that has no texture.
    ready: FxHashMap<Source, Option<(Arc<Texture>, BindGroup)>>,
    blank: BindGroup,
}

fn brush(
    gpu: &Gpu,
    layout: &BindGroupLayout,
    view: &TextureView,
    sampler: &wgpu::Sampler,
) -> BindGroup {
    gpu.group(
        layout,
        [
            BindingResource::TextureView(view),
            BindingResource::Sampler(sampler),
        ],
    )
}

impl Brushes {
    pub(crate) fn new(gpu: &Gpu, pipeline: &Pipeline) -> Self {
        let (layout, sampler) = (
            pipeline.layouts[1].clone(),
            gpu.device
                .create_sampler(&gpu.sampler(wgpu::AddressMode::ClampToEdge)),
        );
        Self {
            blank: brush(gpu, &layout, &gpu.target("blank", [1, 1], COLOR), &sampler),
            ready: FxHashMap::default(),
            layout,
            sampler,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.ready.clear();
    }

    pub(crate) fn want(&mut self, stage: &mut Stage<'_>, source: Source) -> Option<&Texture> {
        let entry = self.ready.entry(source).or_insert_with(|| {
            let texture = match source {
                Source::Texture(id) => stage.texture(id),
                Source::Picture(node) => stage.picture(node),
            }?;
            let group = brush(stage.gpu, &self.layout, &texture.view, &self.sampler);
            Some((texture, group))
        });
        Some(&entry.as_ref()?.0)
    }
}
