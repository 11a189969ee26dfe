//! Buffers, and writes to them.

use crate::{Count, Gpu};
use bytemuck::Pod;
use std::ops::Range;
use wgpu::BufferUsages;

/// A write costs about as much as sending this many bytes more.
const CALL_BYTES: usize = 16 << 10;

/// The runs in order. Those that are less than `gap` apart become one.
fn joined(mut runs: Vec<Range<usize>>, gap: usize) -> Vec<Range<usize>> {
    runs.sort_unstable_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let is_near = next.start < run.end + gap;
        if is_near {
            run.end = run.end.max(next.end);
        }
        is_near
    });
    runs
}

impl Gpu {
    /// A zeroed buffer that can be written to.
    pub fn buffer(&self, label: &str, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Writes `items` from item number `first` on, ahead of all commands of the next submission.
    pub fn write<T: Pod>(&self, buffer: &wgpu::Buffer, first: usize, items: &[T]) {
        self.counts.add(Count::UploadedBytes, size_of_val(items));
        let offset = (first * size_of::<T>()) as u64;
        (self.queue).write_buffer(buffer, offset, bytemuck::cast_slice(items));
    }
}

/// A buffer that a larger one replaces when it is too small. It is never empty.
pub struct Growing {
    /// The present buffer.
    pub buffer: wgpu::Buffer,
    label: &'static str,
}

impl Growing {
    /// A small one.
    pub fn new(gpu: &Gpu, label: &'static str, usage: BufferUsages) -> Self {
        let buffer = gpu.buffer(label, 1024, usage);
        Self { buffer, label }
    }

    /// Makes room for `bytes`, and tells whether that took a new buffer, which is zeroed.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: usize) -> bool {
        let grows = bytes as u64 > self.buffer.size();
        if grows {
            // Only vertices and indices may pass what a shader can be given.
            let most = match gpu.most_rows::<u8>() {
                most if bytes <= most => most,
                _ => gpu.device.limits().max_buffer_size.min(u32::MAX.into()) as usize,
            };
            let roomy = bytes.saturating_add(bytes / 2).min(most & !3);
            let roomy = roomy.max(bytes).next_multiple_of(4);
            self.buffer = gpu.buffer(self.label, roomy, self.buffer.usage());
        }
        grows
    }

    /// Makes it hold `items`, and tells whether that took a new buffer. Those past the GPU's limit are
    /// left out, which is [reported](crate::Stage::report_overflow).
    pub fn fill<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) -> bool {
        let items = self.allowed(gpu, items);
        let grew = self.reserve(gpu, size_of_val(items));
        if !items.is_empty() {
            gpu.write(&self.buffer, 0, items);
        }
        grew
    }

    /// The same, where it differs from `items` in the `changed` runs only. They may come in any
    /// order, overlap, and pass the end.
    pub fn patch<T: Pod>(
        &mut self,
        gpu: &Gpu,
        items: &[T],
        changed: impl IntoIterator<Item = Range<usize>>,
    ) -> bool {
        let items = self.allowed(gpu, items);
        let count = items.len();
        let grew = self.reserve(gpu, size_of_val(items));
        if grew {
            gpu.write(&self.buffer, 0, items);
        } else {
            let runs = changed.into_iter().filter(|run| run.start < count);
            for run in joined(runs.collect(), CALL_BYTES / size_of::<T>()) {
                gpu.write(
                    &self.buffer,
                    run.start,
                    &items[run.start..run.end.min(count)],
                );
            }
        }
        grew
    }

    /// Those of `items` that are within the GPU's limit.
    fn allowed<'a, T: Pod>(&self, gpu: &Gpu, items: &'a [T]) -> &'a [T] {
        let count = items.len().min(gpu.most_rows::<T>());
        if count < items.len() {
            gpu.health.overflow.get_or_init(|| self.label);
        }
        &items[..count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_joined_where_they_lie_close() {
        let runs = vec![5000..5001, 60..70, 3..40, 10..11, 120..121];
        assert_eq!(joined(runs, 50), [3..70, 120..121, 5000..5001]);
    }

    #[test]
    fn a_table_sends_the_runs_of_rows_that_have_changed() {
        let gpu = Gpu::without_window(&crate::Request::of(&Default::default())).unwrap();
        let mut table = crate::Table::new(&gpu, "rows");
        let sent = [&[][..], &[], &[3, 4, 5, 9000, 9001]].map(|marked| {
            let before = gpu.counts.get(Count::UploadedBytes);
            table.set(&gpu, (0..10_000).map(|it| u32::from(marked.contains(&it))));
            gpu.counts.get(Count::UploadedBytes) - before
        });
        assert_eq!(sent, [40_000, 0, 20]);
    }

    #[test]
    fn rows_past_the_largest_buffer_are_left_out_and_noted() {
        let gpu = Gpu::without_window(&crate::Request::of(&Default::default())).unwrap();
        let most = gpu.most_rows::<u32>();
        let mut sent = Growing::new(&gpu, "rows", BufferUsages::STORAGE);
        assert!(sent.reserve(&gpu, 4 * most));
        let changed = [most - 1..most + 1, most + 2..most + 9];
        assert!(!sent.patch(&gpu, &vec![0_u32; most + 9], changed));
        assert_eq!(gpu.fault(), None);
        assert_eq!(gpu.health.overflow.get(), Some(&"rows"));
    }
}
