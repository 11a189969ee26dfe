//! Input: `ctx.ipt`.
//!
//! ```
//! use perro_api::prelude::*;
//!
//! fn steer<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) -> Vector2 {
//!     if key_pressed!(ctx.ipt, KeyCode::Escape) {
//!         mouse_show!(ctx.ipt);
//!     }
//!     let boost = if action_down!(ctx.ipt, "dash") { 2.0 } else { 1.0 };
//!     gamepad_left_stick!(ctx.ipt, 0) * boost
//! }
//! ```

#[doc(no_inline)]
pub use self::prelude::*;

/// The handle, and the types that its calls take and give.
pub mod prelude {
    pub use perro_input::{
        GamepadAxis, GamepadButton, GamepadState, InputBinding, JoyConButton, JoyConMouseSensor,
        JoyConSide, JoyConState, KeyCode, KeyboardState, MouseButton, MouseMode, MouseState,
        PlayerBinding, PlayerState, RebindResult,
    };
    pub use perro_scripting::InputWindow;
}

/// The modules that the handle gives out.
pub mod sub_apis {
    pub use perro_scripting::calls::input::*;
}
