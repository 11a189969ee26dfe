//! Where a body of water is.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use perro_ids::NodeID;
use perro_math::{Transform2D, Transform3D};
use perro_nodes::{WaterBody2D, WaterBody3D, WaterShape, WaterSurfaceParams};
use perro_world::Nodes;

use crate::Water;

/// How many others one body of water joins.
pub const MOST_LINKS: usize = 4;

/// No length is larger.
const LARGEST: f32 = 1e7;

/// A body of water as its node describes it. Its own space has the node's origin and rotation, and the world's scale.
/// Its outline lies in its *sheet*: XZ of that space, or XY in 2D.
#[derive(Clone, Copy, PartialEq)]
pub struct Basin {
    /// Its node.
    pub id: NodeID,
    /// The sub-view that it is in, or nil.
    pub world: NodeID,
    /// Whether it is 2D.
    pub is_flat: bool,
    /// The node's settings.
    pub params: WaterSurfaceParams,
    /// Its origin in the world.
    pub origin: Vec3,
    /// Its rotation there.
    pub rotation: Quat,
    /// Half the size of the outline.
    pub half: Vec2,
    /// Whether that is a circle.
    pub is_round: bool,
    /// The height of the still surface.
    pub top: f32,
    /// That of the bottom.
    pub bottom: f32,
}

impl Basin {
    /// `None` if the node is no water, or if its place, its size or its waves are unusable.
    pub fn read(nodes: &Nodes, id: NodeID) -> Option<Self> {
        let flat = nodes
            .with(id, |it: &WaterBody2D| it.water)
            .zip(nodes.peek_world::<Transform2D>(id));
        let (params, origin, rotation, scale) = match flat {
            Some((params, it)) => {
                let origin = Vec3::new(it.position.x, it.position.y, 0.0);
                (
                    params,
                    origin,
                    Quat::from_rotation_z(it.rotation),
                    Vec3::new(it.scale.x, 1.0, it.scale.y),
                )
            }
            None => {
                let (params, it) = nodes
                    .with(id, |it: &WaterBody3D| it.water)
                    .zip(nodes.peek_world::<Transform3D>(id))?;
                (
                    params,
                    it.position.into(),
                    it.rotation.to_quat().normalize(),
                    it.scale.into(),
                )
            }
        };
        let (scale, is_flat) = (scale.abs(), flat.is_some());
        let round = |radius: f32| Vec2::splat(radius * scale.xz().max_element());
        let (half, is_round, depth) = match params.shape {
            WaterShape::Rect { size } => (Vec2::from(size) * scale.xz() / 2.0, false, params.depth),
            WaterShape::Box { size } => (Vec3::from(size).xz() * scale.xz() / 2.0, false, size.y),
            WaterShape::Circle { radius } => (round(radius), true, params.depth),
            WaterShape::Cylinder {
                radius,
                half_height,
            } => (round(radius), true, 2.0 * half_height),
        };
        let (top, bottom) = if is_flat {
            (half.y, -half.y)
        } else {
            (0.0, -depth * scale.y)
        };
        let (wave, physics) = (params.wave, params.physics);
        let sizes = [half.x, half.y, top - bottom, wave.length];
        let others = [
            wave.scale,
            wave.speed,
            wave.damping,
            physics.buoyancy,
            physics.drag,
            physics.wake_strength,
            params.flow.length(),
            params.wind.length(),
        ];
        let is_usable = sizes.iter().all(|it| (1e-4..LARGEST).contains(it))
            && others
                .iter()
                .chain(&origin.to_array())
                .all(|it| it.abs() < LARGEST)
            && rotation.is_finite();
        is_usable.then(|| Self {
            id,
            world: nodes.host(id),
            is_flat,
            params,
            origin,
            rotation,
            half,
            is_round,
            top,
            bottom,
        })
    }

    /// A point of the world in its own space.
    pub fn local(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.origin)
    }

    /// And back.
    pub fn global(&self, local: Vec3) -> Vec3 {
        self.origin + self.rotation * local
    }

    /// A point of its own space in the sheet.
    pub fn sheet(&self, local: Vec3) -> Vec2 {
        if self.is_flat { local.xy() } else { local.xz() }
    }

    /// And back.
    pub(crate) fn unsheet(&self, at: Vec2) -> Vec3 {
        if self.is_flat {
            at.extend(0.0)
        } else {
            Vec3::new(at.x, 0.0, at.y)
        }
    }

    /// How far a point of the sheet is inside the outline. It is negative outside.
    pub fn inset(&self, at: Vec2) -> f32 {
        if self.is_round {
            self.half.x - at.length()
        } else {
            (self.half - at.abs()).min_element()
        }
    }

    /// The point of the still surface that lies over or under one of the world.
    pub fn over(&self, point: Vec3) -> Vec3 {
        self.global(self.local(point).with_y(self.top))
    }

    /// The corners of a box in the world that holds it, with this much room above.
    pub fn bounds(&self, room: f32) -> [Vec3; 2] {
        let half = self
            .unsheet(self.half)
            .with_y((self.top + room - self.bottom) / 2.0);
        let (centre, half) = (
            self.global(Vec3::Y * (self.bottom + half.y)),
            glam::Mat3::from_quat(self.rotation).abs() * half,
        );
        [centre - half, centre + half]
    }

    /// The width over which it gives way to the water that it joins.
    pub fn blend_width(&self) -> f32 {
        Some(self.params.link.blend_width)
            .filter(|&it| it > 0.0)
            .unwrap_or(self.half.min_element() / 2.0)
            .min(LARGEST)
    }

    /// How far from static shapes the water feels them.
    pub fn shore_width(&self) -> f32 {
        (2.0 * self.params.coastline.foam_width)
            .max(0.01)
            .min(LARGEST)
    }

    fn joins(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.params.link, &other.params.link);
        let step = (self.local(other.over(self.origin)).y - self.top).abs();
        (self.world, self.is_flat) == (other.world, other.is_flat)
            && !own.link_mask.intersects(theirs.link_layers)
            && !theirs.link_mask.intersects(own.link_layers)
            && step < (self.top - self.bottom).min(other.top - other.bottom) / 2.0
    }
}

/// Tells each body of water which of the others it joins: those that it overlaps, at about its own level.
pub fn link(waters: &mut [Water]) {
    waters.iter_mut().for_each(|it| it.links.clear());
    let mut boxes = Vec::from_iter(waters.iter().map(|it| it.basin.bounds(0.0)).enumerate());
    boxes.sort_unstable_by(|a, b| a.1[0].x.total_cmp(&b.1[0].x).then(a.0.cmp(&b.0)));
    for (at, &(one, [low, high])) in boxes.iter().enumerate() {
        for &(other, [from, to]) in boxes[at + 1..].iter().take_while(|it| it.1[0].x <= high.x) {
            let has_room = waters[one].links.len().max(waters[other].links.len()) < MOST_LINKS;
            if has_room
                && low.cmple(to).all()
                && from.cmple(high).all()
                && waters[one].basin.joins(&waters[other].basin)
            {
                waters[one].links.push(other);
                waters[other].links.push(one);
            }
        }
    }
}
