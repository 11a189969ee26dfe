//! The icon, and pictures that go to the window without the renderer.

use perro_assets::Baked;
use perro_gpu::{Binding, Gpu, color_pass};
use perro_media::{Format, Image};
use wgpu::{BindingResource, ShaderStages, TextureView};
use winit::window::Icon;

/// No desktop shows a larger icon.
const ICON_SIDE: u32 = 256;

#[cfg_attr(any(target_family = "wasm", target_os = "ios"), expect(dead_code))]
pub(crate) fn icon(image: &Baked<Image>) -> Option<Icon> {
    let levels = image.levels().without_blocks();
    let is_small = |size: [u32; 2]| size.iter().all(|&side| side <= ICON_SIDE);
    let level = levels.iter().find(|level| is_small(level.size));
    let level = level.unwrap_or_else(|| levels.first());
    let ([width, height], rgba) = match levels.format() {
        Format::Rgba8 => (level.size, level.bytes.to_vec()),
        _ => (image.size(), perro_media::Rgba8::of(image).bytes().to_vec()),
    };
    Icon::from_rgba(rgba, width, height).ok()
}

/// Draws a texture in the middle of a black target.
pub(crate) struct Blit {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pipeline: wgpu::RenderPipeline,
}

impl Blit {
    /// `white` is what a value of 1 becomes.
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat, white: f32) -> Self {
        let bindings = [Binding::TEXTURE, Binding::SAMPLER];
        let layout = gpu.group_layout("blit", ShaderStages::FRAGMENT, &bindings);
        let white = format!("const WHITE = {white:?};");
        let wgsl = [perro_shaders::SCREEN, &white, include_str!("blit.wgsl")].concat();
        let (module, groups) = (gpu.shader("blit", &wgsl), gpu.pipeline_layout(&[&layout]));
        Self {
            pipeline: gpu.screen_pipeline(&groups, &module, "over_black", format),
            sampler: (gpu.device).create_sampler(&gpu.sampler(wgpu::AddressMode::ClampToEdge)),
            layout,
        }
    }

    /// Records the drawing of `texture` at `size`, which must fit in the target.
    pub(crate) fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        texture: &TextureView,
        size: [u32; 2],
        target: &TextureView,
    ) {
        let resources = [
            BindingResource::TextureView(texture),
            BindingResource::Sampler(&self.sampler),
        ];
        let room = target.texture().size();
        let [x, y] = [room.width - size[0], room.height - size[1]].map(|gap| (gap / 2) as f32);
        let mut pass = color_pass(encoder, "blit", target, Some([0.0, 0.0, 0.0, 1.0]));
        pass.set_viewport(x, y, size[0] as f32, size[1] as f32, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &gpu.group(&self.layout, resources), &[]);
        pass.draw(0..3, 0..1);
    }
}

/// `size`, made smaller until it fits in `share` of `room`. It keeps its shape.
pub(crate) fn fitted(size: [u32; 2], room: [u32; 2], share: f64) -> [u32; 2] {
    let most = |axis: usize| f64::from(room[axis]) * share / f64::from(size[axis]);
    let scale = most(0).min(most(1)).min(1.0);
    size.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_shrinks_to_fit_and_never_grows_or_vanishes() {
        assert_eq!(fitted([1920, 1080], [1920, 1200], 0.75), [1440, 810]);
        assert_eq!(fitted([1080, 1920], [1920, 1080], 0.75), [456, 810]);
        assert_eq!(fitted([1920, 1080], [3840, 2160], 0.75), [1920, 1080]);
        assert_eq!(fitted([4000, 1], [1, 1], 0.5), [1, 1]);
    }
}
