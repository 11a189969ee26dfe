//! What blocks 2D light, and which of it is near a place.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};
use perro_gpu::Stage;
use perro_nodes::{CollisionShape2D, NodeType, Shape2D, Triangle2DKind};
use perro_sight::Seen;

/// How many neighbouring casters share one test.
const CLUMP: usize = 32;

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) low: Vec2,
    pub(crate) high: Vec2,
}

impl Bounds {
    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for point in points {
            (low, high) = (low.min(point), high.max(point));
        }
        Self { low, high }
    }

    pub(crate) fn union(all: impl IntoIterator<Item = Self>) -> Self {
        Self::around(all.into_iter().flat_map(|it| [it.low, it.high]))
    }

    pub(crate) fn grown(self, by: f32) -> Self {
        let (low, high) = (self.low - by, self.high + by);
        Self { low, high }
    }

    pub(crate) fn within(self, other: Self) -> Self {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        Self { low, high }
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    /// The bounds of what becomes of its corners.
    pub(crate) fn map(self, change: impl Fn(Vec2) -> Vec2) -> Self {
        let Self { low, high } = self;
        Self::around([low, high, low.with_x(high.x), low.with_y(high.y)].map(change))
    }
}

/// An edge with the solid on its left, or a disc.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Caster {
    start: [f32; 2],
    end: [f32; 2],
    /// 0 for an edge.
    pub(crate) radius: f32,
    /// It shades nothing that is nearer to the light than this.
    pub(crate) near: f32,
}

impl Caster {
    pub(crate) fn edge(start: Vec2, end: Vec2) -> Self {
        Self {
            start: start.into(),
            end: end.into(),
            ..Self::zeroed()
        }
    }

    pub(crate) fn disc(middle: Vec2, radius: f32) -> Self {
        let point = Self::edge(middle, middle);
        Self { radius, ..point }
    }

    /// The edges between counter-clockwise corners.
    pub(crate) fn polygon(corners: &[Vec2]) -> impl Iterator<Item = Self> {
        let ends = corners.iter().cycle().skip(1);
        (corners.iter().zip(ends)).map(|(&start, &end)| Self::edge(start, end))
    }

    pub(crate) fn rectangle(middle: Vec2, size: Vec2) -> [Self; 4] {
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        let corners = corners.map(|corner| middle + Vec2::from(corner) * size);
        std::array::from_fn(|at| Self::edge(corners[at], corners[(at + 1) % 4]))
    }

    pub(crate) fn ends(&self) -> [Vec2; 2] {
        [self.start.into(), self.end.into()]
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.ends()).grown(self.radius)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.ends().iter().all(|end| end.is_finite()) && self.radius.is_finite()
    }

    /// As in physics, a disc stays round and takes the larger scale.
    pub(crate) fn placed(&self, place: &Affine2) -> Self {
        let [start, end] = self.ends().map(|end| place.transform_point2(end));
        let axes = place.matrix2;
        if self.radius > 0.0 {
            let scale = axes.x_axis.length().max(axes.y_axis.length());
            Self::disc(start, self.radius * scale)
        } else if axes.determinant() < 0.0 {
            Self::edge(end, start)
        } else {
            Self::edge(start, end)
        }
    }
}

/// From a node's own space to the world.
pub(crate) fn placement(seen: &Seen) -> Affine2 {
    let pose = seen.pose_2d();
    let (scale, position) = (pose.scale.to_array(), pose.position.to_array());
    Affine2::from_scale_angle_translation(scale.into(), pose.rotation, position.into())
}

/// Every visible collision shape.
pub(crate) fn shapes<'a>(stage: &Stage<'a>) -> impl Iterator<Item = (Seen, Shape2D)> + use<'a> {
    let Stage { nodes, sight, .. } = *stage;
    let all = sight.of_type(nodes, NodeType::CollisionShape2D);
    (all.filter(|seen| seen.visible))
        .filter_map(|seen| nodes.with(seen.id, |it: &CollisionShape2D| (*seen, it.shape)))
}

fn add_shape(seen: &Seen, shape: Shape2D, casters: &mut Vec<Caster>) {
    let place = placement(seen);
    let mut add = |caster: Caster| casters.push(caster.placed(&place));
    match shape {
        Shape2D::Circle { radius } => add(Caster::disc(Vec2::ZERO, radius.abs())),
        Shape2D::Quad { width, height } => {
            let edges = Caster::rectangle(Vec2::ZERO, Vec2::new(width, height).abs());
            edges.into_iter().for_each(add);
        }
        Shape2D::Triangle {
            kind,
            width,
            height,
        } => {
            let sixths = match kind {
                Triangle2DKind::Equilateral => [[-3.0, -2.0], [3.0, -2.0], [0.0, 4.0]],
                Triangle2DKind::Right => [[-2.0, -2.0], [4.0, -2.0], [-2.0, 4.0]],
                Triangle2DKind::Isosceles => [[-3.0, -3.0], [3.0, -3.0], [0.0, 3.0]],
            };
            let sixth = Vec2::new(width, height).abs() / 6.0;
            Caster::polygon(&sixths.map(|it| Vec2::from(it) * sixth)).for_each(add);
        }
    }
}

/// The casters of the shapes that a view's lights can reach, in clumps of neighbours.
#[derive(Default)]
pub(crate) struct Nearby {
    casters: Vec<Caster>,
    clumps: Vec<Bounds>,
}

impl Nearby {
    pub(crate) fn gather<'a>(
        &mut self,
        shapes: impl Iterator<Item = &'a (Seen, Shape2D)>,
        bounds: Bounds,
    ) {
        self.casters.clear();
        shapes.for_each(|(seen, shape)| add_shape(seen, *shape, &mut self.casters));
        (self.casters).retain(|it| it.is_finite() && it.bounds().meets(bounds));
        let by =
            |axis: usize| move |a: &Caster, b: &Caster| a.start[axis].total_cmp(&b.start[axis]);
        self.casters.sort_unstable_by(by(0));
        let column = (self.casters.len() / CLUMP).isqrt().max(1) * CLUMP;
        (self.casters.chunks_mut(column)).for_each(|column| column.sort_unstable_by(by(1)));
        let around = |clump: &[Caster]| Bounds::union(clump.iter().map(Caster::bounds));
        self.clumps.clear();
        self.clumps.extend(self.casters.chunks(CLUMP).map(around));
    }

    pub(crate) fn casters_near(&self, bounds: Bounds, found: &mut Vec<Caster>) {
        let clumps = self.casters.chunks(CLUMP).zip(&self.clumps);
        for (clump, _) in clumps.filter(|(_, around)| around.meets(bounds)) {
            found.extend(clump.iter().filter(|it| it.bounds().meets(bounds)));
        }
    }
}
