//! The formats that store pixels.

use std::io::Cursor;

use half::f16;
use image::codecs::hdr::HdrDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use perro_assets::Import;

use crate::{ImageError, Picture, Pixels, Plane, check_size};

/// What a file's first bytes say it is.
pub(crate) enum Container {
    Raster(ImageFormat),
    /// A format that we do not read, by name.
    Foreign(&'static str),
    Unknown,
}

impl Container {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        match (image::guess_format(bytes), bytes) {
            (Ok(ImageFormat::Tiff), _) => Self::Foreign("TIFF"),
            (Ok(ImageFormat::Dds), _) => Self::Foreign("DDS"),
            (Ok(ImageFormat::OpenExr), _) => Self::Foreign("OpenEXR"),
            (Ok(format), _) if format.reading_enabled() => Self::Raster(format),
            (_, [b'#', b'?', ..]) => Self::Raster(ImageFormat::Hdr),
            (_, [0xab, b'K', b'T', b'X', ..]) => Self::Foreign("KTX"),
            (_, [b'8', b'B', b'P', b'S', ..]) => Self::Foreign("a Photoshop document"),
            (_, [0x01, 0xda, 0 | 1, 1 | 2, ..]) => Self::Foreign("an SGI image"),
            (_, [_, _, _, _, b'f', b't', b'y', b'p', ..]) => Self::Foreign("AVIF or HEIF"),
            // TGA has no signature, only a palette flag, a type and a depth with few valid values.
            (_, [_, 0 | 1, 1..=3 | 9..=11, ..])
                if matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32)) =>
            {
                Self::Raster(ImageFormat::Tga)
            }
            _ => Self::Unknown,
        }
    }
}

/// A decoder that has read a header whose size is within the limits.
pub(crate) fn open(
    bytes: &[u8],
    format: ImageFormat,
) -> Result<Box<dyn ImageDecoder + '_>, ImageError> {
    if format == ImageFormat::Ico
        && let Some(png) = png_icon(bytes)
    {
        return open(png, ImageFormat::Png);
    }
    let decoder: Box<dyn ImageDecoder> = if format == ImageFormat::Hdr {
        // Many programs write their own name in place of `RADIANCE`.
        Box::new(HdrDecoder::new_nonstrict(bytes)?)
    } else {
        if let Some(size) = claimed_size(bytes, format) {
            check_size(size)?;
        }
        Box::new(ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?)
    };
    check_size(decoder.dimensions().into())?;
    Ok(decoder)
}

/// The largest picture of an icon, if that is a PNG. The ICO decoder takes only RGBA ones.
fn png_icon(bytes: &[u8]) -> Option<&[u8]> {
    let count = u16::from_le_bytes(*bytes.get(4..)?.first_chunk()?);
    let entries = bytes[6..].as_chunks::<16>().0.iter().take(count.into());
    // A width of 0 stands for 256.
    let largest = entries.max_by_key(|entry| (entry[0].wrapping_sub(1), entry[6]))?;
    let picture = bytes.get(u32::from_le_bytes(*largest.last_chunk()?) as usize..)?;
    picture.starts_with(b"\x89PNG").then_some(picture)
}

/// The size in a PNG's header. Its decoder tells none until it has found the pixels too.
fn claimed_size(bytes: &[u8], format: ImageFormat) -> Option<[u32; 2]> {
    let side = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
    let has_header = format == ImageFormat::Png && bytes.get(12..16)? == b"IHDR";
    has_header.then_some([side(16)?, side(20)?])
}

/// The first frame, upright.
pub(crate) fn read(
    import: &mut Import<'_>,
    bytes: &[u8],
    format: ImageFormat,
) -> Result<Picture, ImageError> {
    let mut decoder = open(bytes, format)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    if format == ImageFormat::Jpeg && !has_jpeg_end(bytes) {
        import.warn("the JPEG data stops early, so part of the picture may be missing");
    }
    let size = [image.width(), image.height()];
    let pixels = match image {
        DynamicImage::ImageRgb32F(floats) => {
            let half = |value: f32| f16::from_f32(value.min(f16::MAX.into()));
            let texel = |&[red, green, blue]: &[f32; 3]| [red, green, blue, 1.0].map(half);
            let texels = floats.as_chunks().0.iter().map(texel).collect();
            Pixels::Halves(Plane { size, texels })
        }
        DynamicImage::ImageRgb8(bytes) => {
            let texel = |&[red, green, blue]: &[u8; 3]| [red, green, blue, u8::MAX];
            let texels = bytes.as_chunks().0.iter().map(texel).collect();
            Pixels::Bytes(Plane { size, texels })
        }
        other => Pixels::Bytes(Plane::of_bytes(size, other.into_rgba8().into_raw())),
    };
    Ok(Picture {
        shown: size,
        pixels,
    })
}

/// Whether an end marker follows the last scan. The decoder fills in what is missing, silently.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    let mut backwards = bytes.windows(2).rev();
    backwards.find(|pair| matches!(pair, [0xff, 0xd9 | 0xda])) == Some(&[0xff, 0xd9])
}

/// Bare RGBA pixels, if a header of two numbers or the file's name gives a size that they fill.
pub(crate) fn raw(path: &str, bytes: &[u8]) -> Option<Result<Picture, ImageError>> {
    let side = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let from_header = || Some(([side(0)?, side(4)?], &bytes[8..]));
    let name = path.rsplit('/').next()?;
    let from_name = name.match_indices(['x', 'X']).filter_map(|(at, _)| {
        let is_not_digit = |it: char| !it.is_ascii_digit();
        let width = name[..at].rsplit(is_not_digit).next()?.parse().ok()?;
        let height = name[at + 1..].split(is_not_digit).next()?.parse().ok()?;
        Some(([width, height], bytes))
    });
    let (size, pixels) = from_name
        .chain(from_header())
        .find(|([width, height], pixels)| {
            u128::from(*width) * u128::from(*height) * 4 == pixels.len() as u128
        })?;
    Some(check_size(size).map(|()| Picture {
        shown: size,
        pixels: Pixels::Bytes(Plane::of_bytes(size, pixels.to_vec())),
    }))
}
