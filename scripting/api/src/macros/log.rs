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
    ($d:tt $($feature:literal: $($name:ident)*;)*) => {$($(
        #[doc = concat!("A profiling marker with a label. Without the feature `", $feature, "` it")]
        /// is nothing; with it, it says once that markers are not recorded.
        #[macro_export]
        macro_rules! $name {
            ($d label:expr $d(,)?) => {{
                #[cfg(feature = $feature)]
                $crate::modules::log::not_available(concat!("recording `", stringify!($name), "!`"));
            }};
        }
        pub use $name;
    )*)*};
}

marker_macros! { $
    "perro-spec": spec_begin spec_point spec_end;
    "perro-bench": bench_begin bench_point bench_end;
}
