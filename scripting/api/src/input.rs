//! Input: `ctx.ipt`.

pub use perro_scripting::InputWindow;
