//! When each frame is, and how many fixed steps lead to it. Nothing here accumulates an error.

use perro_screen::capture::FrameRate;
use std::time::Duration;

const NANOS: u128 = 1_000_000_000;

/// The times of a capture's frames. Neither term of the rate is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule(pub FrameRate);

/// The fixed steps that lead from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steps {
    /// How many.
    pub count: u32,
    /// How far through the last step that was taken the frame lies, up to 1.
    pub blend: f32,
}

impl Schedule {
    fn terms(self) -> (u128, u128) {
        (self.0.numerator.into(), self.0.denominator.into())
    }

    /// The length of a frame in seconds.
    pub fn period(self) -> f64 {
        self.seconds(1)
    }

    pub(crate) fn seconds(self, frame: u64) -> f64 {
        frame as f64 * f64::from(self.0.denominator) / f64::from(self.0.numerator)
    }

    /// The time that a frame shows.
    pub fn time(self, frame: u64) -> Duration {
        let (frames, seconds) = self.terms();
        Duration::from_nanos_u128(u128::from(frame) * seconds * NANOS / frames)
    }

    /// The last frame that is not after `time`.
    pub fn frame_by(self, time: Duration) -> u64 {
        let (frames, seconds) = self.terms();
        let frame = (time.as_nanos() + slack(time)) * frames / (seconds * NANOS);
        frame.try_into().unwrap_or(u64::MAX)
    }

    /// The first frame that is not before `time`.
    pub fn frame_from(self, time: Duration) -> u64 {
        let (frames, seconds) = self.terms();
        let early = time.as_nanos().saturating_sub(slack(time));
        let frame = (early * frames).div_ceil(seconds * NANOS);
        frame.try_into().unwrap_or(u64::MAX)
    }

    /// The steps of `step` seconds that `frame` takes. A step that has begun by then is taken, and
    /// the blend leads back into it, so bodies are drawn at the frame's very time.
    pub fn steps(self, frame: u64, step: f64) -> Steps {
        let ((frames, seconds), (above, below)) = (self.terms(), fraction(step));
        let (per_frame, per_step) = (seconds * below, frames * above);
        let taken = |frame: u64| (u128::from(frame) * per_frame).div_ceil(per_step);
        let ahead = taken(frame) * per_step - u128::from(frame) * per_frame;
        let count = taken(frame) - taken(frame.saturating_sub(1));
        Steps {
            count: count.try_into().unwrap_or(u32::MAX),
            blend: (1.0 - ahead as f64 / per_step as f64) as f32,
        }
    }
}

/// How far, in nanoseconds, a time may be off for having been an `f32`.
fn slack(time: Duration) -> u128 {
    (time.as_nanos() >> 23) + 1
}

/// The simplest fraction that `value` stands for, such as 1/60 for 0.01666.
fn fraction(value: f64) -> (u128, u128) {
    let (mut before, mut best, mut rest) = ((0, 1), (1, 0), value.clamp(1e-9, 1e9));
    let wanted = rest;
    loop {
        let whole = rest as u128;
        (before, best) = (best, (whole * best.0 + before.0, whole * best.1 + before.1));
        if (best.0 as f64 / best.1 as f64 - wanted).abs() <= wanted * 1e-7 {
            return best;
        }
        rest = rest.fract().recip();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_takes_the_same_steps_at_any_rate() {
        for fps in [1, 7, 20, 24, 30, 60, 144] {
            let frames = 0..=u64::from(fps) * 3600;
            let steps = frames.map(|frame| Schedule(fps.into()).steps(frame, 1.0 / 60.0).count);
            assert_eq!(steps.sum::<u32>(), 216_000, "{fps}");
        }
    }

    #[test]
    fn the_blend_leads_back_to_the_time_of_the_frame() {
        let steps = [0, 1, 2, 3].map(|frame| Schedule(24.into()).steps(frame, 1.0 / 60.0));
        let steps = steps.map(|it| (it.count, it.blend));
        assert_eq!(steps, [(0, 1.0), (3, 0.5), (2, 1.0), (3, 0.5)]);
        assert_eq!(
            [0.03, 2.0, 1.0 / 59.94].map(fraction),
            [(3, 100), (2, 1), (50, 2997)]
        );
    }

    #[test]
    fn a_time_that_was_a_float_finds_its_frame() {
        let schedule = Schedule(30.into());
        for (seconds, frames) in [
            (0.0, [0, 0]),
            (0.1, [3, 3]),
            (0.7, [21, 21]),
            (0.11, [3, 4]),
        ] {
            let time = Duration::from_secs_f32(seconds);
            assert_eq!([schedule.frame_by(time), schedule.frame_from(time)], frames);
        }
    }
}
