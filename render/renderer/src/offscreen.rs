//! A display that nobody sees.

use perro_gpu::{Display, Encoding, Gpu, GpuError, Request};
use wgpu::TextureFormat;

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

/// Does all the work of showing a frame, into a texture. At most two frames are in flight: the one
/// that is being simulated or recorded, and the one before it.
#[derive(Default)]
pub struct Offscreen {
    encoding: Option<Encoding>,
    target: Option<wgpu::TextureView>,
    in_flight: Option<wgpu::SubmissionIndex>,
}

impl Display for Offscreen {
    fn open_gpu(&mut self, request: &Request) -> Result<Gpu, GpuError> {
        *self = Self::default();
        let gpu = Gpu::without_window(request)?;
        self.encoding = Some(Encoding::new(&gpu, FORMAT));
        Ok(gpu)
    }

    fn show(&mut self, gpu: &Gpu, picture: &wgpu::TextureView) {
        let Some(encoding) = &self.encoding else {
            return;
        };
        let size = picture.texture().size();
        self.target.take_if(|it| it.texture().size() != size);
        let size = [size.width, size.height];
        let target = (self.target).get_or_insert_with(|| gpu.target("offscreen", size, FORMAT));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoding.copy(gpu, &mut encoder, picture, target);
        let submitted = gpu.queue.submit([encoder.finish()]);
        if let before @ Some(_) = std::mem::replace(&mut self.in_flight, submitted) {
            gpu.wait(before);
        }
    }
}
