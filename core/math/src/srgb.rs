//! The sRGB curve, for one channel. Both ways it goes on past 1.
//!
//! Baked images and models hold these results, so not one bit of them may change.

/// The light that an sRGB value stands for.
#[inline]
pub fn to_linear(value: f32) -> f32 {
    match value {
        ..=0.04045 => value / 12.92,
        1.0 => value,
        _ => libm::powf((value + 0.055) / 1.055, 2.4),
    }
}

/// The sRGB value that stands for some light.
#[inline]
pub fn from_linear(light: f32) -> f32 {
    match light {
        ..=0.003_130_8 => light * 12.92,
        _ => 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055,
    }
}

/// [`from_linear`] for a number that is written as text: rounded only once, and never below 0.
pub fn from_linear_precisely(light: f32) -> f32 {
    let light = f64::from(light.max(0.0));
    match light {
        ..=0.003_130_8 => (light * 12.92) as f32,
        _ => (1.055 * libm::pow(light, 1.0 / 2.4) - 0.055) as f32,
    }
}
