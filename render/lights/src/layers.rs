//! An array texture whose layers are found by what they show.

use perro_gpu::{Gpu, texture_descriptor};
use wgpu::{TextureFormat, TextureUsages, TextureView, TextureViewDimension};

/// A texture of square layers, to fill as `usage` says and then to sample.
pub(crate) fn squares(
    gpu: &Gpu,
    format: TextureFormat,
    usage: TextureUsages,
    [side, layers, levels]: [u32; 3],
) -> wgpu::Texture {
    let mut descriptor = texture_descriptor("lighting layers", [side; 2], format, usage);
    descriptor.size.depth_or_array_layers = layers;
    descriptor.mip_level_count = levels;
    gpu.device.create_texture(&descriptor)
}

/// It takes next to no memory until a layer is wanted. `Content` tells what a layer shows.
pub(crate) struct Layers<Content> {
    /// All of them.
    pub(crate) view: TextureView,
    held: Vec<Option<Content>>,
}

/// Where some content belongs.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) layer: u32,
    /// Whether the caller has yet to draw it there.
    pub(crate) is_new: bool,
}

impl<Content: Clone + PartialEq> Layers<Content> {
    pub(crate) fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        Self {
            view: array(gpu, format, 1, 1),
            held: Vec::new(),
        }
    }

    /// Gives a layer of at least `side` texels to each of `wanted`, and forgets all other content.
    pub(crate) fn place(&mut self, gpu: &Gpu, side: u32, wanted: &[Content]) -> Vec<Place> {
        let texture = self.view.texture();
        if wanted.len() > self.held.len() || (side > texture.width() && !wanted.is_empty()) {
            let layers = wanted.len().next_multiple_of(4);
            self.view = array(gpu, texture.format(), side, layers as u32);
            self.held = vec![None; layers];
        }
        for held in &mut self.held {
            held.take_if(|it| !wanted.contains(it));
        }
        let place = |content: &Content| {
            let known = self.held.iter().position(|it| it.as_ref() == Some(content));
            let layer = known.or_else(|| self.held.iter().position(Option::is_none));
            let layer = layer.expect("there is a layer for each");
            self.held[layer] = Some(content.clone());
            Place {
                layer: layer as u32,
                is_new: known.is_none(),
            }
        };
        wanted.iter().map(place).collect()
    }

    /// One level of one layer, to draw to.
    pub(crate) fn target(&self, layer: u32, level: u32) -> TextureView {
        (self.view.texture()).create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2),
            base_mip_level: level,
            mip_level_count: Some(1),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        })
    }
}

/// Colours get a whole chain of levels, and depths one.
fn array(gpu: &Gpu, format: TextureFormat, side: u32, layers: u32) -> TextureView {
    let levels = 1 + u32::from(format.has_color_aspect()) * side.ilog2();
    let usage = TextureUsages::RENDER_ATTACHMENT;
    squares(gpu, format, usage, [side, layers, levels]).create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(TextureViewDimension::D2Array),
        ..Default::default()
    })
}
