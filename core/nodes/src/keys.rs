//! Scene keys: applying one to a node, describing all of a type's, and saying what went wrong.
//!
//! A type has one function, [`Keyed::keys`], that offers each key and its field to a [`Walk`].
//! Applying and describing are two kinds of walk, so they cannot disagree.

mod error;
mod info;
mod reader;
mod values;
mod walk;

pub use error::{Fault, KeyError, Outcome, Problem};
pub use info::{Expected, KeyInfo};
pub use reader::UI_BASE_PREFIX;
pub(crate) use reader::{Read, Reader, find_word, set_key, set_ui_key};
pub(crate) use values::{array, by_position, position, readers, via};
pub(crate) use walk::{Key, Keyed, Walk, describe};
