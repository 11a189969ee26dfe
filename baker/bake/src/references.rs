//! Checks that the files which scenes and settings name are there, in exactly that spelling.
//! A missing path is reported once for each file that names it.

use std::collections::{HashMap, HashSet};

use perro_ids::{BUILT_IN_MESHES, SELECTORS};
use perro_project::Manifest;
use perro_source::{Diagnostic, Location, ResFolder};

use crate::Options;
use crate::pack::{is_scene, is_script};

/// A suggestion takes a pass over every path, so only this many missing paths get one.
const MOST_SUGGESTIONS: usize = 100;

pub(crate) struct References<'a> {
    files: &'a ResFolder,
    /// Every folder under `res/`, which a script's variable may name.
    folders: HashSet<&'a str>,
    allow_missing: bool,
    explanations: HashMap<String, String>,
    /// The naming file, the path, and what the path stands for there.
    reported: HashSet<(String, String, &'static str)>,
}

impl<'a> References<'a> {
    pub(crate) fn new(files: &'a ResFolder, options: &Options) -> Self {
        let parents = |path: &'a str| path.match_indices('/').map(move |(end, _)| &path[..end]);
        Self {
            files,
            folders: files.paths().flat_map(parents).collect(),
            allow_missing: options.allow_missing,
            explanations: HashMap::new(),
            reported: HashSet::new(),
        }
    }

    pub(crate) fn check_start_scene(&mut self, manifest: &Manifest) -> Option<Diagnostic> {
        let path = &manifest.settings.main_scene;
        let message = if !self.files.contains(path) {
            format!("the start scene {}", self.explain(path))
        } else if !is_scene(path) {
            format!("the start scene `{path}` is not a `.scn` or `.fur` file")
        } else {
            return None;
        };
        let at = manifest.location("project.main_scene")?;
        Some(Diagnostic::error(message).at(at.clone()))
    }

    pub(crate) fn check_assets(&mut self, assets: &[(String, Location)]) -> Vec<Diagnostic> {
        let check =
            |(path, at): &(String, Location)| Some(self.check_asset(path, at)?.at(at.clone()));
        assets.iter().filter_map(check).collect()
    }

    pub(crate) fn check_scripts(&mut self, scripts: &[(String, Location)]) -> Vec<Diagnostic> {
        let check =
            |(path, at): &(String, Location)| Some(self.check_script(path, at)?.at(at.clone()));
        scripts.iter().filter_map(check).collect()
    }

    fn check_asset(&mut self, path: &str, at: &Location) -> Option<Diagnostic> {
        let is_sound = path.is_empty()
            || is_outside(path)
            || self.files.contains(path)
            || BUILT_IN_MESHES.contains(&path)
            || self
                .folders
                .contains(path.strip_suffix('/').unwrap_or(path));
        if is_sound {
            return None;
        }
        let (file, selector) = split_selector(path);
        if self.files.contains(file) {
            let unknown = selector.filter(|name| !SELECTORS.contains(name))?;
            let warning =
                Diagnostic::warning(format!("`:{unknown}[N]` selects nothing in `{file}`"));
            return Some(warning.suggest(unknown, SELECTORS));
        }
        if !self.is_news("asset", file, at) {
            return None;
        }
        let severity = if self.allow_missing {
            Diagnostic::warning
        } else {
            Diagnostic::error
        };
        let mut missing = if file.starts_with("__") {
            severity(format!("`{file}` is not a built-in mesh")).suggest(file, BUILT_IN_MESHES)
        } else {
            severity(self.explain(file))
        };
        if !self.allow_missing {
            missing = missing.help("to ship without it, pass `--allow-missing`");
        }
        Some(missing)
    }

    fn check_script(&mut self, path: &str, at: &Location) -> Option<Diagnostic> {
        let exists = self.files.contains(path);
        if is_outside(path) || (exists && is_script(path)) || !self.is_news("script", path, at) {
            return None;
        }
        Some(Diagnostic::error(if exists {
            format!("the script `{path}` is not a `.rs` file")
        } else {
            format!("the script {}", self.explain(path))
        }))
    }

    fn is_news(&mut self, role: &'static str, path: &str, at: &Location) -> bool {
        self.reported
            .insert((at.file().to_owned(), path.to_owned(), role))
    }

    /// Why there is no file `path`, as a sentence that starts with the path.
    fn explain(&mut self, path: &str) -> String {
        let may_suggest = self.explanations.len() < MOST_SUGGESTIONS;
        let explain = || match may_suggest.then(|| self.files.locate(path)) {
            Some(Err(miss)) => miss.to_string(),
            _ => format!("`{path}` does not exist"),
        };
        self.explanations
            .entry(path.to_owned())
            .or_insert_with(explain)
            .clone()
    }
}

/// Whether `path` lies on the player's machine, which a bake cannot see.
fn is_outside(path: &str) -> bool {
    path.starts_with("user://") || path.starts_with("dlc://")
}

/// Splits `file:name[N]` into the file and the name.
fn split_selector(path: &str) -> (&str, Option<&str>) {
    let split = || {
        let (file, suffix) = path.rsplit_once(':')?;
        let (name, index) = suffix.strip_suffix(']')?.split_once('[')?;
        index.parse::<u32>().ok().map(|_| (file, Some(name)))
    };
    split().unwrap_or((path, None))
}
