//! The focus, and how keys and controllers move and use it.

use super::{Device, Grip, Hit, Part, Turn};
use crate::items::Item;
use crate::rect::flipped;
use crate::widgets::{button, field};
use glam::Vec2;
use perro_ids::NodeID;
use perro_input::{GamepadButton, JoyConButton, KeyCode};
use perro_nodes::NodeType;

/// How far a stick is pushed to count, and how far it comes back to count no longer.
const STICK: [f32; 2] = [0.55, 0.35];
/// The seconds until a held direction first repeats, and between repeats.
const REPEAT: [f32; 2] = [0.35, 0.15];

/// A direction that a controller holds.
pub(super) struct Repeat {
    device: Device,
    direction: Vec2,
    wait: f32,
}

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

    fn go_to(&mut self, stop: Option<&(NodeID, Vec2)>) {
        if let Some(&(id, _)) = stop {
            self.set_hex(None);
            self.set_focus(id);
            self.reveal(id);
        }
    }

    pub(super) fn grant_wish(&mut self) {
        let Some(id) = self.controls.wish.take() else {
            return;
        };
        self.controls.home = id;
        if self.is_in_menu() {
            self.go_to(Some(&(id, Vec2::ZERO)));
            self.forget_pointer();
        } else if id.is_nil() {
            self.set_focus(id);
        } else {
            let name = self.nodes.name(id).map_or("a removed node", |it| it);
            self.assets.warn(&format!(
                "warning: `ui_focus!`: `{name}` is no visible and enabled button or text field"
            ));
        }
    }

    /// Whether the control that a script has focused can still be used.
    fn is_in_menu(&self) -> bool {
        self.takes_focus(self.controls.home) && self.is_usable(self.controls.home, None)
    }

    /// A pointer that rests on a button would keep the focused one from lighting up.
    fn forget_pointer(&mut self) {
        self.controls.hit.take_if(|it| it.part == Part::Body);
        self.relight();
    }

    /// In a menu, the button that the pointer has moved onto takes the focus from any other button.
    pub(super) fn follow_pointer(&mut self) {
        let is_typing = field::read(self.nodes, self.controls.focus, |_| ()).is_some();
        if let Some(Hit { id, part }) = self.controls.hit
            && part == Part::Body
            && self.takes_focus(id)
            && self.is_in_menu()
            && self.controls.held.is_none()
            && !is_typing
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
        self.go_to(rest.nth(1).or(stops.first()));
    }

    fn step(&mut self, device: Device, direction: Vec2) {
        let stops = self.stops(device);
        let Some(from) = self
            .items
            .get(self.controls.focus)
            .map(|it| it.place.rect.centre())
        else {
            return self.go_to(stops.first());
        };
        let cost = |it: &&(NodeID, Vec2)| {
            direction.dot(it.1 - from) + 2.0 * direction.perp_dot(it.1 - from).abs()
        };
        let ahead = stops.iter().filter(|it| direction.dot(it.1 - from) > 0.5);
        self.go_to(ahead.min_by(|a, b| cost(a).total_cmp(&cost(b))));
    }

    /// Presses the focused button, or lets it go.
    fn work_button(&mut self, grip: Grip, device: Device, down: bool) {
        let id = self.controls.focus;
        match self.controls.held {
            Some((_, held)) if held == grip && !down => self.let_go(true),
            None if down
                && button::read(self.nodes, id, |_| self.is_usable(id, Some(device)))
                    == Some(true) =>
            {
                self.hold(
                    Hit {
                        id,
                        part: Part::Body,
                    },
                    grip,
                );
            }
            _ => {}
        }
    }

    pub(super) fn hear_key(&mut self, key: KeyCode, down: bool) {
        let is_typing = field::read(self.nodes, self.controls.focus, |_| ()).is_some();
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
            _ if down && let Some(way) = self.way_of(key) => {
                self.step(Device::Desk, way);
                self.forget_pointer();
            }
            _ if is_typing => drop(down.then(|| self.edit_by_key(key))),
            KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => {
                self.work_button(Grip::Key(key), Device::Desk, down);
            }
            _ => drop(down.then(|| self.scroll_by_key(key))),
        }
    }

    pub(super) fn hear_pads(&mut self, delta: f32) {
        use GamepadButton::{Bottom, DpadDown, DpadLeft, DpadRight, DpadUp};
        for (index, pad) in self.input.gamepads().iter().enumerate() {
            let is_on = |button| f32::from(pad.down(button) || pad.pressed(button));
            let dpad = Vec2::new(
                is_on(DpadRight) - is_on(DpadLeft),
                is_on(DpadDown) - is_on(DpadUp),
            );
            let push = if dpad == Vec2::ZERO {
                flipped(pad.left_stick())
            } else {
                dpad
            };
            self.hear_pad(
                Device::Gamepad(index),
                push,
                [pad.pressed(Bottom), pad.down(Bottom)],
                delta,
            );
        }
        for (index, pad) in self.input.joycons().iter().enumerate() {
            let button = [
                pad.pressed(JoyConButton::Right),
                pad.down(JoyConButton::Right),
            ];
            self.hear_pad(Device::JoyCon(index), flipped(pad.stick()), button, delta);
        }
    }

    fn hear_pad(&mut self, device: Device, push: Vec2, [pressed, down]: [bool; 2], delta: f32) {
        let repeats = &mut self.controls.repeats;
        repeats.retain(|it| it.device != device || it.direction.dot(push) > STICK[1]);
        let axis = Vec2::AXES[push.abs().max_position()];
        let direction = match repeats.iter_mut().find(|it| it.device == device) {
            Some(held) => {
                held.wait -= delta;
                (held.wait <= 0.0).then(|| {
                    held.wait = (held.wait + REPEAT[1]).max(0.0);
                    held.direction
                })
            }
            None => (push.dot(axis).abs() >= STICK[0]).then(|| {
                let direction = axis * push.signum();
                repeats.push(Repeat {
                    device,
                    direction,
                    wait: REPEAT[0],
                });
                direction
            }),
        };
        direction
            .into_iter()
            .for_each(|direction| self.step(device, direction));
        if pressed {
            self.work_button(Grip::Pad(device), device, true);
        }
        if !down {
            self.work_button(Grip::Pad(device), device, false);
        }
    }
}
