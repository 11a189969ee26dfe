//! Typefaces, and how text is sized and aligned.

use std::sync::Arc;

use perro_baked::Value;

use crate::declare::{declare, words};
use crate::keys::{Expected, Fault, Read, Reader, find_word, readers};

/// A typeface.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum UiFont {
    /// The engine's own.
    #[default]
    Default,
    /// The font file at this path.
    Resource(Arc<str>),
    /// One that the system has.
    System(UiSystemFont),
}

impl UiFont {
    /// Reads `default`, a `res://` or `dlc://` path, or a system font's name, bare or after
    /// `system://`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.is_empty() || text.eq_ignore_ascii_case("default") {
            return Some(Self::Default);
        }
        if text.starts_with("res://") || text.starts_with("dlc://") {
            return Some(Self::Resource(text.into()));
        }
        let name = Value::Word(text.strip_prefix("system://").unwrap_or(text).to_owned());
        let case = find_word(UiSystemFont::WORDS, &name).ok()?;
        Some(Self::System(UiSystemFont::CASES[case]))
    }
}

readers! {
    UiFont: Expected::Other("`default`, a font file's path, or a system font such as `serif`"), |_| {
        Value::Text(text) | Value::Word(text) => Self::parse(text),
    };
}

words! {
    /// A typeface that most systems have.
    pub enum UiSystemFont {
        SansSerif = sans_serif | sans | system_ui,
        Serif = serif,
        Monospace = monospace | mono,
        Arial = arial,
        Calibri = calibri,
        Cambria = cambria,
        Consolas = consolas,
        CourierNew = courier_new,
        Georgia = georgia,
        Helvetica = helvetica,
        SegoeUi = segoe_ui,
        TimesNewRoman = times_new_roman,
        Verdana = verdana,
    }
}

words! {
    /// Where text or a picture goes along one axis of its box.
    pub enum UiTextAlign {
        Center = center | middle,
        Start = start | left | top,
        End = end | right | bottom,
    }
}

declare! {
    /// How the size of text follows the window's.
    record UiFontSizing: Copy {
        /// Whether text grows with the canvas.
        script relative_to_virtual: bool = true;
        /// The least factor by which it does.
        script min_scale: f32;
        /// The greatest factor by which it does.
        script max_scale: f32 = f32::INFINITY;
        /// Whether text grows with the canvas.
        key font_relative | font_size_relative | font_size_relative_to_virtual => relative_to_virtual;
        /// The least factor by which text follows the canvas.
        key font_min_scale | font_size_min_scale => min_scale;
        /// The greatest factor by which text follows the canvas.
        key font_max_scale | font_size_max_scale => max_scale;
    }
}
