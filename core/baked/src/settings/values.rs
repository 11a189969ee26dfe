//! The settings that are more than a number, a flag or a word.

use std::borrow::Cow;

use super::{Os, SystemFont};

/// Text that is borrowed in a shipped game and owned when read from a file.
pub type Text = Cow<'static, str>;

/// A list that is borrowed in a shipped game and owned when read from a file.
pub type List<T> = Cow<'static, [T]>;

/// The limit on frames per second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameRateCap {
    /// Frames follow each other without a pause.
    Unlimited,
    /// As many as the display shows.
    RefreshRate,
    /// This many, from 0.001 to a million.
    Fps(f64),
}

/// The shape of the virtual canvas. Only the ratio of the sides matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AspectRatio {
    /// The horizontal term, at least 1.
    pub width: u32,
    /// The vertical term, at least 1.
    pub height: u32,
}

impl AspectRatio {
    /// The canvas's width and height, of which the smaller is 1080.
    pub fn canvas(self) -> [u32; 2] {
        let short = f64::from(self.width.min(self.height));
        [self.width, self.height].map(|side| (1080.0 * f64::from(side) / short).round() as u32)
    }
}

/// Where a font comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Font {
    /// The engine's own.
    Default,
    /// The player's machine.
    System(SystemFont),
    /// A `res://` or `dlc://` file.
    File(Text),
}

/// A Steam depot and the build that goes into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depot {
    /// The depot's ID.
    pub id: u32,
    /// The system whose x86-64 build it holds.
    pub os: Os,
}
