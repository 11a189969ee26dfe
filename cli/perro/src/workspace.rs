//! The Cargo workspace generated in a project's `.perro/`.
//!
//! One command at a time holds it. A file is written only when its text changes, because Cargo
//! rebuilds by modification time.

mod goal;
mod manifests;

pub use goal::{Effort, Goal, Profiler, Variant};

use crate::{Error, disk, machine::Engine, report};
use std::{
    collections::HashSet,
    fs::{self, File, TryLockError},
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

/// Variables that the generated crates read as they compile, so that Cargo rebuilds when one
/// changes. Modification times alone would miss a project restored over a later copy of itself,
/// since what is compiled lives outside the project.
const SCRIPTS_DIGEST: &str = "PERRO_SCRIPTS_DIGEST";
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
    /// The ID of the game on Steam, if it uses Steamworks.
    pub steam: Option<u32>,
    /// Which variant of the game they are.
    pub variant: Variant,
    /// Its `exclude` patterns.
    pub exclusions: Vec<String>,
    /// The name and the files of each DLC's crate.
    pub dlcs: Vec<(String, Vec<(PathBuf, String)>)>,
    /// Where each script's update hooks run.
    pub hooks: Vec<perro_glue::ScriptInfo>,
    /// What a profile can show.
    pub scopes: Vec<perro_glue::ScopeInfo>,
}

impl Sources {
    /// The folder of each crate in the workspace, the variable that holds its digest, and its files.
    pub fn crates(&self) -> impl Iterator<Item = (String, String, &[(PathBuf, String)])> {
        let dlcs = self.dlcs.iter().map(|(name, files)| {
            (
                dlc_folder(name),
                format!("{SCRIPTS_DIGEST}_{:x}", digest(name)),
                &**files,
            )
        });
        dlcs.chain([("scripts".into(), SCRIPTS_DIGEST.into(), &*self.files)])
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

    pub fn dlc(&self, name: &str) -> String {
        let words = name
            .split(|it: char| !it.is_ascii_alphanumeric())
            .filter(|it| !it.is_empty());
        let readable = String::from_iter(words.map(|it| it.to_ascii_lowercase() + "_"));
        format!(
            "dlc_{readable}{:04x}{}",
            perro_ids::string_to_u64(name) as u16,
            self.suffix
        )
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
        disk::create_folder(&folder)?;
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

    /// Brings every generated file up to date. Gives a digest of all that decides how the scripts are compiled.
    pub fn sync(&self, engine: &Engine, sources: &Sources, goal: Goal) -> Result<u64, Error> {
        self.remove_stale(sources)?;
        self.write_scripts(sources)?;
        let manifests = manifests::all(&self.names, engine, sources, goal);
        for (path, manifest) in &manifests {
            self.write(path, format!("# {NOTICE}\n\n{manifest}"))?;
        }
        self.write_programs(sources, goal)?;
        self.seed_lock(engine)?;
        Ok(digest(&[0, 1].map(|it| manifests[it].1.to_string())))
    }

    /// Writes the file at `path`, counted from the workspace.
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        disk::write(&self.folder.join(path), bytes)
    }

    /// Comes first, because a stale file may stand where a folder is wanted.
    fn remove_stale(&self, sources: &Sources) -> Result<(), Error> {
        let mut wanted = HashSet::new();
        for (folder, _, files) in sources.crates() {
            let folder = self.folder.join(folder);
            wanted.insert(folder.join("Cargo.toml"));
            wanted.extend(files.iter().map(|it| folder.join(&it.0)));
        }
        let folders = ["scripts", "dlc"].map(|it| self.folder.join(it));
        for folder in folders.iter().filter(|it| it.is_dir()) {
            remove_others(folder, &wanted)?;
        }
        Ok(())
    }

    fn write_scripts(&self, sources: &Sources) -> Result<(), Error> {
        for (folder, variable, files) in sources.crates() {
            for (path, text) in files {
                let copy = Path::new(&folder).join(path);
                match path == Path::new("src/lib.rs") {
                    true => self.write(copy, format!("{text}\n{}", watch(&variable)))?,
                    false => self.write(copy, text)?,
                }
            }
        }
        self.write("editor/lib.rs", &sources.editor_root)
    }

    fn write_programs(&self, sources: &Sources, goal: Goal) -> Result<(), Error> {
        let runner = format!("perro_runner::run_dev({})", steam_part(sources));
        let (game, watch) = (main_function(GAME_MAIN, goal), watch(ASSETS_DIGEST));
        for (package, text) in [
            ("dev_runner", main_function(&runner, goal)),
            ("features", "fn main() {}\n".into()),
            ("project", format!("{GAME_MODULES}\n{game}\n{watch}")),
        ] {
            let path = format!("{package}/src/main.rs");
            self.write(path, format!("// {NOTICE}\n\n{text}"))?;
        }
        Ok(())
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
        disk::write(&lock, &engine.lock)?;
        self.write("editor/Cargo.lock", &engine.lock)?;
        disk::write(&seed, &engine.lock)
    }

    /// A digest of the baker's output. `assets.rs` holds the archive's stamp, so it stands for both.
    pub fn assets_digest(&self) -> Result<u64, Error> {
        Ok(digest(&disk::read(&self.embedded().join("assets.rs"))?))
    }
}

const NOTICE: &str = "Generated by perro; edits are overwritten.";

const GAME_MODULES: &str = "#[path = \"../embedded/assets.rs\"]\nmod assets;\nmod parts;\n";
const GAME_MAIN: &str = "perro_runner::run_embedded(&assets::SETTINGS, &assets::PACK, &scripts::PERRO_LIBRARY, parts::PARTS)";

const ANDROID_MAIN: &str = "\n#[unsafe(no_mangle)]\nfn android_main(app: perro_runner::AndroidApp) {\n    perro_runner::run_on_android(app, main)\n}\n";

/// The folder of a DLC's crate, in the workspace.
fn dlc_folder(name: &str) -> String {
    format!("dlc/{name}/scripts")
}

/// What a game's `main` gives the runner for Steam.
pub fn steam_part(sources: &Sources) -> &'static str {
    sources.steam.map_or("None", |_| "Some(perro_steam::start)")
}

fn main_function(call: &str, goal: Goal) -> String {
    let body = match goal.profiler() {
        Some(_) => format!("profiler::around(|| {call})"),
        None => call.to_owned(),
    };
    let entry = if goal.is_library() { ANDROID_MAIN } else { "" };
    format!("fn main() -> std::process::ExitCode {{\n    {body}\n}}\n{entry}")
}

fn watch(variable: &str) -> String {
    format!("const _: ::core::option::Option<&str> = ::core::option_env!({variable:?});\n")
}

pub fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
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
