//! Where a game's files come from.

use crate::run::say;
use perro_baked::ArchivedScene;
use perro_modules::ResFiles;
use perro_scripting::{LoadError, SceneSource};
use std::sync::Arc;

/// The files of a game: its embedded archive, or its project's folder.
pub(crate) trait Files: ResFiles {
    /// The baked form of a scene that is there, or the reason why there is none.
    fn scene(&self, path: &str) -> Result<&'static [u8], String>;
}

#[derive(Clone)]
pub(crate) struct Content(pub(crate) Arc<dyn Files>);

impl SceneSource for Content {
    fn scene(&mut self, path: &str) -> Result<&'static ArchivedScene, LoadError> {
        let read = |bytes| ArchivedScene::read(bytes).map_err(|error| error.to_string());
        let found = self.0.find(path).map_err(|error| error.to_string());
        let scene = found.and_then(|()| self.0.scene(path)).and_then(read);
        scene.map_err(|cause| LoadError::Unreadable {
            path: path.into(),
            cause,
        })
    }

    fn paths(&self) -> Vec<String> {
        self.0.files_in("res://")
    }
}

impl perro_assets::AssetSource for Content {
    fn find(&self, file: &str) -> Result<(), String> {
        self.0.find(file).map_err(|error| error.to_string())
    }

    fn read(&self, _: perro_assets::Kind, path: &str) -> Result<perro_assets::Bytes, String> {
        Err(format!("`{path}` is not read"))
    }

    fn import(
        &self,
        _: perro_assets::Kind,
        path: &str,
        _: &[u8],
    ) -> Result<perro_assets::Imported, String> {
        Err(format!("`{path}` is not read"))
    }

    fn paths(&self) -> Vec<String> {
        self.0.files_in("res://")
    }

    fn warn(&self, message: &str) {
        say(message);
    }
}
