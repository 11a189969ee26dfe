//! The list of a dropdown.

use crate::Rect;
use crate::controls::Part;
use crate::items::Item;
use crate::paint::Pen;
use glam::Vec2;
use perro_math::Color;
use perro_nodes::{UiDropdown, UiDropdownDirection, UiDropdownOpenAnimation, UiTextAlign};

/// Where a popup of this size goes: on one side of its button, as far as the surface allows.
pub(crate) fn beside(item: &Item, size: Vec2, side: UiDropdownDirection, shift: Vec2) -> Rect {
    let (button, surface) = (item.place.rect, item.place.surface_size);
    let size = size.min(surface);
    let corner = button.min
        + shift
        + match side {
            UiDropdownDirection::Down => Vec2::Y * button.size,
            UiDropdownDirection::Right => Vec2::X * button.size,
            UiDropdownDirection::Up => -Vec2::Y * size,
            UiDropdownDirection::Left => -Vec2::X * size,
        };
    Rect::new(
        corner.min(surface - size).max(Vec2::ZERO).round(),
        size.round(),
    )
}

impl Pen<'_> {
    /// What follows lies over all nodes, upright and unclipped.
    pub(crate) fn begin_popup(&mut self) {
        (self.is_popup, self.turn.1) = (true, 0.0);
        self.clip = Rect::new(Vec2::ZERO, self.item.place.surface_size);
    }
}

/// An open list.
pub(crate) struct List {
    pub(crate) rect: Rect,
    pub(crate) row_height: f32,
    pub(crate) overhang: f32,
    scroll: f32,
    count: usize,
}

impl List {
    pub(crate) fn of(item: &Item, it: &UiDropdown) -> Self {
        let (unit, count) = (item.unit(), it.options.len());
        let row_height = (it.option_height.max(8.0) * unit).round().max(1.0);
        let (asked, all) = (Vec2::from(it.popup_size) * unit, row_height * count as f32);
        let size = Vec2::select(
            asked.cmpgt(Vec2::ZERO),
            asked,
            Vec2::new(item.place.rect.size.x, all),
        );
        let shift = Vec2::from(it.popup_offset) * Vec2::new(unit, -unit);
        let rect = beside(item, size, it.popup_direction, shift);
        let overhang = (all - rect.size.y).max(0.0);
        Self {
            rect,
            row_height,
            overhang,
            scroll: item.list_scroll.min(overhang),
            count,
        }
    }

    fn index_at(&self, y: f32) -> usize {
        ((y - self.rect.min.y + self.scroll) / self.row_height) as usize
    }

    pub(crate) fn part_at(&self, point: Vec2) -> Option<Part> {
        let row = Some(self.index_at(point.y)).filter(|&row| row < self.count);
        (self.rect.contains(point)).then(|| row.map_or(Part::Popup, Part::Row))
    }
}

pub(super) fn paint(pen: &mut Pen<'_>, button: Rect, it: &UiDropdown) {
    pen.caption(
        button,
        it.selected_label(),
        UiTextAlign::Start,
        Color::WHITE,
    );
    let Some(seconds) = pen.item.open_for else {
        return;
    };
    let list = List::of(pen.item, it);
    let left = (1.0 - seconds / it.open_animation_duration)
        .max(0.0)
        .min(1.0);
    let (shown, mut rect) = (1.0 - left * left * left, list.rect);
    pen.begin_popup();
    match it.open_animation {
        UiDropdownOpenAnimation::Pop => pen.tint.w *= shown,
        UiDropdownOpenAnimation::Extend => {
            use UiDropdownDirection::{Down, Left, Up};
            let axis = usize::from(matches!(it.popup_direction, Down | Up));
            rect.size[axis] *= shown;
            if matches!(it.popup_direction, Up | Left) {
                rect.min[axis] += list.rect.size[axis] - rect.size[axis];
            }
        }
    }
    pen.style(rect, &it.popup_style);
    pen.clip = rect;
    let rows = it
        .options
        .iter()
        .enumerate()
        .take(list.index_at(rect.max().y) + 1);
    for (index, option) in rows.skip(list.index_at(rect.min.y)) {
        let top = Vec2::Y * (index as f32 * list.row_height - list.scroll);
        let row = Rect::new(
            list.rect.min + top,
            Vec2::new(list.rect.size.x, list.row_height),
        );
        let state = pen.controls.state_of_part(pen.item.id, Part::Row(index));
        pen.style(
            row,
            state.pick([
                &it.option_style,
                &it.option_hover_style,
                &it.option_pressed_style,
            ]),
        );
        let inside = row.grown(Vec2::X * -6.0 * pen.item.unit());
        pen.caption(inside, &option.label, UiTextAlign::Start, Color::WHITE);
    }
}
