//! Inverse kinematics: moves a line of points so that its end reaches a target, with its top and its lengths kept.

use glam::{Quat, Vec3};
use perro_nodes::{IKTargetParams, IKTargetSolver};

use super::limb::{Limb, MOST_ITERATIONS, Pose};

pub(super) struct Goal {
    pub(super) pose: Pose,
    pub(super) pole: Option<Vec3>,
    pub(super) params: IKTargetParams,
}

/// While the unbent limb stays where it is, a solve goes on from the last, and so gets nearer over frames.
#[derive(Default)]
pub(super) struct Reach {
    unbent: Vec<Vec3>,
    points: Vec<Vec3>,
    lengths: Vec<f32>,
    turns: Vec<Quat>,
}

impl Reach {
    pub(super) fn solve(&mut self, limb: &mut Limb, goal: &Goal) {
        let (target, params) = (goal.pose.position, &goal.params);
        if !target.is_finite() || params.weight.is_nan() || params.weight <= 0.0 {
            return;
        }
        if self.unbent != limb.points || !self.points.iter().all(|it| it.is_finite()) {
            self.unbent.clone_from(&limb.points);
            self.points.clone_from(&limb.points);
            self.lengths.clear();
            self.lengths
                .extend(limb.points.windows(2).map(|pair| pair[0].distance(pair[1])));
        }
        let (top, pole) = (self.points[0], goal.pole.filter(|it| it.is_finite()));
        match (&self.lengths[..], pole) {
            ([], _) => {}
            (&[upper, lower], Some(pole)) => {
                self.points[1..].copy_from_slice(&two_bones(limb, upper, lower, target, pole))
            }
            (lengths, _) if top.distance(target) >= lengths.iter().sum() || lengths.len() == 1 => {
                let way = (target - top).normalize_or((self.points[1] - top).normalize_or_zero());
                (0..lengths.len())
                    .for_each(|at| self.points[at + 1] = self.points[at] + way * lengths[at]);
            }
            _ => {
                self.approach(limb, target, params);
                pole.into_iter().for_each(|pole| self.face(limb, pole));
            }
        }
        limb.follow(
            &self.points,
            params.match_rotation.then_some(goal.pose.rotation),
            params.weight,
        );
    }

    fn approach(&mut self, limb: &Limb, target: Vec3, params: &IKTargetParams) {
        let last = self.lengths.len();
        for _ in 0..params.iterations.min(MOST_ITERATIONS) {
            if self.points[last].distance(target) <= params.tolerance {
                break;
            }
            self.kink(limb, target);
            match params.solver {
                IKTargetSolver::FABRIK => self.fabrik(target),
                IKTargetSolver::CCD => self.ccd(limb, target),
            }
        }
    }

    /// Neither method can bend a limb that lies in one line with its target, so that is given a start.
    fn kink(&mut self, limb: &Limb, target: Vec3) {
        let (top, total) = (self.points[0], self.lengths.iter().sum::<f32>());
        let way = self
            .points
            .iter()
            .find_map(|&it| (it - top).try_normalize())
            .unwrap_or(Vec3::X);
        let is_in_line = |point: &Vec3| (*point - top).cross(way).length() <= total * 1e-3;
        if self.points.iter().chain([&target]).all(is_in_line) {
            let turn = limb.arc(way, way + limb.aside(way) * 0.3);
            self.turns.clear();
            self.turns.extend(self.lengths.iter().map(|_| turn));
            self.turn();
        }
    }

    fn fabrik(&mut self, target: Vec3) {
        let (points, top) = (&mut self.points, self.unbent[0]);
        let place = |points: &mut [Vec3], moved: usize, fixed: usize, length: f32| {
            let way = (points[moved] - points[fixed]).normalize_or(Vec3::X);
            points[moved] = points[fixed] + way * length;
        };
        points[self.lengths.len()] = target;
        self.lengths
            .iter()
            .enumerate()
            .rev()
            .for_each(|(at, &length)| place(points, at, at + 1, length));
        points[0] = top;
        self.lengths
            .iter()
            .enumerate()
            .for_each(|(at, &length)| place(points, at + 1, at, length));
    }

    /// Only the end is moved on the way up; the other points follow afterwards.
    fn ccd(&mut self, limb: &Limb, target: Vec3) {
        let (pivots, end) = self.points.split_at(self.lengths.len());
        let mut end = end[0];
        self.turns.clear();
        self.turns.extend(pivots.iter().rev().map(|&pivot| {
            let turn = limb.arc(end - pivot, target - pivot);
            end = pivot + turn * (end - pivot);
            turn
        }));
        self.turns.reverse();
        self.turn();
    }

    /// Turns each bone, and all below it, about its top.
    fn turn(&mut self) {
        let (mut total, mut before) = (Quat::IDENTITY, self.points[0]);
        for (at, (&turn, &length)) in self.turns.iter().zip(&self.lengths).enumerate() {
            total *= turn;
            let old = std::mem::replace(&mut before, self.points[at + 1]);
            self.points[at + 1] =
                self.points[at] + (total * (before - old)).normalize_or_zero() * length;
        }
    }

    /// Turns the limb about the line from its top to its end, so that its bend points at the pole.
    fn face(&mut self, limb: &Limb, pole: Vec3) {
        let (top, end) = (self.points[0], self.points[self.lengths.len()]);
        let axis = (end - top).normalize_or_zero();
        let across = |point: Vec3| (point - top) - axis * (point - top).dot(axis);
        let (bend, wanted) = (
            self.points.iter().map(|&it| across(it)).sum::<Vec3>(),
            across(pole),
        );
        let angle = libm::atan2f(bend.cross(wanted).dot(axis), bend.dot(wanted));
        if axis != Vec3::ZERO && angle.abs() > 1e-3 {
            let turn = Quat::from_axis_angle(axis, angle);
            for point in &mut self.points {
                *point = top + turn * (*point - top);
                point.z *= f32::from(!limb.is_flat);
            }
        }
    }
}

/// The middle and the end, by the law of cosines.
fn two_bones(limb: &Limb, upper: f32, lower: f32, target: Vec3, pole: Vec3) -> [Vec3; 2] {
    let top = limb.points[0];
    let way = (target - top).normalize_or((limb.points[1] - top).normalize_or(Vec3::X));
    let distance = top
        .distance(target)
        .min(upper + lower)
        .max((upper - lower).abs());
    let along = if distance > 0.0 {
        (distance + (upper * upper - lower * lower) / distance) / 2.0
    } else {
        0.0
    };
    let across = |point: Vec3| {
        let aside = (point - top).reject_from_normalized(way);
        (aside.length_squared() > (point - top).length_squared() * 1e-8).then(|| aside.normalize())
    };
    let bend = across(pole)
        .or(across(limb.points[1]))
        .unwrap_or(limb.aside(way));
    [
        top + way * along + bend * (upper * upper - along * along).max(0.0).sqrt(),
        top + way * distance,
    ]
}
