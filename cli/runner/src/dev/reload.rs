//! Puts what was saved into the running game, and says so in one line.

use super::folder::{Folder, Refreshed};
use super::rebuild::Build;
use super::watch::Saved;
use super::{translations, with_warnings};
use crate::engine::Engine;
use crate::error::RunError;
use crate::run::say;
use perro_animation::Animator;
use perro_assets::{AssetPath, Assets};
use perro_baked::Settings;
use perro_input::Input;
use perro_modules::ResFiles;
use perro_scripting::{Host, Library, LoadError};
use perro_tables::{Tables, TranslationsFile};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

pub(crate) struct Reloader {
    pub(crate) folder: Arc<Folder>,
    settings: Settings,
    /// The latest library, and the number of the crates that it was built against.
    library: Option<&'static Library>,
    crates: u64,
    /// Scenes that name a script which is not compiled yet.
    waiting: BTreeSet<String>,
}

fn announce(what: &[String], since: Instant) {
    let more = if what.len() > 4 {
        format!(" and {} more", what.len() - 4)
    } else {
        String::new()
    };
    if !what.is_empty() {
        let (what, ms) = (
            what[..what.len().min(4)].join(", "),
            since.elapsed().as_millis(),
        );
        say(&format!("[perro][reload] {what}{more} in {ms} ms"));
    }
}

impl Reloader {
    pub(crate) fn new(folder: Arc<Folder>, settings: &Settings) -> Self {
        Self {
            folder,
            settings: settings.clone(),
            library: None,
            crates: 0,
            waiting: BTreeSet::new(),
        }
    }

    pub(super) fn scripts(
        &mut self,
        engine: &mut Engine,
        host: &Host,
        build: &Build,
    ) -> Result<(), RunError> {
        let (library, is_same) = (build.library, build.crates == self.crates);
        library.start(host);
        match engine.with_game(move |game| game.reload(library, is_same))? {
            Ok(notes) => notes
                .iter()
                .for_each(|note| say(&format!("warning: {note}"))),
            Err(error) => {
                say(&format!("error: {error}\nnote: the old scripts run on"));
                return Ok(());
            }
        }
        self.library.replace(library).inspect(|old| old.stop());
        self.crates = build.crates;
        let (mut done, waiting) = (
            vec!["scripts".to_owned()],
            std::mem::take(&mut self.waiting),
        );
        self.scenes(engine, waiting, &mut done)?;
        announce(&done, build.since);
        Ok(())
    }

    pub(crate) fn files(
        &mut self,
        engine: &mut Engine,
        tables: &Tables,
        saved: &Saved,
        new: Refreshed,
    ) -> Result<(), RunError> {
        let (assets, used) = (
            engine.part::<Arc<Assets>>().clone(),
            RefCell::new(BTreeSet::new()),
        );
        let is_stale = |entry: &str| {
            let file = AssetPath::split(AssetPath::split(entry).file).file;
            let is_stale = new.files.contains(file)
                || (entry.contains(":tex[") && new.pictured.contains(file));
            used.borrow_mut().extend(is_stale.then(|| file.to_owned()));
            is_stale
        };
        if assets.reload(&is_stale) {
            let mut animator = std::mem::take(engine.part::<Animator>());
            animator.follow_assets(engine.part(), &assets);
            *engine.part() = animator;
        }
        let mut done = Vec::from_iter(used.take());
        let changed = tables.paths().into_iter().filter(|it| saved.has(it));
        done.extend(changed.filter(|it| tables.reload(it, self.folder.read(it))));
        self.scenes(engine, new.files, &mut done)?;
        self.settings(engine, tables, saved, &mut done);
        announce(&done, saved.since);
        Ok(())
    }

    /// Reloads those of `files` that are scenes in use.
    fn scenes(
        &mut self,
        engine: &mut Engine,
        files: BTreeSet<String>,
        done: &mut Vec<String>,
    ) -> Result<(), RunError> {
        let folder = self.folder.clone();
        let reload = move |game: &mut perro_scripting::Game<'_>| {
            let paths = game
                .scenes_in_use()
                .into_iter()
                .filter(|it| files.contains(&folder.respell(AssetPath::split(it).file)));
            Vec::from_iter(paths.map(|path| (game.reload_scene(&path), path)))
        };
        for (outcome, path) in engine.with_game(reload)? {
            let file = AssetPath::split(&path).file.to_owned();
            match outcome {
                Ok(Some(it)) if it.is_restructured && it.copies > 0 => {
                    done.retain(|it| *it != file);
                    done.push(format!(
                        "{path} (added and removed nodes show in later loads)"
                    ));
                }
                Ok(_) if done.contains(&file) => {}
                Ok(_) => done.push(file),
                Err(error) => {
                    let is_coming = matches!(&error, LoadError::UnknownScript { script, .. } if self.folder.contains(script));
                    if matches!(error, LoadError::UnknownScript { .. }) {
                        self.waiting.insert(file);
                    }
                    let (kind, until) = if is_coming {
                        ("note", " until its scripts are compiled")
                    } else {
                        ("error", "")
                    };
                    say(&format!("{kind}: `{path}` stays as it was{until}: {error}"));
                }
            }
        }
        Ok(())
    }

    fn settings(
        &mut self,
        engine: &mut Engine,
        tables: &Tables,
        saved: &Saved,
        done: &mut Vec<String>,
    ) {
        let project = &self.folder.project;
        if let Some(name) = TranslationsFile::NAMES.into_iter().find(|it| saved.has(it))
            && let Ok(Some(table)) =
                translations(project, &self.settings).inspect_err(|it| say(&it.to_string()))
        {
            tables.set_translations(table);
            done.push(name.to_owned());
        }
        let map = "input_map.toml";
        if saved.has(map) {
            let is_empty = project.join(map).metadata().is_ok_and(|it| it.len() == 0);
            match with_warnings(|warnings| perro_project::load(project, warnings)) {
                _ if is_empty => say(&format!(
                    "error: `{map}` stays as it was: the file is empty"
                )),
                Ok(settings) => {
                    engine.part::<Input>().set_actions(&settings);
                    done.push(map.to_owned());
                }
                Err(error) => say(&format!("{error}\nnote: the actions stay as they were")),
            }
        }
        if saved.has("project.toml") {
            say(
                "note: project.toml is read when the game starts, so run `perro dev` again to apply it",
            );
        }
    }
}

impl Drop for Reloader {
    fn drop(&mut self) {
        self.library.inspect(|it| it.stop());
    }
}
