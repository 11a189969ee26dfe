//! Finishes a picture: effects, the tone map and anti-aliasing.
//!
//! An effect is a way to read the picture, a change to each colour, or both. One pass reads in one
//! way and then makes any number of changes, the tone map among them, so most chains are short.

mod chain;
mod colors;
mod exposure;
mod library;
mod passes;
mod smoothing;
mod steps;
mod temporal;
#[cfg(test)]
mod tests;

use chain::Chain;
use exposure::Exposure;
use glam::Vec2;
use library::Library;
use passes::{Passes, Recorder, Workspace};
use perro_baked::settings::ToneMap;
use perro_gpu::{Gpu, Stage, Targets};
use perro_sight::View;
use perro_variant::{ColorBlindSetting, PostProcessEffect};
use smoothing::Smoothing;
use steps::Step;
use temporal::History;

/// What is to be done to a view's scene.
pub struct Finish<'a> {
    /// In order.
    pub effects: &'a [PostProcessEffect],
    /// The filter that follows them.
    pub color_blind: Option<ColorBlindSetting>,
    /// The brightest white of the tone map, over the ordinary one. `None` leaves values as they are.
    pub tone_map: Option<f32>,
}

/// The passes, and what views share.
pub struct Post {
    passes: Passes,
    smoothing: Smoothing,
    library: Library,
}

/// What is kept of one view from frame to frame. The view's size must stay the same.
#[derive(Default)]
pub struct PostView {
    steps: Vec<Step>,
    exposure: Exposure,
    tone_map: Option<f32>,
    history: History,
    workspace: Workspace,
}

impl Post {
    /// Creates every built-in pipeline.
    pub fn new(gpu: &Gpu) -> Self {
        let passes = Passes::new(gpu);
        Self {
            smoothing: Smoothing::new(gpu, &passes),
            library: Library::default(),
            passes,
        }
    }

    /// Takes note of what a view is to get in this frame, and gives the jitter to draw it with.
    pub fn extract(
        &mut self,
        stage: &mut Stage<'_>,
        view: &View,
        kept: &mut PostView,
        finish: &Finish<'_>,
    ) -> Vec2 {
        kept.steps.clear();
        for effect in finish.effects {
            steps::built_in(effect, view.logical, &mut kept.steps);
            (kept.steps).extend(self.library.step(stage, &self.passes, effect));
        }
        let filter = finish.color_blind.map(colors::color_blind);
        kept.steps.extend(filter.map(Step::affine));
        kept.exposure.follow(finish.effects, view.time.delta);
        kept.tone_map = finish.tone_map.map(|headroom| headroom.max(1.0));
        match self.smoothing {
            Smoothing::Taa { .. } if view.has_3d => kept.history.jitter(),
            _ => {
                kept.history = History::default();
                Vec2::ZERO
            }
        }
    }

    /// Blends the 3D picture in `targets` with the past ones, under TAA. What is drawn later is
    /// neither jittered nor smeared.
    pub fn settle(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        kept: &mut PostView,
        targets: &Targets,
    ) {
        if let Smoothing::Taa { blend, fxaa } = &self.smoothing {
            let workspace = &mut kept.workspace;
            let recorder = &mut Recorder::new(gpu, encoder, &self.passes, workspace, targets);
            (kept.history).settle(recorder, (blend, fxaa), view, &targets.color);
        }
    }

    /// Fills `finished`, which is `COLOR` and of the view's output size, from `targets`.
    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        kept: &mut PostView,
        targets: &Targets,
        finished: &wgpu::TextureView,
    ) {
        let recorder = &mut Recorder::new(gpu, encoder, &self.passes, &mut kept.workspace, targets);
        let is_opaque = kept.tone_map.is_some() && view.background[3] >= 1.0;
        let mut chain = Chain::new(recorder, view, &targets.color, is_opaque);
        kept.steps.iter().for_each(|step| chain.add(step));
        let is_scaled = view.size != view.output;
        let unscaled = (!is_scaled).then_some(finished);
        let is_smoothed = self.smoothing.follows_tone_map();
        let target = unscaled.filter(|_| !is_smoothed);
        let tone_map = (kept.tone_map).filter(|_| gpu.quality.tone_map == ToneMap::Aces);
        let mut picture = chain.end(&mut kept.exposure, tone_map, target);
        if is_smoothed {
            picture = self.smoothing.smooth(recorder, &picture, unscaled);
        }
        if is_scaled {
            recorder.enlarge(&picture, finished);
        }
        kept.workspace.end_frame();
    }
}
