//! Where each shadow map looks.

use crate::camera::Camera;
use crate::lamps::{CASCADES, CONE, Lamp, SUN_REACH};
use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{Mat4, Vec2, Vec3, Vec4};
use perro_nodes::CameraProjection;

/// How far toward the sun from a cascade a mesh still casts on it.
const SUN_BACK: f32 = 2000.0;
/// Where the cascades meet, as shares of the depth that has shadows.
const SPLITS: [f32; 5] = [0.0, 0.035, 0.11, 0.33, 1.0];
/// The same where things do not shrink with distance.
const PARALLEL_SPLITS: [f32; 5] = [0.0, 0.1, 0.22, 0.45, 1.0];
/// Leaves room for the rim, in which a cascade hands over to the next.
const RIM: f32 = 1.09;
/// The share of a cascade's width that it serves alone, as `engine_shadow` has it.
const CORE: f32 = 0.92;
/// The texels at each edge of a lamp's map that only the filter reaches.
const MARGIN: f32 = 6.0;

const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
const FACES: [Vec3; 6] = [
    Vec3::X,
    Vec3::NEG_X,
    Vec3::Y,
    Vec3::NEG_Y,
    Vec3::Z,
    Vec3::NEG_Z,
];

/// What one map shows.
pub(crate) struct Aim {
    pub(crate) view_proj: Mat4,
    /// The side of a texel in world units, where `w` is 1.
    pub(crate) texel: f32,
    /// Whether anything in the picture can lie in it.
    pub(crate) is_needed: bool,
    /// As in a [`ShadowMap`](crate::ShadowMap).
    pub(crate) hole: Option<Vec4>,
}

/// The maps of a lamp's shadow, each of `side` texels.
pub(crate) fn aims(lamp: &Lamp, camera: &Camera, side: u32) -> Vec<Aim> {
    let (direction, side) = (Vec3::from(lamp.direction), side as f32);
    match lamp.maps {
        CASCADES => {
            let splits = match camera.eye.projection {
                CameraProjection::Orthographic { .. } => PARALLEL_SPLITS,
                _ => SPLITS,
            };
            let aim = |&shares: &[f32; 2]| cascade(camera, direction, shares, side);
            let mut all = Vec::from_iter(splits.array_windows().map(aim));
            let reach = reach_along(camera, direction) + lamp.shadow_bias[1];
            let deepest = camera.eye.position + direction * reach;
            for index in 1..all.len() {
                all[index].hole = hole(&all[index - 1], &all[index], deepest, side);
            }
            all
        }
        CONE => vec![pyramid(lamp, camera, direction, lamp.spread(), side)],
        _ => FACES
            .map(|way| pyramid(lamp, camera, way, 1.0, side))
            .into(),
    }
}

fn look(from: Vec3, way: Vec3) -> Mat4 {
    let up = if way.y.abs() < 0.99 { Vec3::Y } else { Vec3::Z };
    look_to_mat4(from, way, up)
}

/// `spread` is the tangent of half its angle.
fn pyramid(lamp: &Lamp, camera: &Camera, way: Vec3, spread: f32, side: f32) -> Aim {
    let (tip, far) = (Vec3::from(lamp.position), lamp.range);
    let near = (far / 2000.0).clamp(0.05, 1.0).min(far / 2.0);
    let spread = spread * side / (side - 2.0 * MARGIN);
    let (view, half) = (look(tip, way), spread * near);
    let base = CORNERS.map(|it| (Vec2::from(it) * spread).extend(-1.0) * far);
    let [a, b, c, d] = base.map(|it| tip + view.transpose().transform_vector3(it));
    Aim {
        view_proj: directx::frustum(-half, half, -half, half, near, far) * view,
        texel: 2.0 * spread / side,
        is_needed: camera.may_see(&[tip, a, b, c, d], 0.0),
        hole: None,
    }
}

