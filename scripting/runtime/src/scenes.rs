//! Loads scenes: nodes first, then their scripts one by one.

use crate::Game;
use crate::calls::animation::Rigged;
use crate::depth::LOAD;
use crate::reload::Copies;
use crate::scripts::Instance;
use crate::translated::{bound_in, translate};
use perro_baked::{ArchivedScene, ArchivedSceneScript, ArchivedScriptVar, ArchivedValue};
use perro_ids::{NodeID, PreloadedSceneID, ResPath, ResPathBuf, ScriptMemberID, string_to_u64};
use perro_math::{Vector2, Vector3};
use perro_nodes::NodeType;
use perro_variant::{Origin, SetError, Variant};
use perro_world::Template;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

/// Where baked scenes come from: the game's archive, or the project's files.
pub trait SceneSource {
    /// The scene at a `res://` path. Each path that loads is asked for once, and again to reload it.
    fn scene(&mut self, path: &str) -> Result<&'static ArchivedScene, LoadError>;

    /// The paths of the scenes, to find one by its hash. Those that a game has already loaded or
    /// preloaded are found without this list.
    fn paths(&self) -> Vec<String> {
        Vec::new()
    }
}

pub enum Key<'a> {
    Path(&'a str),
    Preloaded(PreloadedSceneID),
}

/// What names a scene: its path, or the ID of its preload.
pub trait SceneKey {
    #[doc(hidden)]
    fn key(&self) -> Key<'_>;
}

impl SceneKey for PreloadedSceneID {
    fn key(&self) -> Key<'_> {
        Key::Preloaded(*self)
    }
}

impl<T: SceneKey + ?Sized> SceneKey for &T {
    fn key(&self) -> Key<'_> {
        (**self).key()
    }
}

macro_rules! path_keys {
    ($($type:ty),*) => {$(
        impl SceneKey for $type {
            fn key(&self) -> Key<'_> {
                Key::Path(self.as_ref())
            }
        }
    )*};
}

path_keys!(
    str,
    String,
    Cow<'_, str>,
    Box<str>,
    Rc<str>,
    Arc<str>,
    ResPath,
    ResPathBuf
);

/// Why a scene did not load. The world is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file is missing or broken.
    #[error("cannot load `{path}`: {cause}")]
    Unreadable {
        /// The scene.
        path: String,
        /// What is wrong, and where.
        cause: String,
    },
    /// The scene names a file that is not a script.
    #[error("`{script}` is not a script of {}\n --> {place}", if script.starts_with("dlc://") { "any DLC that is installed" } else { "this project" })]
    UnknownScript {
        /// That file.
        script: String,
        /// The file, line and column that name it.
        place: String,
    },
    /// Loads nest too deep, as when a scene's script loads that scene again.
    #[error("cannot load `{path}`: scripts load scenes or call one another without end")]
    TooDeep {
        /// The scene.
        path: String,
    },
    /// The preload was dropped, or never made.
    #[error("cannot load the preloaded scene {id}: no preload has that ID, or it was dropped")]
    NotPreloaded {
        /// The ID.
        id: PreloadedSceneID,
    },
    /// No scene's path has the hash.
    #[error("cannot load a scene by the hash {hash:#018x}: no known path has it")]
    UnknownHash {
        /// The hash.
        hash: u64,
    },
}

pub(crate) struct Prepared {
    pub(crate) template: Template,
    root_type: NodeType,
    rigged: Rigged,
    /// The nodes whose text is bound to a locale key.
    pub(crate) translated: Vec<usize>,
    /// Each script with its batch, unless a reload has taken that away.
    pub(crate) scripts: Vec<(&'static ArchivedSceneScript, Option<u32>)>,
}

pub(crate) struct Scenes {
    pub(crate) source: Box<dyn SceneSource>,
    pub(crate) prepared: FxHashMap<String, Rc<Prepared>>,
    /// By path, if scenes can be reloaded.
    copies: Option<FxHashMap<String, Copies>>,
    /// The paths that were looked up by their hashes.
    hashed: FxHashMap<u64, Rc<str>>,
    /// By node slot: for the root of a load, its wrapper, and otherwise nil.
    wrappers: Vec<NodeID>,
}

impl Scenes {
    pub(crate) fn new(source: Box<dyn SceneSource>, is_tracked: bool) -> Self {
        Self {
            copies: is_tracked.then(FxHashMap::default),
            source,
            prepared: FxHashMap::default(),
            hashed: FxHashMap::default(),
            wrappers: Vec::new(),
        }
    }

