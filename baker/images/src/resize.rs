//! Resizing by area: each new texel is the mean of exactly the part of the picture that it covers.

use std::sync::LazyLock;

use half::f16;
use perro_math::srgb;

/// About how many texels one task writes.
const TEXELS_A_TASK: usize = 1 << 15;

/// Rows of texels, from the top.
pub(crate) struct Plane<T> {
    pub size: [u32; 2],
    pub texels: Vec<[T; 4]>,
}

impl Plane<u8> {
    pub(crate) fn of_bytes(size: [u32; 2], bytes: Vec<u8>) -> Self {
        let texels = bytemuck::allocation::try_cast_vec(bytes)
            .unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec());
        Self { size, texels }
    }
}

/// How texels turn into numbers that can be averaged, and back.
pub(crate) trait Mixer<T>: Sync {
    fn load(&self, texel: [T; 4]) -> [f32; 4];
    fn store(&self, mean: [f32; 4]) -> [T; 4];

    /// Completes a level.
    fn finish(&self, _: &mut Plane<T>) {}
}

/// Four channels that have nothing to do with each other.
pub(crate) struct Numbers;

impl Mixer<u8> for Numbers {
    #[inline]
    fn load(&self, texel: [u8; 4]) -> [f32; 4] {
        texel.map(f32::from)
    }

    #[inline]
    fn store(&self, mean: [f32; 4]) -> [u8; 4] {
        mean.map(|value| (value + 0.5) as u8)
    }
}

impl Mixer<f16> for Numbers {
    #[inline]
    fn load(&self, texel: [f16; 4]) -> [f32; 4] {
        texel.map(f32::from)
    }

    #[inline]
    fn store(&self, mean: [f32; 4]) -> [f16; 4] {
        mean.map(|value| f16::from_f32(value.min(f16::MAX.into())))
    }
}

/// sRGB colours, which mix as light and count as much as they are opaque.
pub(crate) struct Colors {
    to_light: [f32; 256],
    from_light: [u8; Self::STEPS + 1],
}

pub(crate) static COLORS: LazyLock<Colors> = LazyLock::new(|| Colors {
    to_light: std::array::from_fn(|byte| srgb::to_linear(byte as f32 / 255.0)),
    from_light: std::array::from_fn(|step| {
        let value = srgb::from_linear(step as f32 / Colors::STEPS as f32);
        (value * 255.0 + 0.5) as u8
    }),
});

impl Colors {
    /// Fine enough that every byte survives the trip to light and back.
    const STEPS: usize = (1 << 14) - 1;
    /// Lets an area with nothing visible keep its mean colour, and is too small to tint any other.
    const LEAST_WEIGHT: f32 = 1.0 / 65_536.0;
}

impl Mixer<u8> for Colors {
    #[inline]
    fn load(&self, [red, green, blue, alpha]: [u8; 4]) -> [f32; 4] {
        let weight = f32::from(alpha) + Self::LEAST_WEIGHT;
        let light = |byte: u8| self.to_light[usize::from(byte)] * weight;
        [light(red), light(green), light(blue), weight]
    }

    #[inline]
    fn store(&self, [red, green, blue, weight]: [f32; 4]) -> [u8; 4] {
        let scale = Self::STEPS as f32 / weight;
        let byte = |light: f32| {
            self.from_light[usize::from((light * scale + 0.5) as u16).min(Self::STEPS)]
        };
        [byte(red), byte(green), byte(blue), (weight + 0.5) as u8]
    }

    /// A GPU's filter mixes in the colour of an invisible texel that touches a visible one, so
    /// each of those takes the colour of its neighbours. A texture may repeat, so its edges meet.
    fn finish(&self, plane: &mut Plane<u8>) {
        let [width, height] = plane.size.map(|side| side as usize);
        let around = |at: usize, count: usize| {
            [
                at.checked_sub(1).unwrap_or(count - 1),
                at,
                if at + 1 < count { at + 1 } else { 0 },
            ]
        };
        let texels = &mut plane.texels[..];
        let mut visible = vec![0; width];
        for y in 0..height {
            let rows = around(y, height).map(|row| row * width);
            let [above, row, below] = rows.map(|start| &texels[start..start + width]);
            if row.iter().all(|texel| texel[3] > 0) {
                continue;
            }
            for (x, alpha) in visible.iter_mut().enumerate() {
                *alpha = above[x][3] | row[x][3] | below[x][3];
            }
            for x in 0..width {
                let columns = around(x, width);
                if texels[rows[1] + x][3] > 0 || columns.iter().all(|&at| visible[at] == 0) {
                    continue;
                }
                let places = rows.map(|row| columns.map(|column| row + column));
                let near = places.as_flattened().iter().map(|&at| texels[at]);
                let mut sum = [0.0; 4];
                for texel in near.filter(|texel| texel[3] > 0) {
                    add(&mut sum, self.load(texel), 1.0);
                }
                let [red, green, blue, _] = self.store(sum);
                texels[rows[1] + x] = [red, green, blue, 0];
            }
        }
    }
}

#[inline]
fn add(sum: &mut [f32; 4], value: [f32; 4], share: f32) {
    *sum = std::array::from_fn(|channel| sum[channel] + value[channel] * share);
}

/// Along one axis: which old texels each new one covers, and their shares of it.
struct Taps {
    /// For each new texel, where its taps lie in `taps`.
    spans: Vec<std::ops::Range<usize>>,
    taps: Vec<(usize, f32)>,
}

impl Taps {
    fn new(from: u32, to: u32) -> Self {
        let (from, to, mut taps) = (from as usize, to as usize, Vec::new());
        // In units of which an old texel has `to` and a new one `from`, every bound is whole.
        let span = |new: usize| {
            let (start, end, first) = (new * from, (new + 1) * from, taps.len());
            taps.extend((start / to..end.div_ceil(to)).map(|old| {
                let overlap = end.min((old + 1) * to) - start.max(old * to);
                (old, overlap as f32 / from as f32)
            }));
            first..taps.len()
        };
        Self {
            spans: (0..to).map(span).collect(),
            taps,
        }
    }

    #[inline]
    fn of(&self, new: usize) -> &[(usize, f32)] {
        &self.taps[self.spans[new].clone()]
    }
}

impl<T: bytemuck::Pod + Send + Sync> Plane<T> {
    pub(crate) fn resized(&self, size: [u32; 2], mixer: &impl Mixer<T>) -> Self {
        let [across, down] = [0, 1].map(|axis| Taps::new(self.size[axis], size[axis]));
        let (old_width, width) = (self.size[0] as usize, size[0] as usize);
        let mut texels = vec![[T::zeroed(); 4]; width * size[1] as usize];
        let task = TEXELS_A_TASK.next_multiple_of(width);
        perro_jobs::for_each_chunk_mut(&mut texels, task, |first, rows| {
            let mut columns = vec![[0.0; 4]; old_width];
            for (y, row) in (first / width..).zip(rows.chunks_mut(width)) {
                columns.fill([0.0; 4]);
                for &(old, share) in down.of(y) {
                    for (sum, &texel) in columns.iter_mut().zip(&self.texels[old * old_width..]) {
                        add(sum, mixer.load(texel), share);
                    }
                }
                for (x, texel) in row.iter_mut().enumerate() {
                    let mut mean = [0.0; 4];
                    for &(old, share) in across.of(x) {
                        add(&mut mean, columns[old], share);
                    }
                    *texel = mixer.store(mean);
                }
            }
        });
        Self { size, texels }
    }
}
