//! The display: its size as a variable gives it, and high dynamic range.

/// Reads a size such as `1280x720`, whose sides are above zero.
pub fn parse_size(text: &str) -> Option<[u32; 2]> {
    let side = |text: &str| text.parse().ok().filter(|&side| side > 0);
    let (width, height) = text.split_once(['x', 'X'])?;
    Some([side(width)?, side(height)?])
}

/// Whether to use high dynamic range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum HdrMode {
    /// Never.
    Off,
    /// Where the system has it turned on.
    #[default]
    Auto,
    /// Wherever the display can.
    On,
}

/// The colours that a display is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HdrColorSpace {
    /// Ordinary sRGB.
    #[default]
    SdrSrgb,
    /// Linear sRGB whose values may pass 1.
    ExtendedSrgbLinear,
}

/// Why high dynamic range is not in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HdrFallback {
    /// The mode is [`HdrMode::Off`].
    Disabled,
    /// There is no display that can show it.
    DisplayUnavailable,
}

/// The state of high dynamic range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HdrStatus {
    /// The mode that was asked for.
    pub requested: HdrMode,
    /// Whether the display can show it.
    pub supported: bool,
    /// Whether it does.
    pub active: bool,
    /// Whether the scene is lit in high range before the tone map.
    pub scene_hdr: bool,
    /// The colours that the display is sent.
    pub color_space: HdrColorSpace,
    /// The brightest white, over the ordinary one.
    pub headroom: f32,
    /// The display's greatest brightness, if it is known.
    pub peak_nits: Option<f32>,
    /// Why it is not active.
    pub fallback: Option<HdrFallback>,
}
