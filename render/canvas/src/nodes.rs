//! The rows of each UI node, and their order on each surface.

use crate::Store;
use crate::lists::List;
use crate::rows::{Draft, Rows, Scribe};
use glam::Vec2;
use perro_gpu::{Gpu, Stage};
use perro_ids::NodeID;
use perro_ui::{Mark, Order, Ui};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::ops::Range;

/// A node that has something in sight.
#[derive(Default)]
struct Entry {
    place: (NodeID, Order),
    /// Its own rows, and those of its popup.
    runs: [Range<u32>; 2],
}

#[derive(Default)]
struct Surface {
    /// Popups come last.
    runs: BTreeMap<(usize, Order), Range<u32>>,
    list: Option<List>,
    is_listed: bool,
}

#[derive(Default)]
pub(crate) struct Surfaces {
    /// The most pixels that any picture has for one of the window.
    pub(crate) density: f32,
    entries: FxHashMap<NodeID, Entry>,
    surfaces: FxHashMap<NodeID, Surface>,
    /// The nodes that have asked for an image.
    pictured: FxHashSet<NodeID>,
    touched: Vec<NodeID>,
    marks: Vec<Mark>,
    drafts: [Draft; 2],
}

impl Surfaces {
    /// Writes the nodes that have changed, or with `anew` all.
    pub(crate) fn follow(
        &mut self,
        stage: &mut Stage<'_>,
        ui: &mut Ui,
        store: &mut Store,
        anew: bool,
    ) {
        let mut touched = std::mem::take(&mut self.touched);
        ui.take_touched(anew, &mut touched);
        if stage.assets_changed {
            store.brushes.clear();
            touched.extend(self.pictured.drain());
        }
        for &id in &touched {
            let place = self.draft(stage, ui, store, id);
            self.store(stage, &mut store.rows, id, place.unwrap_or_default());
        }
        self.touched = touched;
    }

    fn draft(
        &mut self,
        stage: &mut Stage<'_>,
        ui: &mut Ui,
        store: &mut Store,
        id: NodeID,
    ) -> Option<(NodeID, Order)> {
        self.drafts.iter_mut().for_each(Vec::clear);
        self.pictured.remove(&id);
        let (nodes, assets) = (stage.nodes, stage.assets);
        let mut sizes = |source| {
            self.pictured.insert(id);
            Some(Vec2::from(
                store
                    .brushes
                    .want(stage, source)?
                    .size
                    .map(|side| side as f32),
            ))
        };
        let place = ui.paint(id, nodes, assets, &mut sizes, &mut self.marks)?;
        let mut scribe = Scribe {
            stage,
            store,
            typesetter: ui.typesetter.as_deref_mut(),
            density: if place.0.is_nil() && self.density > 0.0 {
                self.density
            } else {
                1.0
            },
        };
        for mark in self.marks.drain(..) {
            scribe.write(&mark, &mut self.drafts[usize::from(mark.is_popup)]);
        }
        Some(place)
    }

    fn store(&mut self, stage: &Stage<'_>, rows: &mut Rows, id: NodeID, place: (NodeID, Order)) {
        let mut entry = self.entries.remove(&id).unwrap_or_default();
        for (layer, (run, draft)) in entry.runs.iter_mut().zip(&self.drafts).enumerate() {
            let was_there = run.start < run.end;
            if !rows.store(stage, run, draft) && (entry.place == place || !was_there) {
                continue;
            }
            if let Some(old) = self.surfaces.get_mut(&entry.place.0).filter(|_| was_there) {
                old.runs.remove(&(layer, entry.place.1));
                old.is_listed = false;
            }
            if run.start < run.end {
                let new = self.surfaces.entry(place.0).or_default();
                new.runs.insert((layer, place.1), run.clone());
                new.is_listed = false;
            }
        }
        if entry.runs.iter().any(|run| !run.is_empty()) {
            self.entries.insert(id, Entry { place, ..entry });
        }
    }

    /// Brings the order of each surface up to date.
    pub(crate) fn list(&mut self, gpu: &Gpu, rows: &Rows) {
        self.surfaces.retain(|_, surface| {
            if !std::mem::replace(&mut surface.is_listed, true) {
                let runs = surface.runs.values().map(|run| (run.clone(), 0));
                surface
                    .list
                    .get_or_insert_with(|| List::new(gpu))
                    .fill(gpu, rows, runs);
            }
            !surface.runs.is_empty()
        });
    }

    pub(crate) fn get(&self, surface: NodeID) -> Option<&List> {
        self.surfaces.get(&surface)?.list.as_ref()
    }
}
