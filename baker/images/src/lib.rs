//! Imports images: a file of any supported format becomes an [`Image`](perro_media::Image) with all its mip levels.

mod blocks;
mod error;
mod mips;
mod raster;
mod resize;
mod svg;
#[cfg(test)]
mod tests;

use perro_assets::{AssetPath, Import, has_extension};
use perro_media::{ColorSpace, MAX_SIDE};
use perro_source::Diagnostic;

use error::ImageError;
use raster::Container;
use resize::Plane;

/// The extensions of image files, with spaces between them.
pub const EXTENSIONS: &str = "png jpg jpeg bmp gif ico tga webp rgba svg hdr";

/// The longest side that a file may claim.
const MAX_SOURCE_SIDE: u32 = 1 << 16;
/// The most pixels that a file may claim: 16,384 squared.
const MAX_SOURCE_PIXELS: u64 = 1 << 28;

/// A decoded file.
struct Picture {
    /// The size at which it is displayed.
    shown: [u32; 2],
    pixels: Pixels,
}

enum Pixels {
    Bytes(Plane<u8>),
    Halves(Plane<half::f16>),
}

/// An [`Importer`](perro_assets::Importer).
pub fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let space = match import.path.suffix {
        AssetPath::LINEAR => ColorSpace::Linear,
        _ => ColorSpace::Srgb,
    };
    let bytes = import.bytes;
    let picture = perro_jobs::catch(|| read(import, bytes));
    let picture = picture.unwrap_or_else(|_| Err(ImageError::Crashed.in_file(import)))?;
    if fitted(picture.shown) != picture.shown {
        let [[width, height], [to_width, to_height]] = [picture.shown, fitted(picture.shown)];
        import.warn(format!(
            "the image is {width} x {height}, and a GPU takes {MAX_SIDE} on a side: \
             it is scaled down to {to_width} x {to_height}"
        ));
    }
    let image = mips::bake(picture, space, import.options.block_compression);
    import.emit("", &image)
}

fn read(import: &mut Import<'_>, bytes: &[u8]) -> Result<Picture, Diagnostic> {
    let is_raw = has_extension(import.path.file, "rgba");
    let picture = match (
        is_raw
            .then(|| raster::raw(import.path.file, bytes))
            .flatten(),
        Container::of(bytes),
    ) {
        (Some(picture), _) => picture,
        (None, Container::Raster(format)) => raster::read(import, bytes, format),
        (None, Container::Foreign(name)) => Err(ImageError::Foreign(name)),
        (None, Container::Unknown) if is_raw => Err(ImageError::RawSize),
        (None, Container::Unknown) => return svg::read(import, bytes),
    };
    picture.map_err(|error| error.in_file(import))
}

/// Refuses a size before anything is allocated for it.
fn check_size(size: [u32; 2]) -> Result<(), ImageError> {
    let pixels = u64::from(size[0]) * u64::from(size[1]);
    if pixels == 0 {
        Err(ImageError::Empty)
    } else if pixels > MAX_SOURCE_PIXELS || size[0].max(size[1]) > MAX_SOURCE_SIDE {
        Err(ImageError::TooLarge(size))
    } else {
        Ok(())
    }
}

/// `size`, scaled down if need be to what a GPU takes.
fn fitted(size: [u32; 2]) -> [u32; 2] {
    let longest = size[0].max(size[1]).max(MAX_SIDE);
    size.map(|side| ((side * MAX_SIDE + longest / 2) / longest).max(1))
}
