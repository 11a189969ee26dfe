//! Keeps the game's time running on, across a change between the clock and a capture.

use crate::clock::Tick;
use std::time::Duration;

#[derive(Default)]
pub(super) struct GameTime {
    /// The last frame's tick, and whether it was the capture's.
    last: Option<(Tick, bool)>,
    /// A time of the clock, and the game's time then.
    anchor: (Duration, Duration),
}

impl GameTime {
    pub(super) fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    pub(super) fn now(&self) -> Duration {
        self.last.map_or(Duration::ZERO, |it| it.0.elapsed)
    }

    /// The tick to simulate: the capture's `own`, or else the `clock`'s.
    pub(super) fn next(&mut self, mut clock: Tick, own: Option<Tick>) -> Tick {
        if let (Some((last, true)), None) = (self.last, own) {
            // The clock has counted the wait for the encoder.
            clock.delta = clock.delta.min(last.fps.recip());
            let now = last.elapsed + Duration::from_secs_f32(clock.delta);
            self.anchor = (clock.elapsed, now);
        }
        clock.elapsed = self.anchor.1 + (clock.elapsed - self.anchor.0);
        self.last.insert((own.unwrap_or(clock), own.is_some())).0
    }
}
