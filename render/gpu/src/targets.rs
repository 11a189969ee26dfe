//! The textures that a view is drawn to.

use crate::{Gpu, texture_descriptor};
use wgpu::{TextureFormat, TextureUsages, TextureView};

/// The format of every colour target.
pub const COLOR: TextureFormat = TextureFormat::Rgba16Float;
/// The format of every depth target: 0 is near, and 1 far.
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// Where a view's scene is drawn. Each part leaves its results in `color` and `depth`.
pub struct Targets {
    /// One sample of colour.
    pub color: TextureView,
    /// One sample of depth.
    pub depth: TextureView,
    /// What is drawn to in their place when the view is multisampled.
    pub multisampled: Option<Multisampled>,
}

/// Targets with [`Quality::samples`](crate::Quality::samples) samples.
pub struct Multisampled {
    /// Colour, which a pass resolves to [`Targets::color`].
    pub color: TextureView,
    /// Depth.
    pub depth: TextureView,
}

impl Gpu {
    /// A texture of one level, to draw to and then to read. `view.texture()` is the texture.
    pub fn target(&self, label: &str, size: [u32; 2], format: TextureFormat) -> TextureView {
        self.sampled_target(label, size, format, 1, TextureUsages::empty())
    }

    pub(crate) fn sampled_target(
        &self,
        label: &str,
        size: [u32; 2],
        format: TextureFormat,
        sample_count: u32,
        more: TextureUsages,
    ) -> TextureView {
        let mut usage = more | TextureUsages::RENDER_ATTACHMENT;
        if sample_count == 1 {
            usage |= TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        }
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            sample_count,
            ..texture_descriptor(label, size, format, usage)
        });
        texture.create_view(&Default::default())
    }
}

impl Targets {
    /// Targets of this size, which are multisampled if `samples` is above 1.
    pub fn new(gpu: &Gpu, size: [u32; 2], samples: u32) -> Self {
        Self {
            color: gpu.target("scene", size, COLOR),
            depth: gpu.target("depth", size, DEPTH),
            multisampled: (samples > 1).then(|| Multisampled {
                color: gpu.sampled_target(
                    "scene samples",
                    size,
                    COLOR,
                    samples,
                    TextureUsages::empty(),
                ),
                depth: gpu.sampled_target(
                    "depth samples",
                    size,
                    DEPTH,
                    samples,
                    TextureUsages::empty(),
                ),
            }),
        }
    }

    /// The samples of what [`attachment`](Self::attachment) draws to.
    pub fn samples(&self) -> u32 {
        (self.multisampled.as_ref()).map_or(1, |it| it.color.texture().sample_count())
    }

    /// Leaves them as a 3D pass that draws nothing does.
    pub fn clear(&self, encoder: &mut wgpu::CommandEncoder, color: [f32; 4]) {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(self.attachment(Some(color)))],
            ..Default::default()
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(depth_attachment(&self.depth, true)),
            ..Default::default()
        });
    }

    /// Begins a pass that goes on with the colour and the depth of a 3D scene.
    pub fn resume<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
    ) -> wgpu::RenderPass<'a> {
        let depth = self
            .multisampled
            .as_ref()
            .map_or(&self.depth, |it| &it.depth);
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(self.attachment(None))],
            depth_stencil_attachment: Some(depth_attachment(depth, false)),
            ..Default::default()
        })
    }

    /// The colour attachment of a pass that draws the scene. It clears to `clear`, if that is given.
    pub fn attachment(&self, clear: Option<[f32; 4]>) -> wgpu::RenderPassColorAttachment<'_> {
        let samples = self.multisampled.as_ref().map(|it| &it.color);
        wgpu::RenderPassColorAttachment {
            resolve_target: samples.map(|_| &self.color),
            ..attachment(samples.unwrap_or(&self.color), clear)
        }
    }
}

pub(crate) fn attachment(
    view: &TextureView,
    clear: Option<[f32; 4]>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let clear = clear.map(|color| color.map(f64::from));
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: clear.map_or(wgpu::LoadOp::Load, |[r, g, b, a]| {
                wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
            }),
            store: wgpu::StoreOp::Store,
        },
    }
}

/// The depth attachment of a pass, which may clear it to the far plane.
pub fn depth_attachment(
    view: &TextureView,
    clear: bool,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations {
            load: if clear {
                wgpu::LoadOp::Clear(1.0)
            } else {
                wgpu::LoadOp::Load
            },
            store: wgpu::StoreOp::Store,
        }),
        stencil_ops: None,
    }
}

/// Begins a pass with one colour target and no depth. It clears to `clear`, if that is given.
pub fn color_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    target: &TextureView,
    clear: Option<[f32; 4]>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(attachment(target, clear))],
        ..Default::default()
    })
}
