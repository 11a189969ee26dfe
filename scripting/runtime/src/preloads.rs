//! Scenes that are decoded ahead of their first load.
//!
//! A preload gets its ID at once. It is decoded at one point of the frame, in request order, or by
//! a load that needs it sooner.

use crate::{Game, LoadError};
use perro_ids::{NodeID, PreloadedSceneID, string_to_u64};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Pending,
    Ready,
    Failed,
}

#[derive(Default)]
pub(crate) struct Preloads {
    /// By the hash of the path.
    ids: FxHashMap<u64, PreloadedSceneID>,
    scenes: FxHashMap<PreloadedSceneID, (Rc<str>, Progress)>,
    /// The requests since the last frame, also those that were dropped or loaded meanwhile.
    pending: Vec<PreloadedSceneID>,
    /// How many IDs were given out. None is used twice.
    count: u64,
}

impl Preloads {
    pub(crate) fn request(&mut self, path: &str) -> PreloadedSceneID {
        *self.ids.entry(string_to_u64(path)).or_insert_with(|| {
            self.count += 1;
            let id = PreloadedSceneID(self.count);
            self.scenes.insert(id, (path.into(), Progress::Pending));
            self.pending.push(id);
            id
        })
    }

    pub(crate) fn find(&self, path_hash: u64) -> Option<PreloadedSceneID> {
        self.ids.get(&path_hash).copied()
    }

    pub(crate) fn path(&self, id: PreloadedSceneID) -> Option<Rc<str>> {
        Some(self.scenes.get(&id)?.0.clone())
    }

    pub(crate) fn progress(&self, id: PreloadedSceneID) -> Option<Progress> {
        Some(self.scenes.get(&id)?.1)
    }

    pub(crate) fn forget(&mut self, id: PreloadedSceneID) -> bool {
        let scene = self.scenes.remove(&id);
        scene.is_some_and(|(path, _)| self.ids.remove(&string_to_u64(&path)).is_some())
    }
}

impl Game<'_> {
    /// Decodes the scenes that were preloaded since the last call.
    #[inline]
    pub(crate) fn finish_preloads(&mut self) {
        for id in std::mem::take(&mut self.scripts.preloads.pending) {
            if self.scripts.preloads.progress(id) == Some(Progress::Pending)
                && let Err(error) = self.finish_preload(id)
            {
                self.report_load(&error);
            }
        }
    }

    pub(crate) fn load_preloaded(&mut self, id: PreloadedSceneID) -> Result<NodeID, LoadError> {
        let path = self.finish_preload(id)?;
        self.load_scene(&path)
    }

    fn finish_preload(&mut self, id: PreloadedSceneID) -> Result<Rc<str>, LoadError> {
        let path = self.scripts.preloads.path(id);
        let path = path.ok_or(LoadError::NotPreloaded { id })?;
        let decoded = self.root_type(&path);
        let progress = match decoded {
            Ok(_) => Progress::Ready,
            Err(_) => Progress::Failed,
        };
        let scenes = &mut self.scripts.preloads.scenes;
        scenes.insert(id, (path.clone(), progress));
        decoded.map(|_| path)
    }
}
