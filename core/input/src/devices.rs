//! Every device, as one reader sees it: edges and motion add up until that reader has had them.

use perro_math::Vector2;

use crate::{
    GamepadState, InputBinding, InputEvent, JoyConState, KeyboardState, MouseState, Phase,
};

const PIXELS_PER_LINE: f32 = 40.0;

#[derive(Default)]
pub(crate) struct Devices {
    pub(crate) keyboard: KeyboardState,
    pub(crate) mouse: MouseState,
    pub(crate) gamepads: Vec<GamepadState>,
    pub(crate) joycons: Vec<JoyConState>,
}

impl Devices {
    /// Returns the button that the event newly presses.
    pub(crate) fn apply(&mut self, event: &InputEvent) -> Option<InputBinding> {
        let (keyboard, mouse) = (&mut self.keyboard, &mut self.mouse);
        match *event {
            InputEvent::Key { key, down } => {
                let is_new = keyboard.buttons.set(key as u8, down);
                return is_new.then_some(InputBinding::Key(key));
            }
            InputEvent::MouseButton { button, down } => {
                let is_new = mouse.buttons.set(button as u8, down);
                return is_new.then_some(InputBinding::Mouse(button));
            }
            InputEvent::Gamepad(index, event) => {
                let pressed = slot(&mut self.gamepads, index.into()).apply(event);
                return pressed.map(InputBinding::Gamepad);
            }
            InputEvent::JoyCon(index, event) => {
                let pressed = slot(&mut self.joycons, index.into()).apply(event);
                return pressed.map(InputBinding::JoyCon);
            }
            InputEvent::Text(ref text) => keyboard.text.push(text.clone()),
            InputEvent::Edit(_) | InputEvent::CursorLeft => {}
            InputEvent::Cursor(pixel) => mouse.cursor = Some(pixel),
            InputEvent::MouseMotion(by) => mouse.delta += Vector2::new(by.x, -by.y),
            InputEvent::WheelLines(lines) => mouse.wheel += lines,
            InputEvent::WheelPixels(pixels) => mouse.wheel += pixels / PIXELS_PER_LINE,
            InputEvent::Resized(size) => mouse.viewport_size = size,
            InputEvent::FocusLost => {
                keyboard.buttons.release_all();
                mouse.buttons.release_all();
            }
        }
        None
    }

    pub(crate) fn clear_edges(&mut self) {
        self.keyboard.buttons.clear_edges();
        self.keyboard.text.clear();
        self.mouse.buttons.clear_edges();
        (self.mouse.delta, self.mouse.wheel) = (Vector2::ZERO, Vector2::ZERO);
        let gamepads = self.gamepads.iter_mut().map(|pad| &mut pad.buttons);
        for buttons in gamepads.chain(self.joycons.iter_mut().map(|pad| &mut pad.buttons)) {
            buttons.clear_edges();
        }
    }

    pub(crate) fn is(&self, binding: InputBinding, phase: Phase) -> bool {
        match binding {
            InputBinding::Key(key) => self.keyboard.buttons.is(key as u8, phase),
            InputBinding::Mouse(button) => self.mouse.buttons.is(button as u8, phase),
            InputBinding::Gamepad(button) => {
                (self.gamepads.iter()).any(|pad| pad.buttons.is(button as u8, phase))
            }
            InputBinding::JoyCon(button) => {
                (self.joycons.iter()).any(|pad| pad.buttons.is(button as u8, phase))
            }
        }
    }
}

/// The entry at `index`, in a list that grows to hold it.
pub(crate) fn slot<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
