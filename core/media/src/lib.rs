//! Images and sounds in their baked form.

mod image;
mod sound;

pub use image::{ArchivedImage, ColorSpace, Format, Image};
pub use sound::{ArchivedSamples, ArchivedSound, Samples, Sound};
