//! The settings structs and their defaults, expanded from the declaration of the keys.

use super::Action;
use super::choices::*;
use super::values::*;

macro_rules! define {
    ({ $($own:tt)* } $($(#[$doc:meta])* $name:ident: $table:ident $fields:tt)*) => {
        define! {
            /// A project's settings: the keys of `[project]`, and a field for each other table.
            struct Settings { $($own)* } $($(#[$doc])* $name: $table)*
        }
        $(define! { $(#[$doc])* struct $table $fields })*
    };
    (
        $(#[$doc:meta])* struct $table:ident {
            $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:expr, $keys:tt;)*
        }
        $($(#[$inner_doc:meta])* $name:ident: $inner:ident)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $table {
            $($(#[$field_doc])* pub $field: $type,)*
            $($(#[$inner_doc])* pub $name: $inner,)*
        }

        impl $table {
            /// The values of a project that sets nothing.
            pub const DEFAULT: Self = Self { $($field: $default,)* $($name: $inner::DEFAULT,)* };
        }

        impl Default for $table {
            fn default() -> Self {
                Self::DEFAULT
            }
        }
    };
}

crate::with_settings!(define);

impl Settings {
    /// The icon and splash of a project that names none. This file may be absent.
    pub const DEFAULT_ICON: &'static str = "res://icon.png";
}
