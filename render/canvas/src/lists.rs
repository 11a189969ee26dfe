//! The order in which marks are drawn.

use crate::rows::Rows;
use perro_gpu::{Gpu, Table};
use perro_ui::Source;
use std::ops::Range;

pub(crate) struct List {
    /// Each a row, and the frame that it is in.
    pub(crate) entries: Table<[u32; 2]>,
    /// The runs of entries that need no more than one image.
    pub(crate) batches: Vec<(Option<Source>, Range<u32>)>,
}

impl List {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            entries: Table::new(gpu, "UI order"),
            batches: Vec::new(),
        }
    }

    /// Makes it these runs of rows, each with its frame, and sends what differs.
    pub(crate) fn fill(
        &mut self,
        gpu: &Gpu,
        rows: &Rows,
        runs: impl IntoIterator<Item = (Range<u32>, u32)>,
    ) {
        let (mut entries, batches) = (
            Vec::with_capacity(self.entries.rows().len()),
            &mut self.batches,
        );
        batches.clear();
        for (run, frame) in runs {
            for row in run {
                let (source, at) = (rows.sources[row as usize], entries.len() as u32);
                match batches.last_mut() {
                    Some((bound, batch))
                        if bound.zip(source).is_none_or(|(old, new)| old == new) =>
                    {
                        (*bound, batch.end) = (bound.or(source), at + 1);
                    }
                    _ => batches.push((source, at..at + 1)),
                }
                entries.push([row, frame]);
            }
        }
        self.entries.set(gpu, entries);
    }
}
