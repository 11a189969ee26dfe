//! From a passage to lines of glyphs.

use crate::fonts::Fonts;
use cosmic_text::{Align, Attrs, AttrsList, Family, Hinting, LayoutLine, ShapeLine, Shaping, Wrap};
use glam::Vec2;
use perro_assets::Assets;
use perro_nodes::UiTextAlign;
use perro_ui::{Glyph, Line, Passage, Setting};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use unicode_segmentation::UnicodeSegmentation;

/// The height of a line, in sizes of the font.
const LINE_HEIGHT: f32 = 1.2;
/// A passage of more bytes is long.
const LONG: usize = 2000;
/// What ends a paragraph. cosmic-text panics if one holds any.
const BREAKS: [char; 7] = [
    '\n', '\r', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2029}',
];

/// Each with its first byte.
fn paragraphs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts = text
        .split(BREAKS)
        .map(move |it| (it.as_ptr().addr() - text.as_ptr().addr(), it));
    starts.filter(move |&(start, _)| {
        !(text[..start].ends_with('\r') && text[start..].starts_with('\n'))
    })
}

/// Text fonts have plain forms of some emoji, which would otherwise be found first.
fn is_emoji(grapheme: &str) -> bool {
    const OLDER: &str = "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕";
    grapheme.contains(|it| match it {
        '\u{1f000}'..='\u{1faff}' | '\u{fe0f}' => true,
        '⌚'..='⭕' => OLDER.contains(it),
        _ => false,
    })
}

fn shape(fonts: &mut Fonts, family: &str, text: &str) -> ShapeLine {
    let mut attrs = AttrsList::new(&Attrs::new().family(Family::Name(family)));
    if is_emoji(text) {
        let emoji = Attrs::new().family(Family::Name(fonts.emoji()));
        for (at, grapheme) in text.grapheme_indices(true).filter(|it| is_emoji(it.1)) {
            attrs.add_span(at..at + grapheme.len(), &emoji);
        }
    }
    let shaped = ShapeLine::new(fonts.system(), text, &attrs, Shaping::Advanced, 4);
    let mut glyphs = shaped
        .spans
        .iter()
        .flat_map(|it| &it.words)
        .flat_map(|it| &it.glyphs);
    match glyphs.any(|it| it.glyph_id == 0) && fonts.list_system_fonts() {
        true => shape(fonts, family, text),
        false => shaped,
    }
}

/// The paragraphs of the latest long passage, by family and text, so that an edit shapes only its own.
pub(crate) type Shapes = FxHashMap<(String, String), Arc<ShapeLine>>;

pub(crate) fn set(
    fonts: &mut Fonts,
    latest: &mut Shapes,
    assets: &Assets,
    passage: &Passage,
) -> Setting {
    let family = fonts.family(assets, &passage.font, passage.is_field);
    let known = (passage.text.len() > LONG).then(|| std::mem::take(latest));
    let mut shaped = |text: &str| {
        let Some(known) = &known else {
            return Arc::new(shape(fonts, &family, text));
        };
        let key = (family.to_string(), text.to_owned());
        let old = known.get(&key).cloned();
        let entry = latest.entry(key);
        entry
            .or_insert_with(|| old.unwrap_or_else(|| Arc::new(shape(fonts, &family, text))))
            .clone()
    };
    let shaped =
        paragraphs(&passage.text).map(|(start, text)| (start..start + text.len(), shaped(text)));
    let (shaped, width) = (Vec::from_iter(shaped), passage.width.max(1.0));
    let mut size = passage.size.min(1e5).max(0.01);
    if passage.wraps && !passage.is_field {
        let words = shaped
            .iter()
            .flat_map(|it| &it.1.spans)
            .flat_map(|it| &it.words);
        let widest = words
            .filter(|it| !it.blank)
            .fold(0.0, |most, it| it.width(1.0).max(most));
        size = size.min(0.999 * width / widest);
    }
    let wrap = match (passage.wraps, passage.is_field) {
        (false, _) => Wrap::None,
        (true, false) => Wrap::Word,
        (true, true) => Wrap::WordOrGlyph,
    };
    let mut setting = Setting {
        size,
        line_height: LINE_HEIGHT * size,
        lines: Vec::new(),
    };
    for (bytes, shaped) in shaped {
        for laid in shaped.layout(
            size,
            Some(width),
            wrap,
            Some(Align::Left),
            None,
            Hinting::Disabled,
        ) {
            let line = line(fonts, &setting, passage, &laid, bytes.start);
            setting.lines.push(line);
        }
        (setting.lines.last_mut().into_iter()).for_each(|last| last.bytes.end = bytes.end);
    }
    setting
}

/// The next line of `setting`, in a paragraph that starts at byte `first`.
fn line(
    fonts: &mut Fonts,
    setting: &Setting,
    passage: &Passage,
    laid: &LayoutLine,
    first: usize,
) -> Line {
    let glyphs = || laid.glyphs.iter();
    let left = glyphs().map(|it| it.x).reduce(f32::min).unwrap_or(0.0);
    let width = glyphs().fold(0.0, |most, it| (it.x + it.w - left).max(most));
    let start = (passage.width - width).max(0.0)
        * match passage.align {
            UiTextAlign::Start => 0.0,
            UiTextAlign::Center => 0.5,
            UiTextAlign::End => 1.0,
        };
    // A fallback's metrics would make the baseline jump as text is typed.
    let baseline = (setting.lines.len() as f32 + 0.805) * setting.line_height;
    let glyph = |it: &cosmic_text::LayoutGlyph| {
        let x = start + it.x - left;
        Glyph {
            face: fonts.number(it.font_id),
            id: it.glyph_id,
            origin: Vec2::new(x, baseline + it.y)
                + Vec2::new(it.x_offset, -it.y_offset) * it.font_size,
            bytes: first + it.start..first + it.end,
            span: if it.level.is_rtl() {
                x + it.w..x
            } else {
                x..x + it.w
            },
        }
    };
    let [from, to] = [
        glyphs().map(|it| it.start).min(),
        glyphs().map(|it| it.end).max(),
    ];
    Line {
        bytes: first + from.unwrap_or(0)..first + to.unwrap_or(0),
        span: start..start + width,
        glyphs: glyphs().map(glyph).collect(),
    }
}
