//! Text to read, and text to edit.

use std::sync::Arc;

use perro_ids::SignalID;
use perro_math::Color;

use super::{UiFontSizing, UiNode, UiRect, UiStyle, UiTextAlign, hoverable};
use crate::declare::{declare, words};
use crate::types::forms::DisplayText;
use crate::types::groups::{display_text, text_setters};

macro_rules! text_size {
    ($($table:tt)*) => { declare! { $($table)*
        /// The size of the font, as a share of the node's height.
        text_size_ratio | font_size_ratio: f32 = 0.68;
        /// The size of the font in canvas pixels, used if `text_size_ratio` is 0 or less.
        script font_size: f32 = 20.0;
        /// How the size follows the window's.
        script font_sizing: UiFontSizing;
        flat "" => font_sizing;
        /// Where the text goes from top to bottom.
        v_align | text_v_align: UiTextAlign;
    } };
}

declare! {
    /// Text that wraps at the node's width.
    ui UiLabel: UiNode, as base {
        /// The colour of the text.
        color | text_color: Color = Color::WHITE;
        /// Where the text goes from left to right.
        h_align | text_h_align: UiTextAlign;
        use display_text;
        use text_size;
    }
}

text_setters!(UiLabel);

words! {
    /// What may be typed into a text field.
    pub enum UiTextInputType {
        Any = any | text,
        Letters = letters | alpha,
        SignedInteger = int | i32 | integer | signed_integer,
        UnsignedInteger = uint | u32 | unsigned_integer,
        SignedFloat = float | f32 | number | signed_float,
        UnsignedFloat = unsigned_float | uf32 | positive_float,
    }
}

/// Keeps the caret at the end of a scene's text, and a single line single.
macro_rules! tidy_text {
    ($($table:tt)*) => { declare! { $($table)*
        after |edit| {
            (edit.text, edit.placeholder) = (edit.fit(&edit.text), edit.fit(&edit.placeholder));
            (edit.caret, edit.anchor) = (edit.text.len(), edit.text.len());
        };
    } };
}

declare! {
    /// All that [`UiTextBox`] and [`UiTextBlock`] hold.
    part UiTextEdit: UiNode, as base {
        /// The colour of the text.
        script color: Color = Color::WHITE;
        /// The colour of the text.
        key text_color => color;
        /// The colour of the text, and of the box as well.
        key color => |edit, color: Color| (edit.color, edit.style.fill) = (color, color);
        /// Where the text goes from left to right.
        h_align | text_h_align: UiTextAlign = UiTextAlign::Start;
        /// What is shown while there is no text.
        script placeholder: Arc<str>;
        /// The locale key that the scene gave for the placeholder.
        hidden placeholder_locale_key: Option<Arc<str>>;
        /// What is shown while there is no text. It is decoded as `text` is.
        key placeholder | hint => |edit, text: DisplayText| {
            (edit.placeholder, edit.placeholder_locale_key) = (text.shown, text.key);
        };
        /// The colour of the placeholder.
        placeholder_color | hint_color: Color = Color::new(0.58, 0.62, 0.7, 1.0);
        /// The colour behind selected text.
        selection_color: Color = Color::new(0.25, 0.42, 0.85, 0.55);
        /// The colour of the caret.
        caret_color | cursor_color: Color = Color::WHITE;
        /// The box's look.
        style: UiStyle, last();
        /// The box's look while it has the focus.
        focused_style: UiStyle =
            UiStyle::panel().painted([0.1, 0.11, 0.13, 0.96], [0.45, 0.58, 0.85, 1.0]), last();
        flat "" => style;
        flat "focused_" => focused_style;
        /// The room around the text, in canvas pixels.
        script padding: UiRect = UiRect::symmetric(8.0, 6.0);
        /// The room around the text, in canvas pixels.
        key text_padding | content_padding => padding;
        /// Whether the player can change the text.
        editable: bool = true;
        /// What may be typed.
        input_type | text_input_type: UiTextInputType;
        /// The byte at which the caret stands.
        script caret: usize;
        /// The byte at the other end of the selection.
        script anchor: usize;
        /// How far the text is scrolled to the side.
        script h_scroll: f32;
        /// How far the text is scrolled down.
        script v_scroll: f32;
        /// Whether the text may have several lines.
        script multiline: bool;
        /// Signals for gaining the focus.
        focused_signals | focus_signals: Vec<SignalID>;
        /// Signals for losing the focus.
        unfocused_signals | unfocus_signals: Vec<SignalID>;
        /// Signals for an edit.
        text_changed_signals | changed_signals: Vec<SignalID>;
        use display_text;
        use text_size;
        use hoverable;
        use tidy_text;
    }
}

impl UiTextEdit {
    /// Replaces the text and forgets its locale key. The selection stays within the text.
    pub fn set_text(&mut self, text: impl Into<Arc<str>>) {
        (self.text, self.text_locale_key) = (text.into(), None);
        self.caret = self.text.floor_char_boundary(self.caret);
        self.anchor = self.text.floor_char_boundary(self.anchor);
    }

    fn fit(&self, text: &Arc<str>) -> Arc<str> {
        const BREAKS: [char; 3] = ['\n', '\r', '\t'];
        if self.multiline || !text.contains(BREAKS) {
            return text.clone();
        }
        text.replace(BREAKS, " ").into()
    }
}

declare! {
    /// One line of text to edit.
    ui UiTextBox: UiTextEdit, as inner {}
}

declare! {
    /// Many lines of text to edit.
    ui UiTextBlock: UiTextEdit, as inner, from multiline {}
}

fn multiline() -> UiTextEdit {
    UiTextEdit {
        multiline: true,
        ..UiTextEdit::new()
    }
}
