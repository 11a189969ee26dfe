//! Plain pixels, as scripts write and save them.

use std::borrow::Cow;
use std::sync::Arc;

use perro_assets::{AssetError, Baked, Bytes};
use perro_math::srgb;
use rkyv::util::AlignedVec;

use crate::{ArchivedImage, ColorSpace, Format, Image, MAX_SIDE};

/// Why pixels were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PixelError {
    /// No texture can have the size.
    #[error("the size is {} x {}, and each side must be from 1 to {MAX_SIDE}", .0[0], .0[1])]
    Size([u32; 2]),
    /// There are too many or too few.
    #[error("{} x {} pixels take {} bytes, not {given}", size[0], size[1], Format::Rgba8.bytes(*size))]
    Length {
        /// The size that was named.
        size: [u32; 2],
        /// How many bytes came with it.
        given: usize,
    },
    /// A region does not lie inside a texture of this size.
    #[error("the region does not lie inside the texture, which is {} x {}", .0[0], .0[1])]
    Outside([u32; 2]),
    /// They could not be stored.
    #[error(transparent)]
    Asset(#[from] AssetError),
}

/// Rows of pixels from the top, with a byte for each of red, green, blue and alpha.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rgba8<'a> {
    size: [u32; 2],
    bytes: Cow<'a, [u8]>,
}

impl<'a> Rgba8<'a> {
    /// Checks that `bytes` fill a texture of this size.
    pub fn new(size: [u32; 2], bytes: &'a [u8]) -> Result<Self, PixelError> {
        let given = bytes.len();
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Err(PixelError::Size(size))
        } else if given != Format::Rgba8.bytes(size) {
            Err(PixelError::Length { size, given })
        } else {
            Ok(Self {
                size,
                bytes: bytes.into(),
            })
        }
    }

    /// The first level of any image. Light beyond white is clipped.
    pub fn of(image: &ArchivedImage) -> Self {
        let levels = image.levels().without_blocks();
        let (size, bytes) = (pixel_size(image), levels.first().bytes);
        let mut texels = match levels.format() {
            Format::Rgba16Float => bytes.as_chunks().0.iter().map(from_halves).collect(),
            _ => bytes.as_chunks().0.to_vec(),
        };
        if size != image.texels() {
            let [from, to] = [image.texels(), size].map(|size| size.map(|side| side as usize));
            let nearest = |axis: usize, at: usize| (2 * at + 1) * from[axis] / (2 * to[axis]);
            let texel = |at| texels[nearest(1, at / to[0]) * from[0] + nearest(0, at % to[0])];
            texels = (0..to[0] * to[1]).map(texel).collect();
        }
        Self {
            size,
            bytes: texels.into_flattened().into(),
        }
    }

    /// The pixels.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// An image of one level.
    pub fn bake(self, space: ColorSpace) -> Result<Baked<Image>, PixelError> {
        Ok(Baked::new(&Image {
            width: self.size[0],
            height: self.size[1],
            texels: self.size,
            format: Format::Rgba8,
            space,
            has_mips: false,
            filtered: false,
            data: self.bytes.into_owned(),
        })?)
    }

    /// The content of a PNG file.
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.bytes)?;
        writer.finish()?;
        Ok(file)
    }
}

impl ArchivedImage {
    /// The space of the bytes that [`Rgba8::of`] gives.
    pub fn space_of_bytes(&self) -> ColorSpace {
        match self.format {
            Format::Rgba8 | Format::Bc7 => self.space,
            Format::Rgba16Float | Format::Bc6h => ColorSpace::Srgb,
        }
    }
}

/// `image` with `patch` laid on it at `corner`, as an image of one level.
///
/// `release` is called once the region is known to fit, and should drop other handles to the image.
/// If none is left and the image has one level already, only the region is copied.
pub fn write_region(
    mut image: Baked<Image>,
    corner: [u32; 2],
    patch: &Rgba8<'_>,
    release: impl FnOnce(),
) -> Result<Baked<Image>, PixelError> {
    let size = pixel_size(&image);
    if (0..2).any(|axis| corner[axis].saturating_add(patch.size[axis]) > size[axis]) {
        return Err(PixelError::Outside(size));
    }
    if image.format != Format::Rgba8 || image.has_mips || image.filtered || image.texels() != size {
        image = Rgba8::of(&image).bake(image.space_of_bytes())?;
    }
    let data = image.data.as_ptr().addr() - image.bytes().as_ptr().addr();
    let mut stored = match image.bytes() {
        Bytes::Shared(stored) => stored.clone(),
        Bytes::Embedded(bytes) => {
            let mut copy = AlignedVec::new();
            copy.extend_from_slice(bytes);
            Arc::new(copy)
        }
    };
    drop(image);
    release();
    let [left, top, width, count] =
        [corner[0], corner[1], size[0], patch.size[0]].map(|it| it as usize);
    let rows = Arc::make_mut(&mut stored)[data..]
        .chunks_mut(width * 4)
        .skip(top);
    for (row, pixels) in rows.zip(patch.bytes.chunks(count * 4)) {
        row[left * 4..][..count * 4].copy_from_slice(pixels);
    }
    Ok(Baked::read(Bytes::Shared(stored))?)
}

/// The displayed size, unless no texture can have it.
fn pixel_size(image: &ArchivedImage) -> [u32; 2] {
    let fits = image.size().iter().all(|&side| side <= MAX_SIDE);
    if fits { image.size() } else { image.texels() }
}

fn from_halves(texel: &[u8; 8]) -> [u8; 4] {
    std::array::from_fn(|channel| {
        let half = u16::from_le_bytes([texel[2 * channel], texel[2 * channel + 1]]);
        // A half's bits, moved into a float's place, are too small by the difference of the biases.
        let value = f32::from_bits(u32::from(half) << 13) * (1_u128 << 112) as f32;
        let encoded = match channel {
            3 => value,
            _ => srgb::from_linear(value),
        };
        (encoded * 255.0 + 0.5) as u8
    })
}
