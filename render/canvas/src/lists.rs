//! The order in which marks are drawn.

use crate::rows::Rows;
use perro_gpu::{Gpu, Growing};
use perro_ui::Source;
use std::ops::Range;

pub(crate) struct List {
    /// Each a row, and the frame that it is in.
    entries: Vec<[u32; 2]>,
    pub(crate) sent: Growing,
    /// The runs of entries that need no more than one image.
    pub(crate) batches: Vec<(Option<Source>, Range<u32>)>,
}

impl List {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            entries: Vec::new(),
            sent: Growing::new(gpu, "UI order", wgpu::BufferUsages::STORAGE),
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
        let (mut entries, batches) = (Vec::with_capacity(self.entries.len()), &mut self.batches);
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
        let same = entries
            .iter()
            .zip(&self.entries)
            .take_while(|(new, old)| new == old)
            .count();
        (self.sent).patch(
            gpu,
            &entries,
            (same < entries.len()).then_some(same..entries.len()),
        );
        self.entries = entries;
    }
}