    pub(crate) fn copies_of(&mut self, path: &str) -> Option<&mut Copies> {
        let all = self.copies.as_mut()?;
        if !all.contains_key(path) {
            all.insert(path.into(), Copies::default());
        }
        all.get_mut(path)
    }

    /// Finds each scene's scripts after a reload: where `places` says that they went, or by their paths.
    pub(crate) fn follow_batches(
        &mut self,
        places: &[Option<usize>],
        by_path: &FxHashMap<&str, u32>,
    ) {
        // Between frames no load is under way, so nothing else holds a scene.
        let scenes = self
            .prepared
            .values_mut()
            .map(|it| Rc::get_mut(it).expect("no load is under way"));
        for (script, batch) in scenes.flat_map(|it| &mut it.scripts) {
            let moved = batch.and_then(|old| Some(places[old as usize]? as u32));
            *batch = by_path.get(script.path.as_str()).copied().or(moved);
        }
    }

    #[inline]
    pub(crate) fn is_root(&self, id: NodeID) -> bool {
        let wrapper = self.wrappers.get(id.index() as usize);
        wrapper.is_some_and(|wrapper| !wrapper.is_nil())
    }

    pub(crate) fn take_wrapper(&mut self, root: NodeID) -> Option<NodeID> {
        let wrapper = std::mem::take(self.wrappers.get_mut(root.index() as usize)?);
        (!wrapper.is_nil()).then_some(wrapper)
    }

    fn set_wrapper(&mut self, root: NodeID, wrapper: NodeID) {
        let slot = root.index() as usize;
        if slot >= self.wrappers.len() {
            self.wrappers.resize(slot + 1, NodeID::nil());
        }
        self.wrappers[slot] = wrapper;
    }
}

impl Game<'_> {
    /// Adds a copy of the scene at `path` under a new parentless wrapper, and returns its root.
    pub fn load_scene(&mut self, path: &str) -> Result<NodeID, LoadError> {
        let scene = self.prepare(path)?;
        let too_deep = || LoadError::TooDeep { path: path.into() };
        let entry = self.scripts.depth.enter(LOAD).ok_or_else(too_deep)?;

        let mut ids = self.scripts.take_list();
        self.nodes
            .instantiate(&scene.template, self.assets, &mut ids);
        if let Some(copies) = self.scripts.scenes.copies_of(path) {
            copies.add(&ids, self.nodes);
        }
        self.rig(&scene.rigged, &ids, path);
        let (wrapper, root) = (ids[0], ids[scene.template.root()]);
        // The start scene's wrapper outlives its root: games hang their next level under it.
        if wrapper != NodeID::ROOT {
            self.scripts.scenes.set_wrapper(root, wrapper);
        }
        for &node in &scene.translated {
            translate(self.nodes, ids[node], None);
        }
        for &(script, batch) in &scene.scripts {
            let id = ids[script.node.to_native() as usize];
            match batch {
                Some(batch) => self.attach_with(id, batch, |game, at| {
                    game.inject(at, id, script.vars.iter(), &ids)
                }),
                None => self.attach(id, &script.path),
            };
            self.scripts.end_chain_at_load(&entry);
        }
        self.scripts.give_back(ids);

        let loaded = !self.scripts.depth.is_exceeded();
        if !loaded {
            self.scripts.depth.has_loads = true;
            self.remove_node(root);
            self.remove_node(wrapper);
        }
        self.leave(entry, |_| format!("the load of {path}"));
        loaded.then_some(root).ok_or_else(too_deep)
    }

    /// Decodes the scene at `path`, unless that is done, and returns the type of its root.
    pub(crate) fn root_type(&mut self, path: &str) -> Result<NodeType, LoadError> {
        Ok(self.prepare(path)?.root_type)
    }

