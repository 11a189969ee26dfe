//! How the values of a glTF file are spelt in Perro's text formats.

/// A string literal. None can end in a backslash, so such a text gains a space.
pub fn quoted(text: &str) -> String {
    let pad = if text.ends_with('\\') { " " } else { "" };
    format!("\"{}{pad}\"", text.replace('"', "\\\""))
}

/// What scenes and clips call the skeleton of a skin: `Rig`, `Rig1`, `Rig2` and so on.
pub fn rig_name(skin: usize) -> String {
    match skin {
        0 => "Rig".to_owned(),
        _ => format!("Rig{skin}"),
    }
}
