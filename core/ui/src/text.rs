//! Text as glyphs in lines. What sets it is behind a trait, so that a game can go without.

use crate::Rect;
use glam::Vec2;
use perro_assets::Assets;
use perro_nodes::{UiFont, UiTextAlign};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// Shapes and draws text.
pub trait Typesetter: Send + Sync {
    /// Sets a passage.
    fn set(&mut self, assets: &Assets, passage: &Passage) -> Arc<Setting>;

    /// The picture of a glyph at a size in pixels, moved right by some quarters of a pixel.
    fn image(&mut self, face: u32, glyph: u16, size: f32, quarters: u8) -> Option<GlyphImage>;
}

/// A text to set.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// The text.
    pub text: Arc<str>,
    /// Its typeface.
    pub font: UiFont,
    /// A field's text has even widths by default, and a word that is too wide breaks. Other text shrinks.
    pub is_field: bool,
    /// The size of the font.
    pub size: f32,
    /// The width that lines are aligned in.
    pub width: f32,
    /// Whether lines also break at that width.
    pub wraps: bool,
    /// Where lines go in it.
    pub align: UiTextAlign,
}

/// A passage that is set, from the top left of its box. Recordings hold all of it that a caret needs.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Setting {
    /// The size of the font, after any shrinking.
    pub size: f32,
    /// The height of every line.
    pub line_height: f32,
    /// The lines, from the top. There is at least one.
    pub lines: Vec<Line>,
}

/// One line of a [`Setting`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Line {
    /// The bytes of the text that it shows.
    pub bytes: Range<usize>,
    /// Where it starts and ends, from left to right.
    pub span: Range<f32>,
    /// Its glyphs.
    pub glyphs: Vec<Glyph>,
}

/// One glyph of a [`Line`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Glyph {
    /// The face, as the typesetter counts them.
    #[serde(skip)]
    pub face: u32,
    /// Its number in that face.
    #[serde(skip)]
    pub id: u16,
    /// Where its origin is, on the baseline.
    #[serde(skip)]
    pub origin: Vec2,
    /// The bytes that it stands for, perhaps with its neighbours.
    pub bytes: Range<usize>,
    /// Where its advance begins and ends in the order of reading, which may be leftward.
    pub span: Range<f32>,
}

/// The picture of a glyph.
pub struct GlyphImage {
    /// From its origin to the picture's top left.
    pub offset: [i32; 2],
    /// The width and height.
    pub size: [u32; 2],
    /// Whether it has colours of its own. Otherwise only its alpha counts.
    pub is_colored: bool,
    /// Rows of sRGB and alpha.
    pub rgba: Vec<u8>,
}

impl Setting {
    /// The height of all lines.
    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * self.line_height
    }

    /// Where its top goes in a box. Centred lines that are too tall for that run on below.
    pub fn top_in(&self, rect: Rect, align: UiTextAlign) -> f32 {
        let spare = rect.size.y - self.height();
        let hangs = align == UiTextAlign::Center && self.lines.len() > 1;
        rect.min.y + crate::rect::share(align) * if hangs { spare.max(0.0) } else { spare }
    }

    /// The top of the caret that stands before this byte.
    pub(crate) fn caret(&self, byte: usize) -> Vec2 {
        let row = (self.lines.partition_point(|it| it.bytes.start <= byte)).saturating_sub(1);
        let x = self.lines.get(row).map_or(0.0, |line| line.x_of(byte));
        Vec2::new(x, row as f32 * self.line_height)
    }

    /// The byte of `text` whose caret is nearest to a point.
    pub(crate) fn byte_at(&self, text: &str, point: Vec2) -> usize {
        use unicode_segmentation::UnicodeSegmentation;
        let row = ((point.y / self.line_height) as usize).min(self.lines.len().saturating_sub(1));
        let Some(line) = self.lines.get(row) else {
            return 0;
        };
        let distance = |it: &Glyph| ((it.span.start + it.span.end) / 2.0 - point.x).abs();
        let glyph = (line.glyphs.iter()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Range { start, end } = glyph.map_or(&line.bytes, |it| &it.bytes).clone();
        // A ligature has several stops. The end of a line that wraps is the start of the next.
        let stops = text
            .get(start..end)
            .unwrap_or_default()
            .grapheme_indices(true);
        let wraps_here = (self.lines.get(row + 1)).is_some_and(|next| next.bytes.start == end);
        let stops = stops
            .map(|it| start + it.0)
            .chain((!wraps_here).then_some(end));
        let distance = |&byte: &usize| (line.x_of(byte) - point.x).abs();
        (stops.min_by(|a, b| distance(a).total_cmp(&distance(b)))).unwrap_or(start)
    }

    /// The boxes that these bytes cover.
    pub(crate) fn boxes(&self, bytes: Range<usize>) -> Vec<Rect> {
        let mut boxes = Vec::<Rect>::new();
        for (row, line) in self.lines.iter().enumerate() {
            let is_in = |it: &&Glyph| it.bytes.start < bytes.end && bytes.start < it.bytes.end;
            for glyph in line.glyphs.iter().filter(is_in) {
                let [from, to] = [bytes.start, bytes.end].map(|byte| glyph.x_of(byte));
                let min = Vec2::new(from.min(to), row as f32 * self.line_height);
                let new = Rect::new(min, Vec2::new((to - from).abs(), self.line_height));
                match boxes.last_mut() {
                    Some(last) if last.min.y == min.y && last.grown(Vec2::ONE).meets(new) => {
                        let min = last.min.min(min);
                        *last = Rect::new(min, last.max().max(new.max()) - min);
                    }
                    _ => boxes.push(new),
                }
            }
        }
        boxes
    }
}

impl Line {
    fn x_of(&self, byte: usize) -> f32 {
        let last = || self.glyphs.iter().max_by_key(|it| it.bytes.end);
        let glyph = self.glyphs.iter().find(|it| it.bytes.contains(&byte));
        glyph
            .or_else(last)
            .map_or(self.span.start, |it| it.x_of(byte))
    }
}

impl Glyph {
    fn x_of(&self, byte: usize) -> f32 {
        let past = byte.saturating_sub(self.bytes.start) as f32 / self.bytes.len().max(1) as f32;
        self.span.start + (self.span.end - self.span.start) * past.min(1.0)
    }
}
