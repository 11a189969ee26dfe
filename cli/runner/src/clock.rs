//! Turns the passing of time into frames and fixed steps.

use perro_baked::{FrameRateCap, settings::Runtime};
pub(crate) use perro_recording::Tick;
use perro_world::Time;
use std::time::Duration;

/// How long a frame lasts when the project names no rate to go by.
const DEFAULT_FRAME: f64 = 1.0 / 60.0;
/// The shortest frame of a headless game on the real clock. With no GPU to wait for, even an
/// uncapped one sleeps when it has nothing to do.
const SHORTEST_FRAME: f64 = 0.001;
/// A frame adds at most this much to the time that fixed steps owe, unless one step is longer.
const LONGEST_DEBT: f64 = 0.25;
/// Whole steps that are still owed after this many in one frame are dropped.
const MOST_STEPS: u32 = 2;
/// The time over which the frame rate is averaged.
const FPS_WINDOW: f64 = 0.5;

pub(crate) struct Clock {
    /// Seconds per fixed step; without one, each frame takes one step of its own length.
    step: Option<f64>,
    period: Duration,
    frames: u64,
    previous: Duration,
    owed: f64,
    mean_frame: f64,
    next_frame: Duration,
}

impl Clock {
    pub(crate) fn new(runtime: &Runtime) -> Self {
        let period = period(runtime.frame_rate_cap, runtime.fixed_step);
        Self {
            step: runtime.fixed_step,
            period: Duration::from_secs_f64(period),
            frames: 0,
            previous: Duration::ZERO,
            owed: 0.0,
            mean_frame: period.max(SHORTEST_FRAME),
            next_frame: Duration::ZERO,
        }
    }

    /// Changes the cap, from the frame that has begun.
    #[cfg(feature = "window")]
    pub(crate) fn set_cap(&mut self, cap: FrameRateCap) {
        let period = Duration::from_secs_f64(period(cap, self.step));
        if std::mem::replace(&mut self.period, period) != period && !self.previous.is_zero() {
            self.next_frame = self.previous + period;
        }
    }

    /// The length of a fixed step, as known before the first frame.
    fn step(&self) -> f64 {
        self.step.unwrap_or(DEFAULT_FRAME)
    }

    /// What scripts see of the time before the first frame.
    pub(crate) fn time(&self) -> Time {
        Time {
            fixed_delta: self.step() as f32,
            fps: self.step().recip() as f32,
            ..Time::default()
        }
    }

    /// The next frame of the fixed clock: it lasts one step, and takes one.
    pub(crate) fn tick_fixed(&mut self) -> Tick {
        self.frames += 1;
        let step = self.step();
        Tick {
            elapsed: Duration::from_secs_f64(self.frames as f64 * step),
            delta: step as f32,
            fixed_delta: step as f32,
            steps: 1,
            fps: (1.0 / step) as f32,
            blend: None,
        }
    }

    /// The frame of the real clock that begins `now` after the start.
    pub(crate) fn tick_real(&mut self, now: Duration) -> Tick {
        let delta = (now - std::mem::replace(&mut self.previous, now)).as_secs_f64();
        // Deadlines follow one another, so oversleeping does not lower the rate. A late frame is
        // not made up for.
        self.next_frame = (self.next_frame + self.period).max(now);
        self.mean_frame += (delta - self.mean_frame) * (delta / FPS_WINDOW).min(1.0);
        let steps = self.step.map_or(1, |step| {
            self.owed += delta.min(LONGEST_DEBT.max(step));
            let whole = (self.owed / step).floor();
            self.owed -= whole * step;
            MOST_STEPS.min(whole as u32)
        });
        Tick {
            elapsed: now,
            delta: delta as f32,
            fixed_delta: self.step.unwrap_or(delta) as f32,
            steps,
            fps: (1.0 / self.mean_frame) as f32,
            blend: self.step.map(|step| (self.owed / step) as f32),
        }
    }

    /// When the next frame of the real clock should begin.
    pub(crate) fn next_frame(&self) -> Duration {
        self.next_frame
    }
}

/// Seconds from frame to frame. A refresh rate that is known comes as a number.
fn period(cap: FrameRateCap, step: Option<f64>) -> f64 {
    match cap {
        FrameRateCap::Unlimited if cfg!(feature = "window") => 0.0,
        FrameRateCap::Unlimited => SHORTEST_FRAME,
        FrameRateCap::RefreshRate => step.map_or(DEFAULT_FRAME, |step| step.min(DEFAULT_FRAME)),
        FrameRateCap::Fps(fps) => 1.0 / fps,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use perro_baked::Settings;

    fn clock(fixed_step: Option<f64>, frame_rate_cap: FrameRateCap) -> Clock {
        let mut runtime = Settings::DEFAULT.runtime;
        (runtime.fixed_step, runtime.frame_rate_cap) = (fixed_step, frame_rate_cap);
        Clock::new(&runtime)
    }

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn every_frame_of_the_fixed_clock_lasts_one_step() {
        let mut clock = clock(Some(0.02), FrameRateCap::Fps(7.0));
        let ticks = [(); 50].map(|()| clock.tick_fixed());
        assert!(
            ticks
                .iter()
                .all(|tick| (tick.steps, tick.delta, tick.fps) == (1, 0.02, 50.0))
        );
        assert_eq!((ticks[0].elapsed, ticks[49].elapsed), (ms(20), ms(1000)));
    }

    #[test]
    fn steps_follow_real_time_and_a_backlog_is_dropped() {
        let mut clock = clock(Some(0.01), FrameRateCap::Unlimited);
        let steps = [4, 8, 12, 25, 41, 5041, 5045].map(|now| clock.tick_real(ms(now)).steps);
        assert_eq!(steps, [0, 0, 1, 1, 2, 2, 0]);
    }

    #[test]
    fn with_no_fixed_rate_each_frame_takes_one_step_of_its_own_length() {
        let tick = clock(None, FrameRateCap::Unlimited).tick_real(ms(125));
        assert_eq!((tick.steps, tick.fixed_delta), (1, 0.125));
    }

    #[test]
    fn bodies_are_drawn_at_even_times_on_a_faster_display() {
        let mut clock = clock(Some(1.0 / 60.0), FrameRateCap::Fps(144.0));
        let mut steps = 0;
        for frame in 1..300 {
            let tick = clock.tick_real(Duration::from_secs(frame) / 144);
            steps += tick.steps;
            let shown = steps as f32 + tick.blend.unwrap();
            assert!((shown - frame as f32 * 60.0 / 144.0).abs() < 1e-3);
        }
        assert_eq!(clock.tick_fixed().blend, None);
    }

    #[test]
    fn a_new_cap_acts_at_once_and_a_drawn_game_without_one_never_sleeps() {
        let mut clock = clock(Some(0.01), FrameRateCap::Fps(1.0));
        clock.tick_real(ms(5));
        clock.set_cap(FrameRateCap::Fps(10.0));
        assert_eq!(clock.next_frame(), ms(105));
        clock.set_cap(FrameRateCap::Unlimited);
        clock.tick_real(ms(6));
        assert_eq!(clock.next_frame(), ms(6));
    }

    #[test]
    fn the_cap_spaces_frames_and_a_late_one_is_not_made_up_for() {
        let mut clock = clock(Some(0.01), FrameRateCap::Fps(10.0));
        let deadlines = [0, 103, 900].map(|now| {
            clock.tick_real(ms(now));
            clock.next_frame()
        });
        assert_eq!(deadlines, [ms(100), ms(200), ms(900)]);
    }
}
