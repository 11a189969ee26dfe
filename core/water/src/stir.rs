//! What time, bodies and static shapes do to water.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use perro_ids::NodeID;

use crate::Basin;

/// The radians a second by which the longest wave advances, at a `wave_speed` of 1.
const PACE: f32 = 0.2;
/// `damping` is the share that is kept in a step at this rate.
const STEPS_A_SECOND: f32 = 60.0;
/// How many of its sizes a ripple spreads in a second, and in all.
const SPREAD: [f32; 2] = [2.5, 25.0];

/// The state of a body of water.
#[derive(Clone, Default)]
pub struct Stir {
    /// Its node.
    pub id: NodeID,
    /// That of the longest wave, in radians.
    pub phase: f64,
    /// Seconds since it came.
    pub age: f64,
    /// The oldest first.
    pub ripples: Vec<Ripple>,
    /// Its distances to static shapes.
    pub shore: Shore,
}

/// A ring that spreads on the surface.
#[derive(Clone, Copy)]
pub struct Ripple {
    /// What made it.
    pub source: NodeID,
    /// On the still surface, in the world.
    pub centre: Vec3,
    /// The distance from its crest to its trough.
    pub size: f32,
    /// That from the centre to the crest.
    pub radius: f32,
    /// That of the crest.
    pub height: f32,
}

/// A square grid over the outline, row by row. It is empty if no static shape is near.
#[derive(Clone, Default)]
pub struct Shore {
    /// The points along one side.
    pub side: u32,
    /// From each point to the nearest static shape, up to a cell more than [`Basin::shore_width`]. It is negative inside one.
    pub distances: Arc<[f32]>,
}

impl Stir {
    /// Lets a step pass.
    pub fn advance(&mut self, basin: &Basin, seconds: f32) {
        self.phase += f64::from(basin.params.wave.speed * PACE * seconds);
        self.age += f64::from(seconds);
        let kept = libm::powf(
            basin.params.wave.damping.clamp(0.0, 1.0),
            seconds * STEPS_A_SECOND,
        );
        self.ripples.retain_mut(|it| {
            (it.radius, it.height) = (it.radius + it.size * SPREAD[0] * seconds, it.height * kept);
            it.height > it.size * 1e-3 && it.radius < it.size * SPREAD[1]
        });
    }

    /// Starts a ripple over `point`, as something of this size and speed makes it. If there are too many, the lowest ends.
    pub fn splash(&mut self, basin: &Basin, source: NodeID, point: Vec3, size: f32, speed: f32) {
        let height = basin.params.physics.wake_strength.min(10.0) * (0.03 * speed).min(0.15 * size);
        if height > 0.0 && size > 0.0 {
            self.ripples.push(Ripple {
                source,
                centre: basin.over(point),
                size,
                radius: 0.0,
                height,
            });
        }
        while self.ripples.len() > 16 << basin.params.quality as usize {
            let lowest = self
                .ripples
                .iter()
                .enumerate()
                .min_by(|a, b| a.1.height.total_cmp(&b.1.height));
            self.ripples.remove(lowest.map_or(0, |it| it.0));
        }
    }
}

impl Ripple {
    pub(crate) fn height_at(&self, point: Vec3) -> f32 {
        let past = (point.distance(self.centre) - self.radius) / self.size;
        let within = 1.0 - past * past / 4.0;
        if within > 0.0 {
            self.height * within * within * libm::cosf(std::f32::consts::PI * past)
        } else {
            0.0
        }
    }
}

impl Shore {
    /// Measures the distance to each of some shapes, each with the corners of its box in the basin's space. `distance` takes a point of the world.
    pub fn measure<T>(
        basin: &Basin,
        shapes: &[(T, [Vec3; 2])],
        distance: &dyn Fn(&T, Vec3) -> f32,
    ) -> Self {
        if shapes.is_empty() {
            return Self::default();
        }
        let side = 64 * (1 + basin.params.quality as u32);
        let cell = 2.0 * basin.half / (side - 1) as f32;
        // A cell that a shape's edge crosses needs true distances at all its corners.
        let width = basin.shore_width() + cell.length();
        let mut distances = vec![width; (side * side) as usize];
        for (shape, [low, high]) in shapes {
            let index = |at: Vec2| {
                ((at + basin.half) / cell)
                    .min(Vec2::splat((side - 1) as f32))
                    .as_uvec2()
            };
            let (first, last) = (
                index(basin.sheet(*low) - width),
                index(basin.sheet(*high) + width + cell),
            );
            for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
                let point =
                    basin.global(basin.unsheet(Vec2::new(x as f32, y as f32) * cell - basin.half));
                let known = &mut distances[(y * side + x) as usize];
                *known = known.min(distance(shape, point));
            }
        }
        Self {
            side,
            distances: distances.into(),
        }
    }

    /// The distance at a point of the sheet.
    pub(crate) fn at(&self, basin: &Basin, point: Vec2) -> f32 {
        let Some(last) = self.side.checked_sub(1) else {
            return basin.shore_width();
        };
        let place = (point / basin.half * 0.5 + 0.5)
            .max(Vec2::ZERO)
            .min(Vec2::splat(0.9999))
            * last as f32;
        let (first, share) = (
            (place.y as u32 * self.side + place.x as u32) as usize,
            place.fract(),
        );
        let row = |at: usize| {
            self.distances[at] + (self.distances[at + 1] - self.distances[at]) * share.x
        };
        (row(first) + (row(first + self.side as usize) - row(first)) * share.y)
            .min(basin.shore_width())
    }
}
