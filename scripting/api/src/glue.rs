//! What generated code uses. None of it is for scripts, and all of it may change.

pub use crate::{__perro_library as library, __perro_probe_plain as probe_plain};
pub use perro_ids::ScriptMemberID;
pub use perro_scripting::{
    Behaviour, CallError, Lane, Library, NotPlain, Plain, PlainProof, Probe, ScriptAPI,
    ScriptContext, ScriptType, Vars, assert_plain, fingerprint,
};
pub use perro_variant::{DeriveVariant, Origin, SetError, Variant, get_member, set_member};
pub use perro_world::TagList;

use perro_ids::{SignalID, TagID, TimerID, hash_more, string_to_u64};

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

/// Defines a project's `PERRO_LIBRARY`, and the symbols by which the dev runner finds it.
#[doc(hidden)]
#[macro_export]
macro_rules! __perro_library {
    (scripts: [$($script:expr),* $(,)?], names: [$($name:expr),* $(,)?] $(,)?) => {
        /// The scripts of this project.
        #[unsafe(no_mangle)]
        pub static PERRO_LIBRARY: $crate::glue::Library =
            $crate::glue::Library::new(&[$($script),*], &[$($name),*]);

        #[unsafe(no_mangle)]
        extern "C" fn perro_fingerprint() -> u64 {
            $crate::glue::fingerprint()
        }
    };
}
