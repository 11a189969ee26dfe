//! The rows of a tree list.

use super::image::Framing;
use crate::controls::Part;
use crate::items::Item;
use crate::paint::Pen;
use crate::{Rect, Shape, Source};
use glam::{Vec2, Vec4};
use perro_math::Color;
use perro_nodes::{UiImageScaleMode, UiTextAlign, UiTreeList};

/// From the top of one row to that of the next.
fn pitch(item: &Item, it: &UiTreeList) -> f32 {
    let row = it.row_height * item.unit();
    // The height of a list that fits its rows depends on the gaps, so they cannot be shares of it.
    let whole = if item.fits() {
        row
    } else {
        item.place.rect.size.y
    };
    (row + it.v_spacing.max(0.0) * whole).max(1.0)
}

/// The rectangles of the row in this place, and of its triangle's column.
fn boxes(item: &Item, it: &UiTreeList, place: usize) -> (Rect, Rect) {
    let (rect, unit) = (item.place.rect, item.unit());
    let min = rect.min + Vec2::Y * (place as f32 * pitch(item, it)).round();
    let row = Rect::new(min, Vec2::new(rect.size.x, (it.row_height * unit).round()));
    let indent = Vec2::X * it.indent * unit * item.rows[place].depth as f32;
    (
        row,
        Rect::new(
            min + indent,
            Vec2::new(it.indent.max(it.toggle_size) * unit, row.size.y),
        ),
    )
}

pub(crate) fn part_at(item: &Item, it: &UiTreeList, point: Vec2) -> Option<Part> {
    let place = ((point.y - item.place.rect.min.y) / pitch(item, it)) as usize;
    let shown = item.rows.get(place)?;
    let (row, toggle) = boxes(item, it, place);
    row.contains(point)
        .then(|| match shown.has_children && toggle.contains(point) {
            true => Part::Toggle(shown.index),
            false => Part::Row(shown.index),
        })
}

pub(super) fn paint(pen: &mut Pen<'_>, it: &UiTreeList) {
    let (item, unit) = (pen.item, pen.item.unit());
    let place_at = |y: f32| ((y - item.place.rect.min.y) / pitch(item, it)) as usize;
    let rows = item
        .rows
        .iter()
        .enumerate()
        .take(place_at(pen.clip.max().y).saturating_add(1));
    for (place, shown) in rows.skip(place_at(pen.clip.min.y)) {
        let Some(entry) = it.items.get(shown.index) else {
            continue;
        };
        let (row, toggle) = boxes(item, it, place);
        let state = pen.controls.state_of_part(item.id, Part::Row(shown.index));
        let style = state.pick([&it.row_style, &it.row_hover_style, &it.row_pressed_style]);
        pen.style(
            row,
            if it.selected_index == Some(shown.index) {
                &it.selected_style
            } else {
                style
            },
        );
        if shown.depth > 0 {
            let (width, indent) = (it.line_width * unit, it.indent * unit);
            let top = Vec2::new(toggle.centre().x - indent - width / 2.0, row.min.y);
            let height = if shown.last_child {
                row.size.y / 2.0
            } else {
                pitch(item, it)
            };
            pen.fill(Rect::new(top, Vec2::new(width, height)), it.line_color, 0.0);
            let arm = Rect::new(
                top + Vec2::Y * (row.size.y - width) / 2.0,
                Vec2::new(indent / 2.0, width),
            );
            pen.fill(arm, it.line_color, 0.0);
        }
        if shown.has_children {
            let (turn, fill) = (pen.turn, pen.color(it.triangle_color));
            if entry.open && turn.1 == 0.0 {
                pen.turn = (toggle.centre(), -std::f32::consts::FRAC_PI_2);
            }
            let rect = Rect::around(toggle.centre(), Vec2::splat(0.75 * it.toggle_size * unit));
            pen.mark(
                rect,
                Shape::Triangle {
                    fill,
                    stroke: Vec4::ZERO,
                    width: 0.0,
                },
            );
            pen.turn = turn;
        }
        let mut left = toggle.max().x + 2.0 * unit;
        let icon = Rect::new(
            Vec2::new(left, row.centre().y - it.icon_size * unit / 2.0),
            Vec2::splat(it.icon_size * unit),
        );
        let framing = Framing::centred(UiImageScaleMode::Fit, 0.0);
        if pen
            .image(
                icon,
                (Source::Texture(entry.icon), None),
                framing,
                Color::WHITE,
                0.0,
            )
            .is_some()
        {
            left += icon.size.x + 4.0 * unit;
        }
        let label = Rect::new(
            Vec2::new(left, row.min.y),
            Vec2::new(row.max().x - left, row.size.y),
        );
        pen.caption(label, &entry.label, UiTextAlign::Start, it.text_color);
    }
}
