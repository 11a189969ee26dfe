//! What all projects on this machine share: the engine's source, and the cache of what is compiled.

use crate::Error;
use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// A checkout of the engine.
pub struct Engine {
    root: String,
    /// The text of its `Cargo.lock`.
    pub lock: Vec<u8>,
}

impl Engine {
    /// `PERRO_ENGINE_DIR`, or the checkout that this program was built in.
    pub fn locate() -> Result<Self, Error> {
        let built_in = || {
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .ancestors()
                .nth(2)
                .map(Path::to_owned)
        };
        Self::at(
            &path_variable("PERRO_ENGINE_DIR")
                .or_else(built_in)
                .unwrap_or_default(),
        )
    }

    pub fn at(folder: &Path) -> Result<Self, Error> {
        // Cargo tells crates apart by path, so two spellings of one folder would compile twice.
        let root = fs::canonicalize(folder)
            .ok()
            .filter(|root| root.join("cli/runner/Cargo.toml").is_file())
            .ok_or_else(|| Error::NoEngine(folder.to_owned()))?;
        let lock = root.join("Cargo.lock");
        Ok(Self {
            lock: fs::read(&lock).map_err(Error::file("read", &lock))?,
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

fn path_variable(name: &str) -> Option<PathBuf> {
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
    fn a_folder_without_the_engine_names_the_way_out() {
        let empty = tempfile::tempdir().unwrap();
        let message = Engine::at(empty.path()).err().unwrap().to_string();
        assert!(message.contains("PERRO_ENGINE_DIR"), "{message}");
    }
}
