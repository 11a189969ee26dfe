//! The macros that scripts call. The first argument of each is a handle such as `ctx.run`, and each
//! expands to a method of one of the handle's modules, where it is documented.

/// The handle whose modules are in this module of the crate, as a script writes it.
#[rustfmt::skip]
macro_rules! handle {
    (runtime_api) => { "ctx.run" };
    (resource_api) => { "ctx.res" };
    (input) => { "ctx.ipt" };
}

/// Declares macros that pass their arguments to a method as they are.
/// The first token is a `$`, which a macro cannot otherwise write.
macro_rules! forward {
    ($d:tt $Module:ident in $api:ident: $($(#[$doc:meta])* $name:ident $(= $method:ident)?),* $(,)?) => {
        $(forward!(@one $d $api $Module $(#[$doc])* $name $($method)? $name);)*
    };
    (@one $d:tt $api:ident $Module:ident $(#[$doc:meta])* $name:ident $method:ident $($unused:ident)?) => {
        $(#[$doc])*
        ///
        #[doc = concat!(
            "`(", handle!($api), ", ..)`: calls [`", stringify!($Module), "().", stringify!($method),
            "`](crate::", stringify!($api), "::sub_apis::", stringify!($Module), "Module::",
            stringify!($method), ")."
        )]
        #[macro_export]
        macro_rules! $name {
            ($d handle:expr $d(, $d arg:expr)* $d(,)?) => {
                $d handle.$Module().$method($d($d arg),*)
            };
        }
        pub use $name;
    };
}

mod animation;
mod assets;
mod devices;
mod input;
mod log;
mod navigation;
mod nodes;
mod physics;
mod queries;
mod scenes;
mod scripts;
mod tables;
mod world;

pub(crate) mod all {
    pub use super::{
        animation::*, assets::*, devices::*, input::*, log::*, navigation::*, nodes::*, physics::*,
        queries::*, scenes::*, scripts::*, tables::*, world::*,
    };
}
