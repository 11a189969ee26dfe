//! Decides whether a window shows high dynamic range.

use perro_jobs::Instant;
use perro_screen::{HdrColorSpace, HdrMode, HdrStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use wgpu::DisplayHdrInfo;

/// That of a display which is told to show high range and does not say how bright it gets.
const USUAL_HEADROOM: f32 = 4.0;
/// What a value of 1 means to Windows, however bright the user has made the desktop's white.
const WINDOWS_NITS: f32 = 80.0;
/// How long the display's answer counts. No event says that the player has changed its settings.
const FRESH_FOR: Duration = Duration::from_secs(1);

/// What a window and its surface both know.
#[derive(Clone, Default)]
pub(crate) struct SharedHdr(Arc<Mutex<Hdr>>);

impl SharedHdr {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Hdr> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(crate) struct Hdr {
    pub(crate) mode: HdrMode,
    /// Whether the surface takes extended linear sRGB.
    pub(crate) is_offered: bool,
    pub(crate) display: Option<DisplayHdrInfo>,
    /// When the display was last asked. `None` has it asked for the next frame.
    pub(crate) asked: Option<Instant>,
    /// What the frame that is being drawn was made for.
    pub(crate) status: Option<HdrStatus>,
    /// The value that shows as ordinary white in that frame, if it has high range.
    pub(crate) white: Option<f32>,
}

impl Hdr {
    /// Whether to ask the display `now`. If so, it counts as asked.
    pub(crate) fn take_turn(&mut self, now: Instant) -> bool {
        let is_due = self.asked.is_none_or(|then| now - then >= FRESH_FOR);
        if is_due {
            self.asked = Some(now);
        }
        is_due
    }

    /// Settles the range of the next frame.
    pub(crate) fn decide(&mut self) -> HdrStatus {
        let display = self.display.as_ref();
        let headroom = display.and_then(DisplayHdrInfo::tone_map_headroom);
        let range = display.and_then(|it| it.coarse?.high_dynamic_range);
        let supported = self.is_offered && range != Some(false);
        let active = supported
            && match self.mode {
                HdrMode::Off => false,
                HdrMode::Auto => headroom.is_some_and(|headroom| headroom > 1.0),
                HdrMode::On => true,
            };
        let (color_space, headroom) = match active {
            true => (
                HdrColorSpace::ExtendedSrgbLinear,
                headroom.unwrap_or(USUAL_HEADROOM),
            ),
            false => (HdrColorSpace::SdrSrgb, 1.0),
        };
        let nits = display.and_then(|it| it.luminance?.sdr_white_nits);
        let nits = nits.filter(|nits| cfg!(windows) && nits.is_normal());
        self.white = active.then(|| nits.map_or(1.0, |nits| nits / WINDOWS_NITS));
        *self.status.insert(HdrStatus {
            requested: self.mode,
            supported,
            active,
            scene_hdr: true,
            color_space,
            headroom: headroom.max(1.0),
            peak_nits: display.and_then(|it| it.luminance?.max_nits),
            fallback: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{HdrMode::*, *};

    #[test]
    fn the_display_is_asked_at_first_and_then_once_a_second() {
        let (mut hdr, start) = (Hdr::default(), Instant::now());
        let times = [0, 16, 999, 1000, 1016, 2500].map(Duration::from_millis);
        let turns = times.map(|time| hdr.take_turn(start + time));
        assert_eq!(turns, [true, false, false, true, false, true]);
    }

    #[test]
    fn high_range_needs_a_surface_for_it_and_auto_needs_a_bright_display() {
        for (mode, is_offered, current, expected) in [
            (On, false, Some(3.0), (false, 1.0)),
            (On, true, None, (true, USUAL_HEADROOM)),
            (Auto, true, None, (false, 1.0)),
            (Auto, true, Some(1.0), (false, 1.0)),
            (Auto, true, Some(3.0), (true, 3.0)),
            (Off, true, Some(3.0), (false, 1.0)),
        ] {
            let display = Some(DisplayHdrInfo {
                headroom: Some(wgpu::DisplayHeadroom {
                    current,
                    ..Default::default()
                }),
                ..Default::default()
            });
            let status = Hdr {
                mode,
                is_offered,
                display,
                ..Hdr::default()
            }
            .decide();
            assert_eq!((status.active, status.headroom), expected);
            assert_eq!(status.supported, is_offered);
        }
    }
}
