//! Turns the system's events into the game's.

use crate::keys;
use perro_input::InputEvent;
use perro_math::Vector2;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{ModifiersState, PhysicalKey};
use winit::window::WindowId;

/// What has been heard of one window.
#[derive(Default)]
pub(crate) struct Listener {
    /// Those that the game has yet to take.
    pub(crate) events: Vec<InputEvent>,
    pub(crate) size: [u32; 2],
    pub(crate) is_closed: bool,
    pub(crate) is_covered: bool,
    pub(crate) has_focus: bool,
    /// Whether the window may now be on another monitor.
    pub(crate) has_moved: bool,
    /// Whether the cursor is held, so that motion must come from the mouse itself.
    pub(crate) is_captured: bool,
    /// Whether each such motion is reported twice, as X11 does to the window that has a grab.
    pub(crate) has_echo: bool,
    /// The motion whose second report is yet to come.
    echo: Option<(f64, f64)>,
    pub(crate) cursor: Option<Vector2>,
    modifiers: ModifiersState,
}

impl Listener {
    /// A size of nothing, which a minimised window may have, is kept from the game.
    pub(crate) fn resize(&mut self, size: PhysicalSize<u32>) {
        (self.size, self.has_moved) = (size.into(), true);
        if !self.size.contains(&0) {
            let size = Vector2::new(size.width as f32, size.height as f32);
            self.events.push(InputEvent::Resized(size));
        }
    }

    fn hear(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closed = true,
            WindowEvent::Resized(size) => self.resize(size),
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => self.has_moved = true,
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                (self.events).extend((!has_focus).then_some(InputEvent::FocusLost));
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // winit makes up presses for the keys that were held when the focus came, such as Tab.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.hear_key(&event),
            WindowEvent::MouseInput { state, button, .. } => {
                let down = state.is_pressed();
                let event = |button| InputEvent::MouseButton { button, down };
                self.events.extend(keys::button(button).map(event));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let now = vector(position.into());
                let before = self.cursor.replace(now).filter(|_| !self.is_captured);
                (self.events).extend(before.map(|before| InputEvent::MouseMotion(now - before)));
                self.events.push(InputEvent::Cursor(now));
            }
            WindowEvent::CursorLeft { .. } => self.cursor = None,
            WindowEvent::MouseWheel { delta, .. } => self.events.push(match delta {
                MouseScrollDelta::LineDelta(x, y) => InputEvent::WheelLines(Vector2::new(x, y)),
                MouseScrollDelta::PixelDelta(by) => InputEvent::WheelPixels(vector(by.into())),
            }),
            _ => {}
        }
    }

    fn hear_motion(&mut self, by: (f64, f64)) {
        if self.is_captured && self.echo.take() != Some(by) {
            self.echo = Some(by).filter(|_| self.has_echo);
            self.events.push(InputEvent::MouseMotion(vector(by)));
        }
    }

    fn hear_key(&mut self, event: &KeyEvent) {
        let down = event.state.is_pressed();
        if let PhysicalKey::Code(code) = event.physical_key {
            (self.events).extend(keys::key(code).map(|key| InputEvent::Key { key, down }));
        }
        let text = event.text.as_deref().filter(|_| down);
        let text = text.filter(|text| is_typed(text, self.modifiers));
        (self.events).extend(text.map(|text| InputEvent::Text(text.into())));
    }
}

/// False for Enter, Backspace and shortcuts. Windows reports AltGr as Ctrl with Alt.
fn is_typed(text: &str, held: ModifiersState) -> bool {
    let is_shortcut = held.super_key() || (held.control_key() && !held.alt_key());
    !is_shortcut && !text.contains(char::is_control)
}

fn vector((x, y): (f64, f64)) -> Vector2 {
    Vector2::new(x as f32, y as f32)
}

impl ApplicationHandler for Listener {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.hear(event);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.hear_motion(delta);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cursor_at(x: f64) -> WindowEvent {
        WindowEvent::CursorMoved {
            device_id: DeviceId::dummy(),
            position: (x, 0.0).into(),
        }
    }

    #[test]
    fn a_cursor_that_comes_back_or_is_put_back_has_not_moved() {
        let (mut listener, device_id) = (Listener::default(), DeviceId::dummy());
        let left = WindowEvent::CursorLeft { device_id };
        for event in [cursor_at(5.0), cursor_at(8.0), left, cursor_at(90.0)] {
            listener.hear(event);
        }
        listener.is_captured = true;
        listener.hear(cursor_at(50.0));
        (listener.events).retain(|event| !matches!(event, InputEvent::Cursor(_)));
        assert_eq!(
            listener.events,
            [InputEvent::MouseMotion(vector((3.0, 0.0)))]
        );
    }

    #[test]
    fn the_game_hears_of_lost_focus_but_not_of_an_empty_size() {
        let mut listener = Listener::default();
        listener.hear(WindowEvent::Resized((800, 0).into()));
        listener.hear(WindowEvent::Focused(false));
        listener.hear(WindowEvent::CloseRequested);
        assert_eq!(listener.events, [InputEvent::FocusLost]);
        assert_eq!((listener.size, listener.is_closed), ([800, 0], true));
    }

    #[test]
    fn shortcuts_and_control_keys_type_nothing() {
        let (control, alt) = (ModifiersState::CONTROL, ModifiersState::ALT);
        assert!(is_typed("É", ModifiersState::SHIFT) && is_typed("@", control | alt));
        assert!(!is_typed("c", control) && !is_typed("\r", ModifiersState::empty()));
    }
}
