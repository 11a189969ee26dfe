//! The effects that come from a game's files: shaders and colour tables.

use crate::passes::{Passes, size_of_view};
use crate::steps::Step;
use glam::Vec2;
use perro_assets::Baked;
use perro_gpu::{COLOR, Gpu, Stage, lanes};
use perro_shaders::{FRAGMENT_STAGE, Program, Shader, compose};
use perro_source::Source;
use perro_variant::PostProcessEffect;
use rustc_hash::FxHashMap;
use wgpu::RenderPipeline;

#[derive(Default)]
pub(crate) struct Library {
    /// By path: the file that was compiled last, and its pipeline unless that failed.
    shaders: FxHashMap<String, (Baked<Shader>, Option<RenderPipeline>)>,
}

impl Library {
    /// `None` for another kind of effect, and for a faulty file, which is reported once.
    pub(crate) fn step(
        &mut self,
        stage: &mut Stage<'_>,
        passes: &Passes,
        effect: &PostProcessEffect,
    ) -> Option<Step> {
        match effect {
            PostProcessEffect::Lut2D {
                texture_path,
                size,
                strength,
            }
            | PostProcessEffect::Lut3D {
                texture_path,
                size,
                strength,
            } => Self::table(stage, texture_path, *size, *strength),
            PostProcessEffect::Custom {
                shader_path,
                params,
            } => {
                let pipeline = self.pipeline(stage, passes, shader_path)?;
                let params = params.iter().map(|it| lanes(it.value));
                Some(Step::Custom(pipeline, params.collect()))
            }
            _ => None,
        }
    }

    fn table(stage: &mut Stage<'_>, path: &str, side: u32, share: f32) -> Option<Step> {
        let image = stage.texture_at(path)?;
        let [width, height] = size_of_view(&image.view);
        let side = if side == 0 { width.min(height) } else { side };
        if side >= 2 && side <= width.min(height) && side <= width.max(height) / side {
            if !is_all_tiles([width, height], side) {
                stage.warn_once(&format!(
                    "{path}: the colours may be wrong, since {side} tiles of {side}x{side} are \
                     only a part of the table's {width}x{height} pixels; check its `size`"
                ));
            }
            let axis = if width > height { Vec2::X } else { Vec2::Y };
            return Some(Step::table(image, side, axis * side as f32, share));
        }
        stage.warn_once(&format!(
            "{path}: the colour table is skipped, since {width}x{height} pixels are \
             not a row or column of {side} tiles of {side}x{side}"
        ));
        None
    }

    fn pipeline(
        &mut self,
        stage: &Stage<'_>,
        passes: &Passes,
        path: &str,
    ) -> Option<RenderPipeline> {
        let file = stage.assets.get_at::<Shader>(path)?;
        if let Some((_, pipeline)) = self.shaders.get(path).filter(|it| it.0.is(&file)) {
            return pipeline.clone();
        }
        let compiled = compile(stage.gpu, passes, &Source::new(path, file.source.as_str()));
        let report = |cause: &String| {
            let warning = format!("warning: {path}: the post effect is skipped: {cause}");
            stage.assets.warn(&warning);
        };
        let pipeline = compiled.inspect_err(report).ok();
        self.shaders.insert(path.into(), (file, pipeline.clone()));
        pipeline
    }
}

/// Whether an image is a row or column of `side` square tiles of that side, and nothing more.
pub(crate) fn is_all_tiles([width, height]: [u32; 2], side: u32) -> bool {
    width.min(height) == side && Some(width.max(height)) == side.checked_mul(side)
}

/// The importer has checked the file, but the device may still refuse it.
fn compile(gpu: &Gpu, passes: &Passes, source: &Source) -> Result<RenderPipeline, String> {
    let composed = compose(Program::Post(source)).map_err(|fault| fault.message().to_owned())?;
    let (wgsl, layout) = (composed.wgsl(), &passes.layout);
    gpu.guarded(|| {
        gpu.screen_pipeline(
            layout,
            &gpu.shader("custom post", wgsl),
            FRAGMENT_STAGE,
            COLOR,
        )
    })
}
