//! The keyboard and the mouse.

use perro_math::Vector2;

use crate::buttons::{Buttons, button_reads, state};
use crate::{KeyCode, MouseButton};

state! {
    /// The keyboard.
    KeyboardState {
        buttons: Buttons<{ KeyCode::ALL.len().div_ceil(32) }> = Buttons::NONE,
        text: Vec<String> = Vec::new(),
        ;
    }
}
button_reads!(KeyboardState, KeyCode: is_key_down is_key_pressed is_key_released);

impl KeyboardState {
    /// The text that has just been typed, piece by piece.
    #[inline]
    pub fn text_inputs(&self) -> &[String] {
        &self.text
    }
}

/// How the cursor behaves in the game's window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MouseMode {
    /// Shown, and free to leave.
    #[default]
    Visible,
    /// Not shown, and free to leave.
    Hidden,
    /// Not shown and held in place, so that only its motion counts.
    Captured,
    /// Shown, and kept inside.
    Confined,
    /// Not shown, and kept inside.
    ConfinedHidden,
}

state! {
    /// The mouse.
    MouseState {
        buttons: Buttons = Buttons::NONE,
        cursor: Option<Vector2> = None,
        ;
        /// How far it has just moved, in pixels with +Y up.
        delta: Vector2 = Vector2::ZERO,
        /// How far the wheel has just turned, in lines.
        wheel: Vector2 = Vector2::ZERO,
        /// The size of the window's contents in pixels; without a window, that of the canvas.
        viewport_size: Vector2 = Vector2::ZERO,
        /// How the cursor behaves.
        mode: MouseMode = MouseMode::Visible,
    }
}
button_reads!(MouseState, MouseButton: is_button_down is_button_pressed is_button_released);

impl MouseState {
    /// Where the cursor is, from (0, 0) at the window's bottom left to (1, 1) at its top right.
    #[inline]
    pub fn position(&self) -> Vector2 {
        let size = self.viewport_size;
        match self.cursor {
            Some(pixel) if size.x > 0.0 && size.y > 0.0 => Vector2::new(
                (pixel.x / size.x).clamp(0.0, 1.0),
                (1.0 - pixel.y / size.y).clamp(0.0, 1.0),
            ),
            _ => Vector2::ZERO,
        }
    }
}
