//! A buffer of rows, of which only those that change are sent.

use crate::{Gpu, Growing};
use bytemuck::{Pod, bytes_of};
use std::ops::Range;
use wgpu::BufferUsages;

/// Rows that the CPU keeps too, to tell which have changed.
pub struct Table<T> {
    rows: Vec<T>,
    buffer: Growing,
    /// A count that stays the same while the rows do.
    pub version: u64,
}

impl<T: Pod> Table<T> {
    /// An empty storage buffer.
    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self::of(Growing::new(gpu, label, BufferUsages::STORAGE))
    }

    /// A uniform buffer for at most `rows`.
    pub fn uniform(gpu: &Gpu, label: &'static str, rows: usize) -> Self {
        let mut buffer = Growing::new(gpu, label, BufferUsages::UNIFORM);
        buffer.reserve(gpu, rows * size_of::<T>());
        Self::of(buffer)
    }

    fn of(buffer: Growing) -> Self {
        Self {
            rows: Vec::new(),
            buffer,
            version: 0,
        }
    }

    /// What it holds.
    pub fn rows(&self) -> &[T] {
        &self.rows
    }

    /// Its buffer, which [`set`](Self::set) may replace when it adds rows.
    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.buffer.as_entire_binding()
    }

    /// Makes it hold `rows`.
    pub fn set(&mut self, gpu: &Gpu, rows: impl IntoIterator<Item = T>) {
        let (mut changed, mut count) = (Vec::<Range<usize>>::new(), 0);
        for (index, row) in rows.into_iter().enumerate() {
            count += 1;
            match self.rows.get_mut(index) {
                Some(old) if bytes_of(old) == bytes_of(&row) => continue,
                Some(old) => *old = row,
                None => self.rows.push(row),
            }
            match changed.last_mut() {
                Some(run) if run.end == index => run.end = count,
                _ => changed.push(index..count),
            }
        }
        self.version += u64::from(!changed.is_empty() || count != self.rows.len());
        self.rows.truncate(count);
        self.buffer.patch(gpu, &self.rows, changed);
    }
}
