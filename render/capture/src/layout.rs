//! The sizes of a capture, and where the source lies in the output.

use crate::error::{CaptureError, Result};
use perro_screen::capture::{CaptureConfig, CaptureSource, Framing, OutputFormat};

/// The sizes of a capture. None has a side of 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The window that the source stands for, or its own picture.
    pub source: [u32; 2],
    /// The frames that are written.
    pub output: [u32; 2],
    /// The output's pixels that the whole source covers, about the same middle. Less leaves bars,
    /// and more is cut off.
    pub content: [u32; 2],
    /// The pixels that the source is drawn in.
    pub drawn: [u32; 2],
    /// The output, in those pixels.
    pub render: [u32; 2],
    /// The wider or taller window that an expanded camera is drawn for.
    pub expanded: Option<[f32; 2]>,
}

/// The side along `axis` of the rectangle of `shape` whose other side is `other`, to the nearest
/// multiple of `unit`.
pub(crate) fn side(shape: [u32; 2], axis: usize, other: u64, unit: u64) -> u64 {
    let (along, across) = (u64::from(shape[axis]), u64::from(shape[1 - axis]) * unit);
    ((other.saturating_mul(along).saturating_add(across / 2)) / across).max(1) * unit
}

fn output_size(config: &CaptureConfig, source: [u32; 2]) -> [u64; 2] {
    let shape = config.aspect.unwrap_or(source);
    // Most players need even sides in H.264, so a side that is ours to choose is even.
    let format = config.output.as_ref().map(|it| it.format);
    let unit = 1 + u64::from(format == Some(OutputFormat::Mp4));
    let with_height = |height| [side(shape, 0, height, unit), height];
    match [config.width, config.height].map(|side| side.map(u64::from)) {
        [Some(width), Some(height)] => [width, height],
        [Some(width), None] => [width, side(shape, 1, width, unit)],
        [None, Some(height)] => with_height(height),
        [None, None] if config.aspect.is_some() => with_height(source[1].into()),
        [None, None] => source.map(u64::from),
    }
}

impl Layout {
    /// `limit` is the longest side that can be drawn.
    pub(crate) fn new(config: &CaptureConfig, source: [u32; 2], limit: u32) -> Result<Self> {
        let checked = |size: [u64; 2]| match size[0].max(size[1]) <= limit.into() {
            true => Ok(size.map(|side| side as u32)),
            false => Err(CaptureError::TooLarge { size, limit }),
        };
        let output = checked(output_size(config, source))?;
        let [width, height] = output.map(u64::from);
        let by_width = [width, side(source, 1, width, 1)];
        let by_height = [side(source, 0, height, 1), height];
        let (inside, around) = match by_width[1] <= height && by_height[0] >= width {
            true => (by_width, by_height),
            false => (by_height, by_width),
        };
        let is_camera = matches!(
            config.source,
            CaptureSource::Camera2D(_) | CaptureSource::Camera3D(_)
        );
        let expands = is_camera && config.framing == Framing::Expand;
        // A side that was rounded to whole pixels leaves no bar.
        let follows = config.aspect.is_none() && config.width.and(config.height).is_none();
        let content = match config.framing {
            _ if expands || follows || by_width == [width, height] => [width, height],
            Framing::Stretch => [width, height],
            Framing::Fit | Framing::Expand => inside,
            Framing::Crop => around,
        };
        let fine = |size: [u64; 2]| checked(size.map(|it| it * u64::from(config.supersample)));
        // A picture that is drawn already gains nothing from being enlarged first.
        let (drawn, render) = match config.source {
            CaptureSource::RenderTarget(_) => (source, source),
            _ => (fine(content)?, fine([width, height])?),
        };
        let scale = (source[0] as f32 / width as f32).max(source[1] as f32 / height as f32);
        Ok(Self {
            source,
            output,
            content: content.map(|side| side as u32),
            drawn,
            render,
            expanded: expands.then(|| output.map(|side| side as f32 * scale)),
        })
    }
}
