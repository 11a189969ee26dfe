//! Scene loading.

use super::SceneModule;
use crate::LoadError;
use crate::lanes::Access;
use perro_ids::NodeID;

impl<RT: Access> SceneModule<'_, RT> {
    /// Adds a copy of a scene to the world, at once, and returns its root.
    pub fn load(&mut self, path: impl AsRef<str>) -> Result<NodeID, String> {
        self.load_typed(path).map_err(|error| error.to_string())
    }

    /// [`load`](Self::load), with an error that can be matched on.
    pub fn load_typed(&mut self, path: impl AsRef<str>) -> Result<NodeID, LoadError> {
        let (path, mut game) = (path.as_ref(), self.0.game("scene_load!"));
        let loaded = game.load_scene(path);
        // A chain that is too deep has a report of its own.
        if let Err(error) = &loaded
            && !matches!(error, LoadError::TooDeep { .. })
        {
            game.scripts
                .reports
                .miss(("scene", path), |_| error.to_string());
        }
        loaded
    }
}
