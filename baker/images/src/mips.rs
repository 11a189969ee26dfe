//! From a decoded picture to the levels that a GPU takes.

use perro_media::{ColorSpace, Format, Image, level_sizes};

use crate::resize::{COLORS, Mixer, Numbers};
use crate::{Picture, Pixels, Plane, blocks, fitted};

pub(crate) fn bake(picture: Picture, space: ColorSpace, compress: bool) -> Image {
    let Picture { shown, pixels } = picture;
    let (format, space) = match (&pixels, compress) {
        (Pixels::Bytes(_), false) => (Format::Rgba8, space),
        (Pixels::Bytes(_), true) => (Format::Bc7, space),
        (Pixels::Halves(_), false) => (Format::Rgba16Float, ColorSpace::Linear),
        (Pixels::Halves(_), true) => (Format::Bc6h, ColorSpace::Linear),
    };
    // A GPU wants whole blocks in the first level. Stretching keeps texture coordinates right.
    let size = fitted(shown).map(|side| side.next_multiple_of(format.block().0));
    let mut data = Vec::with_capacity(level_sizes(size).map(|size| format.bytes(size)).sum());
    match pixels {
        Pixels::Bytes(plane) => {
            let store = |level: &Plane<u8>| match format {
                Format::Bc7 => blocks::bc7(level, &mut data),
                _ => data.extend_from_slice(level.texels.as_flattened()),
            };
            match space {
                ColorSpace::Srgb => each_level(plane, size, &*COLORS, store),
                ColorSpace::Linear => each_level(plane, size, &Numbers, store),
            }
        }
        Pixels::Halves(plane) => each_level(plane, size, &Numbers, |level| match format {
            Format::Bc6h => blocks::bc6h(level, &mut data),
            _ => data.extend(
                level
                    .texels
                    .as_flattened()
                    .iter()
                    .flat_map(|it| it.to_le_bytes()),
            ),
        }),
    }
    Image::with_mips(shown, size, format, space, data)
}

fn each_level<T: bytemuck::Pod + Send + Sync>(
    mut plane: Plane<T>,
    first: [u32; 2],
    mixer: &impl Mixer<T>,
    mut store: impl FnMut(&Plane<T>),
) {
    for size in level_sizes(first) {
        if size != plane.size {
            plane = plane.resized(size, mixer);
        }
        mixer.finish(&mut plane);
        store(&plane);
    }
}
