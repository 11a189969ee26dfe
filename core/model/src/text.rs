//! How the values of a glTF file are spelt in Perro's text formats.

/// A string literal. None can end in a backslash, so such a text gains a space.
pub fn quoted(text: &str) -> String {
    let pad = if text.ends_with('\\') { " " } else { "" };
    format!("\"{}{pad}\"", text.replace('"', "\\\""))
}

/// The sRGB form of a linear channel, which may pass 1.
pub fn srgb(linear: f32) -> f32 {
    let linear = f64::from(linear.max(0.0));
    match linear {
        ..=0.003_130_8 => (linear * 12.92) as f32,
        _ => (1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055) as f32,
    }
}

/// What scenes and clips call the skeleton of a skin: `Rig`, `Rig1`, `Rig2` and so on.
pub fn rig_name(skin: usize) -> String {
    match skin {
        0 => "Rig".to_owned(),
        _ => format!("Rig{skin}"),
    }
}
