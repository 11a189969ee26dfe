//! Scales and frames a picture. Pixels are averaged as light, each weighted by its alpha, so that
//! edges neither darken nor take on the colour of what cannot be seen.

use std::sync::LazyLock;

use perro_math::srgb;

/// A picture in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Its width and height.
    pub size: [u32; 2],
    /// Rows of sRGB and alpha from the top. Alpha is not multiplied in.
    pub rgba: Vec<u8>,
}

/// Fine enough that every byte survives the round trip.
const LEVELS: usize = 16383;

struct Srgb {
    to_light: [f32; 256],
    to_byte: Vec<u8>,
}

static SRGB: LazyLock<Srgb> = LazyLock::new(|| {
    let decode = |byte: usize| srgb::to_linear(byte as f32 / 255.0);
    let encode = |level: usize| srgb::from_linear(level as f32 / LEVELS as f32);
    Srgb {
        to_light: std::array::from_fn(decode),
        to_byte: Vec::from_iter((0..=LEVELS).map(|level| (encode(level) * 255.0 + 0.5) as u8)),
    }
});

impl Srgb {
    /// Light with alpha multiplied in.
    fn decode(&self, [red, green, blue, alpha]: [u8; 4]) -> [f32; 4] {
        let alpha = f32::from(alpha) * (1.0 / 255.0);
        let light = |byte: u8| self.to_light[usize::from(byte)] * alpha;
        [light(red), light(green), light(blue), alpha]
    }

    fn encode(&self, [red, green, blue, alpha]: [f32; 4], transparent: bool) -> [u8; 4] {
        let alpha = if transparent { alpha } else { 1.0 };
        let scale = LEVELS as f32 / alpha;
        let byte = |light: f32| self.to_byte[((light * scale + 0.5) as usize).min(LEVELS)];
        match (alpha * 255.0 + 0.5) as u8 {
            0 => [0; 4],
            alpha => [byte(red), byte(green), byte(blue), alpha],
        }
    }
}

/// For each output pixel along an axis, the source pixels under it with their shares of it.
fn shares(source: u32, content: u32, output: u32) -> Vec<Vec<(usize, f32)>> {
    let [source, content, output] = [source, content, output].map(i64::from);
    // Lengths count in units of which a source pixel has `content`, and an output pixel `source`.
    let under = |pixel: i64| {
        let (start, end) = (pixel * source, (pixel + 1) * source);
        let covered = (start / content..=(end - 1) / content).map(|index| {
            let length = end.min((index + 1) * content) - start.max(index * content);
            (index as usize, length as f32 / source as f32)
        });
        covered.collect()
    };
    let pixels = (0..output).map(|pixel| pixel - (output - content) / 2);
    let pixels = pixels.map(|pixel| (0..content).contains(&pixel).then(|| under(pixel)));
    pixels.map(Option::unwrap_or_default).collect()
}

/// The pixels of a picture of size `output`, whose middle `picture` covers with the size `content`.
/// Unless it is `transparent`, it lies on black.
pub(crate) fn resample(
    picture: Picture,
    content: [u32; 2],
    output: [u32; 2],
    transparent: bool,
) -> Vec<u8> {
    let (source, srgb) = (picture.rgba.as_chunks::<4>().0, &*SRGB);
    let is_same_size = picture.size == content && content == output;
    if is_same_size && (transparent || source.iter().all(|pixel| pixel[3] == 255)) {
        return picture.rgba;
    }
    let [columns, rows] =
        [0, 1].map(|axis| shares(picture.size[axis], content[axis], output[axis]));
    let add = |sum: [f32; 4], light: [f32; 4], share: f32| {
        std::array::from_fn(|channel| sum[channel] + light[channel] * share)
    };
    let width = picture.size[0] as usize;
    let mut sums = vec![[0.0; 4]; width];
    let mut pixels = Vec::with_capacity(columns.len() * rows.len());
    for row in &rows {
        sums.fill([0.0; 4]);
        for &(y, share) in row {
            for (sum, &pixel) in sums.iter_mut().zip(&source[y * width..]) {
                *sum = add(*sum, srgb.decode(pixel), share);
            }
        }
        pixels.extend(columns.iter().map(|column| {
            let mean = (column.iter()).fold([0.0; 4], |sum, &(x, share)| add(sum, sums[x], share));
            srgb.encode(mean, transparent)
        }));
    }
    pixels.into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: [u8; 4] = [255, 0, 0, 255];
    const BLUE: [u8; 4] = [0, 0, 255, 255];
    const BLACK: [u8; 4] = [0, 0, 0, 255];

    fn row(pixels: &[[u8; 4]], content: u32, output: u32, transparent: bool) -> Vec<[u8; 4]> {
        let picture = Picture {
            size: [pixels.len() as u32, 1],
            rgba: pixels.concat(),
        };
        let rgba = resample(picture, [content, 1], [output, 1], transparent);
        rgba.as_chunks().0.to_vec()
    }

    #[test]
    fn pixels_are_averaged_as_light_and_by_their_alpha() {
        assert_eq!(row(&[[255; 4], BLACK], 1, 1, false), [[188, 188, 188, 255]]);
        assert_eq!(row(&[RED, [0, 255, 0, 0]], 1, 1, true), [[255, 0, 0, 128]]);
        assert_eq!(row(&[RED, [0, 255, 0, 0]], 1, 1, false), [[188, 0, 0, 255]]);
    }

    #[test]
    fn a_flat_colour_keeps_its_bytes() {
        for byte in 1..=255 {
            assert_eq!(row(&[[byte; 4]; 7], 3, 3, true), [[byte; 4]; 3]);
        }
    }

    #[test]
    fn content_is_centred_between_bars_or_cut_off() {
        assert_eq!(row(&[RED, BLUE], 2, 4, false), [BLACK, RED, BLUE, BLACK]);
        assert_eq!(row(&[RED], 1, 3, true), [[0; 4], RED, [0; 4]]);
        assert_eq!(row(&[BLACK, RED, BLUE, BLACK], 4, 2, false), [RED, BLUE]);
        assert_eq!(row(&[RED, BLUE], 4, 4, false), [RED, RED, BLUE, BLUE]);
    }
}
