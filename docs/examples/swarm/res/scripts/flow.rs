//! The shape of the streams: where they begin, and which way they run.
use crate::scripts::kinds::Kind;
use perro_api::prelude::*;
use std::f32::consts::TAU;

/// Half the size of the ellipse on which streams begin, just out of sight.
const RIM: Vector2 = Vector2::new(1200.0, 740.0);
/// At this distance from the ship, half of the swirl is left.
const EYE: f32 = 300.0;
/// The current is a sum of ripples. Each has a heading, a length, a rate and a strength.
const RIPPLES: [(Vector2, f32, f32, f32); 4] = [
    (Vector2::new(0.6, 0.8), 820.0, 0.05, 0.6),
    (Vector2::new(-0.9, 0.44), 610.0, -0.07, 0.5),
    (Vector2::new(0.2, -0.98), 370.0, 0.11, 0.35),
    (Vector2::new(0.95, 0.3), 270.0, -0.09, 0.25),
];

/// What steers every enemy at one moment.
#[derive(Clone, Copy, Default, Variant)]
pub struct Flow {
    pub time: f32,
    pub goal: Vector2,
    /// Which way the streams circle the goal, from -1 to 1.
    pub spin: f32,
}

impl Flow {
    /// Where a stream begins, given its place around the rim in turns. The sources wander.
    pub fn source(&self, turns: f32) -> Vector2 {
        let wander = self.time * 0.011 + sway(self.time * 0.23 + turns * 2.0) * 0.02;
        Vector2::from_angle((turns + wander) * TAU) * RIM
    }

    /// The way in which an enemy wants to fly.
    pub fn heading(&self, at: Vector2, kind: &Kind) -> Vector2 {
        let inward = at.direction_to(self.goal);
        let distance = at.distance_to(self.goal).max(1.0);
        let swirl = kind.swirl * self.spin * EYE / (EYE + distance);
        let mut heading = inward * (1.0 - kind.orbit / distance) + inward.perp() * swirl;
        for (along, length, rate, strength) in RIPPLES {
            // A ripple pushes only across itself, which bends a stream and does not bunch it up.
            heading += along.perp() * (sway(at.dot(along / length) + self.time * rate) * strength);
        }
        heading.normalized()
    }
}

/// Nearly the cosine of so many turns, for a few multiplications.
fn sway(turns: f32) -> f32 {
    let part = (turns - turns as i32 as f32).abs();
    let slope = (2.0 * part - 1.0).abs();
    slope * slope * (6.0 - 4.0 * slope) - 1.0
}
