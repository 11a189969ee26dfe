use perro_assets::Assets;
use perro_baked::Settings;
use perro_nodes::{UiFont, UiTextAlign};
use perro_ui::{Passage, Setting};
use std::sync::Arc;

fn passage(text: &str, width: f32) -> Passage {
    Passage {
        text: text.into(),
        font: UiFont::Default,
        is_field: false,
        size: 20.0,
        width,
        wraps: true,
        align: UiTextAlign::Start,
    }
}

fn set(passage: &Passage) -> Arc<Setting> {
    crate::typesetter(&Settings::DEFAULT).set(&Assets::default(), passage)
}

fn lines(passage: &Passage) -> Vec<String> {
    let setting = set(passage);
    let lines = setting.lines.iter();
    lines
        .map(|line| passage.text[line.bytes.clone()].trim().to_owned())
        .collect()
}

#[test]
fn lines_break_between_words_and_at_every_kind_of_line_end() {
    assert_eq!(lines(&passage("one two three", 85.0)), ["one two", "three"]);
    assert_eq!(
        lines(&passage("a\r\nb\n\nא\u{2029}c\n", 99.0)),
        ["a", "b", "", "א", "c", ""]
    );
    assert_eq!(lines(&passage("", 99.0)), [""]);
}

#[test]
fn a_word_that_is_too_wide_shrinks_a_label_and_breaks_in_a_field() {
    let long = passage("Donaudampfschiff", 80.0);
    let setting = set(&long);
    assert!(setting.size < 12.0 && (79.0..=80.0).contains(&setting.lines[0].span.end));
    assert_eq!(
        lines(&Passage {
            is_field: true,
            ..long
        }),
        ["Donaud", "ampfsc", "hiff"]
    );
}

#[test]
fn right_to_left_text_runs_leftward_within_its_box() {
    let setting = set(&Passage {
        align: UiTextAlign::End,
        ..passage("שלום", 200.0)
    });
    let line = &setting.lines[0];
    let first = line.glyphs.iter().find(|it| it.bytes.start == 0).unwrap();
    assert!((first.span.start - 200.0).abs() < 0.01 && first.span.end < 199.0);
    assert!(line.span.start > 100.0);
}

#[test]
fn a_glyph_is_drawn_at_the_size_that_is_asked_and_an_emoji_needs_no_system_font() {
    let mut text = crate::typesetter(&Settings::DEFAULT);
    let setting = text.set(&Assets::default(), &passage("H😀", 99.0));
    let [letter, emoji] = [0, 1].map(|at| &setting.lines[0].glyphs[at]);
    let heights =
        [20.0, 200.0].map(|size| text.image(letter.face, letter.id, size, 0).unwrap().size[1]);
    assert!(
        (13..=15).contains(&heights[0]) && (137..=141).contains(&heights[1]),
        "{heights:?}"
    );
    assert!(emoji.id != 0 && emoji.face != letter.face);
}
