//! A texture with its mip levels.

use perro_assets::{Asset, Kind};
use perro_ids::TextureID;

/// How texels are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, rkyv::Archive, rkyv::Serialize)]
pub enum Format {
    /// A byte for each of red, green, blue and alpha.
    Rgba8,
}

/// What an image's red, green and blue mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, rkyv::Archive, rkyv::Serialize)]
pub enum ColorSpace {
    /// Colours, on the sRGB curve.
    Srgb,
    /// Plain numbers.
    Linear,
}

/// A texture with its mip levels.
#[derive(Clone, Debug, rkyv::Archive, rkyv::Serialize)]
pub struct Image {
    /// The width in pixels, as displayed.
    pub width: u32,
    /// The height in pixels, as displayed.
    pub height: u32,
    format: Format,
    space: ColorSpace,
    data: Vec<u8>,
}

impl Asset for Image {
    const KIND: Kind = Kind::Image;
    type Id = TextureID;

    fn check(_: &ArchivedImage) -> Result<(), &'static str> {
        Ok(())
    }
}
