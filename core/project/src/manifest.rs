//! `project.toml` as a whole: the rules that span several keys or reach other files.

use std::collections::BTreeMap;
use std::path::Path;

use perro_baked::Settings;
use perro_baked::settings::Font;
use perro_source::{Diagnostic, Edition, Location, ResFolder, Selection, Source, covers};
use toml::de::DeTable;

use crate::editions::{self, EDITIONS};
use crate::reader::Reader;
use crate::{DormantKey, Feature, document, input_map};

const FILE: &str = "project.toml";
const REQUIRED: [(&str, &str); 2] = [("name", "My Game"), ("main_scene", "res://main.scn")];
/// By precedence.
const LOCALIZATION_FILES: [&str; 3] = ["localization.csv", "locale.csv", "translations.csv"];

/// Reads a project's settings, and warns about the files that they name and `res/` lacks.
pub fn load(project: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Settings, Diagnostic> {
    Ok(load_edition(project, Edition::Full, warnings)?.settings)
}

/// The same for any edition.
pub fn load_edition(
    project: &Path,
    edition: Edition,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Manifest, Diagnostic> {
    let manifest = Manifest::read_edition(project, edition, warnings)?;
    let assets = manifest.assets();
    if !assets.is_empty() || !manifest.exclusions.is_empty() {
        let files = manifest.files(project, warnings)?;
        for (path, at) in assets {
            if let Err(missing) = files.locate(&path) {
                warnings.push(Diagnostic::warning(missing.to_string()).at(at));
            }
        }
    }
    Ok(manifest)
}

/// A project's settings, with the place in `project.toml` that each came from.
#[derive(Clone, Debug)]
pub struct Manifest {
    /// What the file says, with defaults for the rest.
    pub settings: Settings,
    /// The edition that those are of, and what it leaves out.
    pub selection: Selection,
    /// The editions that have a table.
    pub editions: Vec<Edition>,
    places: BTreeMap<&'static str, Location>,
    /// Those of every edition.
    exclusions: Vec<(String, Location)>,
}

impl Manifest {
    /// Reads `project.toml` and `input_map.toml` without looking into `res/`.
    pub fn read(project: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        Self::read_edition(project, Edition::Full, warnings)
    }

    /// The same for any edition.
    pub fn read_edition(
        project: &Path,
        edition: Edition,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let source = document::open(project, FILE)?.ok_or_else(|| {
            let folder = project.display();
            Diagnostic::error(format!(
                "`{folder}` is not a project folder: it holds no `{FILE}`"
            ))
        })?;
        let written = document::parse(&source)?;
        let (mut notes, mut exclusions) = (Vec::new(), Vec::new());
        let mut selection = Selection {
            edition,
            ..Selection::default()
        };
        for name in EDITIONS {
            let mut own = Vec::new();
            let patterns = editions::check(name, &written, &source, &mut own);
            if edition.name() == Some(name) {
                // The values are read again below.
                own.retain(Diagnostic::is_error);
                selection
                    .exclusions
                    .extend(patterns.iter().map(|it| it.0.clone()));
            }
            notes.append(&mut own);
            exclusions.extend(patterns);
        }
        let table = edition
            .name()
            .map_or_else(|| written.clone(), |name| editions::apply(name, &written));
        let mut reader = Reader::new(&source, "", Diagnostic::error, &mut notes);
        reader.scan("", &table, &EDITIONS);
        let (settings, places) = reader.finish();
        let mut manifest = Self {
            settings,
            selection,
            editions: Vec::from_iter(
                Edition::OTHERS
                    .into_iter()
                    .filter(|it| it.name().is_some_and(|name| written.contains_key(name))),
            ),
            places,
            exclusions,
        };
        notes.extend(manifest.missing_key(header("project", &table, &source)));
        notes.extend(manifest.missing_app_id());
        notes.extend(localization(
            project,
            header("localization", &table, &source),
        ));
        notes.extend(manifest.take_on_identity(&written));
        document::report(notes, warnings)?;
        manifest.settings.actions = input_map::read(project, warnings)?.into();
        Ok(manifest)
    }

    /// Where the value of a key such as `project.main_scene` stands, if the file sets it.
    pub fn location(&self, key: &str) -> Option<&Location> {
        self.places.get(key)
    }

    /// The `res://` files that the settings name, apart from the start scene and the default icon.
    pub fn assets(&self) -> Vec<(String, Location)> {
        let Settings {
            icon,
            startup_splash,
            graphics,
            ..
        } = &self.settings;
        let mut named = vec![
            ("project.icon", icon),
            ("project.startup_splash", startup_splash),
        ];
        if let Font::File(font) = &graphics.default_font {
            named.extend([
                ("graphics.default_font", font),
                ("rendering.default_font", font),
            ]);
        }
        named
            .into_iter()
            .filter(|(_, path)| path.starts_with("res://") && *path != Settings::DEFAULT_ICON)
            .filter_map(|(key, path)| Some((path.to_string(), self.location(key)?.clone())))
            .collect()
    }

    /// The edition's files. Warns about each `exclude` pattern that covers none.
    pub fn files(
        &self,
        project: &Path,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<ResFolder, Diagnostic> {
        let files = ResFolder::scan(project)?;
        for (pattern, at) in &self.exclusions {
            if !files.paths().any(|path| covers(pattern, path)) {
                let warning = Diagnostic::warning(format!("`{pattern}` matches no file"))
                    .help("letter case counts, and a folder's files are `res://folder/**`");
                warnings.push(warning.at(at.clone()));
            }
        }
        Ok(files.select(self.selection.clone()))
    }

    /// The keys that the file sets and that nothing acts on, in the file's order.
    pub fn dormant_keys(&self) -> Vec<DormantKey> {
        let dormant = self.places.iter().filter_map(|(&key, at)| {
            Feature::of(key).map(|needs| DormantKey {
                key,
                at: at.clone(),
                needs,
            })
        });
        let mut keys: Vec<_> = dormant.collect();
        keys.sort_by_key(|key| key.at.bytes().start);
        keys
    }

    /// Gives an edition its own app ID, and a playtest its own saves.
    fn take_on_identity(&mut self, written: &DeTable) -> Option<Diagnostic> {
        let (edition, settings) = (self.selection.edition, &mut self.settings);
        let name = edition.name()?;
        let lookup = |table, key| written.get(table)?.get_ref().get(key);
        if edition == Edition::Playtest {
            let base = lookup("project", "name").and_then(|it| it.get_ref().as_str());
            settings.save_name =
                Some(format!("{}_Playtest", base.map_or(&*settings.name, str::trim)).into());
        }
        let steam = &mut settings.steam;
        let own = if edition == Edition::Demo {
            steam.demo_id
        } else {
            steam.playtest_id
        };
        let is_overridden =
            lookup(name, "steam").is_some_and(|it| it.get_ref().get("app_id").is_some());
        steam.app_id = own.or(steam.app_id);
        let warning = Diagnostic::warning(format!(
            "`steam.{name}_id` is not set, so the {name} starts as the full game on Steam"
        ));
        let at = self.places.get("steam.app_id")?.clone();
        (steam.enabled && own.is_none() && !is_overridden).then(|| warning.at(at))
    }

    fn missing_key(&self, header: Option<Location>) -> Option<Diagnostic> {
        let Some(header) = header else {
            let error = Diagnostic::error("there is no `[project]` table").in_file(FILE);
            return Some(error.help("it holds the game's `name` and its `main_scene`"));
        };
        let is_missing = |(key, _): &(&str, _)| self.location(&format!("project.{key}")).is_none();
        let (key, example) = REQUIRED.into_iter().find(is_missing)?;
        let error = Diagnostic::error(format!("`[project]` has no `{key}`")).at(header);
        Some(error.help(format!("add a line such as `{key} = \"{example}\"`")))
    }

    fn missing_app_id(&self) -> Option<Diagnostic> {
        let enabled = self.location("steam.enabled")?;
        (self.settings.steam.enabled && self.location("steam.app_id").is_none()).then(|| {
            Diagnostic::error("Steam is enabled, so `steam.app_id` must be set").at(enabled.clone())
        })
    }
}

/// Where the top-level table `name` is first named.
fn header(name: &str, document: &DeTable, source: &Source) -> Option<Location> {
    let (key, value) = document.get_key_value(name)?;
    value.get_ref().is_table().then(|| source.at(key.span()))
}

fn localization(project: &Path, header: Option<Location>) -> Vec<Diagnostic> {
    let mut present = LOCALIZATION_FILES
        .into_iter()
        .filter(|name| project.join(name).is_file());
    match (present.next(), header) {
        (Some(first), _) => {
            let message = format!("this file is ignored, because `{first}` exists");
            present
                .map(|name| Diagnostic::warning(&message).in_file(name))
                .collect()
        }
        (None, Some(header)) => vec![
            Diagnostic::error("`[localization]` needs a table of translations")
                .at(header)
                .help(format!(
                    "put `localization.csv` beside `{FILE}`, outside `res/`"
                )),
        ],
        (None, None) => Vec::new(),
    }
}
