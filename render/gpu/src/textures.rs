//! Images on the GPU. Each is sent once, however many IDs and paths name it.

use crate::{COLOR, Count, Gpu, Stage};
use perro_assets::Baked;
use perro_ids::{NodeID, TextureID};
use perro_media::{ColorSpace, Format, Image};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{TextureFormat, TextureUsages};

/// Something to sample. Texels read as linear values.
#[derive(Debug)]
pub struct Texture {
    /// All its levels.
    pub view: wgpu::TextureView,
    /// The width and height that authors count regions in, whatever the size of the first level.
    pub size: [u32; 2],
    /// Whether it is the picture of a view, and so has alpha multiplied in. An image has not.
    pub is_picture: bool,
}

/// Every texture that is in use.
pub struct Textures {
    /// One opaque white texel.
    pub white: Arc<Texture>,
    /// By the address of the image's bytes, which are held so that no other image can take it.
    images: FxHashMap<usize, (Baked<Image>, Arc<Texture>)>,
    /// The picture of each camera stream and sub-view that is shown.
    pub pictures: FxHashMap<NodeID, Arc<Texture>>,
    /// The IDs that stand for one of those pictures.
    pub aliases: FxHashMap<TextureID, NodeID>,
}

/// That of a 2D texture with one layer, level and sample, which shaders read besides its `usage`.
pub fn texture_descriptor(
    label: &str,
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

impl Texture {
    /// A transparent picture to draw a view to, which a kernel can write too.
    pub fn picture(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self {
            view: gpu.sampled_target("picture", size, COLOR, 1, TextureUsages::STORAGE_BINDING),
            size,
            is_picture: true,
        }
    }

    fn of_levels(gpu: &Gpu, texels: [u32; 2], format: TextureFormat, levels: &[&[u8]]) -> Self {
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: levels.len() as u32,
            ..texture_descriptor("image", texels, format, TextureUsages::empty())
        };
        let (bytes, order) = (levels.concat(), TextureDataOrder::LayerMajor);
        gpu.counts.add(Count::UploadedBytes, bytes.len());
        let texture = (gpu.device).create_texture_with_data(&gpu.queue, &descriptor, order, &bytes);
        Self {
            view: texture.create_view(&Default::default()),
            size: texels,
            is_picture: false,
        }
    }

    fn of_image(gpu: &Gpu, image: &Baked<Image>) -> Self {
        let mut levels = image.levels();
        if !gpu.has(wgpu::Features::TEXTURE_COMPRESSION_BC) {
            levels = levels.without_blocks();
        }
        let format = match levels.format() {
            Format::Rgba8 => TextureFormat::Rgba8Unorm,
            Format::Rgba16Float => TextureFormat::Rgba16Float,
            Format::Bc7 => TextureFormat::Bc7RgbaUnorm,
            Format::Bc6h => TextureFormat::Bc6hRgbUfloat,
        };
        let format = match image.space {
            ColorSpace::Srgb => format.add_srgb_suffix(),
            ColorSpace::Linear => format,
        };
        let bytes = Vec::from_iter(levels.iter().map(|level| level.bytes));
        Self {
            size: image.size(),
            ..Self::of_levels(gpu, image.texels(), format, &bytes)
        }
    }
}

impl Textures {
    /// None but the white one.
    pub fn new(gpu: &Gpu) -> Self {
        let white = Texture::of_levels(gpu, [1, 1], TextureFormat::Rgba8Unorm, &[&[255; 4]]);
        Self {
            white: Arc::new(white),
            images: FxHashMap::default(),
            pictures: FxHashMap::default(),
            aliases: FxHashMap::default(),
        }
    }

    /// The texture of an image, which is sent now if need be.
    pub fn of(&mut self, gpu: &Gpu, image: Baked<Image>) -> Arc<Texture> {
        let entry = self.images.entry(image.bytes().as_ptr().addr());
        let send = || (image.clone(), Arc::new(Texture::of_image(gpu, &image)));
        entry.or_insert_with(send).1.clone()
    }

    /// Frees the images that no part holds.
    pub fn sweep(&mut self) {
        self.images.retain(|_, it| Arc::strong_count(&it.1) > 1);
    }
}

impl Stage<'_> {
    /// The texture with this ID. `None` for nil, and after a failure, which is reported once.
    pub fn texture(&mut self, id: TextureID) -> Option<Arc<Texture>> {
        match self.textures.aliases.get(&id) {
            Some(&node) => self.picture(node),
            None => Some(self.textures.of(self.gpu, self.assets.get::<Image>(id)?)),
        }
    }

    /// The same for a path, which may be empty.
    pub fn texture_at(&mut self, path: &str) -> Option<Arc<Texture>> {
        let image = self
            .assets
            .get_at(Some(path).filter(|it| !it.is_empty())?)?;
        Some(self.textures.of(self.gpu, image))
    }

    /// The picture of a camera stream or sub-view node, if it has one.
    pub fn picture(&self, node: NodeID) -> Option<Arc<Texture>> {
        self.textures.pictures.get(&node).cloned()
    }
}
