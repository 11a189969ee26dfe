//! Turns the system's events into the game's.

use crate::keys;
use crate::surface::SharedBound;
use perro_input::{Edit, InputEvent, MouseButton};
use perro_math::Vector2;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{
    DeviceEvent, DeviceId, Ime, KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::window::WindowId;

/// What has been heard of one window.
#[derive(Default)]
pub(crate) struct Listener {
    /// Those that the game has yet to take.
    pub(crate) events: Vec<InputEvent>,
    pub(crate) size: [u32; 2],
    pub(crate) is_closed: bool,
    pub(crate) is_covered: bool,
    pub(crate) is_suspended: bool,
    /// What must let go of the window when that happens.
    pub(crate) bound: SharedBound,
    pub(crate) has_focus: bool,
    pub(crate) was_clicked: bool,
    /// Whether the window may now be on another monitor.
    pub(crate) has_moved: bool,
    /// Whether the cursor is held, so that motion must come from the mouse itself.
    pub(crate) is_captured: bool,
    /// Whether each such motion is reported twice, as X11 does to the window that has a grab.
    pub(crate) has_echo: bool,
    /// The motion whose second report is yet to come.
    echo: Option<(f64, f64)>,
    pub(crate) cursor: Option<Vector2>,
    /// The finger that stands for the mouse, and where it is.
    finger: Option<(u64, Vector2)>,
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

    pub(crate) fn hear(&mut self, event: WindowEvent) {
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
                self.was_clicked |= down;
                let event = |button| InputEvent::MouseButton { button, down };
                self.events.extend(keys::button(button).map(event));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let now = vector(position.into());
                let before = self.cursor.replace(now).filter(|_| !self.is_captured);
                (self.events).extend(before.map(|before| InputEvent::MouseMotion(now - before)));
                self.events.push(InputEvent::Cursor(now));
            }
            WindowEvent::CursorLeft { .. } => {
                self.cursor = None;
                self.events.push(InputEvent::CursorLeft);
            }
            WindowEvent::Touch(touch) => self.hear_touch(touch),
            WindowEvent::Ime(Ime::Commit(text)) => self.events.push(InputEvent::Text(text)),
            WindowEvent::Ime(Ime::Preedit(draft, _)) => {
                self.events.push(InputEvent::Edit(Edit::Compose(draft)))
            }
            WindowEvent::Ime(Ime::Disabled) => self
                .events
                .push(InputEvent::Edit(Edit::Compose(String::new()))),
            WindowEvent::MouseWheel { delta, .. } => self.events.push(match delta {
                MouseScrollDelta::LineDelta(x, y) => InputEvent::WheelLines(Vector2::new(x, y)),
                MouseScrollDelta::PixelDelta(by) => InputEvent::WheelPixels(vector(by.into())),
            }),
            _ => {}
        }
    }

    /// The first finger is the cursor and its left button.
    fn hear_touch(
        &mut self,
        Touch {
            id,
            phase,
            location,
            device_id,
            ..
        }: Touch,
    ) {
        let is_first = phase == TouchPhase::Started && self.finger.is_none();
        if !is_first && self.finger.is_none_or(|it| it.0 != id) {
            return;
        }
        // A captured cursor gives no motion, and may be put back, so the finger's own way counts.
        let now = vector(location.into());
        let before = self.finger.filter(|_| self.is_captured);
        (self.events).extend(before.map(|(_, before)| InputEvent::MouseMotion(now - before)));
        let (button, down) = (
            MouseButton::Left,
            matches!(phase, TouchPhase::Started | TouchPhase::Moved),
        );
        self.finger = down.then_some((id, now));
        self.cursor = self.cursor.filter(|_| !is_first);
        self.hear(WindowEvent::CursorMoved {
            device_id,
            position: location,
        });
        // A touch that the system takes away is no click.
        self.events
            .extend((phase == TouchPhase::Cancelled).then_some(InputEvent::CursorLeft));
        self.events.extend(
            (phase != TouchPhase::Moved).then_some(InputEvent::MouseButton { button, down }),
        );
        self.events
            .extend((phase == TouchPhase::Ended).then_some(InputEvent::CursorLeft));
    }

    /// A browser reports a finger's motion here too, which must not count twice.
    pub(crate) fn hear_motion(&mut self, by: (f64, f64)) {
        if self.is_captured && self.finger.is_none() && self.echo.take() != Some(by) {
            self.echo = Some(by).filter(|_| self.has_echo);
            self.events.push(InputEvent::MouseMotion(vector(by)));
        }
    }

    fn hear_key(&mut self, event: &KeyEvent) {
        let down = event.state.is_pressed();
        if let PhysicalKey::Code(code) = event.physical_key {
            (self.events).extend(keys::key(code).map(|key| InputEvent::Key { key, down }));
        }
        let edit =
            shortcut(&event.logical_key, event.physical_key, self.modifiers).filter(|_| down);
        self.events.extend(edit.map(InputEvent::Edit));
        let text = event.text.as_deref().filter(|_| down);
        let text = text.filter(|text| is_typed(text, self.modifiers));
        (self.events).extend(text.map(|text| InputEvent::Text(text.into())));
    }
}

