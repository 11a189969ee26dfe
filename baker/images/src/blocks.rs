//! Block compression.

use block_compression::encode::{compress_rgba8, compress_rgba16};
use block_compression::{BC6HSettings, BC7Settings, CompressionVariant};
use half::f16;

use crate::Plane;

/// Appends the blocks of `level` to `out`.
pub(crate) fn bc7(level: &Plane<u8>, out: &mut Vec<u8>) {
    let is_opaque = level.texels.iter().all(|texel| texel[3] == u8::MAX);
    let settings = if is_opaque {
        BC7Settings::opaque_very_fast()
    } else {
        BC7Settings::alpha_very_fast()
    };
    each_band(level, out, |texels, blocks, width| {
        compress_rgba8(
            CompressionVariant::BC7(settings),
            texels,
            blocks,
            width,
            4,
            width * 4,
        );
    });
}

/// Appends the blocks of `level` to `out`.
pub(crate) fn bc6h(level: &Plane<f16>, out: &mut Vec<u8>) {
    each_band(level, out, |texels, blocks, width| {
        let variant = CompressionVariant::BC6H(BC6HSettings::very_fast());
        compress_rgba16(variant, texels, blocks, width, 4, width * 4);
    });
}

/// Calls `encode` with every four rows, filled up to whole blocks by repeating the edge.
fn each_band<T: Copy + Sync>(
    level: &Plane<T>,
    out: &mut Vec<u8>,
    encode: impl Fn(&[T], &mut [u8], u32) + Sync,
) {
    let [width, height] = level.size.map(|side| side as usize);
    let (start, padded) = (out.len(), width.next_multiple_of(4));
    // A block has as many bytes as texels.
    out.resize(start + padded * height.next_multiple_of(4), 0);
    perro_jobs::for_each_chunk_mut(&mut out[start..], padded * 4, |first, blocks| {
        let texel = |at: usize| {
            level.texels[(at / padded).min(height - 1) * width + (at % padded).min(width - 1)]
        };
        let band: Vec<_> = (first..first + blocks.len()).map(texel).collect();
        encode(band.as_flattened(), blocks, padded as u32);
    });
}
