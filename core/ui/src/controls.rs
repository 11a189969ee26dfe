//! What the player does to the nodes, and the signals that tell of it.
//!
//! Events are played in the order in which they came, so a click, a key and a letter within one
//! frame do what they would in three.

mod buttons;
mod editor;
mod fields;
mod flat;
mod focus;
mod hit;
mod pads;
mod pointer;
mod scrolling;

use crate::items::Items;
use crate::widgets::{button::Pose, picker::Knob};
use crate::{Rect, Typesetter};
use editor::Editor;
use glam::Vec2;
use perro_assets::Assets;
use perro_ids::{NodeID, SignalID};
use perro_input::{Input, InputEvent, KeyCode, MouseButton, PlayerBinding};
use perro_nodes::{CursorIcon, UiInputMask};
use perro_variant::Variant;
use perro_world::Nodes;

/// A signal that waits to be emitted, with its arguments.
pub type Signal = (SignalID, Vec<Variant>);

/// What the user interface asks of the window.
#[derive(Debug, Default)]
pub struct Wants {
    /// The pointer's picture over a control.
    pub cursor: Option<CursorIcon>,
    /// The caret, while a text field has the focus.
    pub caret: Option<Rect>,
    /// Text for the clipboard, to be taken.
    pub copied: Option<String>,
    /// The route of a button that was clicked, to be taken.
    pub link: Option<String>,
}

/// How a button, or a row of a list, stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    /// Left alone.
    Normal,
    /// Under the pointer, or focused.
    Hovered,
    /// Held down.
    Pressed,
}

impl State {
    /// One of three values, in the order of the states.
    pub(crate) fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

/// A part of a control.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Body,
    Field,
    Thumb,
    /// An option or an item, by its index.
    Row(usize),
    Toggle(usize),
    Knob(Knob),
    /// The rest of a popup.
    Popup,
}

/// What is under the pointer.
#[derive(Clone, Copy, PartialEq)]
struct Hit {
    id: NodeID,
    part: Part,
}

impl Hit {
    fn body(id: NodeID) -> Self {
        let part = Part::Body;
        Self { id, part }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Device {
    Desk,
    Gamepad(usize),
    JoyCon(usize),
}

/// What holds a control down.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// The pointer, this far from the start of a thumb.
    Pointer(f32),
    Key(KeyCode),
    Pad(Device),
}

#[derive(Default)]
pub(crate) struct Controls {
    pub(crate) signals: Vec<Signal>,
    pub(crate) wants: Wants,
    /// The button that is not in its normal state.
    pub(crate) lit: NodeID,
    pub(crate) focus: NodeID,
    /// Who a script wants to have the focus.
    pub(crate) wish: Option<NodeID>,
    /// Who a script last gave it to. While that can be used, a menu is open.
    home: NodeID,
    /// Whether the focus has moved in a menu since the pointer last did anything.
    is_steered: bool,
    pub(crate) editor: Editor,
    /// The digits that are being typed into a colour picker.
    pub(crate) hex: Option<(NodeID, String)>,
    pointer: Option<Vec2>,
    hit: Option<Hit>,
    held: Option<(Hit, Grip)>,
    /// The colour of a picker when it was pressed.
    picked: Option<perro_math::Color>,
    /// Modifiers follow the order of events, since one frame may hold several shortcuts.
    is_shifted: bool,
    is_wide: bool,
    /// The buttons whose drawing is not at rest in its normal state.
    poses: Vec<(NodeID, Pose)>,
    open: Vec<NodeID>,
    travels: Vec<scrolling::Travel>,
    repeats: Vec<pads::Repeat>,
    /// Seconds since the start, and those of the last press.
    clock: f64,
    last_press: (f64, Vec2, u8),
}

impl Controls {
    pub(crate) fn state(&self, id: NodeID) -> State {
        match self.held {
            _ if self.lit != id => State::Normal,
            Some((held, _)) if held == Hit::body(id) => State::Pressed,
            _ => State::Hovered,
        }
    }

    pub(crate) fn state_of_part(&self, id: NodeID, part: Part) -> State {
        let own = Some(Hit { id, part });
        match (self.hit == own, self.held.map(|it| it.0) == own) {
            (false, _) => State::Normal,
            (true, false) => State::Hovered,
            (true, true) => State::Pressed,
        }
    }

    pub(crate) fn pose(&self, id: NodeID) -> Option<Pose> {
        self.poses.iter().find(|it| it.0 == id).map(|it| it.1)
    }
}

/// One frame's go at the controls.
pub(crate) struct Turn<'a> {
    pub(crate) items: &'a mut Items,
    pub(crate) controls: &'a mut Controls,
    pub(crate) typesetter: Option<&'a mut (dyn Typesetter + 'static)>,
    pub(crate) nodes: &'a mut Nodes,
    pub(crate) input: &'a Input,
    pub(crate) assets: &'a Assets,
}

