//! Brings a picture back from the GPU.

use crate::Pixels;
use perro_gpu::{Encoding, Gpu};
use wgpu::{BufferUsages, TextureFormat};

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

pub(crate) struct Readback {
    encoding: Encoding,
    /// The target and buffer of the last picture, for the next of its size.
    spare: Option<([u32; 2], wgpu::TextureView, wgpu::Buffer)>,
}

impl Readback {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            encoding: Encoding::new(gpu, FORMAT),
            spare: None,
        }
    }

    /// Waits for `picture`, scaled to `size`. `None` if the GPU is lost.
    pub(crate) fn read(
        &mut self,
        gpu: &Gpu,
        picture: &wgpu::TextureView,
        size: [u32; 2],
    ) -> Option<Pixels> {
        let [row, rows] = [size[0] as usize * 4, size[1] as usize];
        let pitch = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        // A buffer whose mapping has failed cannot be mapped again, so only success gives it back.
        let spare = self.spare.take().filter(|spare| spare.0 == size);
        let (_, target, buffer) = spare.unwrap_or_else(|| {
            let buffer = gpu.buffer("readback", pitch * rows, BufferUsages::MAP_READ);
            (size, gpu.target("readback", size, FORMAT), buffer)
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.encoding.copy(gpu, &mut encoder, picture, &target);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(pitch as u32),
            ..Default::default()
        };
        let (from, to) = (
            target.texture(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
        );
        encoder.copy_texture_to_buffer(from.as_image_copy(), to, from.size());
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.wait(None);
        let mut rgba = Vec::with_capacity(row * rows);
        for padded in buffer.get_mapped_range(..).ok()?.chunks(pitch) {
            rgba.extend_from_slice(&padded[..row]);
        }
        buffer.unmap();
        self.spare = Some((size, target, buffer));
        Some(Pixels { size, rgba })
    }
}
