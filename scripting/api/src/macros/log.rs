//! Logging, and code that only some builds have.

macro_rules! log_macros {
    ($d:tt $($name:ident = $function:ident),*) => {$(
        #[doc = concat!(
            "Calls [`", stringify!($function), "`](crate::modules::log::", stringify!($function),
            ") with a format string and its arguments, or with one `Display` value."
        )]
        #[macro_export]
        macro_rules! $name {
            ($d($d message:tt)+) => {
                $crate::modules::log::$function($crate::glue::log_message!($d($d message)+))
            };
        }
        pub use $name;
    )*};
}

log_macros!($ log_print = print, log_info = info, log_warn = warn, log_error = error);

macro_rules! edition_macros {
    ($d:tt $($(#[$doc:meta])* $name:ident if $condition:meta;)*) => {$(
        $(#[$doc])*
        #[macro_export]
        macro_rules! $name {
            ($d block:block) => {{
                #[cfg($condition)]
                $d block
            }};
        }
        pub use $name;
    )*};
}

edition_macros! { $
    /// A block that a demo build leaves out.
    demo_exclude if not(feature = "perro-demo");
    /// A block that only a playtest build has.
    playtest_include if feature = "perro-playtest";
    /// A block that a playtest build leaves out.
    playtest_exclude if not(feature = "perro-playtest");
}

macro_rules! marker_macros {
    ($d:tt $($feature:literal: $($name:ident = $kind:literal),*;)*) => {$($(
        #[doc = concat!("`(label)`: a `", $kind, "` marker in a profile. The label is any `Display` value.")]
        /// In a build that is not profiled it is nothing, and the label is not evaluated.
        #[macro_export]
        macro_rules! $name {
            ($d label:expr $d(,)?) => {{
                #[cfg(feature = $feature)]
                $crate::glue::mark($kind, &$d label);
            }};
        }
        pub use $name;
    )*)*};
}

marker_macros! { $
    "perro-spec": spec_begin = "begin", spec_point = "point", spec_end = "end";
    "perro-bench": bench_begin = "begin", bench_point = "point", bench_end = "end";
}