/// A box around a sphere keeps its size as the camera turns, and it moves by whole texels. So the
/// edges of shadows stand still.
fn cascade(camera: &Camera, direction: Vec3, shares: [f32; 2], side: f32) -> Aim {
    let (near, far) = camera.eye.depth_range();
    let depths = shares.map(|share| near + (far.min(SUN_REACH) - near).max(0.0) * share);
    let (middle, radius) = sphere_around(camera.projection, depths);
    let half = radius * RIM;
    let (view, texel) = (look(Vec3::ZERO, direction), 2.0 * half / side);
    let middle = view.transform_point3(camera.eye.position + camera.eye.rotation * middle);
    let middle = (middle / texel).round() * texel;
    let projection = directx::orthographic(-half, half, -half, half, -half - SUN_BACK, 2.0 * half);
    Aim {
        view_proj: projection * Mat4::from_translation(-middle) * view,
        texel,
        is_needed: near < SUN_REACH,
        hole: None,
    }
}

/// The part of a cascade that no surface reads, because the `finer` one serves it. There is none
/// unless that goes as deep as the `deepest` point that has shadows.
fn hole(finer: &Aim, coarser: &Aim, deepest: Vec3, side: f32) -> Option<Vec4> {
    // A surface is lifted in each map, and then filtered.
    let slack = MARGIN * (finer.texel + coarser.texel);
    let depths = finer.view_proj.row(2);
    let is_deep = depths.dot(deepest.extend(1.0)) + slack * depths.truncate().length() < 1.0;
    let scale = finer.texel / coarser.texel;
    let Vec3 { x, y, .. } = (coarser.view_proj.w_axis - finer.view_proj.w_axis * scale).truncate();
    let half = CORE * scale - 2.0 * slack / (coarser.texel * side);
    is_deep.then(|| Vec4::new(x, -x, y, -y) + (1.0 - half))
}

/// How far along `way` from the eye a point can lie that is in the picture and has shadows.
fn reach_along(camera: &Camera, way: Vec3) -> f32 {
    let (near, far) = camera.eye.depth_range();
    let [near, far] = [near, far.min(SUN_REACH)].map(|it| corners(camera.projection, it));
    let reach = Vec4::from(far.map(Vec3::length))
        .max_element()
        .min(SUN_REACH);
    // The cosines from the eye's axis to the side of a cone around the picture, and to `way`.
    let edge = Vec4::from(near.map(|it| -it.normalize().z)).min_element();
    let ahead = way.dot(camera.eye.rotation * Vec3::NEG_Z).min(edge);
    let sine = |cosine: f32| (1.0 - cosine * cosine).max(0.0).sqrt();
    reach * (ahead * edge + sine(ahead) * sine(edge)).max(0.0)
}

/// Those of the picture at one depth, in the eye's space.
fn corners(projection: Mat4, depth: f32) -> [Vec3; 4] {
    let scale = Vec2::new(projection.x_axis.x, projection.y_axis.y);
    let axis = projection * Vec3::new(0.0, 0.0, -depth).extend(1.0);
    let shift = Vec2::new(axis.x, axis.y);
    CORNERS.map(|it| ((Vec2::from(it) * axis.w - shift) / scale).extend(-depth))
}

/// The middle, in the eye's space, and the radius of a sphere around what has shadows between two depths.
fn sphere_around(projection: Mat4, depths: [f32; 2]) -> (Vec3, f32) {
    let [near, far] = depths.map(|depth| corners(projection, depth));
    let [start, end] = [near, far].map(|it| it[0].midpoint(it[3]));
    let [small, large] = [near, far].map(|it| it[0].distance_squared(it[3]) / 4.0);
    // The point of the axis that is as far from the near corners as from the far ones.
    let share = 0.5 + 0.5 * (large - small) / start.distance_squared(end).max(1e-6);
    let middle = start.lerp(end, share.clamp(0.0, 1.0));
    let distances = near.iter().chain(&far).map(|it| it.distance(middle));
    match distances.fold(1e-3, f32::max) {
        radius if radius < SUN_REACH => (middle, radius),
        _ => (Vec3::ZERO, SUN_REACH),
    }
}
