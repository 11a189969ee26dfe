//! Where a clip is, and the frames that it passed on its way there.
//!
//! A boomerang is unfolded into a loop of twice the length, so every motion is along one line,
//! on which the whole frames are numbered *stops*.

use perro_nodes::AnimationPlaybackType::{self as Mode, Boomerang, Loop, Once};

/// The most whole passes that one update makes through a clip. The place it ends at is still right.
const MAX_LAPS: f32 = 256.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Playhead {
    phase: f32,
    mode: Mode,
    last: f32,
    smooth: bool,
}

impl Playhead {
    pub(super) fn new(last: f32, smooth: bool) -> Self {
        Self {
            last,
            smooth,
            ..Self::default()
        }
    }

    /// In frames.
    pub(super) fn position(self) -> f32 {
        match self.mode {
            Boomerang if self.phase > self.last => 2.0 * self.last - self.phase,
            _ => self.phase,
        }
    }

    pub(super) fn seek(&mut self, frame: f32) {
        self.phase = frame.max(0.0).min(self.last);
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            self.seek(self.position());
            self.mode = mode;
        }
    }

    fn period(self) -> f32 {
        match self.mode {
            Boomerang => 2.0 * self.last,
            Loop | Once if self.smooth => self.last,
            Loop | Once => self.last + 1.0,
        }
    }

    /// On the way back, a frame starts as soon as the one above it is left.
    fn stop(self) -> i64 {
        let whole = self.phase as i64;
        whole + i64::from(self.mode == Boomerang && self.phase > self.last.max(whole as f32))
    }

    /// Moves by `frames`, and returns the stops before and after.
    pub(super) fn advance(&mut self, frames: f32) -> (i64, i64) {
        let (from, period) = (self.stop(), self.period());
        if frames.is_nan() || frames == 0.0 || period == 0.0 {
            return (from, from);
        }
        let (mut end, mut laps) = (self.phase + frames, 0);
        if self.mode == Once {
            end = end.clamp(0.0, self.last);
        } else if !(0.0..period).contains(&end) {
            let (frames, period) = (
                f64::from(frames.clamp(f32::MIN, f32::MAX)),
                f64::from(period),
            );
            let most = f64::from(MAX_LAPS) * period;
            let far = match frames.abs() > most {
                true => f64::from(self.phase) + most.copysign(frames) + frames % period,
                false => end.into(),
            };
            laps = far.div_euclid(period) as i64;
            end = (far.rem_euclid(period) as f32).min((period as f32).next_down());
        }
        self.phase = end;
        (
            from,
            laps.saturating_mul(period as i64)
                .saturating_add(self.stop()),
        )
    }

    /// Calls `visit` with each straight run of frames after the stop `from`, up to `to`: its
    /// first frame and its last, in the order of travel.
    pub(super) fn travel(self, (from, to): (i64, i64), mut visit: impl FnMut(u32, u32)) {
        let (period, last) = (self.period() as i64, self.last as i64);
        // A boomerang is its own mirror image.
        let flip = if self.mode == Boomerang && to < from {
            -1
        } else {
            1
        };
        let (mut at, to) = (from * flip, to * flip);
        while at != to && period > 0 {
            let way = (to - at).signum();
            let stop = (at + way).rem_euclid(period);
            let (first, step, room) = match way {
                -1 => (stop, -1, stop + 1),
                _ if stop > last => (period - stop, -1, period - stop),
                _ => (stop, 1, last - stop + 1),
            };
            let count = room.min((to - at).abs());
            visit(first as u32, (first + step * (count - 1)) as u32);
            at += way * count;
        }
    }
}
