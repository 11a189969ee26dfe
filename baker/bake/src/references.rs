//! Checks that what files, scripts and settings name is there, in exactly that spelling and of the
//! kind that is needed. A fault is reported once for each file that makes it.

use std::collections::{HashMap, HashSet};

use perro_assets::{AssetPath, Baked, Kind, Mention, ShaderKind};
use perro_ids::BUILT_IN_MESHES;
use perro_import::{Failed, is_scene};
use perro_project::Manifest;
use perro_shaders::Shader;
use perro_source::{Diagnostic, ResFolder, shown};

use crate::Options;
use crate::pack::{Pack, Purpose};
use crate::report::Report;
use crate::scripts::{Scripts, is_script};

const SELECTORS: [&str; 5] = ["mesh", "mat", "skeleton", "anim", "tex"];

/// A suggestion takes a pass over every path, so only this many missing paths get one.
const MOST_SUGGESTIONS: usize = 100;

pub(crate) struct References<'a> {
    pack: &'a Pack<'a>,
    files: &'a ResFolder,
    /// Every folder under `res/`, which a script's variable may name.
    folders: HashSet<&'a str>,
    purpose: Purpose,
    /// Whether a DLC that the project lacks is missing, and not just unseen.
    pub(crate) knows_all_dlcs: bool,
    allow_missing: bool,
    /// Whether a scene may lack a script or a template, and so never load.
    allow_dead_scenes: bool,
    explanations: HashMap<String, String>,
    /// The naming file, the path, and what the path stands for there.
    reported: HashSet<(String, String, &'static str)>,
}

impl<'a> References<'a> {
    pub(crate) fn new(pack: &'a Pack<'a>, options: &Options, purpose: Purpose) -> Self {
        let files = pack.files;
        let parents = |path: &'a str| path.match_indices('/').map(move |(end, _)| &path[..end]);
        Self {
            pack,
            files,
            folders: files.paths().flat_map(parents).collect(),
            purpose,
            knows_all_dlcs: false,
            allow_missing: options.allow_missing,
            allow_dead_scenes: options.allow_missing && purpose == Purpose::Bake,
            explanations: HashMap::new(),
            reported: HashSet::new(),
        }
    }

    pub(crate) fn check_all(mut self, manifest: &Manifest, scripts: &Scripts, report: &mut Report) {
        report.add("", self.check_start_scene(manifest));
        let settings = manifest.assets().into_iter().map(|(path, at)| Mention {
            path,
            kind: Kind::File,
            role: None,
            at: Some(at),
        });
        let (pack, settings): (_, Vec<_>) = (self.pack, settings.collect());
        let allow_dead_scenes = self.allow_dead_scenes;
        let may_be_dead = |scene: &str| allow_dead_scenes && scene != manifest.settings.main_scene;
        for (path, failed) in &pack.failures {
            let file = AssetPath::split(path).file;
            let fault = self.check_failure(file, failed, manifest, may_be_dead(file));
            report.add(file, fault);
        }
        for (path, import) in pack.imports.iter().filter(|_| self.knows_all_dlcs) {
            let has_dlc = || import.files_read().any(|it| it.starts_with("dlc://"));
            if path.starts_with("res://") && is_scene(path) && has_dlc() {
                report.add(path, needs_dlc(path, manifest));
            }
        }
        for (owner, notes) in pack.notes() {
            for mention in &notes.mentions {
                report.add(owner, self.check_mention(owner, mention));
            }
            for (path, at) in &notes.scripts {
                let fault = self.check_script(path, at.file(), may_be_dead(owner));
                report.add(owner, fault.map(|fault| fault.at(at.clone())));
            }
        }
        for mention in settings.iter().chain(&scripts.loads) {
            report.add("", self.check_mention("", mention));
        }
        // A script that asks whether a load worked may well expect it not to.
        self.allow_missing = true;
        for mention in &scripts.attempts {
            report.add("", self.check_mention("", mention));
        }
    }

    /// What is to be said of a file whose import has failed.
    fn check_failure(
        &self,
        file: &str,
        failed: &Failed,
        manifest: &Manifest,
        may_be_dead: bool,
    ) -> Option<Diagnostic> {
        let error = failed.error.clone();
        if !failed.lacks_templates() {
            return Some(error);
        }
        let mentions = failed.notes.mentions.iter();
        let mut templates = mentions.filter(|it| it.kind == Kind::Scene);
        let is_in_dlc =
            |it: &Mention| it.path.starts_with("dlc://") && self.files.is_beyond(&it.path);
        if self.purpose == Purpose::Bake && templates.all(is_in_dlc) {
            // The DLC's own file has such a scene, as the full game knows it.
            let (fault, at) = (needs_dlc(file, manifest)?, error.location().cloned());
            return Some(at.into_iter().fold(fault, Diagnostic::at));
        }
        Some(if may_be_dead { error.excused() } else { error })
    }

    fn check_mention(&mut self, owner: &str, mention: &Mention) -> Option<Diagnostic> {
        let Mention {
            path,
            kind,
            role,
            at,
        } = mention;
        let named_in = at.as_ref().map_or(owner, |at| at.file());
        let fault = self.check_asset(path, *kind, named_in);
        let fault = fault.or_else(|| self.check_shader(path, (*role)?, named_in))?;
        Some(match at {
            Some(at) => fault.at(at.clone()),
            None => fault.in_file(shown(owner)),
        })
    }

