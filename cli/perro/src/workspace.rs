//! The Cargo workspace generated in a project's `.perro/`.
//!
//! One command at a time holds it. A file is written only when its text changes, because Cargo
//! rebuilds by modification time.

mod manifests;

use crate::{Error, machine::Engine, report};
use serde::{Deserialize, Serialize};
use std::{
    collections::HashSet,
    fs::{self, File, TryLockError},
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

/// Variables that the generated crates read as they compile, so that Cargo rebuilds when one
/// changes. Modification times alone would miss a project restored over a later copy of itself,
/// since what is compiled lives outside the project.
pub const SCRIPTS_DIGEST: &str = "PERRO_SCRIPTS_DIGEST";
pub const ASSETS_DIGEST: &str = "PERRO_ASSETS_DIGEST";

/// What the scripts crate is made from.
#[derive(Default)]
pub struct Sources {
    /// Paths counted from `.perro/scripts/`, and their text.
    pub files: Vec<(PathBuf, String)>,
    /// The root of the crate that an editor reads.
    pub editor_root: String,
    /// The `res://` paths that a node can attach.
    pub scripts: HashSet<String>,
    /// As in `deps.toml`.
    pub dependencies: toml::Table,
    /// Whether the crate has its `steamworks` feature on.
    pub steam: bool,
    /// Where each script's update hooks run.
    pub hooks: Vec<perro_glue::ScriptInfo>,
    /// What a profile can show.
    pub scopes: Vec<perro_glue::ScopeInfo>,
}

/// What is linked into a game to watch it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Profiler {
    Tracy,
    /// That of `perro bench`. With `symbols`, the game keeps its names and the scripts' lines.
    Record {
        symbols: bool,
    },
}

/// How the scripts are compiled in dev.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effort {
    /// Not optimised, and with all that a debugger can show.
    Debug,
    Quick,
    Release,
}

/// What the workspace is set up to build.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// The scripts alone, exactly as `Dev` builds them.
    Scripts,
    /// The runner, and the scripts as a dynamic library.
    Dev {
        effort: Effort,
        window: bool,
        profiler: Option<Profiler>,
    },
    /// One executable.
    Game {
        dev_profile: bool,
        importers: bool,
        network: bool,
        window: bool,
        profiler: Option<Profiler>,
    },
}

impl Goal {
    fn profiler(self) -> Option<Profiler> {
        match self {
            Self::Scripts => None,
            Self::Dev { profiler, .. } | Self::Game { profiler, .. } => profiler,
        }
    }
}

/// The names of the generated packages. Projects share a build folder, where Cargo would take
/// two members of the same name for one crate; so each name ends in a hash of the project's path.
pub struct Names {
    pub suffix: String,
    pub scripts: String,
    pub runner: String,
    pub game: String,
    pub features: String,
}

impl Names {
    pub fn of(project: &Path) -> Self {
        let suffix = format!(
            "_{:016x}",
            perro_ids::string_to_u64(&format!("{project:?}"))
        );
        let [scripts, runner, game, features] =
            ["scripts", "dev_runner", "game", "features"].map(|name| format!("{name}{suffix}"));
        Self {
            suffix,
            scripts,
            runner,
            game,
            features,
        }
    }
}

pub struct Workspace {
    pub folder: PathBuf,
    pub target: PathBuf,
    pub names: Names,
    /// Released when this process ends or becomes the game.
    _lock: File,
}

impl Workspace {
    /// Takes the workspace of the project at this canonical path, waiting for any other command.
    pub fn hold(project: &Path) -> Result<Self, Error> {
        let folder = project.join(".perro");
        fs::create_dir_all(&folder).map_err(Error::file("create", &folder))?;
        let path = folder.join("perro.lock");
        let lock = File::create(&path).map_err(Error::file("create", &path))?;
        match lock.try_lock() {
            Ok(()) => Ok(()),
            Err(TryLockError::WouldBlock) => {
                report::status("Waiting", "for another perro command on this project");
                lock.lock()
            }
            Err(TryLockError::Error(error)) => Err(error),
        }
        .map_err(Error::file("lock", &path))?;
        Ok(Self {
            folder,
            target: project.join("target"),
            names: Names::of(project),
            _lock: lock,
        })
    }

    /// Where the baker's output goes.
    pub fn embedded(&self) -> PathBuf {
        self.folder.join("project/embedded")
    }

