//! An image's levels as a GPU takes them.

use std::borrow::Cow;

use crate::{Format, level_sizes};

const HALF_ONE: u16 = 0x3c00;

/// One mip level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level<'a> {
    /// Its width and height in texels.
    pub size: [u32; 2],
    /// Its rows of texels or of blocks, from the top, with no padding.
    pub bytes: &'a [u8],
}

/// The mip levels of an image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Levels<'a> {
    pub(crate) format: Format,
    pub(crate) texels: [u32; 2],
    pub(crate) data: Cow<'a, [u8]>,
}

impl Levels<'_> {
    /// How their texels are stored.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The largest.
    pub fn first(&self) -> Level<'_> {
        Level {
            size: self.texels,
            bytes: &self.data[..self.format.bytes(self.texels)],
        }
    }

    /// Each of them, largest first.
    pub fn iter(&self) -> impl Iterator<Item = Level<'_>> {
        let mut rest = &*self.data;
        level_sizes(self.texels).map_while(move |size| {
            let bytes = rest.split_off(..self.format.bytes(size))?;
            Some(Level { size, bytes })
        })
    }

    /// The same levels for an adapter that has no block formats.
    pub fn without_blocks(self) -> Self {
        let mut data = Vec::new();
        let format = match self.format {
            Format::Rgba8 | Format::Rgba16Float => return self,
            Format::Bc7 => {
                self.iter().for_each(|level| decode(level, bc7, &mut data));
                Format::Rgba8
            }
            Format::Bc6h => {
                self.iter().for_each(|level| decode(level, bc6h, &mut data));
                Format::Rgba16Float
            }
        };
        Self {
            format,
            texels: self.texels,
            data: data.into(),
        }
    }
}

/// Appends the texels of a level of blocks to `out`.
fn decode<const N: usize>(
    level: Level<'_>,
    texels_of: fn(&[u8]) -> [[u8; N]; 16],
    out: &mut Vec<u8>,
) {
    let [width, height] = level.size.map(|side| side as usize);
    let start = out.len();
    out.resize(start + width * height * N, 0);
    let bands = out[start..].as_chunks_mut::<N>().0.chunks_mut(width * 4);
    for (band, blocks) in bands.zip(level.bytes.chunks(width.div_ceil(4) * 16)) {
        for (left, block) in (0..width).step_by(4).zip(blocks.chunks(16)) {
            let count = 4.min(width - left);
            for (row, texels) in band.chunks_mut(width).zip(texels_of(block).chunks(4)) {
                row[left..left + count].copy_from_slice(&texels[..count]);
            }
        }
    }
}

fn bc7(block: &[u8]) -> [[u8; 4]; 16] {
    let mut texels = [[0; 4]; 16];
    bcdec_rs::bc7(block, texels.as_flattened_mut(), 16);
    texels
}

fn bc6h(block: &[u8]) -> [[u8; 8]; 16] {
    let mut texels = [[0; 3]; 16];
    bcdec_rs::bc6h_half(block, texels.as_flattened_mut(), 12, false);
    texels.map(|[red, green, blue]| {
        let halves = [red, green, blue, HALF_ONE].map(u16::to_le_bytes);
        std::array::from_fn(|at| halves.as_flattened()[at])
    })
}
