//! Times the GPU's own work on each view, without waiting for it.

use perro_gpu::Gpu;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use wgpu::BufferUsages;

/// Two timestamps.
const BYTES: usize = 16;

pub(crate) struct Stopwatch {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    spare: Vec<wgpu::Buffer>,
    /// A buffer of timestamps comes through here once it can be read.
    ready: (Sender<wgpu::Buffer>, Receiver<wgpu::Buffer>),
}

impl Stopwatch {
    /// `None` if the GPU has no timestamps.
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        gpu.has(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            stamps: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: gpu.buffer(
                "stamps",
                BYTES,
                BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
            ),
            spare: Vec::new(),
            ready: channel(),
        })
    }

    pub(crate) fn start(&self, encoder: &mut wgpu::CommandEncoder) {
        self.stamp(encoder, 0);
    }

    pub(crate) fn stop(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        self.stamp(encoder, 1);
        let new = || gpu.buffer("stamps", BYTES, BufferUsages::MAP_READ);
        let buffer = self.spare.pop().unwrap_or_else(new);
        encoder.resolve_query_set(&self.stamps, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &buffer, 0, None);
        let (ready, mapped) = (self.ready.0.clone(), buffer.clone());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |_| {
            let _ = ready.send(mapped);
        });
    }

    /// The sum over the views that the GPU has finished since the last call.
    pub(crate) fn take(&mut self, gpu: &Gpu) -> Duration {
        let mut ticks = 0;
        for buffer in self.ready.1.try_iter() {
            let Ok(bytes) = buffer.get_mapped_range(..) else {
                continue;
            };
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
            ticks += end.saturating_sub(start);
            drop(bytes);
            buffer.unmap();
            self.spare.push(buffer);
        }
        Duration::from_nanos((ticks as f64 * f64::from(gpu.queue.get_timestamp_period())) as u64)
    }

    fn stamp(&self, encoder: &mut wgpu::CommandEncoder, index: u32) {
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: None,
            timestamp_writes: Some(wgpu::ComputePassTimestampWrites {
                query_set: &self.stamps,
                beginning_of_pass_write_index: None,
                end_of_pass_write_index: Some(index),
            }),
        });
    }
}
