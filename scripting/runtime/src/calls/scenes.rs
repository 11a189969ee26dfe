//! Scene loading and preloading.

use super::SceneModule;
use crate::lanes::Access;
use crate::preloads::Progress;
use crate::{Game, LoadError, SceneKey, scenes::Key};
use perro_ids::{NodeID, PreloadedSceneID, string_to_u64};
use perro_nodes::NodeType;
use perro_world::NodeQuery;

const MESH_INSTANCES: [NodeType; 2] = [NodeType::MeshInstance3D, NodeType::MultiMeshInstance3D];

/// Declares each call with an error that can be matched on, and its twin with the error as text.
macro_rules! loads {
    ($($(#[$doc:meta])* $name:ident $typed:ident($arg:ident: $Arg:ty) -> $Value:ty = $call:literal |$game:ident| $body:expr;)*) => {
        impl<RT: Access> SceneModule<'_, RT> {$(
            $(#[$doc])*
            pub fn $name(&mut self, $arg: $Arg) -> Result<$Value, String> {
                self.$typed($arg).map_err(|error| error.to_string())
            }

            #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), "), with an error that can be matched on.")]
            pub fn $typed(&mut self, $arg: $Arg) -> Result<$Value, LoadError> {
                let $game = &mut self.0.game($call);
                $body.inspect_err(|error| $game.report_load(error))
            }
        )*}
    };
}

loads! {
    /// Adds a copy of a scene to the world, at once, and returns its root.
    load load_typed(scene: impl SceneKey) -> NodeID = "scene_load!" |game| match scene.key() {
        Key::Path(path) => game.load_scene(path),
        Key::Preloaded(id) => game.load_preloaded(id),
    };
    /// Adds a copy of a preloaded scene, whether or not that is ready yet.
    load_preloaded load_preloaded_typed(id: PreloadedSceneID) -> NodeID = "scene_load!" |game| {
        game.load_preloaded(id)
    };
    /// Adds a copy of the scene whose path has this `hash_str!`.
    load_hashed load_hashed_typed(path_hash: u64) -> NodeID = "scene_load!" |game| {
        game.scene_path(path_hash).and_then(|path| game.load_scene(&path))
    };
    /// Has a scene decoded before the next round of `on_all_init`. A path keeps its ID until it is
    /// dropped. A bad file is an error of the load, and not of this call.
    preload preload_typed(path: impl AsRef<str>) -> PreloadedSceneID = "scene_preload!" |game| {
        preload(game, path.as_ref())
    };
    /// Preloads the scene whose path has this `hash_str!`.
    preload_hashed preload_hashed_typed(path_hash: u64) -> PreloadedSceneID = "scene_preload!" |game| {
        game.scene_path(path_hash).and_then(|path| preload(game, &path))
    };
}

fn preload(game: &mut Game<'_>, path: &str) -> Result<PreloadedSceneID, LoadError> {
    Ok(game.scripts.preloads.request(path))
}

impl<RT: Access> SceneModule<'_, RT> {
    /// Whether the scene is decoded. One that cannot be is neither ready nor pending.
    pub fn preload_ready(&mut self, id: PreloadedSceneID) -> bool {
        self.progress(id) == Some(Progress::Ready)
    }

    /// Whether the scene still waits to be decoded.
    pub fn preload_pending(&mut self, id: PreloadedSceneID) -> bool {
        self.progress(id) == Some(Progress::Pending)
    }

    fn progress(&mut self, id: PreloadedSceneID) -> Option<Progress> {
        let game = self.0.game("asking after a preload");
        game.scripts.preloads.progress(id)
    }

    /// Gives up a preload's ID, and returns whether there was one. The scene's copies stay.
    pub fn drop_preloaded(&mut self, scene: impl SceneKey) -> bool {
        match scene.key() {
            Key::Path(path) => self.drop_preloaded_hashed(string_to_u64(path)),
            Key::Preloaded(id) => {
                let game = self.0.game("scene_drop_preloaded!");
                game.scripts.preloads.forget(id)
            }
        }
    }

    /// Gives up the preload of the scene whose path has this `hash_str!`.
    pub fn drop_preloaded_hashed(&mut self, path_hash: u64) -> bool {
        let preloads = &mut self.0.game("scene_drop_preloaded!").scripts.preloads;
        let id = preloads.find(path_hash);
        id.is_some_and(|id| preloads.forget(id))
    }

    /// The same as [`drop_preloaded`](Self::drop_preloaded).
    pub fn free_preloaded(&mut self, scene: impl SceneKey) -> bool {
        self.drop_preloaded(scene)
    }

    /// How many mesh instances wait for their assets, and how many there are.
    pub fn asset_progress(&mut self) -> (u32, u32) {
        let nodes = self.0.view("scene_asset_progress!").nodes;
        let total = nodes
            .query(&NodeQuery::new().node_type(MESH_INSTANCES))
            .len();
        (self.assets_pending(), total as u32)
    }

    /// How many mesh instances wait for their assets. None does: data is read as it is needed.
    pub fn assets_pending(&mut self) -> u32 {
        0
    }

    /// Whether no mesh instance waits for its assets.
    pub fn assets_ready(&mut self) -> bool {
        self.assets_pending() == 0
    }
}
