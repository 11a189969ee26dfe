//! Shapes text, breaks it into lines and draws its glyphs, with cosmic-text.

mod fonts;
mod lines;
#[cfg(test)]
mod tests;

use cosmic_text::{CacheKey, CacheKeyFlags, SwashCache, SwashContent, Weight};
use fonts::Fonts;
use perro_assets::Assets;
use perro_baked::Settings;
use perro_nodes::{UiFont, UiTextAlign};
use perro_ui::{GlyphImage, Passage, Setting, Typesetter};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The settings that are kept hold between this many glyphs and twice as many.
const KEPT_GLYPHS: usize = 100_000;

type Key = (Arc<str>, UiFont, [u32; 2], [bool; 2], UiTextAlign);

struct Text {
    fonts: Fonts,
    painter: SwashCache,
    /// The settings in recent use, and those from before.
    kept: [FxHashMap<Key, Arc<Setting>>; 2],
    shapes: lines::Shapes,
    recent_glyphs: usize,
    reloads: u64,
}

/// The typesetter of a game. It reads no font until it is given text.
pub fn typesetter(settings: &Settings) -> Box<dyn Typesetter> {
    Box::new(Text {
        fonts: Fonts::new(&settings.graphics.default_font),
        painter: SwashCache::new(),
        kept: Default::default(),
        shapes: Default::default(),
        recent_glyphs: 0,
        reloads: 0,
    })
}

impl Typesetter for Text {
    fn set(&mut self, assets: &Assets, passage: &Passage) -> Arc<Setting> {
        if std::mem::replace(&mut self.reloads, assets.reloads()) != assets.reloads() {
            (self.kept, self.shapes) = Default::default();
            self.fonts.doubt_files();
        }
        let Passage {
            text,
            font,
            is_field,
            size,
            width,
            wraps,
            align,
        } = passage.clone();
        let key = (
            text,
            font,
            [size, width].map(f32::to_bits),
            [is_field, wraps],
            align,
        );
        if let Some(setting) = self.kept[0].get(&key) {
            return setting.clone();
        }
        let setting = self.kept[1].remove(&key).unwrap_or_else(|| {
            // A damaged font must not end the game.
            let setting = perro_jobs::catch(|| {
                lines::set(&mut self.fonts, &mut self.shapes, assets, passage)
            });
            Arc::new(setting.unwrap_or_default())
        });
        self.recent_glyphs += 4 + passage.text.len();
        if self.recent_glyphs > KEPT_GLYPHS {
            (self.kept[1], self.recent_glyphs) = (std::mem::take(&mut self.kept[0]), 0);
        }
        self.kept[0].insert(key, setting.clone());
        setting
    }

    fn image(&mut self, face: u32, glyph: u16, size: f32, quarters: u8) -> Option<GlyphImage> {
        let (face, shift) = (
            *self.fonts.used.get(face as usize)?,
            f32::from(quarters) / 4.0,
        );
        let (key, ..) = CacheKey::new(
            face,
            glyph,
            size,
            (shift, 0.0),
            Weight::NORMAL,
            CacheKeyFlags::empty(),
        );
        let image = perro_jobs::catch(|| self.painter.get_image_uncached(self.fonts.system(), key))
            .ok()??;
        let (place, is_colored) = (image.placement, image.content != SwashContent::Mask);
        Some(GlyphImage {
            offset: [place.left, -place.top],
            size: [place.width, place.height],
            is_colored,
            rgba: match is_colored {
                true => image.data,
                false => image
                    .data
                    .iter()
                    .flat_map(|&alpha| [255, 255, 255, alpha])
                    .collect(),
            },
        })
    }
}
