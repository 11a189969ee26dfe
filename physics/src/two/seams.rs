//! Drops the contacts with those sides of a tile map's parts that lie against other parts.
//!
//! A body rests a little way inside its floor, so it would strike the side of the floor's next
//! part. Parry can hide such sides only where they match from end to end, within one shape.

use super::dim::*;

/// How far to either side of an edge to look, unless rounding needs more.
const REACH: f32 = 0.02;
/// A normal with less than this along an edge's own does not push through that edge.
const GRAZING: f32 = 1e-3;

/// Rapier calls this for each part of a tile map that a body is near.
pub fn hide_seams(context: &mut ContactModificationContext<'_>) {
    let (bodies, colliders) = (context.bodies, context.colliders);
    let pair = [context.collider1, context.collider2].map(|it| &colliders[it]);
    let side = usize::from(pair[0].shape().as_compound().is_none());
    let (Some(band), Some(map), Some(contact)) = (
        pair[side].shape().as_compound(),
        pair[side].parent(),
        context.rigid_mut(),
    ) else {
        return;
    };
    let manifold = contact.manifold;
    let (at, part) = &band.shapes()[[manifold.subshape1, manifold.subshape2][side] as usize];
    let rectangle;
    let corners = match part.as_typed_shape() {
        TypedShape::ConvexPolygon(polygon) => polygon.points(),
        TypedShape::Cuboid(&Cuboid { half_extents: half }) => {
            rectangle = [-half, half.with_y(-half.y), half, half.with_x(-half.x)];
            &rectangle[..]
        }
        _ => return,
    };
    let is_solid = |point| {
        let mut bands = bodies[map]
            .colliders()
            .iter()
            .map(|&it| colliders[it].shape());
        bands.any(|band| band.contains_local_point(point))
    };
    let normal = [manifold.local_n1, manifold.local_n2][side];
    let is_hidden = |point: Vector| {
        let reach = REACH.max((at * point).abs().max_element() * 1e-6);
        let ends = corners.iter().cycle().skip(1);
        corners.iter().zip(ends).any(|(&start, &end)| {
            let (along, length) = (end - start).normalize_and_length();
            let (outward, offset) = (-along.perp(), point - start);
            // Kept off the edge's ends, where the next part's own surface may be.
            let spot = start + along * offset.dot(along).min(length - reach).max(reach);
            outward.dot(normal) > GRAZING
                && outward.dot(offset) > -reach
                && is_solid(at * (spot + outward * reach))
        })
    };
    let mut points = manifold
        .points
        .iter()
        .map(|it| [it.local_p1, it.local_p2][side]);
    if points.all(is_hidden) {
        contact.solver_contacts.clear();
    }
}
