//! The project's way to smooth edges. Only its own pipelines are made.

use crate::passes::{Pass, Passes, Recorder, size_of_view};
use perro_baked::settings::AntiAlias;
use perro_gpu::{COLOR, Gpu};
use wgpu::{ComputePipeline, RenderPipeline, TextureView};

pub(crate) enum Smoothing {
    /// None, or MSAA, which is resolved by now.
    Done,
    Fxaa(ComputePipeline),
    Smaa([RenderPipeline; 3]),
    Taa {
        blend: RenderPipeline,
        /// For a frame with no past.
        fxaa: ComputePipeline,
    },
}

impl Smoothing {
    pub(crate) fn new(gpu: &Gpu, passes: &Passes) -> Self {
        let pipeline = |entry| gpu.screen_pipeline(&passes.layout, &passes.module, entry, COLOR);
        let fxaa = || gpu.compute_pipeline(&passes.kernel_layout, &passes.module, "fxaa");
        match gpu.quality.anti_alias {
            AntiAlias::Off | AntiAlias::Msaa2 | AntiAlias::Msaa4 => Self::Done,
            AntiAlias::Fxaa => Self::Fxaa(fxaa()),
            AntiAlias::Smaa => Self::Smaa(["smaa_edges", "smaa_areas", "smaa_blend"].map(pipeline)),
            AntiAlias::Taa => Self::Taa {
                blend: pipeline("taa"),
                fxaa: fxaa(),
            },
        }
    }

    pub(crate) fn follows_tone_map(&self) -> bool {
        matches!(self, Self::Fxaa(_) | Self::Smaa(_))
    }

    /// Smooths a mapped picture, to `target` if there is one.
    pub(crate) fn smooth(
        &self,
        recorder: &mut Recorder<'_>,
        picture: &TextureView,
        target: Option<&TextureView>,
    ) -> TextureView {
        match self {
            Self::Done | Self::Taa { .. } => picture.clone(),
            Self::Fxaa(fxaa) => recorder.run(&Pass::new(fxaa, picture, &[]), target),
            Self::Smaa([find, measure, blend]) => {
                let edges = recorder.run(&Pass::new(find, picture, &[]), None);
                let areas = recorder.spare(size_of_view(picture), &[picture, &edges]);
                recorder.run(&Pass::new(measure, &edges, &[]), Some(&areas));
                recorder.run(&Pass::new(blend, picture, &[]).with(Some(&areas)), target)
            }
        }
    }
}
