//! 2D lights. One call draws them all, each as a quad over its own part of the view.

use crate::casters::{Bounds, Caster, Nearby, shapes};
use crate::rows::draw_quads;
use crate::shadows::Shadows;
use crate::tiles::TileMaps;
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2, Vec3, Vec4};
use perro_gpu::{Gpu, Growing, Stage};
use perro_ids::NodeID;
use perro_math::Color;
use perro_nodes::{NodeType, PointLight2D, RayLight2D, Shape2D, SpotLight2D};
use perro_sight::{Eye2D, Seen, View};
use perro_world::Nodes;
use std::f32::consts::PI;
use wgpu::{BindGroupLayout, BufferUsages};

/// An `AmbientLight2D` is not among them: reference Perro's pictures have no light from one.
const KINDS: [NodeType; 3] = [
    NodeType::RayLight2D,
    NodeType::PointLight2D,
    NodeType::SpotLight2D,
];

/// The radius of the softest source, as a share of the range.
const SOFTEST: f32 = 0.05;
/// The tangent of the 2° of the softest ray light.
const SOFTEST_RAY: f32 = 0.0349;
/// How far from the view a caster still blocks a ray light, unless the view is larger.
const RAY_REACH: f32 = 4096.0;
/// Far past white, and far from overflowing the target.
const BRIGHTEST: f32 = 1000.0;
/// Cosines between which every direction is inside a cone.
const NO_CONE: [f32; 2] = [-3.0, -2.0];
const CLIP: Bounds = Bounds {
    low: Vec2::NEG_ONE,
    high: Vec2::ONE,
};

/// A light as `lights.wgsl` describes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Light {
    area: [[f32; 2]; 2],
    from_clip: [f32; 4],
    color: [f32; 3],
    pub(crate) range: f32,
    pub(crate) position: [f32; 2],
    pub(crate) direction: [f32; 2],
    cone: [f32; 2],
    pub(crate) source: f32,
    /// 0 for a light without shadows.
    samples: u32,
    pub(crate) first_bin: u32,
    pub(crate) bins: u32,
    pub(crate) half_width: f32,
    padding: u32,
}

impl Light {
    /// One that is the same everywhere. `None` if it adds nothing.
    fn new(seen: &Seen, active: bool, color: Color, intensity: f32) -> Option<Self> {
        let color = Vec4::from(color.to_rgba()).truncate() * Vec4::from(seen.tint).truncate();
        let color = color * (intensity.min(BRIGHTEST) * seen.tint[3]);
        (active && intensity > 0.0 && color != Vec3::ZERO).then(|| Self {
            color: color.into(),
            cone: NO_CONE,
            half_width: 1.0,
            ..Self::zeroed()
        })
    }

    fn placed(mut self, seen: &Seen, range: Option<f32>) -> Option<Self> {
        let pose = seen.pose_2d();
        let (position, aim) = (pose.position.to_array(), Vec2::from_angle(pose.rotation));
        (self.position, self.direction) = (position, (-aim.perp()).into());
        self.range = range.unwrap_or(0.0).min(1e12);
        let is_placed = Vec2::from(position).is_finite() && aim.is_finite();
        (is_placed && range.is_none_or(|range| range > 0.0)).then_some(self)
    }

    fn shadowed(mut self, casts: bool, softness: f32, samples: u32) -> Self {
        let softest = if self.range > 0.0 {
            self.range * SOFTEST
        } else {
            SOFTEST_RAY
        };
        (self.source, self.samples) = match softness > 0.0 && samples > 1 {
            true => (softest * softness.clamp(1e-3, 1.0), samples.min(16)),
            // The one sample is in the middle, whatever the width, by which the shader divides.
            false => (1e-6, 1),
        };
        self.samples *= u32::from(casts);
        self
    }

