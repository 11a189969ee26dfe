//! Applies a saved scene to later loads, and its changed values to the copies that exist.

use crate::scenes::Prepared;
use crate::translated::translate;
use crate::{Game, LoadError};
use perro_baked::ArchivedSceneScript;
use perro_ids::NodeID;
use perro_world::{Nodes, Patch, renumbered};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// The nodes of each copy of one scene, in the order of its latest version.
#[derive(Default)]
pub(crate) struct Copies {
    all: Vec<Box<[NodeID]>>,
    /// How many there were after those that are gone were last taken out.
    swept: usize,
    /// Nodes that were cut from the scene and may be put back, by their copy's wrapper and their identity.
    cut: FxHashMap<(NodeID, u64), NodeID>,
}

impl Copies {
    pub(crate) fn add(&mut self, ids: &[NodeID], nodes: &Nodes) {
        if self.all.len() > 2 * self.swept + 16 {
            self.sweep(nodes);
        }
        self.all.push(ids.into());
    }

    /// The wrapper, which is first, may outlive the rest.
    fn sweep(&mut self, nodes: &Nodes) {
        self.all
            .retain(|ids| ids[1..].iter().any(|&id| nodes.contains(id)));
        self.cut.retain(|_, id| nodes.contains(*id));
        self.swept = self.all.len();
    }
}

/// What the reload of a scene did.
pub struct SceneReload {
    /// How many copies of it exist.
    pub copies: usize,
    /// Whether its nodes are others now, which only later loads show.
    pub is_restructured: bool,
}

impl Game<'_> {
    /// The paths of the scenes that were loaded or preloaded, sorted.
    pub fn scenes_in_use(&self) -> BTreeSet<String> {
        self.scripts.scenes.prepared.keys().cloned().collect()
    }

    /// Reads the scene at `path` again. `None` if the game has not used it; on an error, all stays as it was.
    pub fn reload_scene(&mut self, path: &str) -> Result<Option<SceneReload>, LoadError> {
        let Some(old) = self.scripts.scenes.prepared.get(path).cloned() else {
            return Ok(None);
        };
        let scene = self.scripts.scenes.source.scene(path)?;
        let new = self.prepare_baked(path, scene)?;
        let patch = new.template.patch_from(&old.template);
        let mut copies = self
            .scripts
            .scenes
            .copies_of(path)
            .map(std::mem::take)
            .unwrap_or_default();
        copies.sweep(self.nodes);
        let [were, are] = [&old, &new].map(|it| it.template.identities());
        let mut gone = FxHashSet::from_iter(0..were.len());
        patch
            .matches
            .iter()
            .flatten()
            .for_each(|it| _ = gone.remove(it));
        for ids in &mut copies.all {
            let cut = &mut copies.cut;
            cut.extend(gone.iter().map(|&it| ((ids[0], were[it]), ids[it])));
            let id = |(old, &identity): (&Option<usize>, _)| match old {
                Some(old) => ids[*old],
                None => cut.remove(&(ids[0], identity)).unwrap_or_default(),
            };
            *ids = patch.matches.iter().zip(&are).map(id).collect();
            self.nodes.patch(&patch, ids, self.assets);
            for &node in &new.translated {
                translate(self.nodes, ids[node], None);
            }
            self.patch_scripts([&old, &new], &patch, ids);
        }
        let done = SceneReload {
            copies: copies.all.len(),
            is_restructured: patch.is_restructured,
        };
        // A script that was attached just now may have loaded more.
        if let Some(later) = self.scripts.scenes.copies_of(path) {
            later.all.append(&mut copies.all);
            later.cut = copies.cut;
        }
        Ok(Some(done))
    }

    /// Gives the copies of scenes what the last build could not take: a script that it lacked, and the
    /// values of fields. `new_fields` is by batch, with `None` for a new script.
    pub(super) fn catch_up(&mut self, new_fields: &[Option<Vec<&str>>]) {
        for path in self.scenes_in_use() {
            let Some(scene) = self.scripts.scenes.prepared.get(&path).cloned() else {
                continue;
            };
            let scripts = Vec::from_iter(scene.scripts.iter().filter_map(|&(script, batch)| {
                let fields = new_fields[batch? as usize].as_ref();
                fields
                    .is_none_or(|it| !it.is_empty())
                    .then_some((script, batch?, fields))
            }));
            let copies = self.scripts.scenes.copies_of(&path);
            let copies = copies.filter(|_| !scripts.is_empty());
            for ids in copies.map(|it| it.all.clone()).unwrap_or_default() {
                for &(script, batch, fields) in &scripts {
                    let id = ids[script.node.to_native() as usize];
                    match (self.scripts.instance(id), fields) {
                        (Some(at), Some(fields)) if at.batch == batch => {
                            let vars = script.vars.iter().filter(|var| {
                                fields.contains(&var.name.split('.').next().unwrap_or_default())
                            });
                            self.inject(at, id, vars, &ids);
                        }
                        (None, None) => drop(self.attach_with(id, batch, |game, at| {
                            game.inject(at, id, script.vars.iter(), &ids)
                        })),
                        _ => {}
                    }
                }
            }
        }
    }

    fn patch_scripts(&mut self, [old, new]: [&Prepared; 2], patch: &Patch, ids: &[NodeID]) {
        let node_of = |script: &ArchivedSceneScript| script.node.to_native() as usize;
        let mut before = FxHashMap::from_iter(old.scripts.iter().map(|it| (node_of(it.0), it.0)));
        for &(script, batch) in &new.scripts {
            let (id, was) = (
                ids[node_of(script)],
                patch.matches[node_of(script)].and_then(|it| before.remove(&it)),
            );
            let Some(batch) = batch else { continue };
            match self.scripts.instance(id).filter(|it| it.batch == batch) {
                Some(at) => {
                    let old_vars = Vec::from_iter(
                        was.iter()
                            .flat_map(|it| it.vars.iter())
                            .map(|it| (&it.name, it.value.to_value())),
                    );
                    let vars = script.vars.iter().filter(|it| {
                        !old_vars.contains(&(
                            &it.name,
                            renumbered(&it.value.to_value(), &|it| patch.matches[it]),
                        ))
                    });
                    self.inject(at, id, vars, ids);
                }
                // The game itself has replaced the script.
                None if was.is_some_and(|it| it.path == script.path) => {}
                None => drop(self.attach_with(id, batch, |game, at| {
                    game.inject(at, id, script.vars.iter(), ids)
                })),
            }
        }
        for (&id, old) in ids.iter().zip(&patch.matches) {
            let removed = old.and_then(|it| before.get(&it));
            let has_it = |path: &str| {
                self.scripts
                    .instance(id)
                    .is_some_and(|it| self.scripts.batch(it).script.path == path)
            };
            if removed.is_some_and(|it| has_it(&it.path)) {
                self.detach(id);
            }
        }
    }
}
