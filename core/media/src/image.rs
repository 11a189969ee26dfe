//! A texture with its mip levels.

use std::borrow::Cow;

use perro_assets::{Asset, Kind, require};
use perro_ids::TextureID;

use crate::Levels;

/// The longest side of a texture: what WebGPU promises of every adapter.
pub const MAX_SIDE: u32 = 8192;

/// Smaller images would save too little to be worth a copy at load.
const LEAST_FILTERED: usize = 16 << 10;

/// How texels are stored. Alpha is never multiplied into the colour.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    rkyv::Archive,
    rkyv::Serialize,
    rkyv::Portable,
    rkyv::bytecheck::CheckBytes,
)]
#[rkyv(as = Self)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Format {
    /// A byte for each of red, green, blue and alpha.
    Rgba8,
    /// A little-endian half float for each.
    Rgba16Float,
    /// Blocks of 4 x 4 texels in 16 bytes, which stand for [`Self::Rgba8`].
    Bc7,
    /// Such blocks, unsigned, for an opaque [`Self::Rgba16Float`].
    Bc6h,
}

impl Format {
    /// The side of a block in texels, and its size in bytes.
    pub fn block(self) -> (u32, usize) {
        match self {
            Self::Rgba8 => (1, 4),
            Self::Rgba16Float => (1, 8),
            Self::Bc7 | Self::Bc6h => (4, 16),
        }
    }

    /// The size in bytes of a level.
    pub fn bytes(self, size: [u32; 2]) -> usize {
        let (side, bytes) = self.block();
        let [across, down] = size.map(|texels| texels.div_ceil(side) as usize);
        across * down * bytes
    }
}

/// What an image's red, green and blue mean.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    rkyv::Archive,
    rkyv::Serialize,
    rkyv::Portable,
    rkyv::bytecheck::CheckBytes,
)]
#[rkyv(as = Self)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum ColorSpace {
    /// Colours, on the sRGB curve.
    Srgb,
    /// Plain numbers.
    Linear,
}

/// The sizes of a full mip chain, from `size` down to 1 x 1.
pub fn level_sizes(size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> + Clone {
    std::iter::successors(Some(size), |size| {
        (size[0].max(size[1]) > 1).then(|| size.map(|side| (side / 2).max(1)))
    })
}

/// A texture with its mip levels.
#[derive(Clone, Debug, rkyv::Archive, rkyv::Serialize)]
pub struct Image {
    /// The width in pixels, as displayed.
    pub width: u32,
    /// The height in pixels, as displayed.
    pub height: u32,
    /// The size of the first level, which covers the displayed area whatever its size.
    pub(crate) texels: [u32; 2],
    /// How texels are stored.
    pub format: Format,
    /// What they mean.
    pub space: ColorSpace,
    /// Whether there is a full chain of levels, and not just the first.
    pub has_mips: bool,
    /// Whether each byte of `data` holds its difference from the same byte of the texel before.
    pub(crate) filtered: bool,
    /// The levels, largest first, with no padding.
    pub(crate) data: Vec<u8>,
}

impl Image {
    /// An image that is displayed at `shown`, from all the levels of [`level_sizes`] in a row.
    pub fn with_mips(
        shown: [u32; 2],
        texels: [u32; 2],
        format: Format,
        space: ColorSpace,
        mut data: Vec<u8>,
    ) -> Self {
        let filtered = format == Format::Rgba8 && data.len() >= LEAST_FILTERED;
        if filtered {
            let mut before = [0; 4];
            for texel in data.as_chunks_mut::<4>().0 {
                let change = std::array::from_fn(|at| texel[at].wrapping_sub(before[at]));
                before = std::mem::replace(texel, change);
            }
        }
        let [width, height] = shown;
        Self {
            width,
            height,
            texels,
            format,
            space,
            has_mips: true,
            filtered,
            data,
        }
    }
}

impl ArchivedImage {
    /// The width and height, as displayed.
    pub fn size(&self) -> [u32; 2] {
        [self.width.into(), self.height.into()]
    }

    /// The size of the first level. It is whole blocks, and at most [`MAX_SIDE`] each way.
    pub fn texels(&self) -> [u32; 2] {
        self.texels.map(u32::from)
    }

    /// The levels, ready for a GPU. Only a large [`Format::Rgba8`] image from a file is copied.
    pub fn levels(&self) -> Levels<'_> {
        let mut data = Cow::Borrowed(self.data.as_slice());
        if self.filtered {
            let mut before = [0_u8; 4];
            for texel in data.to_mut().as_chunks_mut::<4>().0 {
                before = std::array::from_fn(|at| texel[at].wrapping_add(before[at]));
                *texel = before;
            }
        }
        Levels {
            format: self.format,
            texels: self.texels(),
            data,
        }
    }
}

impl Asset for Image {
    const KIND: Kind = Kind::Image;
    type Id = TextureID;

    fn check(image: &ArchivedImage) -> Result<(), &'static str> {
        let block = image.format.block().0;
        let fits = |side: u32| (1..=MAX_SIDE).contains(&side) && side.is_multiple_of(block);
        if image.size().contains(&0) || !image.texels().into_iter().all(fits) {
            return Err("no texture can have the image's size");
        }
        let sizes = level_sizes(image.texels()).take(if image.has_mips { usize::MAX } else { 1 });
        let bytes: usize = sizes.map(|size| image.format.bytes(size)).sum();
        require(
            bytes == image.data.len(),
            "the texels do not match the size",
        )
    }
}
