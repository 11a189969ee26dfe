//! Where a game's files come from.

use crate::run::say;
use perro_assets::{AssetPath, AssetSource, Baked, Bytes, Imported, Kind};
use perro_baked::ArchivedScene;
use perro_model::Model;
use perro_modules::ResFiles;
use perro_scripting::{LoadError, SceneSource};
use std::sync::Arc;

/// The files of a game: its embedded archive, or its project's folder.
pub(crate) trait Files: ResFiles {
    /// The entry at `path`, whose file is there, with its kind. `None` if that has no such part.
    fn entry(&self, path: &str) -> Result<Option<(Kind, Bytes)>, String>;
}

#[derive(Clone)]
pub(crate) struct Content(pub(crate) Arc<dyn Files>);

impl Content {
    /// The entry of a file on the player's disk.
    fn entry_outside(
        &self,
        kind: Kind,
        path: AssetPath<'_>,
    ) -> Result<Option<(Kind, Bytes)>, String> {
        let bytes = perro_modules::services().roots.read_asset(path.file);
        let bytes = bytes.map_err(|it| it.to_string())?;
        if kind == Kind::File {
            return Ok(Some((kind, Bytes::copied(&bytes))));
        }
        let (job, suffix) = match path.suffix {
            AssetPath::LINEAR => (path.to_string(), ""),
            suffix => (path.file.to_owned(), suffix),
        };
        let imported = self.import(
            if path.is_model() { Kind::Model } else { kind },
            &job,
            &bytes,
        )?;
        imported.warnings.iter().for_each(|it| say(&it.to_string()));
        let part = imported.parts.into_iter().find(|it| it.suffix == suffix);
        Ok(part.map(|it| (it.kind, it.bytes)))
    }

    /// The part of a model that `path` picks by its name, or else why the file has none.
    fn read_named(&self, kind: Kind, path: AssetPath<'_>) -> Result<Bytes, String> {
        let mut offer = String::new();
        if let Some((selector, _)) = path.selector().filter(|_| path.is_model())
            && let Ok(model) = Baked::<Model>::read(self.read(Kind::Model, path.file)?)
        {
            match model.numbered(path) {
                Some(numbered) => return self.read(kind, &numbered),
                None => offer = model.offer(selector),
            }
        }
        Err(format!("`{}` has no `{}`{offer}", path.file, path.suffix))
    }

    /// The entry behind a model's `:tex[N]` whose picture is a file of its own.
    fn picture_beside(&self, path: AssetPath<'_>) -> Result<Option<(Kind, Bytes)>, String> {
        let Some(("tex", index)) = path.selector().filter(|_| path.is_model()) else {
            return Ok(None);
        };
        let model = Baked::<Model>::read(self.read(Kind::Model, path.file)?).ok();
        let picture = (model.as_ref()).and_then(|it| it.texture_path(index.parse().ok()?));
        let Some(picture) = picture else {
            return Ok(None);
        };
        self.find(AssetPath::split(picture).file)?;
        self.0.entry(picture)
    }
}

impl SceneSource for Content {
    fn scene(&mut self, path: &str) -> Result<&'static ArchivedScene, LoadError> {
        let scene = self.read(Kind::Scene, path).and_then(|bytes| {
            let bytes: &[u8] = match bytes {
                Bytes::Embedded(bytes) => bytes,
                // Nodes borrow their names from the scene, as they do from a shipped game's archive.
                shared => Box::leak(Box::new(shared)),
            };
            ArchivedScene::read(bytes).map_err(|error| error.to_string())
        });
        scene.map_err(|cause| LoadError::Unreadable {
            path: path.into(),
            cause,
        })
    }

    fn paths(&self) -> Vec<String> {
        self.0.files_in("")
    }
}

impl AssetSource for Content {
    fn find(&self, file: &str) -> Result<(), String> {
        self.0.find(file).map_err(|error| error.to_string())
    }

    fn read(&self, kind: Kind, path: &str) -> Result<Bytes, String> {
        let whole = AssetPath::split(path);
        // A model's picture has only the form that the model gave it.
        let inner = Some(AssetPath::split(whole.file)).filter(|it| !it.suffix.is_empty());
        let (path, split) = inner.map_or((path, whole), |inner| (whole.file, inner));
        let own = match perro_source::split_root(path).is_some() || !path.contains('/') {
            true => self
                .find(split.file)
                .and_then(|()| self.0.entry(&self.0.respell(path)))?,
            false => self.entry_outside(kind, split)?,
        };
        let entry = match own {
            None => self.picture_beside(split)?,
            found => found,
        };
        match entry {
            Some((found, bytes)) if found == kind => Ok(bytes),
            Some((found, _)) => Err(format!("`{path}` is {}, not {}", found.noun(), kind.noun())),
            None => self.read_named(kind, split),
        }
    }

    #[cfg(feature = "importers")]
    fn import(&self, kind: Kind, path: &str, bytes: &[u8]) -> Result<Imported, String> {
        perro_import::import_as(kind, path, bytes, self).map_err(|failed| cause(&failed))
    }

    #[cfg(not(feature = "importers"))]
    fn import(&self, kind: Kind, _: &str, _: &[u8]) -> Result<Imported, String> {
        Err(format!(
            "this game was built without the code that imports {} while it runs; \
             add \"importers\" to `parts` under `[build]` in project.toml",
            kind.noun()
        ))
    }

    fn paths(&self) -> Vec<String> {
        self.0.files_in("")
    }

    fn respell(&self, path: &str) -> String {
        self.0.respell(path)
    }

    fn warn(&self, message: &str) {
        say(message);
    }
}

#[cfg(feature = "importers")]
impl perro_assets::Files for Content {
    fn contains(&self, path: &str) -> bool {
        self.0.contains(path)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, perro_source::Diagnostic> {
        self.find(path).map_err(perro_source::Diagnostic::error)?;
        let unreadable = |cause| format!("cannot read `{path}`: {cause}");
        let bytes = self.0.read(path).map_err(unreadable);
        bytes.map_err(perro_source::Diagnostic::error)
    }
}

/// The error of an import, to follow a colon.
#[cfg(feature = "importers")]
pub(crate) fn cause(failed: &perro_import::Failed) -> String {
    let error = failed.error.to_string();
    error.trim_start_matches("error: ").to_owned()
}
