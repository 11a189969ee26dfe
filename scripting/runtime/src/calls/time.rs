//! The clock, the cost of frames, pausing and timers.

use super::{TimeModule, TimersModule};
use crate::ProfilingSnapshot;
use crate::commands::Command;
use crate::lanes::Access;
use perro_ids::{SignalID, TimerID};
use std::time::Duration;

macro_rules! readings {
    ($($(#[$doc:meta])* $name:ident $twin:ident: $type:ty = |$time:ident| $value:expr;)*) => {
        impl<RT: Access> TimeModule<'_, RT> {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name(&mut self) -> $type {
                let $time = self;
                $value
            }

            $(#[$doc])*
            #[inline(always)]
            pub fn $twin(&mut self) -> $type {
                self.$name()
            }
        )*}
    };
}

readings! {
    /// Seconds since the previous frame.
    delta get_delta: f32 = |time| time.0.time().delta;
    /// Seconds that one fixed step lasts.
    fixed_delta get_fixed_delta: f32 = |time| time.0.time().fixed_delta;
    /// Where this frame is between the last two fixed steps, from 0 to 1. Bodies are drawn there.
    fixed_step_fraction get_fixed_step_fraction: f32 = |time| time.0.time().step_fraction;
    /// Seconds from the start of the game to this frame.
    elapsed get_elapsed: f32 = |time| time.0.time().elapsed.as_secs_f32();
    /// Frames per second, averaged over recent frames.
    fps get_fps: f32 = |time| time.0.time().fps;
    /// What the previous frame cost.
    profiling get_profiling: ProfilingSnapshot = |time| {
        let cost = time.0.view("reading the cost of a frame").timers.cost;
        let cost = perro_journal::observe("frame cost", cost);
        ProfilingSnapshot { fps: time.fps(), ..cost }
    };
    /// How long the previous frame took to simulate.
    simulation_time get_simulation_time: Duration = |time| time.profiling().simulation_time;
    /// How long the previous frame took to draw: no time, in a headless game.
    graphics_time get_graphics_time: Duration = |time| time.profiling().graphics_time;
    /// How long the previous frame took in all, without the wait for this one.
    frame_time get_frame_time: Duration = |time| time.profiling().frame_time;
}

impl<RT: Access> TimeModule<'_, RT> {
    /// Pauses or resumes the world: timers at once, physics from its next step, and the update
    /// hooks from the next pass. Signals, calls, the other hooks and the clock go on.
    pub fn pause_world(&mut self, paused: bool) {
        self.0.game("world_pause!").set_paused(paused);
    }

    /// Whether the world is paused.
    pub fn is_world_paused(&mut self) -> bool {
        self.0.view("world_is_paused!").timers.is_held()
    }
}

impl<RT: Access> TimersModule<'_, RT> {
    /// Starts a one-shot timer, in place of a running one with that ID. It emits `started` at once,
    /// and `finished` when it runs out.
    pub fn start(
        &mut self,
        duration: Duration,
        timer: TimerID,
        started: SignalID,
        finished: SignalID,
    ) {
        let command = Command::StartTimer(duration, timer, started, finished);
        self.0.reach("timer_start!").submit(command);
    }

    /// Stops a timer without a signal, and returns whether it was running.
    pub fn cancel(&mut self, timer: TimerID) -> bool {
        let active = self.is_active(timer);
        self.0
            .reach("timer_cancel!")
            .submit(Command::CancelTimer(timer));
        active
    }

    /// Whether the timer is running.
    pub fn is_active(&mut self, timer: TimerID) -> bool {
        self.remaining(timer).is_some()
    }

    /// How long a running timer has left.
    pub fn remaining(&mut self, timer: TimerID) -> Option<Duration> {
        let timers = self.0.view("reading a timer").timers;
        timers.remaining(timer, self.0.time().elapsed)
    }
}
