//! The shapes that scripts draw for one frame. They ignore the camera.

use crate::brushes::{Brushes, Paint};
use crate::looks::{image, sized};
use crate::rows::{Batch, Pose, Rows, Style};
use glam::Vec2;
use perro_gpu::{Gpu, Stage};
use perro_math::{BitMask, Color, Vector2};
use perro_screen::Shape;
use perro_sight::{Eye2D, View};

/// Shows one unit as one pixel of the canvas.
const EYE: Eye2D = Eye2D {
    position: Vec2::ZERO,
    rotation: 0.0,
    zoom: 1.0,
    mask: BitMask::NONE,
};

pub(crate) struct Shapes {
    wished: Vec<(Shape, Vector2)>,
    /// The size of the screen that the rows were made for, unless the wishes have changed since.
    screen: Option<Vec2>,
    quads: Laid,
    rows: Rows,
}

/// Shapes as quads, in canvas pixels from the middle of the screen.
#[derive(Default)]
struct Laid {
    poses: Vec<Pose>,
    styles: Vec<Style>,
    batches: Vec<Batch>,
    room: usize,
}

impl Shapes {
    pub(crate) fn new(gpu: &Gpu, rows: Rows) -> Self {
        Self {
            wished: Vec::new(),
            screen: None,
            quads: Laid {
                room: gpu.most_rows::<Style>(),
                ..Laid::default()
            },
            rows,
        }
    }

    pub(crate) fn extract(&mut self, stage: &mut Stage<'_>, brushes: &mut Brushes) {
        if self.wished != stage.wishes.shapes {
            self.wished.clone_from(&stage.wishes.shapes);
            self.screen = None;
        }
        for (shape, _) in &self.wished {
            if let Shape::Sprite { texture, .. } | Shape::AtlasSprite { texture, .. } = *shape {
                brushes.want(stage, Paint::Image(texture));
            }
        }
        if self.quads.poses.len() == self.quads.room {
            let text =
                "the GPU has no room for so many `Draw2D` shapes, and the last are not drawn";
            stage.warn_once(text);
        }
    }

    /// Sends the shapes of a view, and gives their group and batches if it has any.
    pub(crate) fn prepare(
        &mut self,
        gpu: &Gpu,
        view: &View,
    ) -> Option<(wgpu::BindGroup, &[Batch])> {
        if !view.is_main || self.wished.is_empty() {
            return None;
        }
        let (screen, quads) = (view.logical / view.canvas_scale(), &mut self.quads);
        if self.screen.replace(screen) != Some(screen) {
            quads.poses.clear();
            quads.styles.clear();
            quads.batches.clear();
            let place = |point: &Vector2| (Vec2::from(point.to_array()) - 0.5) * screen;
            (self.wished.iter()).for_each(|(shape, at)| quads.add(shape, place(at), place));
            let order = Vec::from_iter(0..quads.poses.len() as u32);
            self.rows.order.fill(gpu, &order);
            self.rows.poses.fill(gpu, &quads.poses);
            self.rows.styles.fill(gpu, &quads.styles);
        }
        Some((self.rows.seen_by(gpu, view, &EYE), &quads.batches))
    }
}

fn rounded(style: Style) -> Style {
    let corners = [1.0; 4];
    Style { corners, ..style }
}

/// A stroke lies inside its shape.
fn stroked(size: [f32; 2], color: Color, thickness: f32) -> Style {
    Style {
        region: color.to_rgba(),
        stroke_width: thickness.max(0.0),
        ..sized(size, Color::TRANSPARENT)
    }
}

impl Laid {
    fn add(&mut self, shape: &Shape, at: Vec2, place: impl Fn(&Vector2) -> Vec2) {
        let across = |radius: f32| [2.0 * radius.max(0.0); 2];
        let (paint, style) = match *shape {
            Shape::Circle { radius, color } => {
                (Paint::Plain, rounded(sized(across(radius), color)))
            }
            Shape::Ring {
                radius,
                color,
                thickness,
            } => (
                Paint::Plain,
                rounded(stroked(across(radius), color, thickness)),
            ),
            Shape::Rect { size, color } => (Paint::Plain, sized(size.to_array(), color)),
            Shape::RectStroke {
                size,
                color,
                thickness,
            } => (Paint::Plain, stroked(size.to_array(), color, thickness)),
            Shape::Sprite {
                texture,
                size,
                tint,
            } => image(texture, None, size, tint, [0.0; 4]),
            Shape::AtlasSprite {
                texture,
                size,
                tint,
                region,
            } => image(texture, Some(region), size, tint, [0.0; 4]),
            Shape::Line {
                end,
                color,
                thickness,
            } => {
                let line = place(&end) - at;
                let style = sized([line.length(), thickness.max(0.0)], color);
                return self.push(at + line / 2.0, line.to_angle(), Paint::Plain, style);
            }
            Shape::Polyline {
                ref points,
                color,
                thickness,
            }
            | Shape::Path {
                ref points,
                color,
                thickness,
            }
            | Shape::Polygon {
                ref points,
                color,
                thickness,
            } => {
                let is_closed = matches!(shape, Shape::Polygon { .. });
                let points = points.iter().map(place).collect();
                return self.add_path(points, is_closed, color, thickness.max(0.0));
            }
        };
        self.push(at, 0.0, paint, style);
    }

    /// Lines with round ends, each of which knows those that are drawn before it at its joints.
    fn add_path(&mut self, mut points: Vec<Vec2>, is_closed: bool, color: Color, thickness: f32) {
        if is_closed && points.len() > 2 {
            points.push(points[0]);
        }
        points.dedup();
        let is_closed = points.len() > 3 && points.first() == points.last();
        for (at, pair) in points.windows(2).enumerate() {
            let (middle, line) = (pair[0].midpoint(pair[1]), pair[1] - pair[0]);
            let mut style = rounded(sized([line.length() + thickness, thickness], color));
            if let Some(before) = at.checked_sub(1) {
                let back = Vec2::new(line.x, -line.y).normalize_or_zero();
                let [before, after] = [before, 1].map(|at| back.rotate(points[at] - middle));
                style.region = [before.x, before.y, after.x, after.y];
                let closes = is_closed && at + 2 == points.len();
                style.flags = Style::JOINS_START | (u32::from(closes) * Style::JOINS_END);
            }
            self.push(middle, line.to_angle(), Paint::Plain, style);
        }
    }

    fn push(&mut self, position: Vec2, rotation: f32, paint: Paint, style: Style) {
        let is_sound = position.is_finite() && Vec2::from(style.size).is_finite();
        if is_sound && self.poses.len() < self.room {
            self.poses.push(Pose {
                position: position.into(),
                rotation,
                scale: [1.0; 2],
                tint: Pose::WHITE,
            });
            self.styles.push(style);
            Batch::extend(&mut self.batches, paint);
        }
    }
}