impl Turn<'_> {
    pub(crate) fn play(&mut self, delta: f32) {
        self.controls.clock += f64::from(delta);
        while let Some(id) = self.items.edited.pop() {
            self.note_popup(id);
            self.note_scroll_request(id);
        }
        if std::mem::take(&mut self.items.has_shifted) || flat::exist(self.nodes) {
            self.drop_the_unusable();
            self.find_hit();
        }
        let input = self.input;
        for (index, event) in input.events().iter().enumerate() {
            let later = input.events()[index + 1..].iter();
            let mut later = later.filter(|it| !matches!(it, InputEvent::MouseMotion(_)));
            // Of a run of moves, only the last matters.
            let is_move = |it: &InputEvent| matches!(it, InputEvent::Cursor(_));
            if !(is_move(event) && later.next().is_some_and(is_move)) {
                self.hear(event);
            }
        }
        self.hear_pads(delta);
        // Last, so that the key that opened a menu does not also work it.
        self.grant_wish();
        self.end_edits(delta);
        self.ease(delta);
        self.open_popups(delta);
        self.travel(delta);
    }

    fn hear(&mut self, event: &InputEvent) {
        match *event {
            InputEvent::Cursor(pixel) => self.point_at(Some(crate::rect::vec2(pixel))),
            InputEvent::CursorLeft => self.point_at(None),
            InputEvent::MouseButton {
                button: MouseButton::Left,
                down: true,
            } => self.press(),
            InputEvent::MouseButton {
                button: MouseButton::Left,
                down: false,
            } => self.release(),
            InputEvent::WheelLines(lines) => self.turn_wheel(crate::rect::vec2(lines)),
            InputEvent::WheelPixels(pixels) => self.turn_wheel(crate::rect::vec2(pixels) / 40.0),
            InputEvent::Key {
                key: KeyCode::ShiftLeft | KeyCode::ShiftRight,
                down,
            } => {
                self.controls.is_shifted = down;
            }
            InputEvent::Key {
                key: KeyCode::ControlLeft | KeyCode::ControlRight | KeyCode::AltLeft,
                down,
            } => self.controls.is_wide = down,
            InputEvent::Key { key, down } => self.hear_key(key, down),
            InputEvent::Text(ref text) => self.hear_text(text),
            InputEvent::Edit(ref edit) => self.hear_edit(edit),
            InputEvent::FocusLost => {
                (self.controls.is_shifted, self.controls.is_wide) = (false, false);
                self.let_go(false);
            }
            _ => return,
        }
        // The next event finds the nodes as this one has left them.
        self.items.catch_up(self.nodes);
    }

    /// Queues the signal that is named after the node, if there is a `suffix`, and those of `list`.
    fn signal(&mut self, id: NodeID, suffix: Option<&str>, list: Vec<SignalID>, more: &[Variant]) {
        let name = self.nodes.name(id).filter(|name| !name.is_empty());
        let named = name
            .zip(suffix)
            .map(|(name, end)| SignalID::from_string(&format!("{name}{end}")));
        let args = [&[id.into()], more].concat();
        let signals = named
            .into_iter()
            .chain(list)
            .map(|signal| (signal, args.clone()));
        self.controls.signals.extend(signals);
    }

    fn admits(&self, mask: &UiInputMask, device: Device) -> bool {
        let holds = |&player: &usize| {
            let binding = self.input.players().get(player).map(|it| it.get_binding());
            match (binding.unwrap_or_default(), device) {
                (PlayerBinding::Kbm, Device::Desk) => true,
                (PlayerBinding::Gamepad { index }, Device::Gamepad(own)) => index == own,
                (PlayerBinding::JoyConSingle { index }, Device::JoyCon(own)) => index == own,
                (PlayerBinding::JoyConPair { left, right }, Device::JoyCon(own)) => {
                    left == own || right == own
                }
                _ => false,
            }
        };
        let names = |players: &[usize], gamepads: &[usize], joycons: &[usize], desk| {
            players.iter().any(holds)
                || match device {
                    Device::Desk => desk,
                    Device::Gamepad(index) => gamepads.contains(&index),
                    Device::JoyCon(index) => joycons.contains(&index),
                }
        };
        let allowed = [
            &mask.allow_players,
            &mask.allow_gamepads,
            &mask.allow_joycons,
        ];
        let is_open = !mask.allow_kbm && allowed.iter().all(|list| list.is_empty());
        !names(
            &mask.deny_players,
            &mask.deny_gamepads,
            &mask.deny_joycons,
            mask.deny_kbm,
        ) && (is_open || names(allowed[0], allowed[1], allowed[2], mask.allow_kbm))
    }
}
