//! Moving, pressing and dragging with the pointer.

use super::{Grip, Hit, Part, Turn};
use crate::widgets::picker::{self, Knob};
use crate::widgets::{button, field};
use glam::Vec2;
use perro_ids::NodeID;
use perro_math::Color;
use perro_nodes::{CursorIcon, UiColorPicker};

/// The most seconds between the presses of a double click.
const DOUBLE_CLICK: f64 = 0.4;

impl Turn<'_> {
    pub(super) fn point_at(&mut self, pointer: Option<Vec2>) {
        (self.controls.pointer, self.controls.is_steered) = (pointer, false);
        self.drag();
        self.find_hit();
        self.follow_pointer();
    }

    /// Lets go of what was hidden, disabled or removed.
    pub(super) fn drop_the_unusable(&mut self) {
        if (self.controls.held).is_some_and(|it| !self.is_usable(it.0.id, None)) {
            self.let_go(false);
        }
        if !self.controls.focus.is_nil() && !self.is_usable(self.controls.focus, None) {
            self.set_focus(NodeID::nil());
        }
    }

    pub(super) fn find_hit(&mut self) {
        let hit = self.hit();
        let old = std::mem::replace(&mut self.controls.hit, hit);
        if old != hit {
            for (hit, is_new) in [(old, false), (hit, true)] {
                hit.into_iter().for_each(|hit| self.note_hover(hit, is_new));
            }
        }
        self.controls.wants.cursor = hit.and_then(|hit| match hit.part {
            Part::Body => button::read(self.nodes, hit.id, |it| it.cursor),
            Part::Field | Part::Knob(Knob::Hex) => Some(CursorIcon::Text),
            Part::Thumb | Part::Popup => None,
            _ => Some(CursorIcon::Pointer),
        });
        // A press that is dragged off its button is called off.
        if let Some((held, Grip::Pointer(_))) = self.controls.held
            && held.part == Part::Body
            && hit != Some(held)
        {
            self.let_go(false);
        }
        self.relight();
    }

    fn note_hover(&mut self, Hit { id, part }: Hit, is_new: bool) {
        let list = field::read(self.nodes, id, |it| match is_new {
            true => ("_hovered", it.hover_signals.clone()),
            false => ("_unhovered", it.hover_exit_signals.clone()),
        });
        match (list, part) {
            (Some((suffix, list)), _) => self.signal(id, Some(suffix), list, &[]),
            (None, Part::Row(_)) => self.items.touch(id),
            _ => {}
        }
    }

    pub(super) fn press(&mut self) {
        self.controls.is_steered = false;
        self.find_hit();
        let (hit, point) = (self.controls.hit, self.pointer().unwrap_or_default());
        let id = hit.map_or(NodeID::nil(), |hit| hit.id);
        self.close_popups(id);
        self.set_hex(
            hit.filter(|it| it.part == Part::Knob(Knob::Hex))
                .map(|it| (it.id, String::new())),
        );
        self.set_focus(if self.takes_focus(id) {
            id
        } else {
            NodeID::nil()
        });
        let Some(hit) = hit else { return };
        let (then, there, count) = self.controls.last_press;
        let is_again = self.controls.clock - then < DOUBLE_CLICK && there.distance(point) < 4.0;
        let count = if is_again { count % 3 + 1 } else { 1 };
        self.controls.last_press = (self.controls.clock, point, count);
        self.controls.picked = self.nodes.with(id, |it: &UiColorPicker| it.color);
        self.hold(hit, Grip::Pointer(self.along_thumb(id).unwrap_or(0.0)));
        match hit.part {
            Part::Field => self.click_field(id, count, self.controls.is_shifted),
            _ => self.drag(),
        };
    }

    pub(super) fn release(&mut self) {
        if let Some((held, Grip::Pointer(_))) = self.controls.held {
            self.let_go(self.controls.hit == Some(held));
        }
    }

    fn drag(&mut self) -> Option<()> {
        let (Hit { id, part }, Grip::Pointer(grip)) = self.controls.held? else {
            return None;
        };
        match part {
            Part::Thumb => self.drag_thumb(id, grip),
            Part::Field if self.controls.last_press.2 == 1 => self.click_field(id, 1, true),
            Part::Knob(knob) => {
                let item = self.items.get(id)?;
                let point = self.pointer_on(item.place.surface)?;
                let color = self.nodes.with(id, |it: &UiColorPicker| {
                    let rect = picker::knobs(item, it)
                        .1
                        .into_iter()
                        .find(|it| it.0 == knob)?
                        .1;
                    Some(picker::dragged(
                        it,
                        self.controls.picked.unwrap_or(it.color),
                        knob,
                        rect,
                        point,
                    ))
                })??;
                self.pick(id, color)
            }
            _ => None,
        }
    }

    fn pick(&mut self, id: NodeID, color: Color) -> Option<()> {
        let list = self.nodes.with_mut(id, |it: &mut UiColorPicker| {
            (std::mem::replace(&mut it.color, color) != color)
                .then(|| it.color_changed_signals.clone())
        })??;
        self.signal(id, None, list, &color.to_rgba().map(Into::into));
        Some(())
    }

    /// Changes the digits in a picker's hex field. Six or eight set the colour.
    pub(super) fn set_hex(&mut self, hex: Option<(NodeID, String)>) {
        let old = std::mem::replace(&mut self.controls.hex, hex.clone());
        old.iter().chain(&hex).for_each(|it| self.items.touch(it.0));
        if let Some((id, digits)) = hex.filter(|it| matches!(it.1.len(), 6 | 8))
            && let Some(color) = Color::from_hex(&format!("#{digits}"))
        {
            self.pick(id, color);
        }
    }
}
