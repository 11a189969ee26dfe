//! The state of keys, pointers and controllers, and named actions.
//!
//! [`InputEvent`]s go in when a frame begins. Scripts read [`Input`] from any thread, and change it
//! only through [`InputCommand`]s, which wait for the next frame.

mod actions;
mod buttons;
mod controllers;
mod desktop;
mod devices;
mod events;
mod input;
mod misses;
mod players;
mod stored;
#[cfg(test)]
mod tests;

pub use actions::RebindResult;
pub use buttons::Phase;
pub use controllers::{GamepadAxis, GamepadState, JoyConMouseSensor, JoyConSide, JoyConState};
pub use desktop::{KeyboardState, MouseMode, MouseState};
pub use events::{DeviceRequest, Edit, GamepadEvent, InputCommand, InputEvent, JoyConEvent};
pub use input::{Input, MAX_PLAYERS};
pub use perro_baked::settings::{GamepadButton, InputBinding, JoyConButton, KeyCode, MouseButton};
pub use players::{PlayerBinding, PlayerState};
