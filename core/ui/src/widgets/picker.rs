//! The popup of a colour picker.

use super::dropdown::beside;
use crate::controls::Part;
use crate::items::Item;
use crate::paint::Pen;
use crate::{Rect, Shape};
use glam::{Vec2, Vec3, Vec4};
use perro_math::Color;
use perro_nodes::{UiColorPicker, UiColorPickerMode, UiDropdownDirection, UiTextAlign};
use std::f32::consts::TAU;

/// In canvas pixels.
const PADDING: f32 = 12.0;
const ROW: f32 = 28.0;
/// The sectors of a block wheel, which has a third as many rings, and the columns of the swatches.
const HUES: f32 = 12.0;
const SHADES: f32 = 6.0;
const DARK: Color = Color::new(0.06, 0.07, 0.08, 1.0);

/// A part of the popup that sets the colour.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Knob {
    Selector,
    Brightness,
    Rgba(usize),
    Hsl(usize),
    Hex,
}

/// The popup, and its knobs.
pub(crate) fn knobs(item: &Item, it: &UiColorPicker) -> (Rect, Vec<(Knob, Rect)>) {
    let side = if it.show_selector {
        2.0 * it.wheel_radius.max(8.0)
    } else {
        -PADDING
    };
    let width = it.popup_size[0].max(side + ROW + 3.0 * PADDING).max(240.0) - 2.0 * PADDING;
    let mut knobs = Vec::new();
    let at = |x, y, width, height| Rect::new(Vec2::new(x, y) + PADDING, Vec2::new(width, height));
    if it.show_selector && it.picker_mode == UiColorPickerMode::Swatches {
        knobs.push((Knob::Selector, at(0.0, 0.0, width, side)));
    } else if it.show_selector {
        knobs.push((
            Knob::Selector,
            at((width - ROW - PADDING - side) / 2.0, 0.0, side, side),
        ));
        knobs.push((Knob::Brightness, at(width - ROW, 0.0, ROW, side)));
    }
    let rows = [
        (it.show_rgba, 4, Knob::Rgba as fn(usize) -> Knob),
        (it.show_hsl, 3, Knob::Hsl),
        (it.show_hex, 1, |_| Knob::Hex),
    ];
    let mut top = side + PADDING;
    for (_, count, knob) in rows.into_iter().filter(|row| row.0) {
        let step = (width + PADDING / 2.0) / count as f32;
        knobs.extend((0..count).map(|index| {
            (
                knob(index),
                at(index as f32 * step, top, step - PADDING / 2.0, ROW),
            )
        }));
        top += ROW + PADDING;
    }
    let size = Vec2::new(width + 2.0 * PADDING, it.popup_size[1].max(top + PADDING));
    let popup = beside(
        item,
        size * item.unit(),
        UiDropdownDirection::Down,
        Vec2::ZERO,
    );
    let unit = (popup.size / size).min_element();
    (knobs.iter_mut())
        .for_each(|(_, rect)| *rect = Rect::new(popup.min + rect.min * unit, rect.size * unit));
    (popup, knobs)
}

pub(crate) fn part_at(item: &Item, it: &UiColorPicker, point: Vec2) -> Option<Part> {
    let (popup, knobs) = knobs(item, it);
    let knob = knobs.into_iter().find(|it| it.1.contains(point));
    popup
        .contains(point)
        .then(|| knob.map_or(Part::Popup, |it| Part::Knob(it.0)))
}

/// The pure colour of a hue, from 0 to 1.
fn pure(hue: f32) -> Vec3 {
    (((Vec3::new(1.0, 2.0 / 3.0, 1.0 / 3.0) + hue).fract_gl() * 6.0 - 3.0).abs() - 1.0)
        .clamp(Vec3::ZERO, Vec3::ONE)
}

/// The hue, and the least and the greatest channel.
fn split(color: Color) -> (f32, f32, f32) {
    let rgb = Vec3::from(color.to_rgb());
    let (least, most, first) = (rgb.min_element(), rgb.max_element(), rgb.max_position());
    let lean = (rgb[(first + 1) % 3] - rgb[(first + 2) % 3]) / (most - least).max(1e-6);
    (
        ((2.0 * first as f32 + lean) / 6.0).rem_euclid(1.0),
        least,
        most,
    )
}

fn hsl(color: Color) -> [f32; 3] {
    let (hue, least, most) = split(color);
    [
        hue,
        (most - least) / (1.0 - (least + most - 1.0).abs()).max(1e-6),
        (least + most) / 2.0,
    ]
}

fn swatch(cell: Vec2) -> Vec3 {
    match cell.y {
        0.0 => Vec3::splat(1.0 - cell.x / (HUES - 1.0)),
        row => {
            Vec3::ONE.lerp(pure(cell.x / HUES), (row / 3.0).min(1.0))
                * (1.0 - (row - 3.0).max(0.0) * 0.3)
        }
    }
}

