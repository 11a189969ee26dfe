//! Why a file is not an image.

use perro_assets::Import;
use perro_source::Diagnostic;

use crate::{MAX_SOURCE_PIXELS, MAX_SOURCE_SIDE};

const FORMATS: &str = "PNG, JPEG, WebP, GIF, BMP, ICO, TGA, Radiance HDR or SVG";

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImageError {
    #[error("the content is not an image in {FORMATS} format")]
    Unknown,
    #[error("the content is {0}, which is not supported; save it as {FORMATS}")]
    Foreign(&'static str),
    #[error(
        "the size of these raw pixels cannot be told; put it in the name, as in `tile_64x32.rgba`, \
         or start the file with the width and height as little-endian 32-bit numbers"
    )]
    RawSize,
    #[error("the image has no pixels")]
    Empty,
    #[error(
        "the image claims to be {} x {}; the limit is {MAX_SOURCE_PIXELS} pixels, \
         and {MAX_SOURCE_SIDE} on a side", .0[0], .0[1]
    )]
    TooLarge([u32; 2]),
    #[error("cannot decode the image: {0}")]
    Decoder(#[from] image::ImageError),
    #[error("cannot decode the image: it is damaged")]
    Crashed,
}

impl ImageError {
    pub(crate) fn in_file(self, import: &Import<'_>) -> Diagnostic {
        import.error(self.to_string().trim_end())
    }
}
