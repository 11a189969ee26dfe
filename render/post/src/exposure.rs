//! The stops that come before the tone map. Those that follow the picture never leave the GPU.

use crate::passes::{Param, Pass, Recorder, flag};
use perro_gpu::COLOR;
use perro_variant::PostProcessEffect;
use wgpu::TextureView;

/// The cells across and down in which the picture is measured.
const CELLS: u32 = 16;
/// More than the whole range of a target's values.
const MOST_STOPS: f32 = 64.0;

#[derive(Default)]
pub(crate) struct Exposure {
    /// The fixed part.
    pub(crate) stops: f32,
    /// The params of `adapt`, if it follows the picture.
    aim: Option<[Param; 2]>,
    /// One texel: where it had got to in the frame before.
    adapted: Option<TextureView>,
    /// The texel to draw this frame's to.
    older: Option<TextureView>,
}

fn bounded(stops: f32, otherwise: f32) -> f32 {
    match stops.is_nan() {
        true => otherwise,
        false => stops.clamp(-MOST_STOPS, MOST_STOPS),
    }
}

impl Exposure {
    /// Takes the settings of the last exposure among `effects`, for a frame of `seconds`.
    pub(crate) fn follow(&mut self, effects: &[PostProcessEffect], seconds: f32) {
        (self.stops, self.aim) = (0.0, None);
        for effect in effects {
            if let PostProcessEffect::Exposure {
                exposure,
                auto_exposure,
                min_exposure,
                max_exposure,
                speed_up,
                speed_down,
                target_luminance,
            } = *effect
            {
                let least = bounded(min_exposure, -MOST_STOPS);
                let most = bounded(max_exposure, MOST_STOPS);
                let target = libm::log2f(target_luminance.max(1e-4));
                let ease = |speed: f32| 1.0 - libm::expf(-(speed * seconds).max(0.0));
                self.stops = bounded(exposure, 0.0);
                self.aim = auto_exposure.then_some([
                    [target, least.min(most), least.max(most), 0.0],
                    [ease(speed_up), ease(speed_down), 0.0, 0.0],
                ]);
            }
        }
    }

    pub(crate) fn is_automatic(&self) -> bool {
        self.aim.is_some()
    }

    /// Measures `picture`, and gives the texel that holds the stops for it.
    pub(crate) fn adapt(
        &mut self,
        recorder: &mut Recorder<'_>,
        picture: &TextureView,
        [is_straight, is_opaque]: [bool; 2],
    ) -> Option<TextureView> {
        let before = self.adapted.take();
        let [aim, ease] = self.aim?;
        let passes = recorder.passes;
        let params = [[flag(is_straight), flag(is_opaque), CELLS as f32, 0.0]];
        let cells = recorder.spare([CELLS; 2], &[picture]);
        recorder.run(&Pass::new(&passes.meter, picture, &params), Some(&cells));

        // The first frame is already adapted.
        let params = [aim, if before.is_some() { ease } else { [1.0; 4] }];
        let pass = Pass::new(&passes.adapt, &cells, &params).with(before.as_ref());
        // Not a spare: in a view of one pixel, any pass could take that.
        let after =
            (self.older.take()).unwrap_or_else(|| recorder.gpu.target("stops", [1; 2], COLOR));
        self.adapted = Some(recorder.run(&pass, Some(&after)));
        self.older = before;
        Some(after)
    }
}
