//! A project's files as text, and messages that point into them.
//!
//! A reader returns `Result<T, Diagnostic>` and pushes its warnings to a `Vec<Diagnostic>`.

pub mod console;
mod diagnostic;
mod folder;
mod nearest;
mod paths;
mod selection;
mod source;
mod warnings;
mod write;

pub use diagnostic::Diagnostic;
pub use folder::{FileError, ResFolder};
pub use nearest::nearest;
pub use paths::{
    dlc_name_fault, dlc_of, is_same_dlc, respell, route_of, shown, split_root, text_of,
};
pub use selection::{Edition, Selection, covers};
pub use source::{Location, Source};
pub use warnings::Warnings;
pub use write::write_if_changed;
