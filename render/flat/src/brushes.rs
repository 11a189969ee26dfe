//! What quads are painted with, ready to bind.

use perro_gpu::{Gpu, Stage, Texture};
use perro_ids::{NodeID, TextureID};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BufferUsages};

/// What one draw call shares. At equal `z_index`, quads are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Paint {
    /// The tile map in this slot.
    Tiles(u32),
    /// A rounded box.
    Plain,
    /// The polygon in this slot, and its image or nil.
    Polygon(u32, TextureID),
    Image(TextureID),
    /// The picture of a camera stream or sub-view.
    Picture(NodeID),
    /// Those of the emitter in this slot.
    Particles(u32),
    /// The water in this slot.
    Water(u32),
}

#[derive(Clone)]
pub(crate) struct Brush {
    pub(crate) texture: Arc<Texture>,
    pub(crate) group: BindGroup,
}

pub(crate) struct Brushes {
    layout: BindGroupLayout,
    sampler: wgpu::Sampler,
    has_mips: bool,
    /// `None` for a paint that has no texture.
    ready: FxHashMap<Paint, Option<Brush>>,
    /// Those from before the assets changed.
    doubted: FxHashMap<Paint, Option<Brush>>,
}

impl Brushes {
    pub(crate) fn new(gpu: &Gpu, layout: &BindGroupLayout) -> Self {
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
        Self {
            layout: layout.clone(),
            has_mips: sampler.lod_max_clamp > 0.0,
            sampler: gpu.device.create_sampler(&sampler),
            ready: FxHashMap::default(),
            doubted: FxHashMap::default(),
        }
    }

    /// From now on only what is [wanted](Self::want) again is ready.
    pub(crate) fn doubt_all(&mut self) {
        std::mem::swap(&mut self.ready, &mut self.doubted);
    }

    /// Lets go of what was not wanted again.
    pub(crate) fn drop_doubted(&mut self) {
        self.doubted.clear();
    }

    /// Makes the brush of an image or a picture ready.
    pub(crate) fn want(&mut self, stage: &mut Stage<'_>, paint: Paint) {
        let paint = match paint {
            Paint::Polygon(_, texture) if !texture.is_nil() => Paint::Image(texture),
            other => other,
        };
        if self.ready.contains_key(&paint) {
            return;
        }
        let texture = match paint {
            Paint::Image(id) => stage.texture(id),
            Paint::Picture(node) => stage.picture(node),
            _ => return,
        };
        let old = self.doubted.remove(&paint).flatten();
        let brush = texture.map(|texture| self.renew(stage.gpu, old, texture));
        self.ready.insert(paint, brush);
    }

    pub(crate) fn get(&self, paint: Paint) -> Option<&Brush> {
        self.ready.get(&paint)?.as_ref()
    }

    /// A brush of `texture`: `old`, if that is one.
    pub(crate) fn renew(&self, gpu: &Gpu, old: Option<Brush>, texture: Arc<Texture>) -> Brush {
        if let Some(old) = old.filter(|old| Arc::ptr_eq(&old.texture, &texture)) {
            return old;
        }
        let [width, height] = texture.size.map(|side| (side as f32).to_bits());
        let has_mips = self.has_mips && texture.view.texture().mip_level_count() > 1;
        let facts = [width, height, texture.is_picture.into(), has_mips.into()];
        let buffer = gpu.buffer("2D brush", size_of_val(&facts), BufferUsages::UNIFORM);
        gpu.write(&buffer, 0, &facts);
        let resources = [
            buffer.as_entire_binding(),
            BindingResource::TextureView(&texture.view),
            BindingResource::Sampler(&self.sampler),
        ];
        let group = gpu.group(&self.layout, resources);
        Brush { texture, group }
    }
}
