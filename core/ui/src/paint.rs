//! Turns a node into marks.

use crate::controls::Controls;
use crate::items::Item;
use crate::rect::flipped;
use crate::{Mark, Order, Passage, Rect, Rgba, Setting, Shape, Source, Typesetter, Ui};
use glam::{Vec2, Vec4};
use perro_assets::Assets;
use perro_ids::NodeID;
use perro_math::{Color, Vector2};
use perro_nodes::{
    NodeType, UiCornerRadii, UiDepthEffect, UiFillKind, UiFontSizing, UiStyle, UiTextAlign,
};
use perro_world::Nodes;
use std::sync::Arc;

/// Gives the size of an image in texels, or `None` if there is no such image.
pub type Sizes<'a> = &'a mut dyn FnMut(Source) -> Option<Vec2>;

/// Draws one node.
pub(crate) struct Pen<'a> {
    pub(crate) item: &'a Item,
    pub(crate) controls: &'a Controls,
    pub(crate) clip: Rect,
    pub(crate) turn: (Vec2, f32),
    pub(crate) tint: Vec4,
    pub(crate) is_popup: bool,
    pub(crate) sizes: Sizes<'a>,
    assets: &'a Assets,
    typesetter: Option<&'a mut (dyn Typesetter + 'static)>,
    marks: &'a mut Vec<Mark>,
}

impl Ui {
    /// Adds the marks of a node that can be seen, from back to front, and gives its surface and its
    /// place in the order of that.
    pub fn paint(
        &mut self,
        id: NodeID,
        nodes: &Nodes,
        assets: &Assets,
        sizes: Sizes<'_>,
        marks: &mut Vec<Mark>,
    ) -> Option<(NodeID, Order)> {
        let item = self.items.get(id).filter(|item| item.may_show())?;
        let (rect, transform) = (item.place.rect, &item.base.transform);
        let pivot = transform
            .pivot
            .resolve(Vector2::new(rect.size.x, rect.size.y));
        let mut pen = Pen {
            item,
            controls: &self.controls,
            clip: match nodes.kind(id) {
                Some(NodeType::UiLabel | NodeType::UiTreeList) if item.base.clip_children => {
                    item.place.clip.within(rect)
                }
                _ => item.place.clip,
            },
            turn: (
                rect.min + Vec2::Y * rect.size + flipped(pivot),
                transform.rotation,
            ),
            tint: item.tint(),
            is_popup: false,
            sizes,
            assets,
            typesetter: self.typesetter.as_deref_mut(),
            marks,
        };
        crate::widgets::paint(&mut pen, nodes);
        let place = (item.place.surface, item.order());
        self.items.work.painted += 1;
        Some(place)
    }
}

/// The radii of a box of this size, in pixels.
pub fn radii(shares: UiCornerRadii, size: Vec2) -> [f32; 4] {
    let UiCornerRadii { tl, tr, br, bl } = shares;
    [tl, tr, br, bl].map(|share| {
        (share.min(1.0) * size.min_element() / 2.0)
            .min(255.0)
            .max(0.0)
    })
}

impl Item {
    /// The pixels of one canvas pixel in this node.
    pub(crate) fn unit(&self) -> f32 {
        self.place.unit * self.place.scale.abs().min_element()
    }

    pub(crate) fn font_size(&self, ratio: f32, size: f32, sizing: UiFontSizing) -> f32 {
        let follow = |scale: f32| match sizing.relative_to_virtual {
            true => scale.min(sizing.max_scale).max(sizing.min_scale),
            false => 1.0,
        };
        match ratio > 0.0 {
            true => (self.place.rect.size.y * ratio).max(1.0) * follow(1.0),
            false => size * self.place.scale.y.abs() * follow(self.place.unit),
        }
    }
}

