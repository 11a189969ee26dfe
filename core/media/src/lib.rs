//! Images and sounds in their baked form.

mod edit;
mod image;
mod levels;
mod sound;
#[cfg(test)]
mod tests;

pub use edit::{PixelError, Rgba8, write_region};
pub use image::{ArchivedImage, ColorSpace, Format, Image, MAX_SIDE, level_sizes};
pub use levels::{Level, Levels};
pub use sound::{
    ArchivedPackets, ArchivedSamples, ArchivedSound, Codec, MAX_CHANNELS, MAX_PACKET_FRAMES,
    Packets, Samples, Sound,
};
