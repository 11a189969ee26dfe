//! The focus, and how scripts and keys move and use it.

use super::{Device, Grip, Hit, Part, Turn};
use crate::items::Item;
use crate::widgets::{button, field};
use glam::Vec2;
use perro_ids::NodeID;
use perro_input::KeyCode;
use perro_nodes::NodeType;

impl Turn<'_> {
    pub(super) fn takes_focus(&self, id: NodeID) -> bool {
        let is_field = |kind| matches!(kind, NodeType::UiTextBox | NodeType::UiTextBlock);
        (self.items.get(id))
            .is_some_and(|it| is_field(it.kind) || button::KINDS[..4].contains(&it.kind))
    }

    pub(super) fn set_focus(&mut self, id: NodeID) {
        let old = self.controls.focus;
        if old == id {
            return;
        }
        self.end_edits(0.0);
        (self.controls.focus, self.controls.editor) = (id, Default::default());
        if let Some(list) = field::read(self.nodes, old, |it| it.unfocused_signals.clone()) {
            self.signal(old, Some("_unfocused"), list, &[]);
        }
        if matches!(self.controls.held, Some((_, Grip::Key(_) | Grip::Pad(_)))) {
            self.let_go(false);
        }
        self.relight();
        if let Some(list) = field::read(self.nodes, id, |it| it.focused_signals.clone()) {
            self.signal(id, Some("_focused"), list, &[]);
        }
        self.items.touch(old);
        self.items.touch(id);
    }

    /// The controls that a device can focus, each with its centre, in the order of reading.
    fn stops(&self, device: Device) -> Vec<(NodeID, Vec2)> {
        let is_stop = |it: &&Item| {
            let has_room = it.place.rect.size.min_element() > 0.0;
            has_room && self.takes_focus(it.id) && self.is_usable(it.id, Some(device))
        };
        let mut stops = Vec::from_iter(self.items.all.iter().filter(is_stop));
        stops.sort_by(|a, b| {
            let [at, other] = [a, b].map(|it| it.place.rect.centre());
            (at.y.total_cmp(&other.y).then(at.x.total_cmp(&other.x)))
                .then(a.order().cmp(&b.order()))
        });
        stops
            .into_iter()
            .map(|it| (it.id, it.place.rect.centre()))
            .collect()
    }

    fn go_to(&mut self, id: NodeID) {
        self.controls.is_steered = self.is_in_menu();
        self.set_hex(None);
        self.set_focus(id);
        self.relight();
        self.reveal(id);
    }

    pub(super) fn grant_wish(&mut self) {
        let Some(id) = self.controls.wish.take() else {
            return;
        };
        if id.is_nil() || self.can_focus(id) {
            self.controls.home = id;
            self.go_to(id);
        } else {
            let name = self.nodes.name(id).map_or("a removed node", |it| it);
            self.assets.warn(&format!(
                "warning: `ui_focus!`: `{name}` is no visible and enabled button or text field"
            ));
        }
    }

    fn can_focus(&self, id: NodeID) -> bool {
        self.takes_focus(id) && self.is_usable(id, None)
    }

    fn is_in_menu(&self) -> bool {
        self.can_focus(self.controls.home)
    }

    fn is_typing(&self) -> bool {
        field::read(self.nodes, self.controls.focus, |_| ()).is_some()
    }

    /// In a menu, the button that the pointer has moved onto takes the focus from any other button.
    pub(super) fn follow_pointer(&mut self) {
        if let Some(Hit { id, part }) = self.controls.hit
            && part == Part::Body
            && self.takes_focus(id)
            && self.is_in_menu()
            && self.controls.held.is_none()
            && !self.is_typing()
        {
            self.set_focus(id);
        }
    }

    /// Where an arrow key moves the focus. A text field keeps those that move its caret.
    fn way_of(&self, key: KeyCode) -> Option<Vec2> {
        let way = match key {
            KeyCode::ArrowLeft => Vec2::NEG_X,
            KeyCode::ArrowRight => Vec2::X,
            KeyCode::ArrowUp => Vec2::NEG_Y,
            KeyCode::ArrowDown => Vec2::Y,
            _ => return None,
        };
        let is_kept = match self.nodes.kind(self.controls.focus) {
            Some(NodeType::UiTextBox) => way.y == 0.0,
            kind => kind == Some(NodeType::UiTextBlock),
        };
        (!is_kept && self.is_in_menu()).then_some(way)
    }

    fn cycle(&mut self) {
        let mut stops = self.stops(Device::Desk);
        if self.controls.is_shifted {
            stops.reverse();
        }
        let mut rest = stops.iter().skip_while(|it| it.0 != self.controls.focus);
        if let Some(&(id, _)) = rest.nth(1).or(stops.first()) {
            self.go_to(id);
        }
    }

    /// Moves the focus to the nearest control in a direction, or to the first if none has it.
    pub(super) fn step(&mut self, device: Device, direction: Vec2) {
        let stops = self.stops(device);
        let next = self
            .items
            .get(self.controls.focus)
            .map_or(stops.first(), |item| {
                let from = item.place.rect.centre();
                let cost = |it: &&(NodeID, Vec2)| {
                    direction.dot(it.1 - from) + 2.0 * direction.perp_dot(it.1 - from).abs()
                };
                let ahead = stops.iter().filter(|it| direction.dot(it.1 - from) > 0.5);
                ahead.min_by(|a, b| cost(a).total_cmp(&cost(b)))
            });
        if let Some(&(id, _)) = next {
            self.go_to(id);
        }
    }

    /// Presses the focused button, or lets it go.
    pub(super) fn work_button(&mut self, grip: Grip, device: Device, down: bool) {
        let id = self.controls.focus;
        let is_usable = || button::read(self.nodes, id, |_| self.is_usable(id, Some(device)));
        match self.controls.held {
            Some((_, held)) if held == grip && !down => self.let_go(true),
            None if down && is_usable() == Some(true) => self.hold(Hit::body(id), grip),
            _ => {}
        }
    }

    pub(super) fn hear_key(&mut self, key: KeyCode, down: bool) {
        match key {
            // An input method has the keys while it composes.
            _ if !self.controls.editor.draft.is_empty() => {}
            KeyCode::Tab if down => self.cycle(),
            KeyCode::Escape if down => self.close_popups(NodeID::nil()),
            KeyCode::Backspace if down && self.controls.hex.is_some() => {
                let mut hex = self.controls.hex.clone();
                hex.iter_mut()
                    .for_each(|it| it.1.truncate(it.1.len().saturating_sub(1)));
                self.set_hex(hex);
            }
            _ if down && let Some(way) = self.way_of(key) => self.step(Device::Desk, way),
            _ if self.is_typing() => drop(down.then(|| self.edit_by_key(key))),
            KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => {
                // A key that was held before the button got the focus goes on repeating.
                if !down || self.input.keyboard().pressed(key) {
                    self.work_button(Grip::Key(key), Device::Desk, down);
                }
            }
            _ => drop(down.then(|| self.scroll_by_key(key))),
        }
    }
}
