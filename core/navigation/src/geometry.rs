//! Geometry as seen from above. Heights are carried along, and decide nothing.

use glam::{Vec3, Vec3Swizzles};

/// Twice the signed area of a triangle: positive when `c` is on what this crate calls the left of
/// the line from `a` to `b`. Doubles keep the sign right for points that are nearly in line.
pub(crate) fn side(a: Vec3, b: Vec3, c: Vec3) -> f64 {
    plan_side(plan(a), plan(b), plan(c))
}

pub(crate) fn plan(point: Vec3) -> [f64; 2] {
    [point.x.into(), point.z.into()]
}

pub(crate) fn plan_side(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Where `point` falls along the line from `a` (0) to `b` (1).
fn along(point: Vec3, a: Vec3, b: Vec3) -> f32 {
    let edge = (b - a).xz();
    (point - a).xz().dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE)
}

pub(crate) fn closest_on_edge(point: Vec3, a: Vec3, b: Vec3) -> Vec3 {
    a.lerp(b, along(point, a, b).clamp(0.0, 1.0))
}

pub(crate) fn closest_in_triangle(point: Vec3, [a, b, c]: [Vec3; 3]) -> Vec3 {
    let whole = side(a, b, c);
    let [u, v, w] = [(b, c), (c, a), (a, b)].map(|(from, to)| side(from, to, point) / whole);
    if u >= 0.0 && v >= 0.0 && w >= 0.0 {
        return point.with_y(a.y + (v * f64::from(b.y - a.y) + w * f64::from(c.y - a.y)) as f32);
    }
    let distance = |to: Vec3| to.xz().distance_squared(point.xz());
    let nearer = |p, q| if distance(q) < distance(p) { q } else { p };
    let [p, q, r] = [(a, b), (b, c), (c, a)].map(|(from, to)| closest_on_edge(point, from, to));
    nearer(nearer(p, q), r)
}

/// The point of an edge that makes the way from `from` to `to` shortest, kept `margin` of the
/// edge's length from its ends.
pub(crate) fn crossing(from: Vec3, to: Vec3, [a, b]: [Vec3; 2], margin: f32) -> Vec3 {
    let (before, after) = (side(a, b, from).abs(), side(a, b, to).abs());
    let share = (before / (before + after).max(f64::MIN_POSITIVE)) as f32;
    a.lerp(
        b,
        along(from.lerp(to, share), a, b).clamp(margin, 1.0 - margin),
    )
}
