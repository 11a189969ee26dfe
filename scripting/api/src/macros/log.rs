//! Logging, and code that only some builds have.

macro_rules! log_macros {
    ($d:tt $($name:ident = $function:ident),*) => {$(
        #[doc = concat!(
            "Calls [`", stringify!($function), "`](crate::modules::log::", stringify!($function),
            ") with a format string and its arguments, or with one `Display` value."
        )]
        #[macro_export]
        macro_rules! $name {
            ($d format:literal $d($d args:tt)*) => {
                $crate::modules::log::$function(::std::format_args!($d format $d($d args)*))
            };
            ($d value:expr $d(,)?) => {
                $crate::modules::log::$function(&$d value)
            };
        }
        pub use $name;
    )*};
}

log_macros!($ log_print = print, log_info = info, log_warn = warn, log_error = error);

/// A block that a demo build leaves out.
#[macro_export]
macro_rules! demo_exclude {
    ($block:block) => {{
        #[cfg(not(feature = "perro-demo"))]
        $block
    }};
}
pub use demo_exclude;
