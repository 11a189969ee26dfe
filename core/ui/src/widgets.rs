//! The parts of each type of node, which drawing and the pointer share.

pub(crate) mod button;
pub(crate) mod dropdown;
pub(crate) mod field;
pub(crate) mod image;
pub(crate) mod picker;
pub(crate) mod tree;

use crate::paint::{Pen, radii};
use crate::{Passage, Rect, Shape};
use glam::Vec2;
use perro_math::Color;
use perro_nodes::{NodeType, UiLabel, UiPanel, UiProgressBar, UiShape, UiShapeKind};
use perro_world::Nodes;

pub(crate) fn paint(pen: &mut Pen<'_>, nodes: &Nodes) -> Option<()> {
    let (id, rect) = (pen.item.id, pen.item.place.rect);
    match pen.item.kind {
        NodeType::UiPanel => nodes.with(id, |it: &UiPanel| pen.style(rect, &it.style)),
        NodeType::UiShape => nodes.with(id, |it| shape(pen, rect, it)),
        NodeType::UiProgressBar => nodes.with(id, |it| progress(pen, rect, it)),
        NodeType::UiLabel => nodes.with(id, |it| label(pen, rect, it)),
        NodeType::UiTextBox | NodeType::UiTextBlock => {
            field::read(nodes, id, |it| field::paint(pen, it))
        }
        NodeType::UiTreeList => nodes.with(id, |it| tree::paint(pen, it)),
        NodeType::UiScrollContainer => {
            pen.fill(pen.item.track?.thumb()?, Color::WHITE.with_alpha(0.5), 1.0);
            None
        }
        kind if button::KINDS.contains(&kind) => button::paint(pen, nodes),
        _ => image::paint(pen, nodes),
    }
}

fn shape(pen: &mut Pen<'_>, mut rect: Rect, it: &UiShape) {
    let (fill, stroke) = (pen.color(it.fill), pen.color(it.stroke));
    let (width, mut radius) = (it.stroke_width.max(0.0) * pen.item.unit(), 0.0);
    match it.kind {
        UiShapeKind::Triangle => {
            return pen.mark(
                rect,
                Shape::Triangle {
                    fill,
                    stroke,
                    width,
                },
            );
        }
        UiShapeKind::Circle => {
            radius = rect.size.min_element() / 2.0 + if stroke.w > 0.0 { width } else { 0.0 };
            rect = Rect::around(rect.centre(), Vec2::splat(2.0 * radius));
        }
        UiShapeKind::Rect => {}
    }
    let (fill, along, radii) = ([fill; 2], Vec2::ZERO, [radius; 4]);
    pen.mark(
        rect,
        Shape::Box {
            fill,
            along,
            stroke,
            width,
            radii,
        },
    );
}

fn progress(pen: &mut Pen<'_>, rect: Rect, it: &UiProgressBar) {
    let filled = Rect::new(rect.min, rect.size * Vec2::new(it.percent() / 100.0, 1.0));
    for (rect, style) in [(rect, &it.background_style), (filled, &it.fill_style)] {
        pen.mark(
            rect,
            Shape::plain(pen.color(style.fill), radii(style.corner_radii, rect.size)),
        );
    }
}

fn label(pen: &mut Pen<'_>, rect: Rect, it: &UiLabel) {
    let passage = Passage {
        text: it.text.clone(),
        font: it.font.clone(),
        is_field: false,
        size: (pen.item).font_size(it.text_size_ratio, it.font_size, it.font_sizing),
        width: rect.size.x,
        wraps: true,
        align: it.h_align,
    };
    if rect.size.min_element() > 0.0 {
        pen.text(rect, &passage, it.v_align, it.color);
    }
}
