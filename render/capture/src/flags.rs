//! The options of `perro capture`. The command checks them, and the runner reads the same words.

use crate::error::{CaptureError, Result};
use crate::metadata::{self, Action};
use crate::names::{Named, source_named};
use perro_screen::capture::{CaptureConfig, FrameRate, OutputFormat, OutputSpec};
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

/// A capture that a whole run of a game is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// It has an output, and a duration unless it is to take the `whole` game.
    pub config: CaptureConfig,
    /// What to replay.
    pub actions: Vec<Action>,
}

impl Order {
    /// Reads the names of options, without dashes, each followed by its value.
    pub fn parse(words: &[OsString]) -> Result<Self> {
        let get = |name: &str| words.as_chunks().0.iter().find(|[it, _]| it == name);
        let get = |name: &str| get(name).map(|[_, value]| value.as_os_str());
        let flags = Flags(&get);
        let whole = |name| flags.read(name, "a whole number", |it| it.parse().ok());
        let format = flags.read("format", "png, gif, webm, mp4 or webp", Named::named)?;
        let format = format.unwrap_or(OutputFormat::PngSequence);
        let sources = "main, camera2d:NODE, camera3d:NODE, ui:NODE or target:NODE";
        let source = flags.read("source", sources, source_named)?;
        let mode = flags.read("mode", "offline or realtime", Named::named)?;
        let framing = flags.read("framing", "fit, crop, expand or stretch", Named::named)?;
        let fps = flags.read("fps", "a number such as 30, 12.5 or 30000/1001", rate)?;
        let duration = flags.read("duration", "a number of seconds above 0", seconds)?;
        let aspect = flags.read("aspect", "preserve, or a shape such as 16:9", aspect)?;
        let usual = CaptureConfig::default();
        let config = CaptureConfig {
            output: Some(OutputSpec::new(get("output").unwrap_or_default(), format)),
            source: source.unwrap_or(usual.source),
            mode: mode.unwrap_or(usual.mode),
            width: whole("width")?,
            height: whole("height")?,
            aspect: aspect.flatten(),
            fps: fps.unwrap_or(usual.fps),
            duration: duration.or(get("whole").is_none().then_some(Duration::from_secs(1))),
            supersample: whole("supersample")?.unwrap_or(usual.supersample),
            framing: framing.unwrap_or(usual.framing),
            transparent: get("transparent").is_some(),
        };
        let actions = get("replay").map(|file| metadata::actions(Path::new(file)));
        let actions = actions.transpose()?.unwrap_or_default();
        Ok(Self { config, actions })
    }
}

struct Flags<'a>(&'a dyn Fn(&str) -> Option<&'a OsStr>);

impl Flags<'_> {
    fn read<T>(
        &self,
        name: &'static str,
        expected: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let read = |value: &OsStr| {
            let parsed = value.to_str().and_then(parse);
            parsed.ok_or_else(|| CaptureError::value(name, value.display(), expected))
        };
        self.0(name).map(read).transpose()
    }
}

/// A decimal number as an exact fraction.
fn decimal(text: &str) -> Option<[u32; 2]> {
    let (whole, part) = text.split_once('.').unwrap_or((text, ""));
    let part = part.trim_end_matches('0');
    let scale = 10u32.checked_pow(part.len() as u32)?;
    Some([format!("{whole}{part}").parse().ok()?, scale])
}

/// One decimal number over another, in lowest terms.
fn quotient(above: &str, below: &str) -> Option<[u32; 2]> {
    let ([a, b], [c, d]) = (decimal(above)?, decimal(below)?);
    let terms = [a.checked_mul(d)?, b.checked_mul(c)?];
    let [mut divisor, mut rest] = terms;
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (!terms.contains(&0)).then(|| terms.map(|term| term / divisor))
}

fn rate(text: &str) -> Option<FrameRate> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    quotient(frames, seconds).map(|[frames, seconds]| FrameRate::new(frames, seconds))
}

fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok()
}

fn aspect(text: &str) -> Option<Option<[u32; 2]>> {
    match text.split_once(':') {
        Some((width, height)) => quotient(width, height).map(Some),
        None => text.eq_ignore_ascii_case("preserve").then_some(None),
    }
}
