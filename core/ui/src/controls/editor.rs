//! Edits to a text, and undoing them. Nothing here knows where the letters are drawn.

use crate::widgets::field::selection;
use perro_nodes::{UiTextEdit, UiTextInputType};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use unicode_segmentation::UnicodeSegmentation;

const MOST_UNDOS: usize = 200;
/// The player cannot make a text longer than this many bytes.
const LONGEST_TEXT: usize = 1 << 20;

/// A text, with its caret and anchor.
type Version = (Arc<str>, usize, usize);

/// What goes with the focus of a text field.
#[derive(Default)]
pub(crate) struct Editor {
    /// What an input method is composing.
    pub(crate) draft: String,
    /// Seconds since the last edit or move.
    pub(super) rest: f32,
    pub(super) has_changed: bool,
    /// The column that Up and Down keep to.
    pub(super) column: Option<f32>,
    /// The text as the player left it. If a script has changed it since, the history is void.
    text: Arc<str>,
    /// Whether the last edit typed a letter, so that the next is undone with it.
    is_in_word: bool,
    history: [VecDeque<Version>; 2],
}

impl Editor {
    pub(crate) fn shows_caret(&self) -> bool {
        self.rest.fract() < 0.55
    }

    pub(super) fn go(&mut self, it: &mut UiTextEdit, to: usize, selects: bool) {
        it.caret = to;
        it.anchor = if selects { it.anchor } else { to };
        (self.is_in_word, self.column) = (false, None);
    }

    /// Puts as much of `new` as the field takes in place of some bytes.
    pub(super) fn replace(&mut self, it: &mut UiTextEdit, bytes: Range<usize>, new: &str) {
        let (before, after) = (&it.text[..bytes.start], &it.text[bytes.end..]);
        let (mut text, is_numeric) = (
            before.to_owned(),
            !matches!(
                it.input_type,
                UiTextInputType::Any | UiTextInputType::Letters
            ),
        );
        for letter in new.replace("\r\n", "\n").chars() {
            let letter = match letter {
                '\n' | '\r' if it.multiline => '\n',
                '\n' | '\r' | '\t' if !it.multiline => ' ',
                '\t' => '\t',
                other if other.is_control() => continue,
                other => other,
            };
            let room = if is_numeric { 400 } else { LONGEST_TEXT };
            if text.len() + after.len() < room && accepts(it.input_type, &text, letter, after) {
                text.push(letter);
            }
        }
        let is_refused = text.len() == before.len() && (bytes.is_empty() || !new.is_empty());
        if !it.editable || is_refused {
            return;
        }
        self.forget_if_stale(it);
        let is_letter = bytes.is_empty() && new.chars().count() == 1 && !new.trim().is_empty();
        if !(std::mem::replace(&mut self.is_in_word, is_letter) && is_letter) {
            self.remember(0, it);
        }
        self.history[1].clear();
        let caret = text.len();
        self.restore(it, ((text + &it.text[bytes.end..]).into(), caret, caret));
    }

    /// Undoes an edit, or does one again.
    pub(super) fn revert(&mut self, it: &mut UiTextEdit, is_redo: bool) {
        self.forget_if_stale(it);
        if it.editable
            && let Some(version) = self.history[usize::from(is_redo)].pop_back()
        {
            self.remember(usize::from(!is_redo), it);
            self.restore(it, version);
            self.is_in_word = false;
        }
    }

    fn forget_if_stale(&mut self, it: &UiTextEdit) {
        if self.text != it.text {
            (self.history, self.is_in_word) = Default::default();
        }
    }

    fn remember(&mut self, side: usize, it: &UiTextEdit) {
        let history = &mut self.history[side];
        history.drain(..history.len().saturating_sub(MOST_UNDOS - 1));
        history.push_back((it.text.clone(), it.caret, it.anchor));
    }

    fn restore(&mut self, it: &mut UiTextEdit, (text, caret, anchor): Version) {
        it.set_text(text.clone());
        (it.caret, it.anchor) = (caret, anchor);
        (self.text, self.has_changed, self.column) = (text, true, None);
    }
}

fn accepts(kind: UiTextInputType, before: &str, letter: char, after: &str) -> bool {
    use UiTextInputType::{Any, Letters, SignedFloat, SignedInteger, UnsignedFloat};
    match (kind, letter) {
        (Any, _) => true,
        // A combining mark is part of the letter before it.
        (Letters, _) => {
            letter.is_alphabetic()
                || (!before.is_empty() && format!("a{letter}").graphemes(true).count() == 1)
        }
        _ if after.starts_with('-') => false,
        (SignedInteger | SignedFloat, '-') => before.is_empty(),
        (SignedFloat | UnsignedFloat, '.') => !before.contains('.') && !after.contains('.'),
        _ => letter.is_ascii_digit(),
    }
}

/// The next place for the caret in one direction: past a grapheme, or a word.
pub(super) fn next_stop(it: &UiTextEdit, is_forward: bool, by_word: bool) -> usize {
    let caret = it.text.floor_char_boundary(it.caret);
    let (before, after) = it.text.split_at(caret);
    let end = |(at, piece): (usize, &str)| caret + at + piece.len();
    match (is_forward, by_word) {
        (true, true) => after
            .unicode_word_indices()
            .next()
            .map_or(it.text.len(), end),
        (true, false) => after.grapheme_indices(true).next().map_or(caret, end),
        (false, true) => before
            .unicode_word_indices()
            .next_back()
            .map_or(0, |it| it.0),
        (false, false) => before
            .grapheme_indices(true)
            .next_back()
            .map_or(0, |it| it.0),
    }
}

/// The word, or the gap between two, that holds a byte.
pub(super) fn word_at(text: &str, byte: usize) -> Range<usize> {
    let word = text
        .split_word_bound_indices()
        .take_while(|it| it.0 <= byte)
        .last();
    word.map_or(0..0, |(at, word)| at..at + word.len())
}

pub(super) fn selected(it: &UiTextEdit) -> Option<String> {
    Some(it.text[selection(it)].to_owned()).filter(|text| !text.is_empty())
}
