//! The order of one 3D view: depth, light, opaque surfaces, the sky, blended surfaces.
//!
//! Hidden instances are found in two steps. Those that were visible in the frame before are drawn
//! from where the camera is now, and then every instance is tested against their depth. So nothing is
//! left out on the strength of an old frame. The first step draws colour too, unless the depth is
//! needed sooner or has several samples, and so no instance is drawn twice.

use crate::MeshView;
use crate::culling::{Occlusion, Phase};
use crate::listing::{Lens, Listing};
use crate::passes::{Found, Passes};
use crate::plan::Purpose;
use glam::Vec3;
use perro_baked::settings::OcclusionCulling;
use perro_gpu::{Targets, depth_attachment};
use perro_lights::{Lighting, SceneUniform};
use perro_sight::{Eye3D, View};
use wgpu::{BindGroup, CommandEncoder, TextureView};

impl Passes<'_> {
    pub(crate) fn frame(
        &mut self,
        encoder: &mut CommandEncoder,
        (view, eye): (&View, &Eye3D),
        kept: &mut MeshView,
        lighting: &mut Lighting,
        targets: &Targets,
    ) {
        let (gpu, scene, world) = (self.gpu, self.scene, self.world);
        let view_proj = view.projection(eye) * eye.view();
        let lens = Lens::new(view_proj, view.size[1], eye.mask.0, Purpose::Color);
        let occludes = gpu.quality.occlusion_culling != OcclusionCulling::Off;
        match self.culler.filter(|_| occludes) {
            Some(culler) => culler.fit(gpu, &mut kept.occlusion, &targets.depth),
            None => kept.occlusion = None,
        }
        let occlusion = kept.occlusion.as_ref();
        let found = match self.culler {
            Some(culler) => Found::OnGpu(culler),
            None => (kept.opaque).get(self, view, lens, || {
                Listing::culled(scene, &world.opaque, &lens)
            }),
        };

        let wants_depth = lighting.wants_depth(gpu);
        let has_prepass = wants_depth || (occlusion.is_some() && targets.multisampled.is_some());
        if has_prepass {
            let group = self.eye(SceneUniform::new(view, view_proj, eye.position));
            let target = (&targets.depth, &group);
            self.depth(encoder, target, (&lens, found), occlusion, wants_depth);
        }
        let depth = wants_depth.then_some(&targets.depth);
        let lights = lighting.prepare(gpu, encoder, view, &mut kept.lit, depth, self);
        let mut background = Some(view.background);
        match (self.culler, occlusion) {
            (Some(culler), Some(occlusion)) if !has_prepass => {
                self.cull(encoder, culler, &lens, Some((occlusion, Phase::Early)));
                let mut pass = color_pass(encoder, targets, background.take(), true);
                self.record(&mut pass, &lights, found, Purpose::Color);
                drop(pass);
                culler.reducer.fill(encoder, &occlusion.pyramid);
                self.cull(encoder, culler, &lens, Some((occlusion, Phase::Rest)));
            }
            (Some(culler), _) => {
                self.cull(
                    encoder,
                    culler,
                    &lens,
                    occlusion.map(|it| (it, Phase::Last)),
                );
            }
            (None, _) => {}
        }

        let is_blank = background.is_some() && !has_prepass;
        let mut pass = color_pass(encoder, targets, background, is_blank);
        self.record(&mut pass, &lights, found, Purpose::Color);
        if view.draws_sky {
            lighting.draw_sky(&mut pass);
        }
        if !world.blended.is_empty() {
            let sort = || Listing::sorted(scene, &world.blended, &lens, eye.rotation * Vec3::NEG_Z);
            let blended = kept.blended.get(self, view, lens, sort);
            self.record(&mut pass, &lights, blended, Purpose::Color);
        }
    }

    /// Draws the depth of the opaque surfaces. Unless it must be `whole`, those that have just come
    /// into sight are left to the colour pass.
    fn depth(
        &mut self,
        encoder: &mut CommandEncoder,
        target: (&TextureView, &BindGroup),
        (lens, found): (&Lens, Found<'_>),
        occlusion: Option<&Occlusion>,
        whole: bool,
    ) {
        if let Some(culler) = self.culler {
            self.cull(
                encoder,
                culler,
                lens,
                occlusion.map(|it| (it, Phase::Early)),
            );
        }
        self.prepass(encoder, target, found, true);
        if let Some((culler, occlusion)) = self.culler.zip(occlusion) {
            culler.reducer.fill(encoder, &occlusion.pyramid);
            if whole {
                self.cull(encoder, culler, lens, Some((occlusion, Phase::Late)));
                self.prepass(encoder, target, found, false);
            }
        }
    }
}

/// A pass that starts from `background`, if there is one, and from no depth if that `is_blank`.
fn color_pass<'a>(
    encoder: &'a mut CommandEncoder,
    targets: &Targets,
    background: Option<[f32; 4]>,
    is_blank: bool,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("meshes"),
        color_attachments: &[Some(targets.attachment(background))],
        depth_stencil_attachment: Some(match &targets.multisampled {
            Some(samples) => depth_attachment(&samples.depth, true),
            None => depth_attachment(&targets.depth, is_blank),
        }),
        ..Default::default()
    })
}
