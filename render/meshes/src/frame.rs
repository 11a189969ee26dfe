//! The order of one 3D view: depth, light, opaque surfaces, the sky, seams, water, blended surfaces.
//!
//! Hidden instances are found in two steps. Those that were visible in the frame before are drawn
//! from where the camera is now, and then every instance is tested against their depth. So nothing is
//! left out on the strength of an old frame. The first step draws colour too, unless the depth is
//! needed sooner or has several samples, and so no instance is drawn twice.

use crate::culling::{Occlusion, Phase};
use crate::listing::{Lens, Listing};
use crate::passes::{Found, Passes};
use crate::plan::Purpose;
use crate::seams::MARKS;
use crate::{Behind, MeshView, Water};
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
        water: Option<Water<'_>>,
    ) {
        let (gpu, scene, world) = (self.gpu, self.scene, self.world);
        let view_proj = view.projection(eye) * eye.view();
        let lens = Lens::new(view_proj, view.size[1], eye.mask.0);
        let occludes = gpu.quality.occlusion_culling != OcclusionCulling::Off;
        match self.culler.filter(|_| occludes) {
            Some(culler) => culler.fit(gpu, &mut kept.occlusion, &targets.depth),
            None => kept.occlusion = None,
        }
        let occlusion = kept.occlusion.as_ref();
        let found = match self.culler {
            Some(culler) => Found::OnGpu(culler),
            None => (kept.opaque).get(self, view, lens, || {
                Listing::culled(scene, &world.opaque, &[lens])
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
        let widest = scene.seams.widest.get(&view.world).copied();
        if widest.is_some() || water.is_some() {
            drop(pass);
            let behind = kept
                .behind
                .get_or_insert_with(|| Behind::new(gpu, view.size));
            behind.copy_depth(gpu, encoder, targets, self.resolver);
            if let Some(widest) = widest {
                let marks = kept
                    .marks
                    .get_or_insert_with(|| gpu.target("marks", view.size, MARKS));
                let eye = self.eye(SceneUniform::new(view, view_proj, eye.position));
                self.mark(encoder, (marks, &eye), (&lens, found), behind);
                behind.copy_color(encoder, targets);
                let widest = self.uniforms.hold(gpu, &[widest; 4]);
                scene
                    .seams
                    .mix(gpu, encoder, (&eye, &widest), (marks, behind), targets);
            }
            if water.is_some() {
                behind.copy_color(encoder, targets);
            }
            pass = targets.resume(encoder, "water and blended meshes");
            water
                .into_iter()
                .for_each(|draw| draw(&mut pass, &lights, behind));
        }
        if !world.blended.is_empty() {
            let sort = || Listing::sorted(scene, &world.blended, &lens, eye.rotation * Vec3::NEG_Z);
            let blended = kept.blended.get(self, view, lens, sort);
            self.record(&mut pass, &lights, blended, Purpose::Color);
        }
    }

    /// Marks each pixel of `target` with the opaque instance that it shows.
    fn mark(
        &mut self,
        encoder: &mut CommandEncoder,
        (target, eye): (&TextureView, &BindGroup),
        (lens, found): (&Lens, Found<'_>),
        behind: &Behind,
    ) {
        let Some(passes) = &self.scene.seams.passes else {
            return;
        };
        let found = self
            .culler
            .map_or(found, |culler| self.cull(encoder, culler, lens, None));
        let depth = self.gpu.group(
            &passes.depth_layout,
            [wgpu::BindingResource::TextureView(&behind.depth)],
        );
        let mut pass = perro_gpu::color_pass(encoder, "marks", target, Some([0.0; 4]));
        pass.set_bind_group(3, &depth, &[]);
        self.stand_in = Some(&passes.marking);
        self.record(&mut pass, eye, found, Purpose::Depth);
        self.stand_in = None;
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