    fn check_shader(&mut self, path: &str, role: ShaderKind, named_in: &str) -> Option<Diagnostic> {
        self.pack.kind(path).filter(|&it| it == Kind::Shader)?;
        let shader = Baked::<Shader>::read(self.pack.load(path)?).ok()?;
        let (fits, entry) = (shader.kind == Some(role), role.entry());
        (!fits && self.is_news(entry, path, named_in))
            .then(|| self.severity()(format!("`{path}` has no `fn {entry}`, which it needs here")))
    }

    fn is_unseen(&self, path: &str) -> bool {
        self.files.is_beyond(path) && !(self.knows_all_dlcs && path.starts_with("dlc://"))
    }

    fn severity(&self) -> fn(String) -> Diagnostic {
        match self.allow_missing {
            true => Diagnostic::warning,
            false => Diagnostic::error,
        }
    }

    fn check_start_scene(&mut self, manifest: &Manifest) -> Option<Diagnostic> {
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

    fn check_asset(&mut self, path: &str, kind: Kind, named_in: &str) -> Option<Diagnostic> {
        let is_folder = || {
            self.folders
                .contains(&*self.files.respell(path.strip_suffix('/').unwrap_or(path)))
        };
        let needs_no_file =
            path.is_empty() || self.is_unseen(path) || BUILT_IN_MESHES.contains(&path);
        if needs_no_file || (kind == Kind::File && is_folder()) {
            return None;
        }
        let entry = self.pack.resolve(path, kind);
        let entry = entry.strip_suffix(AssetPath::LINEAR).unwrap_or(&entry);
        let (split, found) = (AssetPath::split(entry), self.pack.kind(entry));
        let (file, exists) = (split.file, self.files.contains(split.file));
        let is_right = found.is_some_and(|found| kind == Kind::File || found == kind);
        let subject = if exists { entry } else { file };
        if is_right
            || (exists && self.pack.has_failed(file))
            || !self.is_news(kind.noun(), subject, named_in)
        {
            return None;
        }
        let severity = self.severity();
        let fault = match (found, split.selector()) {
            _ if !exists && file.starts_with("__") => {
                severity(format!("`{file}` is not a built-in mesh")).suggest(file, BUILT_IN_MESHES)
            }
            _ if !exists => severity(self.explain(file)),
            (Some(found), _) => severity(format!(
                "`{entry}` is {}, not {}",
                found.noun(),
                kind.noun()
            )),
            (None, Some((name, _))) if !SELECTORS.contains(&name) => {
                let warning =
                    Diagnostic::warning(format!("`:{name}[N]` selects nothing in `{file}`"));
                return Some(warning.suggest(name, SELECTORS));
            }
            (None, selector) => {
                let range = selector.map(|(name, index)| {
                    match (index.parse::<usize>(), self.pack.model(file)) {
                        (Err(_), Some(model)) => model.offer(name),
                        _ => self.range(file, name),
                    }
                });
                severity(format!(
                    "`{file}` has no `{}`{}",
                    split.suffix,
                    range.unwrap_or_default()
                ))
            }
        };
        Some(match self.allow_missing {
            true => fault,
            false => fault.help("to ship without it, pass `--allow-missing`"),
        })
    }

    /// Which `:name[N]` a file does have, to follow a sentence about one that it lacks.
    fn range(&self, file: &str, name: &str) -> String {
        let parts = self
            .pack
            .imports
            .get(file)
            .into_iter()
            .flat_map(|it| &it.parts);
        let start = format!(":{name}[");
        let last = parts.rev().find(|(suffix, _)| suffix.starts_with(&start));
        last.map_or(String::new(), |(suffix, _)| {
            format!("; its last is `{suffix}`")
        })
    }

    fn check_script(&mut self, path: &str, named_in: &str, may_lack: bool) -> Option<Diagnostic> {
        let exists = self.files.contains(path);
        let role = if may_lack { "script" } else { "needed script" };
        if self.is_unseen(path)
            || (exists && is_script(path))
            || !self.is_news(role, path, named_in)
        {
            return None;
        }
        let error = Diagnostic::error(match exists {
            true => format!("the script `{path}` is not a `.rs` file"),
            false => format!("the script {}", self.explain(path)),
        });
        Some(if may_lack { error.excused() } else { error })
    }

    fn is_news(&mut self, role: &'static str, path: &str, named_in: &str) -> bool {
        self.reported
            .insert((named_in.to_owned(), path.to_owned(), role))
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

/// The error for a scene of the game's that instances a DLC's, if it may not.
fn needs_dlc(scene: &str, manifest: &Manifest) -> Option<Diagnostic> {
    let what = match manifest.selection.edition.name() {
        _ if scene == manifest.settings.main_scene => "the start scene".to_owned(),
        edition => format!("a scene of the {}", edition?),
    };
    let error = Diagnostic::error(format!(
        "{what} cannot instance a DLC's scene, since it must load without the DLC"
    ));
    Some(
        error
            .in_file(shown(scene))
            .help("load that scene from a script, which can go on if it is absent"),
    )
}