    fn of(nodes: &Nodes, seen: Seen) -> Option<(Seen, Self)> {
        macro_rules! placed {
            ($it:ident, $range:expr) => {
                (Self::new(&seen, $it.active, $it.color, $it.intensity)?.placed(&seen, $range)?)
                    .shadowed($it.cast_shadows, $it.shadow_softness, $it.shadow_samples)
            };
        }
        let id = seen.id;
        let light = match seen.kind {
            NodeType::RayLight2D => nodes.with(id, |it: &RayLight2D| Some(placed!(it, None))),
            NodeType::PointLight2D => {
                nodes.with(id, |it: &PointLight2D| Some(placed!(it, Some(it.range))))
            }
            _ => nodes.with(id, |it: &SpotLight2D| {
                let cosine = |angle: f32| libm::cosf(if angle > 0.0 { angle.min(PI) } else { 0.0 });
                let outer = cosine(it.outer_angle_radians);
                let cone = [outer, cosine(it.inner_angle_radians).max(outer + 1e-4)];
                Some(Self {
                    cone,
                    ..placed!(it, Some(it.range))
                })
            }),
        };
        Some((seen, light??))
    }

    /// Moves it into a view, whose eye is the origin. `None` if it lights none of that.
    fn seen_by(mut self, eye: Vec2, to_clip: Mat2) -> Option<Self> {
        let (position, from_clip) = (Vec2::from(self.position) - eye, to_clip.inverse());
        let mut area = CLIP;
        if self.range > 0.0 {
            let reach = Vec2::new(to_clip.row(0).length(), to_clip.row(1).length()) * self.range;
            let middle = to_clip * position;
            area = Bounds::around([middle - reach, middle + reach]).within(CLIP);
        } else {
            self.half_width = extent(from_clip, Vec2::from(self.direction).perp()).max(1e-6);
        }
        self.area = [area.low.into(), area.high.into()];
        (self.position, self.from_clip) = (position.into(), from_clip.to_cols_array());
        area.low.cmplt(area.high).all().then_some(self)
    }

    /// Where a caster can shade what it lights of the view.
    fn reach(&self) -> Bounds {
        let [low, high] = self.area.map(Vec2::from);
        let lit = Bounds { low, high }.map(|clip| Mat2::from_cols_array(&self.from_clip) * clip);
        if self.range > 0.0 {
            let source = Bounds::around([self.position.into()]);
            let between = Bounds::union([lit, source]).within(source.grown(self.range));
            return between.grown(self.source);
        }
        let far = RAY_REACH.max(lit.low.distance(lit.high));
        let upstream = lit.map(|point| point - Vec2::from(self.direction) * far);
        Bounds::union([lit, upstream.grown(self.source * far)])
    }
}

/// How far the view reaches from its middle in a direction.
fn extent(from_clip: Mat2, direction: Vec2) -> f32 {
    (from_clip.transpose() * direction).abs().element_sum()
}

/// All of a view that its lights depend on.
type Outlook = (NodeID, Eye2D, Mat2);

pub(crate) struct Lights {
    all: Vec<(Seen, Light)>,
    /// `None` while no light casts shadows.
    shapes: Option<Vec<(Seen, Shape2D)>>,
    /// The view that the buffers were filled for, unless a node has changed since.
    sent: Option<Outlook>,
    shown: Vec<Light>,
    nearby: Nearby,
    shadows: Shadows,
    buffers: [Growing; 3],
    layout: BindGroupLayout,
}

impl Lights {
    pub(crate) fn new(gpu: &Gpu, layout: &BindGroupLayout) -> Self {
        Self {
            all: Vec::new(),
            shapes: None,
            sent: None,
            shown: Vec::new(),
            nearby: Nearby::default(),
            shadows: Shadows::default(),
            buffers: ["2D lights", "2D casters", "2D caster lists"]
                .map(|label| Growing::new(gpu, label, BufferUsages::STORAGE)),
            layout: layout.clone(),
        }
    }

