//! `PERRO_SIM`: a request to behave like a weaker machine.
//! Words apply from left to right; a preset sets all three axes, a `key=value` sets one.

use std::num::NonZero;
use std::str::FromStr;

/// The class of graphics adapter to imitate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GpuTier {
    /// The machine's own.
    #[default]
    Off,
    /// The quality settings of an integrated adapter.
    Constrained,
    /// Those settings, on the low-power adapter if there is one.
    Igpu,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Cores {
    #[default]
    All,
    Half,
    AtMost(usize),
}

/// The weaker machine to imitate. The default imitates nothing.
///
/// ```
/// let sim: perro_jobs::Sim = "potato,cores=3".parse()?;
/// assert_eq!(sim.cores(16), 3);
/// # Ok::<(), perro_jobs::SimError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sim {
    cores: Cores,
    gpu: GpuTier,
    pixels: Option<(u32, u32)>,
}

/// A word of `PERRO_SIM` or `--sim` that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read `{word}` in the simulation setting: expected {expected}")]
pub struct SimError {
    word: String,
    expected: &'static str,
}

const ANY_WORD: &str = "a preset (off, igpu, low_end, half, potato), cores=N, gpu=TIER or \
                        pixels=WxH, with commas between them";

impl Sim {
    /// Reads `PERRO_SIM`; unset or empty, it imitates nothing.
    pub fn from_env() -> Result<Self, SimError> {
        let text = std::env::var_os("PERRO_SIM").unwrap_or_default();
        text.to_string_lossy().parse()
    }

    /// How many threads to use on a machine with `machine` cores: from one to that many.
    pub fn cores(&self, machine: usize) -> usize {
        let wanted = match self.cores {
            Cores::All => machine,
            Cores::Half => machine / 2,
            Cores::AtMost(cores) => cores.min(machine),
        };
        wanted.max(1)
    }

    /// The class of adapter to imitate.
    pub fn gpu(&self) -> GpuTier {
        self.gpu
    }

    /// The largest width and height at which to draw the scene.
    pub fn pixels(&self) -> Option<(u32, u32)> {
        self.pixels
    }

    /// Whether any part concerns drawing, and so does nothing in a headless game.
    pub fn affects_gpu(&self) -> bool {
        self.gpu != GpuTier::Off || self.pixels.is_some()
    }

    /// The line to print at start-up, unless nothing is imitated.
    pub fn notice(&self, machine: usize) -> Option<String> {
        let effect = (*self != Self::default()).then(|| self.effect(machine))?;
        Some(format!(
            "[perro][sim] PERF SIM ON {effect} -- timings are NOT this machine"
        ))
    }

    /// What it does on a machine with that many cores, however it was spelt.
    pub fn effect(&self, machine: usize) -> String {
        let gpu = match self.gpu {
            GpuTier::Off => "off",
            GpuTier::Constrained => "constrained",
            GpuTier::Igpu => "igpu",
        };
        let pixels = match self.pixels {
            Some((width, height)) => format!("{width}x{height}"),
            None => "default".to_owned(),
        };
        let cores = self.cores(machine);
        format!("gpu=({gpu}) cores=({cores}/{machine}) max_scene_pixels=({pixels})")
    }

    fn preset(name: &str) -> Option<Self> {
        let (cores, gpu, pixels) = match name {
            "off" => (Cores::All, GpuTier::Off, None),
            "igpu" => (Cores::All, GpuTier::Igpu, None),
            "low_end" => (Cores::AtMost(4), GpuTier::Constrained, None),
            "half" => (Cores::Half, GpuTier::Constrained, None),
            "potato" => (Cores::AtMost(2), GpuTier::Igpu, Some((1280, 720))),
            _ => return None,
        };
        Some(Self { cores, gpu, pixels })
    }

