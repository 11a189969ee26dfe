// Shows the match a little in the past, so that there are always two snapshots to draw between.
use crate::shared::rules::*;
use perro_api::prelude::*;
use std::collections::VecDeque;

/// How quickly the delay returns to the wanted one, after snapshots came late or in a bunch.
const CATCH_UP: f32 = 2.0;
const MAX_DELAY: f32 = 30.0;

#[derive(Default)]
pub struct Timeline {
    snapshots: VecDeque<Snapshot>,
    /// By how many ticks the picture trails the newest snapshot.
    delay: f32,
}

impl Timeline {
    pub fn is_empty(&self) -> bool {
        self.snapshots.is_empty()
    }

    pub fn push(&mut self, snapshot: Snapshot) {
        match self.snapshots.back() {
            Some(last) if snapshot.tick <= last.tick => return,
            Some(last) => self.delay += (snapshot.tick - last.tick) as f32,
            None => {}
        }
        self.snapshots.push_back(snapshot);
    }

    /// Lets `dt` seconds pass, and gives what to show.
    pub fn advance(&mut self, dt: f32, wanted_delay: f32) -> Option<Snapshot> {
        let newest = self.snapshots.back()?.tick;
        let age = |it: &Snapshot| (newest - it.tick) as f32;
        let delay = self.delay - dt * TICKS_PER_SECOND as f32;
        self.delay = damp(delay, wanted_delay, CATCH_UP, dt).clamp(0.0, MAX_DELAY);
        while self.snapshots.get(1).is_some_and(|it| age(it) >= self.delay) {
            self.snapshots.pop_front();
        }
        let mut shown = self.snapshots[0];
        // A puck that is served jumps, so nothing is blended across a change of phase.
        if let Some(next) = self.snapshots.get(1).filter(|it| it.phase == shown.phase) {
            let share = clamp01(ilerp(age(&shown), age(next), self.delay));
            shown.puck = shown.puck.lerped(next.puck, share);
            shown.mallets = [0, 1].map(|side| shown.mallets[side].lerped(next.mallets[side], share));
        }
        Some(shown)
    }
}
