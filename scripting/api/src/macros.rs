//! The macros that scripts call. The first argument of each is a handle such as `ctx.run`, and each
//! expands to a method of one of the handle's modules, where it is documented.

/// Declares macros that pass their arguments to a method as they are.
/// The first token is a `$`, which a macro cannot otherwise write.
macro_rules! forward {
    ($d:tt $Module:ident in $api:ident: $($name:ident $(= $method:ident)?),* $(,)?) => {
        $(forward!(@one $d $api $Module $name $($method)? $name);)*
    };
    (@one $d:tt $api:ident $Module:ident $name:ident $method:ident $($unused:ident)?) => {
        #[doc = concat!(
            "Calls [`", stringify!($method), "`](crate::", stringify!($api), "::sub_apis::",
            stringify!($Module), "Module::", stringify!($method), ") on the handle's `",
            stringify!($Module), "()`."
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
mod devices;
mod documents;
mod input;
mod log;
mod meshes;
mod models;
mod navigation;
mod nodes;
mod physics;
mod queries;
mod scenes;
mod scripts;
mod tables;
mod textures;
mod world;

pub(crate) mod all {
    pub use super::{
        animation::*, devices::*, documents::*, input::*, log::*, meshes::*, models::*,
        navigation::*, nodes::*, physics::*, queries::*, scenes::*, scripts::*, tables::*,
        textures::*, world::*,
    };
}