    /// Applies one lower-case word, or says what was expected in its place.
    fn apply(&mut self, word: &str) -> Result<(), &'static str> {
        let Some((key, value)) = word.split_once('=') else {
            *self = Self::preset(word).ok_or(ANY_WORD)?;
            return Ok(());
        };
        match (key.trim(), value.trim()) {
            ("cores", count) => {
                let count = positive(count).ok_or("a whole number above zero, as in cores=4")?;
                self.cores = Cores::AtMost(count as usize);
            }
            ("gpu", "off") => self.gpu = GpuTier::Off,
            ("gpu", "constrained") => self.gpu = GpuTier::Constrained,
            ("gpu", "igpu") => self.gpu = GpuTier::Igpu,
            ("gpu", _) => return Err("gpu=off, gpu=constrained or gpu=igpu"),
            ("pixels", size) => {
                let sides = size.split_once('x');
                let size = sides.and_then(|(width, height)| positive(width).zip(positive(height)));
                self.pixels = Some(size.ok_or("two sides above zero, as in pixels=1280x720")?);
            }
            _ => return Err(ANY_WORD),
        }
        Ok(())
    }
}

fn positive(text: &str) -> Option<u32> {
    text.trim().parse().ok().map(NonZero::get)
}

impl FromStr for Sim {
    type Err = SimError;

    fn from_str(text: &str) -> Result<Self, SimError> {
        let mut sim = Self::default();
        for word in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
            let applied = sim.apply(&word.to_ascii_lowercase());
            applied.map_err(|expected| SimError {
                word: word.to_owned(),
                expected,
            })?;
        }
        Ok(sim)
    }
}

#[cfg(test)]
mod tests {
    use super::{GpuTier::*, *};

    fn sim(text: &str) -> Sim {
        text.parse().unwrap()
    }

    #[test]
    fn presets_and_keys_apply_from_left_to_right() {
        for (text, cores, gpu, pixels) in [
            ("", 16, Off, None),
            ("igpu", 16, Igpu, None),
            ("low_end", 4, Constrained, None),
            ("half", 8, Constrained, None),
            ("potato", 2, Igpu, Some((1280, 720))),
            ("potato,off", 16, Off, None),
            ("half,gpu=off", 8, Off, None),
            (" IGPU , cores = 2,", 2, Igpu, None),
            ("cores=9,cores=3,gpu=igpu", 3, Igpu, None),
            (
                "gpu=constrained,pixels=64X48",
                16,
                Constrained,
                Some((64, 48)),
            ),
        ] {
            let sim = sim(text);
            let read = (sim.cores(16), sim.gpu(), sim.pixels());
            assert_eq!(read, (cores, gpu, pixels), "{text}");
        }
    }

    #[test]
    fn cores_stay_between_one_and_the_machines_count() {
        assert_eq!(sim("cores=64").cores(2), 2);
        assert_eq!(sim("half").cores(1), 1);
    }

    #[test]
    fn a_bad_word_is_named_with_what_was_expected() {
        for (word, hint) in [
            ("turbo", "a preset"),
            ("ram=4", "a preset"),
            ("cores=0", "cores=4"),
            ("cores=-1", "cores=4"),
            ("cores=", "cores=4"),
            ("gpu=big", "gpu=constrained"),
            ("pixels=720", "1280x720"),
            ("pixels=0x9", "1280x720"),
        ] {
            let error = format!("half,{word}").parse::<Sim>().unwrap_err();
            let error = error.to_string();
            assert!(error.contains(word) && error.contains(hint), "{error}");
        }
    }

    #[test]
    fn the_notice_appears_only_when_something_is_imitated() {
        assert_eq!(sim("off").notice(16), None);
        let notice = sim("igpu,cores=4").notice(16).unwrap();
        assert!(notice.contains("gpu=(igpu) cores=(4/16) max_scene_pixels=(default)"));
    }

    #[test]
    fn only_the_tier_and_the_size_concern_drawing() {
        let affected = ["cores=2", "half,gpu=off", "half", "pixels=8x8"];
        let affected = affected.map(|text| sim(text).affects_gpu());
        assert_eq!(affected, [false, false, true, true]);
    }
}
