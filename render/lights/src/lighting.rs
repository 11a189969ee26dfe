//! The steps of a frame's lighting.

use crate::ambient::Ambients;
use crate::camera::Camera;
use crate::clusters::Clusters;
use crate::decals::Decals;
use crate::group::{LightingUniform, Own, layout};
use crate::lamps::Lamps;
use crate::occlusion::Occlusion;
use crate::sky::{Skies, Sky};
use crate::{Casters, SceneUniform};
use perro_gpu::{Gpu, Stage};
use perro_ids::NodeID;
use perro_math::BitMask;
use perro_sight::View;

/// The light of every 3D world.
pub struct Lighting {
    pub(crate) layout: wgpu::BindGroupLayout,
    pub(crate) depth_test: wgpu::Sampler,
    pub(crate) lamps: Lamps,
    pub(crate) decals: Decals,
    pub(crate) skies: Skies,
    ambients: Ambients,
    clusters: Clusters,
    occlusion: Option<Occlusion>,
    /// What draws the sky of the view that was last prepared.
    backdrop: Option<(wgpu::RenderPipeline, wgpu::BindGroup)>,
}

/// What is kept of one view from frame to frame.
#[derive(Default)]
pub struct LitView(Option<Own>);

impl Lighting {
    /// Creates every built-in pipeline.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            layout: layout(gpu),
            depth_test: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::Greater),
                ..Default::default()
            }),
            lamps: Lamps::new(gpu),
            decals: Decals::new(gpu),
            skies: Skies::new(gpu),
            ambients: Ambients::default(),
            clusters: Clusters::new(gpu),
            occlusion: Occlusion::new(gpu),
            backdrop: None,
        }
    }

    /// The layout of group 0.
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// Catches up with the game.
    pub fn extract(&mut self, stage: &mut Stage<'_>) {
        self.ambients.extract(stage);
        self.skies.extract(stage);
        if self.lamps.extract(stage) | self.decals.extract(stage) {
            (self.clusters).set_items(stage.gpu, &self.lamps.bounds, &self.decals.bounds);
        }
    }

    /// Whether any world has a decal.
    pub fn has_decals(&self) -> bool {
        !self.decals.table.rows().is_empty()
    }

    /// Whether `world` has a sky.
    pub fn has_sky(&self, world: NodeID) -> bool {
        self.skies.all.shown(world, BitMask::NONE).is_some()
    }

    /// Whether [`prepare`](Self::prepare) needs the depth of the opaque meshes.
    pub fn wants_depth(&self, gpu: &Gpu) -> bool {
        gpu.quality.ssao != perro_baked::settings::Ssao::Off
    }

    /// Records all that comes before the colour pass of a view with a 3D eye, and gives group 0.
    /// `depth` has one sample, and is not bound in that group.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        kept: &mut LitView,
        depth: Option<&wgpu::TextureView>,
        casters: &mut dyn Casters,
    ) -> wgpu::BindGroup {
        let eye = view.eye_3d.expect("a 3D view");
        let own = kept.0.get_or_insert_with(|| Own::new(gpu));
        let camera = &Camera::new(view, eye, view.projection(&eye));
        let sky = self.skies.all.shown(view.world, eye.mask);

        // With the jitter in it, no map would last a second frame.
        let steady = &Camera::new(view, eye, eye.projection(view.aspect()));
        let bounds = self.clusters.items.version;
        let stale = own.shadows.plan(gpu, steady, &self.lamps, bounds, casters);
        if !stale.is_empty() {
            casters.draw(gpu, encoder, view, &stale);
        }
        let sun = self.lamps.sun(steady, own.shadows.first_maps.rows());
        let grid = self
            .clusters
            .fill(gpu, encoder, camera, sun.index, &mut own.bins);
        let mut stride = 0;
        if let (Some(occlusion), Some(depth)) = (&self.occlusion, depth) {
            occlusion.draw(gpu, encoder, camera, depth, &mut own.occluded);
            stride = occlusion.stride;
        }
        (own.lighting).set(gpu, [LightingUniform::new(gpu, &grid, &sun, stride, sky)]);
        own.scene.set(gpu, [self.scene(view, camera, sky)]);

        self.backdrop = sky.filter(|_| view.draws_sky).map(|sky| {
            (own.sky).set(gpu, [sky.daylight.uniform(camera, view.time.elapsed)]);
            let resources = [own.sky.binding(), sky.params.binding()];
            let group = gpu.group(&self.skies.backdrops.layout, resources);
            (sky.pipeline.clone(), group)
        });
        self.group(gpu, own, sky)
    }

    /// Draws the sky of the view that was last prepared where the depth is still 1. The pass has a
    /// `COLOR` and a `DEPTH` target with the samples of the GPU's quality. Bind groups are changed.
    pub fn draw_sky(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some((pipeline, group)) = &self.backdrop {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..3, 0..1);
        }
    }

    fn scene(&self, view: &View, camera: &Camera, sky: Option<&Sky>) -> SceneUniform {
        let of_sky = || sky.map(|it| it.daylight.ambient());
        let ambient = self
            .ambients
            .seen_by(camera)
            .or_else(of_sky)
            .unwrap_or_default();
        let mut scene = SceneUniform::new(view, camera.view_proj, camera.eye.position);
        scene.ambient_color = ambient.color.extend(ambient.intensity).into();
        scene.horizon_light = (ambient.horizon * ambient.intensity).extend(0.0).into();
        scene
    }
}