/// It goes by the key's letter, or by its place in a layout that has no Latin ones. A paste has no text yet.
fn shortcut(key: &Key, place: PhysicalKey, held: ModifiersState) -> Option<Edit> {
    let is_command = if cfg!(target_os = "macos") {
        held.super_key()
    } else {
        held.control_key() && !held.alt_key()
    };
    let places = [
        KeyCode::KeyA,
        KeyCode::KeyC,
        KeyCode::KeyV,
        KeyCode::KeyX,
        KeyCode::KeyY,
        KeyCode::KeyZ,
    ];
    let letter = match key {
        Key::Named(NamedKey::Insert) if held.shift_key() => 'v',
        Key::Character(text) if is_command && text.is_ascii() => {
            text.chars().next()?.to_ascii_lowercase()
        }
        Key::Character(_) if is_command => {
            places
                .iter()
                .zip("acvxyz".chars())
                .find(|it| place == *it.0)?
                .1
        }
        _ => return None,
    };
    Some(match letter {
        'a' => Edit::SelectAll,
        'c' => Edit::Copy,
        'v' => Edit::Paste(String::new()),
        'x' => Edit::Cut,
        'z' if !held.shift_key() => Edit::Undo,
        'y' | 'z' => Edit::Redo,
        _ => return None,
    })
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
    fn resumed(&mut self, _: &ActiveEventLoop) {
        self.is_suspended = false;
    }

    /// Android destroys the window's surface as soon as this returns.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.bound.release();
        (self.is_suspended, self.finger) = (true, None);
        self.events.push(InputEvent::FocusLost);
    }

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

    fn touch(id: u64, phase: TouchPhase, x: f64) -> WindowEvent {
        WindowEvent::Touch(Touch {
            device_id: DeviceId::dummy(),
            phase,
            location: (x, 0.0).into(),
            force: None,
            id,
        })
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
        (listener.events).retain(|event| matches!(event, InputEvent::MouseMotion(_)));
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
    fn the_first_finger_is_the_cursor_and_its_left_button() {
        use TouchPhase::*;
        let mut listener = Listener::default();
        for (id, phase, x) in [
            (4, Started, 1.0),
            (5, Started, 9.0),
            (5, Ended, 9.0),
            (4, Ended, 1.0),
        ] {
            listener.hear(touch(id, phase, x));
        }
        listener
            .events
            .retain(|it| !matches!(it, InputEvent::MouseMotion(_)));
        let [press, release] = [true, false].map(|down| InputEvent::MouseButton {
            button: MouseButton::Left,
            down,
        });
        let at = InputEvent::Cursor(vector((1.0, 0.0)));
        assert_eq!(
            listener.events,
            [at.clone(), press, at, release, InputEvent::CursorLeft]
        );
    }

    #[test]
    fn a_drag_is_motion_whether_or_not_the_cursor_is_captured() {
        use TouchPhase::*;
        for is_captured in [false, true] {
            let mut listener = Listener {
                is_captured,
                ..Listener::default()
            };
            for (phase, x) in [(Started, 1.0), (Moved, 4.0), (Ended, 6.0), (Started, 50.0)] {
                listener.hear(touch(4, phase, x));
            }
            listener.hear_motion((7.0, 0.0));
            (listener.events).retain(|it| matches!(it, InputEvent::MouseMotion(_)));
            let motions = [3.0, 2.0].map(|x| InputEvent::MouseMotion(vector((x, 0.0))));
            assert_eq!(listener.events, motions);
        }
    }

    #[test]
    fn shortcuts_and_control_keys_type_nothing() {
        let (control, alt) = (ModifiersState::CONTROL, ModifiersState::ALT);
        assert!(is_typed("É", ModifiersState::SHIFT) && is_typed("@", control | alt));
        assert!(!is_typed("c", control) && !is_typed("\r", ModifiersState::empty()));
    }
}
