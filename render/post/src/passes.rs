//! Records passes. All have the bindings of a custom shader, and keep them from frame to frame.

use bytemuck::{Pod, Zeroable};
use perro_baked::settings::TextureFilter;
use perro_gpu::{
    Binding, COLOR, Gpu, Table, Targets, Texture, color_pass, cover, texture_descriptor,
};
use wgpu::{BindingResource, ComputePipeline, RenderPipeline, ShaderStages, TextureView};

const WGSL: &str = concat!(
    include_str!("wgsl/common.wgsl"),
    include_str!("wgsl/effects.wgsl"),
    include_str!("wgsl/exposure.wgsl"),
    include_str!("wgsl/fxaa.wgsl"),
    include_str!("wgsl/smaa.wgsl"),
    include_str!("wgsl/taa.wgsl"),
);

/// One `vec4` of a pass's params.
pub(crate) type Param = [f32; 4];

/// A flag as a param holds it.
pub(crate) fn flag(is_set: bool) -> f32 {
    u8::from(is_set).into()
}

/// What a custom shader knows as `post`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Facts {
    pub(crate) resolution: [f32; 2],
    pub(crate) inv_resolution: [f32; 2],
    pub(crate) time: [f32; 2],
    pub(crate) near: f32,
    pub(crate) far: f32,
    pub(crate) projection_mode: u32,
    pub(crate) param_count: u32,
}

/// The built-in pipelines that every game may need, and the means to make others.
pub(crate) struct Passes {
    group_layout: wgpu::BindGroupLayout,
    pub(crate) layout: wgpu::PipelineLayout,
    pub(crate) module: wgpu::ShaderModule,
    sampler: wgpu::Sampler,
    empty_2d: TextureView,
    empty_3d: TextureView,
    pub(crate) kernel_layout: wgpu::PipelineLayout,
    /// Its group 1.
    written_layout: wgpu::BindGroupLayout,
    pub(crate) plain: ComputePipeline,
    pub(crate) effects: ComputePipeline,
    pub(crate) meter: RenderPipeline,
    pub(crate) adapt: RenderPipeline,
    enlarge: RenderPipeline,
}

impl Passes {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let bindings = [
            Binding::TEXTURE,
            Binding::SAMPLER,
            Binding::DEPTH,
            Binding::UNIFORM,
            Binding::STORAGE,
            Binding::TEXTURE,
            Binding::texture(Binding::FILTERED, wgpu::TextureViewDimension::D3),
        ];
        let stages = ShaderStages::FRAGMENT | ShaderStages::COMPUTE;
        let group_layout = gpu.group_layout("post", stages, &bindings);
        let layout = gpu.pipeline_layout(&[&group_layout]);
        // SAFETY: each of its loops counts up to a bound.
        let module = unsafe { gpu.finite_shader("post", &[perro_shaders::SCREEN, WGSL].concat()) };
        let pipeline = |entry| gpu.screen_pipeline(&layout, &module, entry, COLOR);
        let written_layout = gpu.group_layout(
            "post target",
            ShaderStages::COMPUTE,
            &[Binding::written_texture(COLOR)],
        );
        let kernel_layout = gpu.pipeline_layout(&[&group_layout, &written_layout]);
        Self {
            plain: gpu.compute_pipeline(&kernel_layout, &module, "plain"),
            effects: gpu.compute_pipeline(&kernel_layout, &module, "effects"),
            kernel_layout,
            written_layout,
            meter: pipeline("meter"),
            adapt: pipeline("adapt"),
            enlarge: pipeline("enlarge"),
            sampler: gpu.smooth_sampler(),
            empty_2d: empty(gpu, wgpu::TextureDimension::D2),
            empty_3d: empty(gpu, wgpu::TextureDimension::D3),
            group_layout,
            layout,
            module,
        }
    }
}

fn empty(gpu: &Gpu, dimension: wgpu::TextureDimension) -> TextureView {
    let (format, usage) = (
        wgpu::TextureFormat::Rgba8Unorm,
        wgpu::TextureUsages::empty(),
    );
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        dimension,
        ..texture_descriptor("empty", [1, 1], format, usage)
    });
    texture.create_view(&Default::default())
}

pub(crate) fn size_of_view(view: &TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

/// What a pass runs.
#[derive(Clone, Copy)]
pub(crate) enum Pipeline<'a> {
    Drawn(&'a RenderPipeline),
    /// It needs no blending unit, which may write half floats at half its rate.
    Kernel(&'a ComputePipeline),
}

impl<'a> From<&'a RenderPipeline> for Pipeline<'a> {
    fn from(pipeline: &'a RenderPipeline) -> Self {
        Self::Drawn(pipeline)
    }
}

impl<'a> From<&'a ComputePipeline> for Pipeline<'a> {
    fn from(pipeline: &'a ComputePipeline) -> Self {
        Self::Kernel(pipeline)
    }
}

/// One pass over its whole target.
pub(crate) struct Pass<'a> {
    pub(crate) pipeline: Pipeline<'a>,
    pub(crate) picture: &'a TextureView,
    /// A second texture. Without one, the pass reads zeros.
    pub(crate) other: Option<&'a TextureView>,
    pub(crate) params: &'a [Param],
    pub(crate) facts: Facts,
}

