//! What a search looks with. Each probe works in a space of its own, where it lies at the origin.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// Where a probe meets a triangle.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub(crate) distance: f32,
    /// The share of each corner.
    pub(crate) shares: Vec3,
}

pub(crate) trait Probe {
    /// At most the distance to anything in the box; `None` if nothing there can be touched.
    fn to_box(centre: Vec3, half: Vec3) -> Option<f32>;

    /// A triangle without area is not drawn, and so never touched.
    fn to_triangle(corners: [Vec3; 3]) -> Option<Touch>;
}

/// A ray along +Z. It meets both sides of a triangle.
pub(crate) struct Ray;

impl Probe for Ray {
    #[inline]
    fn to_box(centre: Vec3, half: Vec3) -> Option<f32> {
        let meets = centre.xy().abs().cmple(half.xy()).all() && centre.z + half.z >= 0.0;
        meets.then_some(centre.z - half.z)
    }

    #[inline]
    fn to_triangle([a, b, c]: [Vec3; 3]) -> Option<Touch> {
        // Two triangles get exactly opposite values for an edge that they share, so no ray slips between them.
        let edge = |from: Vec3, to: Vec3| Vec2::perp_dot(from.xy(), to.xy());
        let areas = Vec3::new(edge(b, c), edge(c, a), edge(a, b));
        let shares = areas / areas.element_sum();
        let distance = shares.dot(Vec3::new(a.z, b.z, c.z));
        let meets = shares.cmpge(Vec3::ZERO).all() && distance >= 0.0 && distance.is_finite();
        meets.then_some(Touch { distance, shares })
    }
}

/// A point, which touches whatever is nearest.
pub(crate) struct Point;

impl Probe for Point {
    #[inline]
    fn to_box(centre: Vec3, half: Vec3) -> Option<f32> {
        let distance = (centre.abs() - half).max(Vec3::ZERO).length();
        (centre.is_finite() && distance.is_finite()).then_some(distance)
    }

    fn to_triangle(corners @ [a, b, c]: [Vec3; 3]) -> Option<Touch> {
        let normal = (b - a).cross(c - a).try_normalize()?;
        let side = |from: Vec3, to: Vec3| from.cross(to - from).dot(normal);
        let areas = Vec3::new(side(b, c), side(c, a), side(a, b));
        let at = |shares: Vec3| Touch {
            distance: (a * shares.x + b * shares.y + c * shares.z).length(),
            shares,
        };
        if areas.min_element() >= 0.0 && areas.max_element() > 0.0 {
            return Some(at(areas / areas.element_sum()));
        }
        let on_edges = [(0, 1), (1, 2), (2, 0)].map(|(from, to)| {
            let along = corners[to] - corners[from];
            let share = (-corners[from].dot(along) / along.length_squared()).clamp(0.0, 1.0);
            at(Vec3::AXES[from] * (1.0 - share) + Vec3::AXES[to] * share)
        });
        let finite = on_edges.into_iter().filter(|it| it.distance.is_finite());
        finite.min_by(|one, other| one.distance.total_cmp(&other.distance))
    }
}