    /// The path of a scene, from its hash.
    pub(crate) fn scene_path(&mut self, hash: u64) -> Result<Rc<str>, LoadError> {
        let (scenes, preloads) = (&mut self.scripts.scenes, &self.scripts.preloads);
        if !scenes.hashed.contains_key(&hash) {
            let listed = scenes.source.paths();
            let paths = listed.iter().chain(scenes.prepared.keys());
            let paths = paths.map(|path| (string_to_u64(path), path.as_str().into()));
            scenes.hashed.extend(paths);
        }
        let known = scenes.hashed.get(&hash).cloned();
        let path = known.or_else(|| preloads.path(preloads.find(hash)?));
        path.ok_or(LoadError::UnknownHash { hash })
    }

    #[cold]
    pub(crate) fn report_load(&mut self, error: &LoadError) {
        // A chain that is too deep has a report of its own.
        if !matches!(error, LoadError::TooDeep { .. }) {
            self.scripts.reports.warn_once(&error.to_string());
        }
    }

    fn prepare(&mut self, path: &str) -> Result<Rc<Prepared>, LoadError> {
        if let Some(scene) = self.scripts.scenes.prepared.get(path) {
            return Ok(scene.clone());
        }
        let scene = self.scripts.scenes.source.scene(path)?;
        self.prepare_baked(path, scene)
    }

    pub(crate) fn is_prepared(&self, path: &str) -> bool {
        self.scripts.scenes.prepared.contains_key(path)
    }

    /// Decodes `scene`, which loads of `path` then copy.
    pub(crate) fn prepare_baked(
        &mut self,
        path: &str,
        scene: &'static ArchivedScene,
    ) -> Result<Rc<Prepared>, LoadError> {
        let scripts = scene.scripts.iter().map(|script| {
            let batch = self.scripts.batch_at(&script.path);
            let batch = batch.ok_or_else(|| LoadError::UnknownScript {
                script: script.path.to_string(),
                place: script.at.to_string(),
            })?;
            Ok((script, Some(batch)))
        });
        let scripts = scripts.collect::<Result<_, _>>()?;
        let template =
            Template::new(scene, self.assets).map_err(|error| LoadError::Unreadable {
                path: path.into(),
                cause: error.to_string(),
            })?;
        let root_type = usize::from(scene.types[template.root()].to_native());
        let scene = Rc::new(Prepared {
            template,
            translated: bound_in(scene),
            rigged: Rigged::of(scene),
            root_type: NodeType::from_name(&scene.type_names[root_type])
                .expect("a template knows each of its types"),
            scripts,
        });
        self.scripts
            .scenes
            .prepared
            .insert(path.into(), scene.clone());
        Ok(scene)
    }

    /// Applies a scene's `script_vars` to an instance.
    pub(crate) fn inject<'v>(
        &mut self,
        at: Instance,
        id: NodeID,
        vars: impl Iterator<Item = &'v ArchivedScriptVar>,
        ids: &[NodeID],
    ) {
        for var in vars {
            let (name, value) = (var.name.as_str(), variant(&var.value, ids));
            let (member, origin) = (
                ScriptMemberID::from_string(name),
                Origin::Scene(self.assets),
            );
            if let Err(error) = self.write_var(at, id, member, &value, origin) {
                let unfit = (error == SetError::Unfit).then_some(&value);
                self.report_var(at, &name, unfit, &var.at);
            }
        }
    }
}

/// A scene's literal as a script sees it. `ids` are the nodes of this copy of the scene.
fn variant(value: &ArchivedValue, ids: &[NodeID]) -> Variant {
    match value {
        ArchivedValue::Bool(flag) => (*flag).into(),
        ArchivedValue::Number(number) => number.to_native().into(),
        ArchivedValue::Text(text) | ArchivedValue::Word(text) => text.as_str().into(),
        ArchivedValue::Mask(bits) => bits.to_native().into(),
        ArchivedValue::Node(node) => ids[node.to_native() as usize].into(),
        ArchivedValue::Tuple(numbers) => match *numbers.as_slice() {
            [x, y] => Vector2::new(x.into(), y.into()).into(),
            [x, y, z] => Vector3::new(x.into(), y.into(), z.into()).into(),
            _ => Variant::Array(numbers.iter().map(|n| n.to_native().into()).collect()),
        },
        ArchivedValue::Array(items) => {
            Variant::Array(items.iter().map(|item| variant(item, ids)).collect())
        }
        ArchivedValue::Object(entries) => {
            let entries = entries.iter();
            Variant::Object(
                entries
                    .map(|e| (e.0.as_str().into(), variant(&e.1, ids)))
                    .collect(),
            )
        }
    }
}