impl<'a> Pass<'a> {
    pub(crate) fn new(
        pipeline: impl Into<Pipeline<'a>>,
        picture: &'a TextureView,
        params: &'a [Param],
    ) -> Self {
        Self {
            pipeline: pipeline.into(),
            picture,
            other: None,
            params,
            facts: Facts::default(),
        }
    }

    pub(crate) fn with(self, other: Option<&'a TextureView>) -> Self {
        Self { other, ..self }
    }
}

/// The bindings of a frame's nth pass, and what they hold.
struct Slot {
    facts: Table<Facts>,
    params: Table<Param>,
    group: Option<([TextureView; 3], wgpu::BindGroup)>,
}

impl Slot {
    fn new(gpu: &Gpu) -> Self {
        Self {
            facts: Table::uniform(gpu, "post facts", 1),
            params: Table::new(gpu, "post params"),
            group: None,
        }
    }

    fn fill(&mut self, gpu: &Gpu, pass: &Pass<'_>) {
        if pass.params.len() > self.params.rows().len() {
            self.group = None;
        }
        let finite = |value: f32| if value.is_finite() { value } else { 0.0 };
        (self.params).set(gpu, pass.params.iter().map(|param| param.map(finite)));
        self.facts.set(gpu, [pass.facts]);
    }

    fn group(&mut self, gpu: &Gpu, passes: &Passes, views: [&TextureView; 3]) -> &wgpu::BindGroup {
        self.group.take_if(|(bound, _)| bound.each_ref() != views);
        let [picture, depth, other] = views.map(BindingResource::TextureView);
        let bind = || {
            let resources = [
                picture,
                BindingResource::Sampler(&passes.sampler),
                depth,
                self.facts.binding(),
                self.params.binding(),
                other,
                BindingResource::TextureView(&passes.empty_3d),
            ];
            let group = gpu.group(&passes.group_layout, resources);
            (views.map(TextureView::clone), group)
        };
        &self.group.get_or_insert_with(bind).1
    }
}

/// The bindings and spare textures of one view.
#[derive(Default)]
pub(crate) struct Workspace {
    slots: Vec<Slot>,
    slots_used: usize,
    /// Each with whether this frame has used it.
    spares: Vec<(TextureView, bool)>,
}

impl Workspace {
    #[cfg(test)]
    pub(crate) fn passes(&self) -> usize {
        self.slots.len()
    }

    /// Frees what the frame did not use.
    pub(crate) fn end_frame(&mut self) {
        self.slots.truncate(std::mem::take(&mut self.slots_used));
        (self.spares).retain_mut(|(_, is_used)| std::mem::take(is_used));
    }
}

/// Records the passes of one view.
pub(crate) struct Recorder<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) encoder: &'a mut wgpu::CommandEncoder,
    pub(crate) passes: &'a Passes,
    workspace: &'a mut Workspace,
    depth: &'a TextureView,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(
        gpu: &'a Gpu,
        encoder: &'a mut wgpu::CommandEncoder,
        passes: &'a Passes,
        workspace: &'a mut Workspace,
        targets: &'a Targets,
    ) -> Self {
        Self {
            gpu,
            encoder,
            passes,
            workspace,
            depth: &targets.depth,
        }
    }

    /// A texture to draw to, which is none of those that are still `needed`.
    pub(crate) fn spare(&mut self, size: [u32; 2], needed: &[&TextureView]) -> TextureView {
        let spares = &mut self.workspace.spares;
        let fits = |(view, _): &(_, _)| size_of_view(view) == size && !needed.contains(&view);
        let index = spares.iter().position(fits).unwrap_or_else(|| {
            spares.push((Texture::picture(self.gpu, size).view, true));
            spares.len() - 1
        });
        spares[index].1 = true;
        spares[index].0.clone()
    }

    /// Draws to `target`, or else to a spare texture of the picture's size, and gives what it drew to.
    pub(crate) fn run(&mut self, pass: &Pass<'_>, target: Option<&TextureView>) -> TextureView {
        let other = pass.other.unwrap_or(&self.passes.empty_2d);
        let spare = || self.spare(size_of_view(pass.picture), &[pass.picture, other]);
        let target = target.cloned().unwrap_or_else(spare);
        let Workspace {
            slots, slots_used, ..
        } = self.workspace;
        if *slots_used == slots.len() {
            slots.push(Slot::new(self.gpu));
        }
        let slot = &mut slots[*slots_used];
        *slots_used += 1;
        slot.fill(self.gpu, pass);
        let group = slot.group(self.gpu, self.passes, [pass.picture, self.depth, other]);
        match pass.pipeline {
            Pipeline::Drawn(pipeline) => {
                let mut drawing = color_pass(self.encoder, "post", &target, Some([0.0; 4]));
                drawing.set_pipeline(pipeline);
                drawing.set_bind_group(0, group, &[]);
                drawing.draw(0..3, 0..1);
            }
            Pipeline::Kernel(kernel) => {
                let written = [BindingResource::TextureView(&target)];
                let written = self.gpu.group(&self.passes.written_layout, written);
                cover(self.encoder, kernel, &[group, &written], &target);
            }
        }
        target
    }

    /// Stretches `picture` over `target`.
    pub(crate) fn enlarge(&mut self, picture: &TextureView, target: &TextureView) {
        let is_blocky = self.gpu.quality.texture_filter == TextureFilter::Nearest;
        let params = [[flag(is_blocky); 4]];
        let pass = Pass::new(&self.passes.enlarge, picture, &params);
        self.run(&pass, Some(target));
    }
}
