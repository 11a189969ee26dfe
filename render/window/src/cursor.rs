//! Hides, confines and holds the cursor.

use crate::listener::Listener;
use perro_input::MouseMode;
use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

#[derive(Default)]
pub(crate) struct Cursor {
    /// The mode that the system has accepted.
    mode: MouseMode,
    /// X11 cannot lock a cursor, so there a captured one is confined, and put back in the middle.
    needs_centring: bool,
}

impl Cursor {
    /// A window without the focus lets go of the cursor. A grab that the system refuses, as it does
    /// while another program has one, is tried again in the next call.
    pub(crate) fn follow(&mut self, window: &Window, wanted: MouseMode, listener: &mut Listener) {
        let wanted = match wanted {
            MouseMode::Hidden => wanted,
            _ if listener.has_focus => wanted,
            _ => MouseMode::Visible,
        };
        // A browser grants a grab only after a click, and ends it unasked.
        let is_due = std::mem::take(&mut listener.was_clicked)
            && cfg!(target_family = "wasm")
            && wanted == MouseMode::Captured;
        if (is_due || wanted != self.mode) && self.grab(window, wanted) {
            window.set_cursor_visible(matches!(wanted, MouseMode::Visible | MouseMode::Confined));
            self.mode = wanted;
        }
        listener.is_captured = wanted == MouseMode::Captured;
        listener.has_echo = self.needs_centring;
        let middle = listener.size.map(|side| side / 2);
        let cursor = listener.cursor.map(|at| [at.x as u32, at.y as u32]);
        if self.needs_centring && listener.is_captured && cursor != Some(middle) {
            // A cursor that stays where it is still cannot leave.
            let _ = window.set_cursor_position(PhysicalPosition::<u32>::from(middle));
        }
    }

    fn grab(&mut self, window: &Window, mode: MouseMode) -> bool {
        let grab = |mode| window.set_cursor_grab(mode);
        self.needs_centring = mode == MouseMode::Captured && grab(CursorGrabMode::Locked).is_err();
        match mode {
            MouseMode::Visible | MouseMode::Hidden => grab(CursorGrabMode::None).is_ok(),
            MouseMode::Captured if !self.needs_centring => true,
            // macOS cannot confine a cursor, but can still hide it.
            _ => matches!(
                grab(CursorGrabMode::Confined),
                Ok(()) | Err(winit::error::ExternalError::NotSupported(_))
            ),
        }
    }
}
