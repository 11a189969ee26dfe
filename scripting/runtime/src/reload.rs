//! Swaps the scripts of a running game for a new build of them, between frames.
//!
//! Instances keep their nodes and their rows, so signals and timers need nothing done. The old
//! library stays loaded, and so whatever points into it stays valid.

mod carry;
mod scenes;
mod shape;

pub(crate) use scenes::Copies;
pub use scenes::SceneReload;
pub use shape::{Codec, Field, NoCodec, Shape};

use crate::batch::Batch;
use crate::{Game, Library, Panic, ScriptType};
use carry::Plan;
use rustc_hash::FxHashMap;

/// Why a new build was not taken. The old one runs on.
#[derive(Debug, thiserror::Error)]
#[error("{path} panicked in the defaults of its state: {panic}")]
pub struct ReloadError {
    path: &'static str,
    panic: String,
}

/// For each of `old`, its place among `new`. A script whose file is gone continues as a new one with
/// the same text, or else as the only new one whose state has its name.
fn successors(old: &[&ScriptType], new: &[ScriptType]) -> Vec<Option<usize>> {
    let places = FxHashMap::from_iter(new.iter().map(|it| it.path).zip(0..));
    let mut found = Vec::from_iter(old.iter().map(|it| places.get(it.path).copied()));
    let mut unclaimed = vec![true; new.len()];
    found
        .iter()
        .flatten()
        .for_each(|&it: &usize| unclaimed[it] = false);
    let mut added = Vec::from_iter(
        (0..new.len())
            .filter(|&it| unclaimed[it])
            .map(|it| (it, (new[it].shape)())),
    );
    let tests: [fn(&Shape, &Shape) -> bool; 2] = [
        |a, b| a.text == b.text,
        |a, b| !a.fields.is_empty() && a.name() == b.name(),
    ];
    for is_same in tests {
        for (script, found) in old.iter().zip(&mut found).filter(|it| it.1.is_none()) {
            let shape = (script.shape)();
            let alike =
                Vec::from_iter((0..added.len()).filter(|&it| is_same(&shape, &added[it].1)));
            if let [only] = alike[..] {
                *found = Some(added.swap_remove(only).0);
            }
        }
    }
    found
}

impl Game<'_> {
    /// Continues with the scripts of `library`, which must have been started. With
    /// `same_dependencies`, both builds were made against the very same crates.
    /// Gives what the author should know.
    pub fn reload(
        &mut self,
        library: &Library,
        same_dependencies: bool,
    ) -> Result<Vec<String>, ReloadError> {
        let scripts = self.scripts.types_of(library);
        let places = successors(
            &Vec::from_iter(self.scripts.batches.iter().map(|it| &it.script)),
            &scripts,
        );
        let mut batches = Vec::from_iter(scripts.into_iter().map(Batch::new));
        let pairs = || {
            (0..)
                .zip(&places)
                .filter_map(|(old, new): (usize, _)| Some((old, (*new)?)))
        };
        // Defaults come first, while a panic in one can still call the whole thing off.
        let mut plans = Vec::new();
        for (old, new) in pairs() {
            let plan = Plan::new(
                &self.scripts.batches[old].script,
                &batches[new].script,
                same_dependencies,
            );
            if plan.needs_defaults() {
                let path = batches[new].script.path;
                let failed = |panic: Panic| ReloadError {
                    path,
                    panic: panic.to_string(),
                };
                plan.try_defaults(&mut batches[new]).map_err(failed)?;
            }
            plans.push(plan);
        }
        let mut notes = self.detach_deleted(&places);
        // A task's code has the old layout of every state.
        let is_same_shape = same_dependencies && plans.iter().all(Plan::keeps_layout);
        let mut stays = vec![false; places.len()];
        pairs()
            .zip(&plans)
            .for_each(|((old, _), plan)| stays[old] = is_same_shape && plan.keeps_text());
        let ended = self.end_tasks_unless(&stays);
        notes.extend(
            (ended > 0).then(|| format!("the reload has ended tasks that were running ({ended})")),
        );
        self.scripts.untidy = true;
        self.scripts.tidy();
        let mut new_fields = vec![None; batches.len()];
        for ((old, new), plan) in pairs().zip(plans) {
            new_fields[new] = Some(plan.new_fields());
            notes.extend(plan.carry(&mut self.scripts.batches[old], &mut batches[new]));
        }
        self.scripts.replace_batches(batches, &places, library);
        self.scripts
            .scenes
            .follow_batches(&places, &self.scripts.by_path);
        self.catch_up(&new_fields);
        Ok(notes)
    }

    fn detach_deleted(&mut self, places: &[Option<usize>]) -> Vec<String> {
        let mut notes = Vec::new();
        for batch in (0..places.len()).filter(|&it| places[it].is_none()) {
            let batch = &self.scripts.batches[batch];
            let (path, ids) = (
                batch.script.path,
                Vec::from_iter(batch.ids().iter().copied().filter(|it| !it.is_nil())),
            );
            let count = ids.into_iter().filter(|&id| self.detach(id)).count();
            notes.extend(
                (count > 0)
                    .then(|| format!("{path} is gone, so it was taken off its nodes ({count})")),
            );
        }
        notes
    }
}
