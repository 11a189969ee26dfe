//! How a window opens: the project's settings, and the variables that override them.

use crate::WindowError;
use perro_assets::Baked;
use perro_media::Image;
use wgpu::PresentMode;

const PRESENT_MODES: [(&str, PresentMode); 6] = [
    ("fifo", PresentMode::Fifo),
    ("fifo_relaxed", PresentMode::FifoRelaxed),
    ("mailbox", PresentMode::Mailbox),
    ("immediate", PresentMode::Immediate),
    ("auto_vsync", PresentMode::AutoVsync),
    ("auto_novsync", PresentMode::AutoNoVsync),
];

/// How a window opens.
pub struct Options<'a> {
    /// Its title.
    pub title: &'a str,
    /// The project's virtual canvas, whose shape it takes.
    pub canvas: [u32; 2],
    /// Its icon.
    pub icon: Option<Baked<Image>>,
    /// What it shows until the first frame.
    pub splash: Option<Baked<Image>>,
    /// How it shows frames.
    pub presentation: Presentation,
    /// Tells the user something.
    pub warn: fn(&str),
}

/// How a window shows frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Presentation {
    pub(crate) fullscreen: bool,
    pub(crate) mode: PresentMode,
    /// How many frames may wait to be shown.
    pub(crate) latency: u32,
}

impl Presentation {
    /// That of a project with this `vsync`, and of the variables that `get` gives.
    pub fn read(vsync: bool, get: impl Fn(&str) -> Option<String>) -> Result<Self, WindowError> {
        let fullscreen = variable(&get, "PERRO_WINDOW_MODE", |value| match value {
            "windowed" => Ok(false),
            "borderless" | "borderless_fullscreen" => Ok(true),
            _ => Err("`windowed`, `borderless` or `borderless_fullscreen`".into()),
        })?;
        let mode = variable(&get, "PERRO_PRESENT_MODE", |value| {
            let known = PRESENT_MODES.iter().find(|known| known.0 == value);
            let names = || format!("one of {}", PRESENT_MODES.map(|it| it.0).join(", "));
            known.map(|known| known.1).ok_or_else(names)
        })?;
        let latency = variable(&get, "PERRO_FRAME_LATENCY", |value| {
            let frames = value.parse().ok().filter(|it| (1..=8).contains(it));
            frames.ok_or_else(|| "a whole number from 1 to 8".into())
        })?;
        let mode = mode.unwrap_or(match vsync {
            true => PresentMode::Fifo,
            false => PresentMode::AutoNoVsync,
        });
        Ok(Self {
            fullscreen: fullscreen.unwrap_or(false),
            latency: latency.unwrap_or(if waits(mode) { 3 } else { 8 }),
            mode,
        })
    }

    /// Takes the nearest mode if the surface lacks this one, and then gives a warning.
    pub(crate) fn fit(&mut self, offered: &[PresentMode]) -> Option<String> {
        let (nearest, name) = match waits(self.mode) {
            true => (PresentMode::AutoVsync, "auto_vsync"),
            false => (PresentMode::AutoNoVsync, "auto_novsync"),
        };
        let is_lacking = self.mode != nearest && !offered.contains(&self.mode);
        is_lacking.then(|| {
            self.mode = nearest;
            format!("warning: this display lacks the mode in PERRO_PRESENT_MODE; using {name}")
        })
    }
}

/// Whether the game waits for the display in this mode.
fn waits(mode: PresentMode) -> bool {
    use PresentMode::{AutoVsync, Fifo, FifoRelaxed};
    matches!(mode, AutoVsync | Fifo | FifoRelaxed)
}

/// An empty variable counts as absent. The error of `parse` says what was expected.
fn variable<T>(
    get: &impl Fn(&str) -> Option<String>,
    name: &'static str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Option<T>, WindowError> {
    let Some(value) = get(name).filter(|value| !value.trim().is_empty()) else {
        return Ok(None);
    };
    let parsed = parse(&value.trim().to_ascii_lowercase());
    parsed.map(Some).map_err(|expected| WindowError::Variable {
        name,
        value,
        expected,
    })
}

#[cfg(test)]
mod tests {
    use super::{PresentMode::*, *};

    fn with(vsync: bool, name: &str, value: &str) -> Result<Presentation, WindowError> {
        Presentation::read(vsync, |wanted| (wanted == name).then(|| value.into()))
    }

    #[test]
    fn the_variables_override_the_project() {
        for (vsync, name, value, expected) in [
            (true, "PERRO_PRESENT_MODE", "", (false, Fifo, 3)),
            (false, "", "", (false, AutoNoVsync, 8)),
            (true, "PERRO_PRESENT_MODE", " Mailbox", (false, Mailbox, 8)),
            (true, "PERRO_FRAME_LATENCY", "1", (false, Fifo, 1)),
            (true, "PERRO_WINDOW_MODE", "borderless", (true, Fifo, 3)),
        ] {
            let read = with(vsync, name, value).unwrap();
            assert_eq!((read.fullscreen, read.mode, read.latency), expected);
        }
    }

    #[test]
    fn an_unreadable_value_is_an_error_that_names_it() {
        for (name, value) in [
            ("PERRO_PRESENT_MODE", "fast"),
            ("PERRO_FRAME_LATENCY", "9"),
            ("PERRO_WINDOW_MODE", "full"),
        ] {
            let error = with(true, name, value).unwrap_err().to_string();
            assert!(error.contains(&format!("{name} is `{value}`")), "{error}");
        }
    }

    #[test]
    fn a_mode_that_the_display_lacks_gives_way_with_one_warning() {
        let mut read = with(true, "PERRO_PRESENT_MODE", "mailbox").unwrap();
        assert_eq!(read.fit(&[Fifo, Mailbox]), None);
        assert!(read.fit(&[Fifo]).is_some());
        assert_eq!((read.fit(&[Fifo]), read.mode), (None, AutoNoVsync));
    }
}
