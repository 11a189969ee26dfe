//! A chain that swings: its points move by Verlet integration, and are then held at their distances.

use glam::Vec3;

use super::colliders::Colliders;
use super::limb::{Limb, MOST_ITERATIONS};

/// `damping` and `stiffness` are shares of a step at this rate, so that a chain moves alike at any other.
const STEPS_A_SECOND: f32 = 60.0;

pub(super) struct Material {
    pub(super) gravity: Vec3,
    pub(super) damping: f32,
    pub(super) stiffness: f32,
    /// `None` if nothing pushes it.
    pub(super) radius: Option<f32>,
    pub(super) iterations: u32,
}

#[derive(Default)]
pub(super) struct Swing {
    points: Vec<Vec3>,
    before: Vec<Vec3>,
    /// The points, hung from where the top is in this frame.
    shown: Vec<Vec3>,
    near: Vec<usize>,
}

impl Swing {
    /// The next advance starts from the pose.
    pub(super) fn rest(&mut self) {
        self.points.clear();
    }

    pub(super) fn advance(
        &mut self,
        limb: &mut Limb,
        material: &Material,
        colliders: &Colliders,
        steps: u32,
        seconds: f32,
    ) {
        let posed = &limb.points;
        let length: f32 = posed.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        // A top that is put far away has not swung there.
        let has_jumped = || self.points[0].distance(posed[0]) > length * 8.0;
        if self.points.len() != posed.len()
            || has_jumped()
            || !self.points.iter().all(|it| it.is_finite())
        {
            self.points.clone_from(posed);
            self.before.clone_from(posed);
        }
        self.near.clear();
        if let Some(radius) = material.radius {
            self.near
                .extend(colliders.near(posed[0], length + radius, limb.is_flat));
        }
        for left in (1..=steps).rev() {
            self.points[0] = self.points[0].lerp(posed[0], 1.0 / left as f32);
            self.step(posed, material, colliders, seconds);
        }
        let moved = posed[0] - self.points[0];
        self.shown.clear();
        self.shown
            .extend(self.points.iter().map(|&point| point + moved));
        limb.follow(&self.shown, None, 1.0);
    }

    fn step(&mut self, posed: &[Vec3], material: &Material, colliders: &Colliders, seconds: f32) {
        let kept = |share: f32| libm::powf(1.0 - share.max(0.0).min(1.0), seconds * STEPS_A_SECOND);
        let (speed_kept, pull) = (kept(material.damping), 1.0 - kept(material.stiffness));
        let points = &mut self.points;
        for at in 1..points.len() {
            let speed =
                (points[at] - std::mem::replace(&mut self.before[at], points[at])) * speed_kept;
            let free = points[at] + speed + material.gravity * (seconds * seconds);
            points[at] = free.lerp(points[0] + (posed[at] - posed[0]), pull);
        }
        for _ in 0..material.iterations.clamp(1, MOST_ITERATIONS) {
            for at in 1..points.len() {
                let way = points[at] - points[at - 1];
                let excess = way - way.normalize_or_zero() * posed[at].distance(posed[at - 1]);
                let upper_share = if at == 1 { 0.0 } else { 0.5 };
                points[at - 1] += excess * upper_share;
                points[at] -= excess * (1.0 - upper_share);
            }
            for point in &mut points[1..] {
                for &collider in &self.near {
                    *point = colliders.push_out(collider, *point, material.radius.unwrap_or(0.0));
                }
            }
        }
    }
}
