//! Which GPU a game asks for, and with which settings.

use crate::run::Setup;
use perro_baked::settings::{Graphics, PowerPreference};
use perro_jobs::{GpuTier, Sim};
use perro_render::{Gpu, Quality, Request};
use std::env;

pub(super) fn request(setup: &Setup<'_>) -> Request {
    let full_quality = setup.environment.full_gpu_quality;
    request_for(&setup.settings.graphics, setup.sim, full_quality)
}

fn request_for(graphics: &Graphics, sim: Sim, full_quality: bool) -> Request {
    let quality = Quality {
        most_pixels: sim.pixels().map(Into::into),
        ..Quality::of(graphics)
    };
    Request {
        power: match sim.gpu() {
            GpuTier::Igpu => PowerPreference::LowPower,
            _ => graphics.power_preference,
        },
        quality: match sim.gpu() {
            GpuTier::Off => quality,
            _ => quality.cut(),
        },
        spare_weak: !full_quality,
        without: Default::default(),
    }
}

pub(super) fn describe(gpu: &Gpu) -> String {
    let (adapter, quality) = (gpu.adapter.get_info(), gpu.quality);
    let pixels = (quality.most_pixels).map_or("any".into(), |[w, h]| format!("{w}x{h}"));
    format!(
        "renderer started on `{}` ({:?}, {:?}) with anti_alias={:?} ssao={:?} shadow_quality={:?} \
         max_scene_pixels={pixels}",
        adapter.name,
        adapter.device_type,
        adapter.backend,
        quality.anti_alias,
        quality.ssao,
        quality.shadows,
    )
}

/// Outside a desktop session, Mesa's layer that sorts the GPUs looks for Wayland in vain and prints
/// an error. It is turned off then, unless the user has asked something of it.
///
/// # Safety
/// No other thread may be running.
pub(crate) unsafe fn quiet_mesa() {
    let names = ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"];
    let is_unset = |name| env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(target_os = "linux") && names.into_iter().all(is_unset) {
        // SAFETY: by the caller's promise, nothing reads the environment meanwhile.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use perro_baked::Settings;
    use perro_baked::settings::AntiAlias::{Fxaa, Msaa4};
    use perro_baked::settings::PowerPreference::{HighPerformance, LowPower};

    #[test]
    fn the_imitated_machine_decides_the_adapter_and_the_quality() {
        let mut graphics = Settings::DEFAULT.graphics;
        graphics.anti_alias = Msaa4;
        for (sim, expected) in [
            ("cores=2", (HighPerformance, Msaa4, None)),
            ("pixels=64x48", (HighPerformance, Msaa4, Some([64, 48]))),
            ("low_end", (HighPerformance, Fxaa, Some([1920, 1080]))),
            ("potato", (LowPower, Fxaa, Some([1280, 720]))),
        ] {
            let Request { power, quality, .. } = request_for(&graphics, sim.parse().unwrap(), true);
            assert_eq!((power, quality.anti_alias, quality.most_pixels), expected);
        }
        let spares = |full| request_for(&graphics, Sim::default(), full).spare_weak;
        assert!(spares(false) && !spares(true));
    }
}
