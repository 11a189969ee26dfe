//! The game's textures on the GPU. Each is uploaded when it is first asked for, and after a write.

use std::collections::hash_map::Entry;

use perro_assets::{Assets, Baked};
use perro_baked::settings::TextureFilter;
use perro_ids::TextureID;
use perro_media::{ColorSpace, Format, Image};
use rustc_hash::FxHashMap;
use wgpu::{AddressMode, FilterMode, MipmapFilterMode, TextureFormat};

use crate::Gpu;
use crate::device::extent;

/// A texture that can be sampled. Unless it is a view's picture, its alpha is not multiplied in.
#[derive(Clone)]
pub struct Texture {
    /// Gives linear colours.
    pub color: wgpu::TextureView,
    /// Gives the stored numbers, as for a normal map.
    pub data: wgpu::TextureView,
    /// The size in pixels, as displayed, which regions count in.
    pub size: [u32; 2],
}

/// The textures that were asked for.
pub struct Textures {
    /// With the image that each came from, unless the renderer made it.
    all: FxHashMap<TextureID, (Texture, Option<Baked<Image>>)>,
    white: Texture,
    filter: TextureFilter,
    edits: u64,
    revision: u64,
}

impl Textures {
    /// No textures yet.
    pub fn new(gpu: &Gpu, filter: TextureFilter) -> Self {
        let (size, format) = ([1, 1], Format::Rgba8);
        let white = Image::with_mips(size, size, format, ColorSpace::Srgb, vec![u8::MAX; 4]);
        Self {
            all: FxHashMap::default(),
            white: upload(
                gpu,
                &Baked::new(&white).expect("one texel is an image"),
                None,
            ),
            filter,
            edits: 0,
            revision: 0,
        }
    }

    /// Follows scripts' writes and drops. Call it once a frame.
    pub fn update(&mut self, gpu: &Gpu, assets: &Assets) {
        if std::mem::replace(&mut self.edits, assets.edits()) == self.edits {
            return;
        }
        self.all.retain(|&id, (texture, source)| {
            let Some(source) = source else { return true };
            let Some(image) = assets.loaded::<Image>(id) else {
                self.revision += 1;
                return false;
            };
            if !image.is(source) {
                let new = upload(gpu, &image, Some(texture));
                self.revision += u64::from(new.color != texture.color);
                (*texture, *source) = (new, image);
            }
            true
        });
    }

    /// The texture, uploaded now if need be. `None` if its image cannot be loaded.
    pub fn load(&mut self, gpu: &Gpu, assets: &Assets, id: TextureID) -> Option<&Texture> {
        if let Entry::Vacant(entry) = self.all.entry(id) {
            let image = assets.get::<Image>(id)?;
            entry.insert((upload(gpu, &image, None), Some(image)));
        }
        self.get(id)
    }

    /// A texture that has been loaded.
    pub fn get(&self, id: TextureID) -> Option<&Texture> {
        self.all.get(&id).map(|(texture, _)| texture)
    }

    /// Makes `id` stand for a picture that the renderer draws, or for none.
    pub fn set(&mut self, id: TextureID, texture: Option<Texture>) {
        self.revision += 1;
        match texture {
            Some(texture) => self.all.insert(id, (texture, None)),
            None => self.all.remove(&id),
        };
    }

    /// One white texel.
    pub fn white(&self) -> &Texture {
        &self.white
    }

    /// Changes whenever an ID stops standing for the same [`Texture`]: bind groups are then stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How the project samples its textures.
    pub fn sampling(&self, wrap: AddressMode) -> wgpu::SamplerDescriptor<'static> {
        let (filter, has_mips) = match self.filter {
            TextureFilter::Nearest => (FilterMode::Nearest, false),
            TextureFilter::Linear => (FilterMode::Linear, false),
            _ => (FilterMode::Linear, true),
        };
        wgpu::SamplerDescriptor {
            address_mode_u: wrap,
            address_mode_v: wrap,
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter: MipmapFilterMode::Linear,
            // Above 0, so that a shrunk picture still counts as shrunk.
            lod_max_clamp: if has_mips { 32.0 } else { 0.001 },
            anisotropy_clamp: if self.filter == TextureFilter::Anisotropic {
                16
            } else {
                1
            },
            ..Default::default()
        }
    }
}

/// Fills `old` if it has the same shape, as a texture that a script writes in each frame has.
fn upload(gpu: &Gpu, image: &Baked<Image>, old: Option<&Texture>) -> Texture {
    let mut levels = image.levels();
    if !gpu
        .device
        .features()
        .contains(wgpu::Features::TEXTURE_COMPRESSION_BC)
    {
        levels = levels.without_blocks();
    }
    let format = match levels.format() {
        Format::Rgba8 => TextureFormat::Rgba8Unorm,
        Format::Rgba16Float => TextureFormat::Rgba16Float,
        Format::Bc7 => TextureFormat::Bc7RgbaUnorm,
        Format::Bc6h => TextureFormat::Bc6hRgbUfloat,
    };
    let shape = (extent(image.texels()), levels.iter().count() as u32, format);
    let fits = |old: &&Texture| {
        let texture = old.data.texture();
        (texture.size(), texture.mip_level_count(), texture.format()) == shape
            && old.size == image.size()
    };
    let texture = old.filter(fits).cloned().unwrap_or_else(|| {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: shape.0,
            mip_level_count: shape.1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[format.add_srgb_suffix()],
            texture_binding_view_dimension: None,
        });
        let [color, data] = [format.add_srgb_suffix(), format].map(|format| {
            let format = Some(format);
            texture.create_view(&wgpu::TextureViewDescriptor {
                format,
                ..Default::default()
            })
        });
        Texture {
            color,
            data,
            size: image.size(),
        }
    });
    let (side, block) = levels.format().block();
    for (mip_level, level) in (0..).zip(levels.iter()) {
        gpu.count_upload(level.bytes.len());
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                mip_level,
                ..texture.data.texture().as_image_copy()
            },
            level.bytes,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(level.size[0].div_ceil(side) * block as u32),
                ..Default::default()
            },
            extent(level.size).physical_size(format),
        );
    }
    texture
}
