//! Filters for players who see colours differently.

/// A kind of colour blindness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColorBlindFilter {
    /// Red is weak.
    Protan,
    /// Green is weak.
    Deuteran,
    /// Blue is weak.
    Tritan,
    /// No colour is seen.
    Achroma,
}

/// A filter, and how much of it is used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorBlindSetting {
    /// The filter.
    pub filter: ColorBlindFilter,
    /// From 0 for none to 1 for all.
    pub strength: f32,
}

/// The filters that come after all post-processing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VisualAccessibilitySettings {
    /// The colour-blind filter, if one is on.
    pub color_blind: Option<ColorBlindSetting>,
}

impl VisualAccessibilitySettings {
    /// No filters.
    pub const fn new() -> Self {
        Self { color_blind: None }
    }

    /// These settings, with a colour-blind filter.
    pub const fn with_color_blind(mut self, filter: ColorBlindFilter, strength: f32) -> Self {
        self.color_blind = Some(ColorBlindSetting { filter, strength });
        self
    }
}