    /// Brings every generated file up to date.
    pub fn sync(&self, engine: &Engine, sources: &Sources, goal: Goal) -> Result<(), Error> {
        let scripts = self.folder.join("scripts");
        let mut wanted: HashSet<_> = sources
            .files
            .iter()
            .map(|(path, _)| scripts.join(path))
            .collect();
        wanted.insert(scripts.join("Cargo.toml"));
        // First, because a stale file may stand where a folder is wanted.
        if scripts.is_dir() {
            remove_others(&scripts, &wanted)?;
        }
        for (path, text) in &sources.files {
            match path == Path::new("src/lib.rs") {
                true => write(
                    &scripts.join(path),
                    format!("{text}\n{}", watch(SCRIPTS_DIGEST)),
                )?,
                false => write(&scripts.join(path), text)?,
            }
        }
        for (path, manifest) in manifests::all(&self.names, engine, sources, goal) {
            write(&self.folder.join(path), format!("# {NOTICE}\n\n{manifest}"))?;
        }
        write(
            &self.folder.join("dev_runner/src/main.rs"),
            format!("// {NOTICE}\n\n{}", main_function(RUNNER_MAIN, goal)),
        )?;
        write(
            &self.folder.join("features/src/main.rs"),
            format!("// {NOTICE}\n\nfn main() {{}}\n"),
        )?;
        let (main, watch) = (main_function(GAME_MAIN, goal), watch(ASSETS_DIGEST));
        let game_main = format!("// {NOTICE}\n\n{GAME_MODULES}\n{main}\n{watch}");
        write(&self.folder.join("project/src/main.rs"), game_main)?;
        write(&self.folder.join("editor/lib.rs"), &sources.editor_root)?;
        self.seed_lock(engine)
    }

    /// Starts `Cargo.lock` from the engine's, again whenever that changes. Between those times it
    /// is Cargo's to keep, so that the versions of the project's own dependencies hold too.
    fn seed_lock(&self, engine: &Engine) -> Result<(), Error> {
        let (lock, seed) = (
            self.folder.join("Cargo.lock"),
            self.folder.join("engine.lock"),
        );
        if lock.is_file() && fs::read(&seed).is_ok_and(|seed| seed == engine.lock) {
            return Ok(());
        }
        write(&lock, &engine.lock)?;
        write(&self.folder.join("editor/Cargo.lock"), &engine.lock)?;
        write(&seed, &engine.lock)
    }

    /// A digest of the baker's output. `assets.rs` holds the archive's stamp, so it stands for both.
    pub fn assets_digest(&self) -> Result<u64, Error> {
        let path = self.embedded().join("assets.rs");
        Ok(digest(
            &fs::read(&path).map_err(Error::file("read", &path))?,
        ))
    }
}

const NOTICE: &str = "Generated by perro; edits are overwritten.";

const RUNNER_MAIN: &str = "perro_runner::run_dev()";
const GAME_MODULES: &str = "#[path = \"../embedded/assets.rs\"]\nmod assets;\nmod parts;\n";
const GAME_MAIN: &str = "perro_runner::run_embedded(&assets::SETTINGS, &assets::PACK, &scripts::PERRO_LIBRARY, parts::PARTS)";

fn main_function(call: &str, goal: Goal) -> String {
    let body = match goal.profiler() {
        Some(_) => format!("profiler::around(|| {call})"),
        None => call.to_owned(),
    };
    format!("fn main() -> std::process::ExitCode {{\n    {body}\n}}\n")
}

fn watch(variable: &str) -> String {
    format!("const _: ::core::option::Option<&str> = ::core::option_env!({variable:?});\n")
}

pub fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    perro_source::write_if_changed(path, bytes.as_ref()).map_err(Error::file("write", path))
}

/// Deletes all under `folder` that is not `wanted`, and says whether anything is left.
fn remove_others(folder: &Path, wanted: &HashSet<PathBuf>) -> Result<bool, Error> {
    let mut any_left = false;
    for entry in fs::read_dir(folder).map_err(Error::file("list", folder))? {
        let entry = entry.map_err(Error::file("list", folder))?;
        let path = entry.path();
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        let keep = if is_folder {
            remove_others(&path, wanted)?
        } else {
            wanted.contains(&path)
        };
        if !keep {
            let removed = if is_folder {
                fs::remove_dir(&path)
            } else {
                fs::remove_file(&path)
            };
            removed.map_err(Error::file("delete", &path))?;
        }
        any_left |= keep;
    }
    Ok(any_left)
}

#[cfg(test)]
mod tests;
