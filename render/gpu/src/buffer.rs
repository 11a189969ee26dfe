//! A buffer that is replaced by a larger one when need be.

use std::ops::Deref;

use crate::Gpu;

/// Large enough to bind as an array of any row.
const LEAST: u64 = 1024;

/// A buffer that is replaced by a larger one when need be.
pub struct GrowingBuffer {
    label: &'static str,
    buffer: wgpu::Buffer,
}

impl GrowingBuffer {
    /// A small buffer of zeros.
    pub fn new(gpu: &Gpu, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self {
            label,
            buffer: gpu.buffer(label, LEAST, usage),
        }
    }

    /// Makes room for `bytes`. True if the buffer is now another, of zeros, which must be bound anew.
    #[must_use]
    pub fn reserve(&mut self, gpu: &Gpu, bytes: usize) -> bool {
        let grows = bytes as u64 > self.buffer.size();
        if grows {
            let size = (bytes as u64 / 2 * 3).next_multiple_of(LEAST);
            self.buffer = gpu.buffer(self.label, size, self.buffer.usage());
        }
        grows
    }

    /// Puts `items` at the start. True if the buffer is now another, which must be bound anew.
    #[must_use]
    pub fn set<T: bytemuck::NoUninit>(&mut self, gpu: &Gpu, items: &[T]) -> bool {
        let grew = self.reserve(gpu, size_of_val(items));
        gpu.write(&self.buffer, 0, items);
        grew
    }
}

impl Deref for GrowingBuffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}
