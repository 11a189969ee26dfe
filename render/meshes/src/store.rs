//! Buffers whose rows are handed out in runs, and keep their places while the buffer grows.

use bytemuck::Pod;
use perro_gpu::{Gpu, Growing};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Range;
use wgpu::BufferUsages;

/// A buffer would pass the GPU's limit.
#[derive(Debug, PartialEq)]
pub(crate) struct Full;

/// As much of a buffer as a shader can be given.
pub(crate) fn bindable<'a>(gpu: &Gpu, buffer: &'a wgpu::Buffer) -> wgpu::BindingResource<'a> {
    let most = gpu.device.limits().max_storage_buffer_binding_size;
    wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset: 0,
        size: (buffer.size().min(most) / 16 * 16).try_into().ok(),
    })
}

pub(crate) fn span(run: &Range<u32>) -> Range<usize> {
    run.start as usize..run.end as usize
}

/// Which rows are taken.
struct Ranges {
    /// The end of each gap by its start. No two touch, and none touches `end`.
    gaps: BTreeMap<u32, u32>,
    end: u32,
    most: u32,
}

impl Ranges {
    fn new(most: u32) -> Self {
        let gaps = BTreeMap::new();
        Self { gaps, end: 0, most }
    }

    fn take(&mut self, count: usize) -> Result<Range<u32>, Full> {
        let count = u32::try_from(count).map_err(|_| Full)?;
        if count == 0 {
            return Ok(0..0);
        }
        if let Some((&start, &end)) = self.gaps.iter().find(|it| it.1 - it.0 >= count) {
            self.gaps.remove(&start);
            if start + count < end {
                self.gaps.insert(start + count, end);
            }
            return Ok(start..start + count);
        }
        let end = self.end.checked_add(count).filter(|&end| end <= self.most);
        let run = self.end..end.ok_or(Full)?;
        self.end = run.end;
        Ok(run)
    }

    fn give_back(&mut self, mut run: Range<u32>) {
        if run.is_empty() {
            return;
        }
        run.end = self.gaps.remove(&run.end).unwrap_or(run.end);
        let before = self.gaps.range(..run.start).next_back();
        if let Some((&start, _)) = before.filter(|it| *it.1 == run.start) {
            self.gaps.remove(&start);
            run.start = start;
        }
        if run.end == self.end {
            self.end = run.start;
        } else {
            self.gaps.insert(run.start, run.end);
        }
    }
}

/// Rows that the CPU keeps too. Those that were edited are sent together.
pub(crate) struct Pool<T> {
    pub(crate) rows: Vec<T>,
    pub(crate) sent: Growing,
    ranges: Ranges,
    edited: Vec<Range<u32>>,
}

impl<T: Pod> Pool<T> {
    pub(crate) fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self {
            rows: Vec::new(),
            sent: Growing::new(gpu, label, BufferUsages::STORAGE),
            ranges: Ranges::new(gpu.most_rows::<T>() as u32),
            edited: Vec::new(),
        }
    }

    /// Gives `run` this length. It may move, and its rows are then stale. It is empty after an error.
    pub(crate) fn resize(&mut self, run: &mut Range<u32>, count: usize) -> Result<(), Full> {
        if run.len() != count {
            self.give_back(std::mem::take(run));
            *run = self.take(count)?;
        }
        Ok(())
    }

    pub(crate) fn take(&mut self, count: usize) -> Result<Range<u32>, Full> {
        let run = self.ranges.take(count)?;
        let (had, needed) = (self.rows.len(), run.end as usize);
        self.rows.resize(had.max(needed), T::zeroed());
        Ok(run)
    }

    pub(crate) fn give_back(&mut self, run: Range<u32>) {
        self.ranges.give_back(run);
    }

    pub(crate) fn edit(&mut self, run: Range<u32>) -> &mut [T] {
        let rows = &mut self.rows[span(&run)];
        match self.edited.last_mut() {
            Some(last) if last.end == run.start => last.end = run.end,
            _ if run.is_empty() => {}
            _ => self.edited.push(run),
        }
        rows
    }

    pub(crate) fn set(&mut self, index: u32, row: T) {
        self.edit(index..index + 1)[0] = row;
    }

    pub(crate) fn send(&mut self, gpu: &Gpu) {
        let runs = self.edited.drain(..).map(|run| span(&run));
        self.sent.patch(gpu, &self.rows, runs);
    }
}

/// Rows that only the GPU has.
pub(crate) struct Arena<T> {
    pub(crate) sent: Growing,
    ranges: Ranges,
    rows: PhantomData<T>,
}

impl<T: Pod> Arena<T> {
    pub(crate) fn new(gpu: &Gpu, label: &'static str, usage: BufferUsages) -> Self {
        let bytes = gpu.device.limits().max_buffer_size.min(u32::MAX.into());
        Self {
            sent: Growing::new(gpu, label, usage | BufferUsages::COPY_SRC),
            ranges: Ranges::new(match usage == BufferUsages::STORAGE {
                true => gpu.most_rows::<T>() as u32,
                false => (bytes / size_of::<T>() as u64) as u32,
            }),
            rows: PhantomData,
        }
    }

    pub(crate) fn add(&mut self, gpu: &Gpu, rows: &[T]) -> Result<Range<u32>, Full> {
        let run = self.ranges.take(rows.len())?;
        let old = self.sent.buffer.clone();
        if self.sent.reserve(gpu, run.end as usize * size_of::<T>()) {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(&old, 0, &self.sent.buffer, 0, old.size());
            // At once, or it would overwrite the writes that follow.
            gpu.queue.submit([encoder.finish()]);
        }
        gpu.write(&self.sent.buffer, run.start as usize, rows);
        Ok(run)
    }

    pub(crate) fn give_back(&mut self, run: Range<u32>) {
        self.ranges.give_back(run);
    }
}

/// Buffers that are each written once for a view.
pub(crate) struct Scratch {
    usage: BufferUsages,
    buffers: Vec<Growing>,
    used: usize,
}

impl Scratch {
    pub(crate) fn new(usage: BufferUsages) -> Self {
        Self {
            usage,
            buffers: Vec::new(),
            used: 0,
        }
    }

    /// Frees them all for the next view.
    pub(crate) fn reset(&mut self) {
        self.used = 0;
    }

    pub(crate) fn hold<T: Pod>(&mut self, gpu: &Gpu, rows: &[T]) -> wgpu::Buffer {
        if self.used == self.buffers.len() {
            self.buffers.push(Growing::new(gpu, "scratch", self.usage));
        }
        let held = &mut self.buffers[self.used];
        self.used += 1;
        held.fill(gpu, rows);
        held.buffer.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_are_given_back_join_and_are_taken_again() {
        let mut ranges = Ranges::new(10);
        let [first, second, third, last] = [2, 3, 1, 4].map(|count| ranges.take(count).unwrap());
        assert_eq!(ranges.take(1), Err(Full));
        for run in [first, third, second] {
            ranges.give_back(run);
        }
        assert_eq!(ranges.take(5), Ok(0..5));
        ranges.give_back(last);
        assert_eq!(ranges.take(5), Ok(5..10));
    }
}
