//! Times the GPU's own work on each view, without waiting for it.

use perro_gpu::Gpu;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use wgpu::BufferUsages;

/// Two timestamps.
const BYTES: usize = 16;

/// A frame's number, and the timestamps of one of its views, once they can be read.
type Stamps = (u64, wgpu::Buffer);

pub(crate) struct Stopwatch {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    spare: Vec<wgpu::Buffer>,
    ready: (Sender<Stamps>, Receiver<Stamps>),
    /// The frame that is being recorded.
    frame: u64,
    /// The frame whose views are coming back, and their ticks so far.
    adding: Option<(u64, u64)>,
    /// The ticks of the frame before that.
    whole: Option<u64>,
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
            frame: 0,
            adding: None,
            whole: None,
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
        let (ready, mapped) = (self.ready.0.clone(), (self.frame, buffer.clone()));
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |_| {
            let _ = ready.send(mapped);
        });
    }

    /// Ends a frame, and gives the sum over the views of the latest that is known to be whole.
    pub(crate) fn lap(&mut self, gpu: &Gpu) -> Option<Duration> {
        self.frame += 1;
        for (frame, buffer) in self.ready.1.try_iter() {
            let Ok(bytes) = buffer.get_mapped_range(..) else {
                continue;
            };
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
            let ended = self.adding.take_if(|it| it.0 != frame);
            self.whole = ended.map(|it| it.1).or(self.whole);
            self.adding.get_or_insert((frame, 0)).1 += end.saturating_sub(start);
            drop(bytes);
            buffer.unmap();
            self.spare.push(buffer);
        }
        let period = f64::from(gpu.queue.get_timestamp_period());
        Some(Duration::from_nanos((self.whole? as f64 * period) as u64))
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