impl Pen<'_> {
    pub(crate) fn color(&self, color: Color) -> Rgba {
        self.tint * Vec4::from(color.to_rgba())
    }

    /// Leaves out what lies outside the clip.
    pub(crate) fn mark(&mut self, rect: Rect, shape: Shape) {
        let mark = Mark {
            rect,
            clip: self.clip,
            turn: self.turn,
            is_popup: self.is_popup,
            shape,
        };
        if rect.size.min_element() > 0.0 && (self.turn.1 != 0.0 || mark.bounds().meets(self.clip)) {
            self.marks.push(mark);
        }
    }

    pub(crate) fn fill(&mut self, rect: Rect, color: Color, roundness: f32) {
        let radii = radii(UiCornerRadii::all(roundness), rect.size);
        self.mark(rect, Shape::plain(self.color(color), radii));
    }

    pub(crate) fn style(&mut self, rect: Rect, style: &UiStyle) {
        let radii = radii(style.corner_radii, rect.size);
        let fill = match style.fill_kind {
            UiFillKind::Solid => [style.fill; 2],
            UiFillKind::Linear => [style.gradient.start_color, style.gradient.end_color],
        };
        self.effect(rect, radii, &style.outer_shadow, (true, false));
        self.effect(rect, radii, &style.outer_highlight, (false, false));
        let shape = Shape::Box {
            fill: fill.map(|color| self.color(color)),
            along: flipped(style.gradient.vector),
            stroke: self.color(style.stroke),
            width: style.stroke_width.max(0.0) * self.item.unit(),
            radii,
        };
        self.mark(rect, shape);
        self.effect(rect, radii, &style.inner_shadow, (true, true));
        self.effect(rect, radii, &style.inner_highlight, (false, true));
    }

    fn effect(&mut self, rect: Rect, radii: [f32; 4], effect: &UiDepthEffect, kind: (bool, bool)) {
        let (color, side, unit) = (
            self.color(effect.color),
            rect.size.min_element(),
            self.item.unit(),
        );
        let (distance, falloff) = (
            effect.distance.max(0.0) * unit,
            effect.falloff.max(0.0) * unit,
        );
        let shift = flipped(effect.vector).normalize_or_zero() * distance;
        let (growth, rim) = (
            (effect.size.max(0.0) - 1.0) * side / 2.0,
            (0.035 * side).max(1.0),
        );
        let (shift, grow, width) = match kind {
            (true, false) => (shift, [growth, falloff], 0.0),
            (false, false) => (-shift, [growth + distance, falloff], rim),
            // What the moved box leaves in shade.
            (true, true) => (shift, [growth, -falloff], -1.0),
            (false, true) => (-shift, [growth - distance, -falloff], rim),
        };
        if color.w > 0.0 {
            let (count, is_cut) = (falloff.ceil().clamp(1.0, 24.0), kind.1);
            self.mark(
                rect,
                Shape::Stack {
                    color,
                    count,
                    shift,
                    grow,
                    width,
                    radii,
                    is_cut,
                },
            );
        }
    }

    pub(crate) fn set(&mut self, passage: &Passage) -> Option<Arc<Setting>> {
        Some(self.typesetter.as_mut()?.set(self.assets, passage))
    }

    /// Draws a passage in a box.
    pub(crate) fn text(&mut self, rect: Rect, passage: &Passage, align: UiTextAlign, color: Color) {
        // Shaping costs far more than this bound on the height.
        let breaks = passage.text.matches('\n').count() as f32;
        let wraps = 2.0 * passage.text.len() as f32 * passage.size / rect.size.x;
        let reach = rect.grown(Vec2::new(0.5, 1.5 * (1.0 + breaks + wraps)) * passage.size);
        if !passage.text.is_empty()
            && (self.turn.1 != 0.0 || reach.meets(self.clip))
            && let Some(setting) = self.set(passage)
        {
            let top = setting.top_in(rect, align);
            self.setting(Vec2::new(rect.min.x, top), passage.width, setting, color);
        }
    }

    pub(crate) fn setting(
        &mut self,
        origin: Vec2,
        width: f32,
        setting: Arc<Setting>,
        color: Color,
    ) {
        let width = (setting.lines.iter()).fold(width, |most, line| most.max(line.span.end));
        let (size, color) = (Vec2::new(width, setting.height()), self.color(color));
        self.mark(Rect::new(origin, size), Shape::Text { setting, color });
    }

    /// One line of a widget's own, in the default font, cut off at the box's sides.
    pub(crate) fn caption(&mut self, rect: Rect, text: &str, align: UiTextAlign, color: Color) {
        let passage = Passage {
            text: text.into(),
            font: Default::default(),
            is_field: false,
            size: 0.55 * rect.size.y,
            width: rect.size.x,
            wraps: false,
            align,
        };
        let outer = self.clip;
        if self.turn.1 == 0.0 {
            self.clip = outer.within(rect);
        }
        self.text(rect, &passage, UiTextAlign::Center, color);
        self.clip = outer;
    }
}
