//! Checks a request before any work is done.

use crate::error::{CaptureError, Result};
use crate::layout::{self, Layout};
use crate::names::Named;
use crate::output::Destination;
use crate::{Schedule, video};
use perro_screen::capture::{
    CaptureConfig, CaptureMode, CaptureSource, Framing, OutputFormat, OutputSpec,
};

const MOST_FPS: u64 = 1000;
const LONGEST_FRAME: u64 = 600;
const MOST_FRAMES: u64 = 10_000_000;
const MOST_SAMPLES: u32 = 16;

/// A capture whose options agree.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What was asked for.
    pub config: CaptureConfig,
    /// Its sizes.
    pub layout: Layout,
    /// Its times.
    pub schedule: Schedule,
    /// How many frames it has, if it has a duration.
    pub frames: Option<u64>,
}

impl Plan {
    /// No GPU draws a longer side.
    pub const LONGEST_SIDE: u32 = 16384;

    /// For a source of this size, on a GPU that draws sides up to `limit`. No file is looked at.
    pub fn new(config: CaptureConfig, source: [u32; 2], limit: u32) -> Result<Self> {
        check_numbers(&config)?;
        check_combinations(&config)?;
        if source.contains(&0) {
            return Err(CaptureError::Conflict("the source has no pixels".into()));
        }
        Ok(Self {
            layout: Layout::new(&config, source, limit.min(Self::LONGEST_SIDE))?,
            schedule: Schedule(config.fps),
            frames: frames(&config)?,
            config,
        })
    }

    /// What the user may not expect of the output.
    pub fn notes(&self) -> Option<String> {
        let OutputSpec { path, format, .. } = self.config.output.as_ref()?;
        let named = path
            .extension()
            .and_then(|it| OutputFormat::named(it.to_str()?));
        let note = match format {
            OutputFormat::PngSequence if named.is_some() => {
                "is a folder of PNG frames, whatever its name says"
            }
            _ if named.is_some_and(|named| named != *format) => {
                "has another format than its name says"
            }
            OutputFormat::Mp4 if video::is_odd(self.layout.output) => {
                "has an odd side, so its colour is stored as 4:4:4, which some players refuse"
            }
            OutputFormat::Gif if self.schedule.period() < 0.02 => {
                "has over 50 frames a second, which browsers play too slowly"
            }
            _ => return None,
        };
        Some(format!("note: {} {note}", path.display()))
    }
}

/// Whether `output` can be written: nothing foreign is in its way, and its encoder is there.
pub fn check_output(output: &OutputSpec) -> Result<()> {
    Destination::of(output)?.earlier_frames(u64::MAX)?;
    video::check(output)
}

fn check_numbers(config: &CaptureConfig) -> Result<()> {
    for (name, side) in [("width", config.width), ("height", config.height)] {
        if side == Some(0) {
            return Err(CaptureError::value(name, 0, "above 0"));
        }
    }
    if let Some([width, height]) = config.aspect.filter(|it| it.contains(&0)) {
        let shape = format!("{width}:{height}");
        return Err(CaptureError::value("aspect", shape, "two numbers above 0"));
    }
    if !(1..=MOST_SAMPLES).contains(&config.supersample) {
        let value = config.supersample;
        return Err(CaptureError::value("supersample", value, "from 1 to 16"));
    }
    let [frames, seconds] = [config.fps.numerator, config.fps.denominator].map(u64::from);
    if frames == 0 || frames > seconds * MOST_FPS || seconds > frames * LONGEST_FRAME {
        let value = format!("{frames}/{seconds}");
        return Err(CaptureError::value("fps", value, "from 1/600 to 1000"));
    }
    Ok(())
}

pub(crate) fn check_combinations(config: &CaptureConfig) -> Result<()> {
    let format = config.output.as_ref().map(|it| it.format);
    let is_target = matches!(config.source, CaptureSource::RenderTarget(_));
    let is_other_shape = |(shape, (width, height)): ([u32; 2], (u32, u32))| {
        layout::side(shape, 0, height.into(), 1).abs_diff(width.into()) > 1
            && layout::side(shape, 1, width.into(), 1).abs_diff(height.into()) > 1
    };
    let size = config.width.zip(config.height);
    let conflict = if is_target && config.framing == Framing::Expand {
        "`expand` cannot show more of a `target:`, which is drawn already; use `fit`, `crop` or `stretch`"
    } else if config.transparent && format == Some(OutputFormat::Mp4) {
        "mp4 cannot be transparent; use webm, webp, gif or png"
    } else if config.aspect.zip(size).is_some_and(is_other_shape) {
        "`width` and `height` make another shape than `aspect`; leave out one of the three"
    } else {
        return Ok(());
    };
    Err(CaptureError::Conflict(conflict.into()))
}

fn frames(config: &CaptureConfig) -> Result<Option<u64>> {
    let (Some(duration), schedule) = (config.duration, Schedule(config.fps)) else {
        return Ok(None);
    };
    let (frames, seconds) = (schedule.frame_from(duration), duration.as_secs_f64());
    if !(1..=MOST_FRAMES).contains(&frames) {
        let expected = "the length of 1 to 10 million frames";
        return Err(CaptureError::value("duration", seconds, expected));
    }
    if config.mode == CaptureMode::Offline && schedule.frame_by(duration) < frames {
        return Err(CaptureError::Conflict(format!(
            "`duration` times `fps` must be a whole number of frames, and is {:.3}; a duration of {} makes {frames}",
            seconds / schedule.period(),
            schedule.time(frames).as_secs_f64(),
        )));
    }
    Ok(Some(frames))
}
