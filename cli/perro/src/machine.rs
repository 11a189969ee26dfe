//! What all projects on this machine share: its variables, the engine's source, and the cache of what is compiled.

use crate::{Error, disk};
use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The engine's source: each file's path, and its content.
const CARRIED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/engine.rs"));

/// The path of this program.
pub fn program() -> Result<PathBuf, Error> {
    env::current_exe().map_err(Error::file("find", "perro".as_ref()))
}

/// The checkout that this program was built in, if it still lies there.
pub fn checkout() -> Option<PathBuf> {
    let built_in = dunce::canonicalize(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).ok()?;
    let program = env::current_exe().and_then(dunce::canonicalize).ok()?;
    program.starts_with(&built_in).then_some(built_in)
}

/// Puts the carried source under `cache`, at a path that is the same for every project, unless it is there.
fn unpack(cache: &Path) -> Result<PathBuf, Error> {
    let engines = cache.join("engine");
    let folder = engines.join(concat!(
        env!("CARGO_PKG_VERSION"),
        "-",
        env!("PERRO_ENGINE_HASH")
    ));
    let write = || {
        fs::create_dir_all(&engines)?;
        let partial = tempfile::tempdir_in(&engines)?;
        for (path, bytes) in CARRIED {
            let path = partial.path().join("source").join(path);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, bytes)?;
        }
        fs::rename(partial.path().join("source"), &folder)
    };
    match folder.is_dir() {
        true => Ok(()),
        // Another command may have been quicker.
        false => write().or_else(|error| folder.is_dir().then_some(()).ok_or(error)),
    }
    .map_err(Error::file("write", &folder))?;
    Ok(folder)
}

/// A copy of the engine's source.
pub struct Engine {
    root: String,
    /// The text of its `Cargo.lock`.
    pub lock: Vec<u8>,
}

impl Engine {
    /// `PERRO_ENGINE_DIR`, or this program's checkout, or else the source that it carries.
    pub fn locate() -> Result<Self, Error> {
        match path_variable("PERRO_ENGINE_DIR").or_else(checkout) {
            Some(folder) => Self::at(&folder),
            None => Self::at(&unpack(
                &perro_bake::machine_cache().ok_or(Error::NoCache)?,
            )?),
        }
    }

    pub fn at(folder: &Path) -> Result<Self, Error> {
        // Cargo tells crates apart by path, so two spellings of one folder would compile twice.
        let root = dunce::canonicalize(folder)
            .ok()
            .filter(|root| root.join("cli/runner/Cargo.toml").is_file())
            .ok_or_else(|| Error::NoEngine(folder.to_owned()))?;
        let lock = root.join("Cargo.lock");
        Ok(Self {
            lock: disk::read(&lock)?,
            root: root
                .into_os_string()
                .into_string()
                .map_err(|root| Error::NotUnicode(root.into()))?,
        })
    }

    /// The absolute path of one of the engine's folders.
    pub fn path(&self, folder: &str) -> String {
        format!("{}/{folder}", self.root)
    }
}

/// Cargo's `build.build-dir`, which every project uses so that the engine compiles once.
pub fn build_dir() -> Result<PathBuf, Error> {
    let cache = perro_bake::machine_cache().ok_or(Error::NoCache)?;
    Ok(cache.join("build"))
}

/// What a build that has failed may have lacked.
pub fn missing_tool() -> Option<Error> {
    let version =
        |program: &OsStr| Some(Command::new(program).arg("--version").output().ok()?.stdout);
    let minor = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
    let (wanted, found) = (env!("CARGO_PKG_RUST_VERSION"), version("rustc".as_ref()));
    if found
        .and_then(|it| minor(&String::from_utf8_lossy(&it)))
        .is_some_and(|it| Some(it) < minor(wanted))
    {
        return Some(Error::OldRust(wanted));
    }
    let tools = [("cc", "CC"), ("c++", "CXX")]
        .into_iter()
        .filter(|_| cfg!(unix));
    let mut tools = tools.filter(|(_, variable)| path_variable(variable).is_none());
    tools
        .find(|(tool, _)| version(tool.as_ref()).is_none())
        .map(|it| Error::NoCompiler(it.0))
}

/// The same for the libraries that sound and gamepads are built against.
pub fn missing_libraries() -> Option<Error> {
    let found = Command::new("pkg-config")
        .args(["--exists", "alsa", "libudev"])
        .status();
    (cfg!(target_os = "linux") && !found.is_ok_and(|it| it.success())).then_some(Error::NoLibraries)
}

/// A variable that is set and not blank.
pub fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name)?.to_string_lossy().trim().to_owned();
    Some(value).filter(|it| !it.is_empty())
}

/// One that names a path, and is not empty.
pub fn path_variable(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

#[cfg(test)]
impl Engine {
    pub fn fake(root: &str, lock: &str) -> Self {
        Self {
            root: root.into(),
            lock: lock.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_carried_source_is_unpacked_once_and_cargo_can_read_it() {
        let cache = tempfile::tempdir().unwrap();
        let folder = unpack(cache.path()).unwrap();
        let written = || {
            folder
                .join("Cargo.lock")
                .metadata()
                .unwrap()
                .modified()
                .unwrap()
        };
        let first = written();
        assert_eq!(
            (unpack(cache.path()).unwrap(), written()),
            (folder.clone(), first)
        );

        let project = tempfile::tempdir().unwrap();
        let workspace = crate::workspace::Workspace::hold(project.path()).unwrap();
        let sources = crate::workspace::Sources {
            files: vec![("src/lib.rs".into(), String::new())],
            ..Default::default()
        };
        workspace
            .sync(
                &Engine::at(&folder).unwrap(),
                &sources,
                crate::workspace::Goal::Scripts,
            )
            .unwrap();
        let mut cargo = Command::new("cargo");
        let tree = cargo
            .args(["tree", "--offline", "--workspace", "--all-features"])
            .current_dir(&workspace.folder);
        let tree = tree.output().unwrap();
        assert!(
            tree.status.success(),
            "{}",
            String::from_utf8_lossy(&tree.stderr)
        );
    }

    #[test]
    fn a_folder_without_the_engine_names_the_way_out() {
        let empty = tempfile::tempdir().unwrap();
        let message = Engine::at(empty.path()).err().unwrap().to_string();
        assert!(message.contains("PERRO_ENGINE_DIR"), "{message}");
    }
}
