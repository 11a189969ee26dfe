//! Functions that need no context.

pub use perro_math::{random, scalar as math};

/// Messages on the console.
pub mod log {
    pub use crate::log::{error, info, print, warn};
}

/// What the prelude takes from here.
pub(crate) mod prelude {
    pub use super::{log as LogMod, math as MathMod, random as RandomMod};
    pub use super::{log::*, math::*, random::*};
}
