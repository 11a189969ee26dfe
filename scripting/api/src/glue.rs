//! What generated code uses. None of it is for scripts, and all of it may change.

pub use crate::{
    __perro_entry_points as entry_points, __perro_export as export, __perro_library as library,
    __perro_probe_plain as probe_plain,
};
pub use perro_ids::ScriptMemberID;
pub use perro_macros::log_message;
pub use perro_scripting::{
    Behaviour, CallError, Field, Lane, Library, NoCodec, NotPlain, Plain, PlainProof, Probe,
    Project, ScriptAPI, ScriptContext, ScriptType, Shape, Site, Vars, assert_plain, fingerprint,
};
pub use perro_variant::{
    DeriveVariant, Origin, SetError, Variant, digest_member, get_member, set_member,
};
pub use perro_world::TagList;

use perro_ids::{SignalID, TagID, TimerID, hash_more, string_to_u64};

/// Puts a marker in the profile.
pub fn mark(kind: &'static str, label: &dyn std::fmt::Display) {
    perro_jobs::spans::note(perro_jobs::spans::Event::Marker(kind, label));
}

/// The IDs of some tags.
pub fn tag_ids(ids: &mut Vec<TagID>, tags: impl TagList) {
    tags.each(&mut |id, _| ids.push(id));
}

/// The ID of the timer called `name`.
#[inline]
pub fn timer_id(name: impl AsRef<str>) -> TimerID {
    TimerID(string_to_u64(name.as_ref()))
}

/// The signal that is named as a timer is, plus `suffix`.
#[inline]
pub const fn timer_signal(timer: TimerID, suffix: &str) -> SignalID {
    SignalID(hash_more(timer.0, suffix))
}

/// `Some` proof if a concrete type is plain data.
#[doc(hidden)]
#[macro_export]
macro_rules! __perro_probe_plain {
    ($type:ty) => {{
        #[allow(unused_imports)]
        use $crate::glue::NotPlain as _;
        <$crate::glue::Probe<$type>>::proof()
    }};
}

/// Defines the two functions by which [`library!`] reaches a script's private [`Behaviour`].
#[doc(hidden)]
#[macro_export]
macro_rules! __perro_entry_points {
    ($behaviour:ty) => {
        pub(crate) fn __perro_script() -> $crate::glue::ScriptType {
            $crate::glue::ScriptType::of::<$behaviour>()
        }

        #[inline(always)]
        pub(crate) unsafe fn __perro_invoke(
            site: $crate::glue::Site<'_>,
            script: u32,
            row: u32,
            method: u64,
        ) -> $crate::glue::Variant {
            // SAFETY: `library!` calls this with this script's number and a row of that batch.
            unsafe { site.invoke::<$behaviour>(script, row, method) }
        }
    };
}

/// Defines a project's `PERRO_LIBRARY`.
/// `methods` lists, for the hash of each name, the scripts that have it with their place in `scripts`.
/// A call of such a name reaches other scripts only if `expects_dlcs`, since that slows it.
#[doc(hidden)]
#[macro_export]
macro_rules! __perro_library {
    (
        scripts: [$($($script:ident)::+),*],
        methods: [$($hash:literal => [$($number:literal = $($owner:ident)::+),+]),*],
        names: [$($name:expr),*],
        dlcs: [$($dlc:ident),*],
        expects_dlcs: $expects_dlcs:literal
    ) => {
        pub(crate) struct __PerroProject;

        impl $crate::glue::Project for __PerroProject {
            #[inline]
            #[allow(unreachable_code)]
            fn call<const METHOD: u64>(site: $crate::glue::Site<'_>) -> $crate::glue::Variant {
                #[allow(clippy::match_single_binding)]
                match METHOD {
                    $($hash => {$(
                        if let ::core::option::Option::Some(row) = site.row_in($number) {
                            // SAFETY: the generator numbers each script by its place in `scripts`.
                            return unsafe { $($owner)::+::__perro_invoke(site, $number, row, METHOD) };
                        }
                    )+})*
                    _ => return site.ask(METHOD),
                }
                if $expects_dlcs { site.ask(METHOD) } else { site.miss(METHOD) }
            }
        }

        /// The scripts of this project.
        pub static PERRO_LIBRARY: $crate::glue::Library =
            $crate::glue::Library::new(&[$($($script)::+::__perro_script),*], &[$($name),*]).with(&[$(&$dlc::PERRO_LIBRARY),*]);
    };
}

/// Defines the symbols by which a runner finds the `PERRO_LIBRARY` of a dynamic library.
#[doc(hidden)]
#[macro_export]
macro_rules! __perro_export {
    () => {
        #[unsafe(no_mangle)]
        static PERRO_SCRIPTS: &$crate::glue::Library = &PERRO_LIBRARY;

        #[unsafe(no_mangle)]
        extern "C" fn perro_fingerprint() -> u64 {
            $crate::glue::fingerprint()
        }
    };
}
