//! Where a game's files come from.

use crate::run::say;
use perro_baked::ArchivedScene;
use perro_modules::ResFiles;
use perro_scripting::{LoadError, SceneSource};
use perro_world::AssetIds;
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

/// The job that looks for each newly requested asset. With nothing to draw, none is read.
pub(crate) fn find_assets(assets: &mut AssetIds, content: &Content) {
    for request in assets.take_requests() {
        let Some(below) = request.path.strip_prefix("res://") else {
            continue;
        };
        // What follows a colon picks a part of the file, as in `:mesh[0]`.
        let file = below.split(':').next().unwrap_or(below);
        if let Err(cause) = content.0.find(&format!("res://{file}")) {
            say(&format!("warning: cannot load an asset: {cause}"));
        }
    }
}
