//! Scenes as data.

use super::SceneModule;
use crate::lanes::Access;
use crate::{Game, LoadError};
use perro_assets::Kind;
use perro_baked::ArchivedScene;
use perro_ids::{NodeID, string_to_u64};
use perro_modules::{file, services};
use perro_source::{Diagnostic, Source, Warnings};
use std::borrow::Borrow;

/// A `.scn` file whose syntax and tree are sound. It keeps its comments and layout.
#[derive(Clone, Debug)]
pub struct SceneDoc(Source);

/// A scene in memory, from which instances can be made.
pub type Scene = SceneDoc;

fn message(error: Diagnostic) -> String {
    error.to_string().trim_start_matches("error: ").to_owned()
}

impl SceneDoc {
    /// Reads the text of a scene.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::read("document.scn", text.as_bytes())
    }

    fn read(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let source = Source::decode(name, bytes).map_err(message)?;
        // Making an instance gives the warnings.
        perro_scn::check(&source, &mut Warnings::new(&mut Vec::new())).map_err(message)?;
        Ok(Self(source))
    }

    /// The text of the scene.
    pub fn to_text(&self) -> String {
        self.0.text().to_owned()
    }

    /// The scene that the document describes.
    pub fn into_scene(self) -> Scene {
        self
    }
}

crate::calls::resource_modules! {
    /// Reads and writes scene files.
    SceneDocs -> SceneDocsModule, "using a scene document";
}

impl SceneDocsModule<'_> {
    /// Reads the scene at `path`, and makes no nodes.
    pub fn load(&self, path: impl AsRef<str>) -> Result<SceneDoc, String> {
        let path = path.as_ref();
        let bytes = file::load_bytes(path).map_err(|error| error.to_string())?;
        SceneDoc::read(&perro_source::shown(path), &bytes)
    }

    /// [`Self::load`], by the hash of the path.
    pub fn load_hashed(&self, hash: u64) -> Result<SceneDoc, String> {
        let unknown = || LoadError::UnknownHash { hash }.to_string();
        self.load(self.0.path_with_hash(hash).ok_or_else(unknown)?)
    }

    /// Writes `doc` to a `user://` or absolute path, or in dev to a `res://` path.
    pub fn save(&self, path: impl AsRef<str>, doc: impl Borrow<SceneDoc>) -> Result<(), String> {
        let text = doc.borrow().0.text();
        let saved = (services().roots).save_asset(path.as_ref(), text.as_bytes());
        saved.map_err(|error| error.to_string())
    }
}

impl<RT: Access> SceneModule<'_, RT> {
    /// Adds an instance of a scene in memory to the world, at once, and returns its root.
    pub fn load_doc(&mut self, doc: impl Borrow<SceneDoc>) -> Result<NodeID, String> {
        self.load_doc_typed(doc).map_err(|error| error.to_string())
    }

    /// [`load_doc`](Self::load_doc), with an error that can be matched on.
    pub fn load_doc_typed(&mut self, doc: impl Borrow<SceneDoc>) -> Result<NodeID, LoadError> {
        let game = &mut self.0.game("loading a scene document");
        let root = game.load_text(&doc.borrow().0);
        root.inspect_err(|error| game.report_load(error))
    }
}

impl Game<'_> {
    /// Each distinct text is imported once, and kept: its nodes borrow their names from it.
    fn load_text(&mut self, source: &Source) -> Result<NodeID, LoadError> {
        let path = format!("doc://{:x}/{}", string_to_u64(source.text()), source.name());
        if !self.is_prepared(&path) {
            let unreadable = |cause| LoadError::Unreadable {
                path: source.name().into(),
                cause,
            };
            let imported = (self.assets).import(Kind::Scene, &path, source.text().as_bytes());
            let imported = imported.map_err(unreadable)?;
            self.assets.add(&path, &imported);
            let scene = imported.parts.into_iter().find(|it| it.kind == Kind::Scene);
            let bytes = scene.map_or(&[][..], |scene| Box::leak(Box::new(scene.bytes)));
            let scene = ArchivedScene::read(bytes).map_err(|it| unreadable(it.to_string()))?;
            self.prepare_baked(&path, scene)?;
        }
        self.load_scene(&path)
    }
}