    pub(crate) fn extract(&mut self, stage: &Stage<'_>) {
        let Stage { nodes, sight, .. } = *stage;
        if sight.is_touched(&KINDS) {
            let all = KINDS.iter().flat_map(|&kind| sight.of_type(nodes, kind));
            let visible = all.filter(|seen| seen.visible);
            self.all.clear();
            (self.all).extend(visible.filter_map(|seen| Light::of(nodes, *seen)));
            let has_shadows = self.all.iter().any(|(_, light)| light.samples > 0);
            let kept = self.shapes.take();
            self.shapes = has_shadows.then(|| kept.unwrap_or_else(|| shapes(stage).collect()));
            self.sent = None;
        }
        if let Some(kept) = &mut self.shapes {
            if sight.is_touched(&[NodeType::CollisionShape2D]) {
                kept.clear();
                kept.extend(shapes(stage));
            }
            if sight.is_touched(&[NodeType::CollisionShape2D, NodeType::TileMap2D]) {
                self.sent = None;
            }
        }
        if self.shadows.overflowed {
            let text = "the 2D lights in view reach millions of edges, so some cast no shadows";
            stage.warn_once(text);
        }
    }

    /// Sends the lights that a view has, and tells whether there are any.
    pub(crate) fn prepare(
        &mut self,
        gpu: &Gpu,
        view: &View,
        eye: &Eye2D,
        maps: &mut TileMaps,
    ) -> bool {
        let to_clip = view.clip_2d(eye).matrix2;
        let outlook = (view.world, *eye, to_clip);
        if self.sent.replace(outlook) != Some(outlook) {
            let is_shown = |seen: &Seen| seen.is_shown(view.world, eye.mask);
            let lights = self.all.iter().filter(|(seen, _)| is_shown(seen));
            let lights = lights.filter_map(|(_, light)| light.seen_by(eye.position, to_clip));
            self.shown.clear();
            self.shown.extend(lights.take(gpu.most_rows::<Light>()));
            self.shown.dedup_by(merge_even);
            self.cast_shadows(eye.position, is_shown, maps);
            let [lights, casters, lists] = &mut self.buffers;
            if !self.shown.is_empty() {
                lights.fill(gpu, &self.shown);
            }
            if !self.shadows.lists.is_empty() {
                casters.fill(gpu, &self.shadows.casters);
                lists.fill(gpu, &self.shadows.lists);
            }
        }
        !self.shown.is_empty()
    }

    fn cast_shadows(&mut self, eye: Vec2, is_shown: impl Fn(&Seen) -> bool, maps: &mut TileMaps) {
        self.shadows.clear();
        let reach = |light: &Light| light.reach().map(|point| point + eye);
        let mut reaches = self.shown.iter().filter(|it| it.samples > 0).peekable();
        if reaches.peek().is_none() {
            return;
        }
        let shapes = self.shapes.iter().flatten().filter(|it| is_shown(&it.0));
        (self.nearby).gather(shapes, Bounds::union(reaches.map(reach)));
        let (mut found, from_eye) = (Vec::<Caster>::new(), Affine2::from_translation(-eye));
        for light in self.shown.iter_mut().filter(|it| it.samples > 0) {
            found.clear();
            self.nearby.casters_near(reach(light), &mut found);
            maps.casters_near(reach(light), &is_shown, &mut found);
            found.iter_mut().for_each(|it| *it = it.placed(&from_eye));
            let from_clip = Mat2::from_cols_array(&light.from_clip);
            let depth = extent(from_clip, light.direction.into());
            self.shadows.add(light, &found, depth);
        }
    }

    /// Draws what was last [prepared](Self::prepare), with the lights' pipeline set.
    pub(crate) fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>) {
        let buffers = self.buffers.iter().map(|it| it.buffer.as_entire_binding());
        pass.set_bind_group(0, &gpu.group(&self.layout, buffers), &[]);
        draw_quads(gpu, pass, &(0..self.shown.len() as u32));
    }
}

/// Adds `light` to the one `before` if both are the same everywhere, to cover the view only once.
fn merge_even(light: &mut Light, before: &mut Light) -> bool {
    let merges = [&light, &before]
        .iter()
        .all(|it| it.range == 0.0 && it.samples == 0);
    if merges {
        before.color = (Vec3::from(before.color) + Vec3::from(light.color)).into();
    }
    merges
}
