//! An animated GIF with one palette for the whole clip, so that nothing flickers.

use crate::error::{CaptureError, Result};
use crate::{Plan, Schedule};
use color_quant::NeuQuant;
use rustc_hash::FxHashMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// The index that shows nothing. The colours come before it.
const CLEAR: u8 = 255;
/// A pixel with less alpha is clear, and any other opaque.
const LEAST_ALPHA: u8 = 128;
/// About how many pixels a palette is learnt from.
const SAMPLES: u64 = 1 << 19;

struct Palette {
    rgb: Vec<u8>,
    /// Every colour of the clip if they all fit; else those that were looked up.
    indices: FxHashMap<[u8; 3], u8>,
    learnt: Option<NeuQuant>,
}

fn colours(rgba: &[u8]) -> impl Iterator<Item = Option<[u8; 3]>> {
    let pixels = rgba.as_chunks().0.iter();
    pixels.map(|&[red, green, blue, alpha]| (alpha >= LEAST_ALPHA).then_some([red, green, blue]))
}

impl Palette {
    fn of(frames: impl Iterator<Item = Result<Vec<u8>>>, pixels: u64) -> Result<Self> {
        let (mut rgb, mut indices) = (Vec::new(), FxHashMap::default());
        let (mut samples, mut seen, mut next_sample) = (Vec::new(), 0u64, 0);
        for frame in frames {
            for colour in colours(&frame?).flatten() {
                if indices.len() <= CLEAR.into() && !indices.contains_key(&colour) {
                    indices.insert(colour, indices.len() as u8);
                    rgb.extend(colour);
                }
                if seen == next_sample {
                    samples.extend([colour[0], colour[1], colour[2], 255]);
                    // Uneven gaps, or the samples could all fall in a few columns.
                    let chance = seen.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
                    next_sample += 1 + chance % (2 * (pixels / SAMPLES) + 1);
                }
                seen += 1;
            }
        }
        let learnt = (indices.len() > CLEAR.into()).then(|| {
            // The network needs many rounds to settle, however few pixels there are.
            let rounds = (SAMPLES as usize / samples.len()).max(1);
            NeuQuant::new(1, CLEAR.into(), &samples.repeat(rounds))
        });
        if let Some(learnt) = &learnt {
            rgb = learnt.color_map_rgb();
            indices.clear();
        }
        rgb.resize(256 * 3, 0);
        Ok(Self {
            rgb,
            indices,
            learnt,
        })
    }

    fn index(&mut self, colour: [u8; 3]) -> u8 {
        let [red, green, blue] = colour;
        let nearest = |learnt: &NeuQuant| learnt.index_of(&[red, green, blue, 255]) as u8;
        let index = self.indices.entry(colour);
        *index.or_insert_with(|| self.learnt.as_ref().map_or(CLEAR, nearest))
    }
}

/// In hundredths of a second. Each frame's start is rounded, not its length, so the clip keeps time.
fn delay(schedule: Schedule, frame: u64) -> u16 {
    let start = |frame| (schedule.time(frame).as_millis() + 5) / 10;
    (start(frame + 1) - start(frame)) as u16
}

/// Writes `count` frames, each of which is asked for twice.
pub(crate) fn write(
    path: &Path,
    plan: &Plan,
    count: u64,
    frame: impl Fn(u64) -> Result<Vec<u8>>,
) -> Result<()> {
    let [width, height] = plan.layout.output.map(|side| side as u16);
    let pixels = u64::from(width) * u64::from(height) * count;
    let mut palette = Palette::of((0..count).map(&frame), pixels)?;
    let failed = CaptureError::file("write", path);
    let unwritten = |error| failed(io::Error::other(error));
    let file = BufWriter::new(std::fs::File::create(path).map_err(&failed)?);
    let mut gif = gif::Encoder::new(file, width, height, &palette.rgb).map_err(unwritten)?;
    gif.set_repeat(gif::Repeat::Infinite).map_err(unwritten)?;
    for number in 0..count {
        let rgba = frame(number)?;
        let indices = colours(&rgba).map(|colour| colour.map_or(CLEAR, |it| palette.index(it)));
        let picture = gif::Frame {
            width,
            height,
            delay: delay(plan.schedule, number),
            dispose: gif::DisposalMethod::Background,
            transparent: plan.config.transparent.then_some(CLEAR),
            buffer: Vec::from_iter(indices).into(),
            ..Default::default()
        };
        gif.write_frame(&picture).map_err(unwritten)?;
    }
    let mut file = gif.into_inner().map_err(unwritten)?;
    file.flush().map_err(&failed)
}
