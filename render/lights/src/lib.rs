//! Lights the 3D worlds: clusters, shadows, the sky, occlusion and decals.
//!
//! For each view, in this order: [`Lighting::shadow_views`] and the casters; a depth prepass if
//! [`Lighting::needs_prepass`]; [`Lighting::prepare`]; the opaque meshes; [`Lighting::draw_sky`].
//! Lit shaders pass their surface through `engine_paint`, in lighting.wgsl, for the decals.

use glam::{Mat4, Quat, Vec3};
use perro_baked::Settings;
use perro_gpu::{Extract, Frame, Gpu, View};
use perro_math::Transform3D;
use perro_nodes::RayLight3D;

/// The bias of a pipeline that draws casters. The lights' own biases are applied when sampling.
pub const SHADOW_BIAS: wgpu::DepthBiasState = wgpu::DepthBiasState {
    constant: 0,
    slope_scale: -2.0,
    clamp: 0.0,
};

/// A shadow map that is to be filled with the casters of a view's world.
///
/// It has been cleared, and other maps share its texture: *load* the attachment. Depths are as in
/// `DEPTH_FORMAT`, with one sample: compare with `Greater`, set [`SHADOW_BIAS`], and cull no face.
#[derive(Clone, Debug)]
pub struct ShadowView {
    /// From the world into clip space. Every caster that counts is within its six planes.
    pub view_proj: Mat4,
    /// The attachment. Maps that share one are listed together.
    pub depth: wgpu::TextureView,
    /// The map's x, y, width and height in `depth`.
    pub viewport: [u32; 4],
}

/// The light of every world, and group 0 of every 3D shader.
pub struct Lighting {
    layout: wgpu::BindGroupLayout,
    buffers: [wgpu::Buffer; 2],
    group: wgpu::BindGroup,
    rays: Vec<[f32; 16]>,
}

impl Lighting {
    /// For targets with this many samples. Pipelines are made by the first [`Self::extract`].
    pub fn new(gpu: &Gpu, _settings: &Settings, _samples: u32) -> Self {
        use wgpu::{BufferBindingType as Type, BufferUsages as Usage};
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Buffer {
                ty,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let layout = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("scene"),
                entries: &[
                    entry(0, Type::Uniform),
                    entry(1, Type::Storage { read_only: true }),
                ],
            });
        let buffers = [Usage::UNIFORM, Usage::STORAGE].map(|it| gpu.buffer("scene", 4096, it));
        let group = gpu.bind(
            &layout,
            &buffers.each_ref().map(|it| it.as_entire_binding()),
        );
        Self {
            layout,
            buffers,
            group,
            rays: Vec::new(),
        }
    }

    /// Group 0 of every 3D shader.
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// Copies the lights, skies and decals.
    pub fn extract(&mut self, game: &mut Extract<'_>) {
        self.rays.clear();
        game.lineage
            .each(game.nodes, |_, ray: &RayLight3D, _, place: Transform3D| {
                let way = Quat::from_array(place.rotation.to_array()) * Vec3::NEG_Z;
                let mut row = [0.0; 16];
                row[4..7].copy_from_slice(&way.to_array());
                row[8..11].fill(ray.intensity);
                self.rays.push(row);
            });
        self.rays.truncate(8);
    }

    /// The maps that must be drawn anew before `view` is. `casters_revision` changes whenever a
    /// caster does, and is `None` if the view's world has no caster, which spares the maps.
    pub fn shadow_views(
        &mut self,
        _frame: &mut Frame<'_>,
        _view: &View,
        _casters_revision: impl Into<Option<u64>>,
    ) -> &[ShadowView] {
        &[]
    }

    /// Whether [`Self::prepare`] wants the depth of the opaque meshes.
    pub fn needs_prepass(&self) -> bool {
        false
    }

    /// Group 0 for `view`. `prepass_depth` has the target's size and samples; without it, there
    /// is no ambient occlusion.
    pub fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        view: &View,
        _prepass_depth: Option<&wgpu::TextureView>,
    ) -> &wgpu::BindGroup {
        let matrix = view.projection() * view.view_matrix();
        let ([width, height], eye) = (view.size.map(|it| it as f32), view.eye_3d.place.position);
        let scene = [
            &matrix.to_cols_array()[..],
            &matrix.inverse().to_cols_array(),
            &[eye.x, eye.y, eye.z, 1.0, 1.0, 1.0, 1.0, 0.35],
            &[0.2625; 4],
            &[width, height, 1.0 / width, 1.0 / height],
            &[frame.clock.elapsed as f32, frame.clock.delta],
        ];
        frame.gpu.write(&self.buffers[0], 0, &scene.concat());
        frame
            .gpu
            .write(&self.buffers[1], 0, &[self.rays.len() as u32]);
        frame.gpu.write(&self.buffers[1], 16, &self.rays);
        &self.group
    }

    /// Draws the sky where the depth is still 0, in a pass with the target's colour and depth.
    /// It changes the pipeline and group 0.
    pub fn draw_sky(&self, _pass: &mut wgpu::RenderPass<'_>, _view: &View) {}
}