/// The colour after the knob in `rect` is dragged to a point. `from` is that of the press, whose hue
/// outlasts a way through black.
pub(crate) fn dragged(
    it: &UiColorPicker,
    from: Color,
    knob: Knob,
    rect: Rect,
    point: Vec2,
) -> Color {
    let share = ((point - rect.min) / rect.size)
        .max(Vec2::ZERO)
        .min(Vec2::ONE);
    let (mut rgba, (hue, least, most)) = (from.to_rgba(), split(from));
    let rgb = match knob {
        Knob::Hex => return it.color,
        Knob::Rgba(channel) => {
            rgba[channel] = share.x;
            return rgba.into();
        }
        Knob::Hsl(channel) => {
            let mut hsl = hsl(from);
            hsl[channel] = share.x;
            (pure(hsl[0]) - 0.5) * (1.0 - (2.0 * hsl[2] - 1.0).abs()) * hsl[1] + hsl[2]
        }
        Knob::Brightness => {
            Vec3::ONE.lerp(pure(hue), (most - least) / most.max(1e-6)) * (1.0 - share.y)
        }
        Knob::Selector if it.picker_mode == UiColorPickerMode::Swatches => swatch(
            (share * Vec2::new(HUES, SHADES))
                .floor()
                .min(Vec2::new(HUES, SHADES) - 1.0),
        ),
        Knob::Selector => {
            let from_middle = (point - rect.centre()) / rect.size * 2.0;
            let mut hue = libm::atan2f(-from_middle.y, from_middle.x) / TAU;
            let mut depth = from_middle.length().min(1.0);
            if it.picker_mode == UiColorPickerMode::BlockWheel {
                (hue, depth) = (
                    (hue * HUES).round() / HUES,
                    (depth * HUES / 3.0).round() * 3.0 / HUES,
                );
            }
            Vec3::ONE.lerp(pure(hue), depth) * if most > 0.0 { most } else { 1.0 }
        }
    };
    rgb.extend(rgba[3]).to_array().into()
}

pub(super) fn paint(pen: &mut Pen<'_>, it: &UiColorPicker) {
    if pen.item.open_for.is_none() {
        return;
    }
    let ((popup, knobs), (hue, least, most)) = (knobs(pen.item, it), split(it.color));
    let (depth, unit) = ((most - least) / most.max(1e-6), pen.item.unit());
    pen.begin_popup();
    pen.style(popup, &it.popup_style);
    for (knob, rect) in knobs {
        match knob {
            Knob::Selector if it.picker_mode == UiColorPickerMode::Swatches => {
                let size = rect.size / Vec2::new(HUES, SHADES);
                for index in 0..(HUES * SHADES) as u8 {
                    let cell =
                        Vec2::new(f32::from(index) % HUES, (f32::from(index) / HUES).floor());
                    let color = swatch(cell).extend(1.0).to_array().into();
                    pen.fill(
                        Rect::new(rect.min + cell * size, size).grown(-Vec2::splat(unit)),
                        color,
                        0.2,
                    );
                }
            }
            Knob::Selector => {
                let steps = if it.picker_mode == UiColorPickerMode::BlockWheel {
                    HUES
                } else {
                    0.0
                };
                let tint = pen.tint * Vec3::splat(most.max(0.15)).extend(1.0);
                pen.mark(rect, Shape::Wheel { tint, steps });
                let outward = Vec2::new(libm::cosf(hue * TAU), -libm::sinf(hue * TAU));
                handle(
                    pen,
                    Rect::around(
                        rect.centre() + outward * depth * rect.size / 2.0,
                        Vec2::splat(10.0 * unit),
                    ),
                );
            }
            Knob::Brightness => {
                let fill = [Vec3::ONE.lerp(pure(hue), depth), Vec3::ZERO]
                    .map(|it| pen.tint * it.extend(1.0));
                let (along, stroke, radii) = (Vec2::Y, Vec4::ZERO, [2.0 * unit; 4]);
                pen.mark(
                    rect,
                    Shape::Box {
                        fill,
                        along,
                        stroke,
                        width: 0.0,
                        radii,
                    },
                );
                let centre = rect.min + rect.size * Vec2::new(0.5, 1.0 - most);
                handle(
                    pen,
                    Rect::around(centre, Vec2::new(rect.size.x, 6.0 * unit)),
                );
            }
            Knob::Rgba(at) => slider(
                pen,
                rect,
                ["R", "G", "B", "A"][at],
                it.color.to_rgba()[at],
                255.0,
            ),
            Knob::Hsl(at) => slider(
                pen,
                rect,
                ["H", "S", "L"][at],
                hsl(it.color)[at],
                [360.0, 100.0, 100.0][at],
            ),
            Knob::Hex => {
                let typed = pen.controls.hex.as_ref().filter(|hex| hex.0 == pen.item.id);
                let text =
                    typed.map_or_else(|| it.color.to_hex_rgba(), |hex| format!("#{}_", hex.1));
                pen.fill(rect, DARK, 0.3);
                pen.caption(rect, &text, UiTextAlign::Center, Color::WHITE);
            }
        }
    }
}

fn handle(pen: &mut Pen<'_>, rect: Rect) {
    pen.fill(rect, DARK, 1.0);
    pen.fill(
        rect.grown(Vec2::splat(-1.5 * pen.item.unit())),
        Color::WHITE,
        1.0,
    );
}

fn slider(pen: &mut Pen<'_>, rect: Rect, name: &str, share: f32, most: f32) {
    pen.fill(rect, DARK, 0.3);
    pen.fill(
        Rect::new(rect.min, rect.size * Vec2::new(share.min(1.0), 1.0)),
        Color::new(0.18, 0.28, 0.45, 1.0),
        0.3,
    );
    pen.caption(
        rect,
        &format!("{name} {}", (share * most).round() as u32),
        UiTextAlign::Center,
        Color::WHITE,
    );
}
