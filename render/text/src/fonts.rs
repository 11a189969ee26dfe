//! The faces: the built-in ones, the project's, and the system's, which are listed only if needed.

use cosmic_text::fontdb::{Database, FaceInfo, Family, ID, Language, Query, Source};
use cosmic_text::{FontSystem, Stretch, Style, Weight};
use perro_assets::{Assets, Bytes};
use perro_baked::settings::{Choice, Font, SystemFont};
use perro_nodes::{UiFont, UiSystemFont};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const SANS: &str = "perro:sans";
const MONO: &str = "perro:mono";
const EMOJI: [&str; 4] = [
    "Noto Color Emoji",
    "Apple Color Emoji",
    "Segoe UI Emoji",
    "perro:emoji",
];

struct File(Bytes);

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

pub(crate) struct Fonts {
    system: Option<FontSystem>,
    default: UiFont,
    /// The family of each font that was asked for; `None` if it is missing.
    families: FxHashMap<UiFont, Option<Arc<str>>>,
    /// The family of each file's content. A reload must not load again what has not changed.
    files: Vec<(Bytes, Arc<str>)>,
    has_system_fonts: bool,
    /// The faces that glyphs name, by their numbers.
    pub(crate) used: Vec<ID>,
}

/// Adds the first face of a file as the regular one of `family`. Fallback then looks for regular faces.
fn add(
    faces: &mut Database,
    family: &str,
    bytes: impl AsRef<[u8]> + Send + Sync + 'static,
) -> Option<()> {
    let mut alone = Database::new();
    alone.load_font_source(Source::Binary(Arc::new(bytes)));
    faces.push_face_info(FaceInfo {
        families: vec![(family.into(), Language::English_UnitedStates)],
        weight: Weight::NORMAL,
        style: Style::Normal,
        stretch: Stretch::Normal,
        ..alone.faces().next()?.clone()
    });
    Some(())
}

/// The names that a system font goes by, and those of its usual stand-ins.
fn names(font: UiSystemFont) -> impl Iterator<Item = &'static str> {
    use UiSystemFont::*;
    const SANS: &str = "Segoe UI,Helvetica Neue,Noto Sans,DejaVu Sans,Liberation Sans,Arial";
    const SERIF: &str = "Times New Roman,Times,Noto Serif,DejaVu Serif,Liberation Serif";
    const MONO: &str = "Consolas,Menlo,Noto Sans Mono,DejaVu Sans Mono,Liberation Mono";
    let lists = match font {
        SansSerif | SegoeUi => ["", SANS],
        Serif => ["", SERIF],
        Monospace | Consolas => ["", MONO],
        Arial => ["Arial,Liberation Sans", SANS],
        Helvetica => ["Helvetica,Arial,Liberation Sans", SANS],
        Calibri => ["Calibri,Carlito", SANS],
        Verdana => ["Verdana,DejaVu Sans", SANS],
        Cambria => ["Cambria,Caladea", SERIF],
        Georgia => ["Georgia,Gelasio", SERIF],
        TimesNewRoman => ["Times New Roman,Liberation Serif", SERIF],
        CourierNew => ["Courier New,Liberation Mono", MONO],
    };
    lists
        .into_iter()
        .flat_map(|list| list.split_terminator(','))
}

impl Fonts {
    pub(crate) fn new(default: &Font) -> Self {
        let name = |font: &SystemFont| SystemFont::SPELLINGS.iter().find(|it| it.0 == *font);
        let default = match default {
            Font::Default => None,
            Font::System(font) => name(font).and_then(|it| UiFont::parse(it.1[0])),
            Font::File(path) => UiFont::parse(path),
        };
        Self {
            system: None,
            default: default.unwrap_or_default(),
            families: FxHashMap::default(),
            files: Vec::new(),
            has_system_fonts: false,
            used: Vec::new(),
        }
    }

    pub(crate) fn system(&mut self) -> &mut FontSystem {
        self.system.get_or_insert_with(|| {
            let mut faces = Database::new();
            add(&mut faces, SANS, epaint_default_fonts::UBUNTU_LIGHT);
            add(&mut faces, MONO, epaint_default_fonts::HACK_REGULAR);
            // The locale picks among the forms that Chinese and Japanese share. cosmic-text knows few by their regions.
            let locale = sys_locale::get_locale().unwrap_or_default();
            let language = locale
                .split('-')
                .next()
                .filter(|it| ["ja", "ko"].contains(it));
            FontSystem::new_with_locale_and_db(language.unwrap_or(&locale).to_owned(), faces)
        })
    }

    /// Tells whether that has added any.
    pub(crate) fn list_system_fonts(&mut self) -> bool {
        let is_first = !std::mem::replace(&mut self.has_system_fonts, true);
        if is_first {
            let faces = self.system().db_mut();
            faces.load_system_fonts();
            add(faces, EMOJI[3], epaint_default_fonts::NOTO_EMOJI_REGULAR);
        }
        is_first
    }

    pub(crate) fn doubt_files(&mut self) {
        self.families.clear();
    }

    fn first_of(&mut self, mut names: impl Iterator<Item = &'static str>) -> Option<&'static str> {
        self.list_system_fonts();
        let faces = self.system().db();
        names.find(|name| {
            faces
                .query(&Query {
                    families: &[Family::Name(name)],
                    ..Query::default()
                })
                .is_some()
        })
    }

    pub(crate) fn emoji(&mut self) -> &'static str {
        self.first_of(EMOJI.into_iter()).unwrap_or(SANS)
    }

    /// A font that is missing gives way to the project's default, and that to a built-in one.
    pub(crate) fn family(&mut self, assets: &Assets, font: &UiFont, is_field: bool) -> Arc<str> {
        let found = self
            .find(assets, font)
            .or_else(|| self.find(assets, &self.default.clone()));
        found.unwrap_or_else(|| if is_field { MONO } else { SANS }.into())
    }

    fn find(&mut self, assets: &Assets, font: &UiFont) -> Option<Arc<str>> {
        if let Some(known) = self.families.get(font) {
            return known.clone();
        }
        let family = match font {
            UiFont::Default => None,
            UiFont::System(font) => self.first_of(names(*font)).map(Arc::from),
            UiFont::Resource(path) => (self.load(assets, path))
                .inspect_err(|cause| assets.warn(&format!("warning: cannot load a font: {cause}")))
                .ok(),
        };
        self.families.insert(font.clone(), family.clone());
        family
    }

    fn load(&mut self, assets: &Assets, path: &str) -> Result<Arc<str>, String> {
        let bytes = assets.file(path)?;
        if let Some((_, family)) = self.files.iter().find(|it| *it.0 == *bytes) {
            return Ok(family.clone());
        }
        let family = Arc::<str>::from(format!("perro:{}", self.files.len()));
        let added = add(self.system().db_mut(), &family, File(bytes.clone()));
        added.ok_or_else(|| format!("`{path}` is not a TrueType or OpenType font"))?;
        self.files.push((bytes, family.clone()));
        Ok(family)
    }

    pub(crate) fn number(&mut self, face: ID) -> u32 {
        let known = self.used.iter().position(|&it| it == face);
        known.unwrap_or_else(|| {
            self.used.push(face);
            self.used.len() - 1
        }) as u32
    }
}
