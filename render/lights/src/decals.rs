//! The decals of every world, lowest first, and their images in one array.

use crate::clusters::Bounds;
use crate::lamps::held;
use crate::layers::Layers;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use perro_gpu::{Binding, Gpu, Stage, Table, Texture, color_pass};
use perro_ids::TextureID;
use perro_nodes::{Decal3D, NodeType};
use perro_sight::Seen;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wgpu::{BindingResource, ShaderStages, TextureFormat, TextureView};

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
/// The most layers that every GPU allows.
const MOST_IMAGES: usize = 256;
const LARGEST_SIDE: u32 = 1024;

/// `EngineDecal` of the materials' `decals.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Decal {
    to_box: [[f32; 4]; 3],
    tint: [f32; 4],
    layers: [i32; 3],
    flags: u32,
    albedo_mix: f32,
    emission_energy: f32,
    normal_strength: f32,
    normal_fade: f32,
    distance_fade: [f32; 2],
    padding: [u32; 2],
}

/// A decal whose images have no layers yet.
struct Found {
    row: Decal,
    bounds: Bounds,
    textures: [TextureID; 3],
    priority: i32,
}

pub(crate) struct Decals {
    pub(crate) table: Table<Decal>,
    pub(crate) bounds: Vec<Bounds>,
    pub(crate) layers: Layers<TextureView>,
    pub(crate) sampler: wgpu::Sampler,
    /// The images in use and their layers. Holding them keeps them on the GPU.
    images: FxHashMap<TextureID, (Arc<Texture>, u32)>,
    layout: wgpu::BindGroupLayout,
    copy: wgpu::RenderPipeline,
}

impl Decals {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let bindings = [Binding::TEXTURE, Binding::SAMPLER];
        let layout = gpu.group_layout("decal image", ShaderStages::FRAGMENT, &bindings);
        let wgsl = [perro_shaders::SCREEN, include_str!("decals.wgsl")].concat();
        let module = gpu.shader("decal image", &wgsl);
        Self {
            table: Table::new(gpu, "decals"),
            bounds: Vec::new(),
            layers: Layers::new(gpu, FORMAT),
            sampler: (gpu.device).create_sampler(&gpu.sampler(wgpu::AddressMode::ClampToEdge)),
            images: FxHashMap::default(),
            copy: gpu.screen_pipeline(&gpu.pipeline_layout(&[&layout]), &module, "copy", FORMAT),
            layout,
        }
    }

    /// Catches up with the game, and tells whether anything may have changed.
    pub(crate) fn extract(&mut self, stage: &mut Stage<'_>) -> bool {
        let Stage { nodes, sight, .. } = *stage;
        // The picture of a view is new in every frame.
        let is_live = self.images.values().any(|(image, _)| image.is_picture);
        if !(stage.assets_changed || is_live || sight.is_touched(&[NodeType::Decal3D])) {
            return false;
        }
        let seen = sight.of_type(nodes, NodeType::Decal3D);
        let found = seen.filter_map(|seen| nodes.with(seen.id, |it| Found::new(it, seen)));
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|it| it.priority);
        self.gather_images(stage, found.iter().flat_map(|it| it.textures));
        found.iter_mut().for_each(|it| it.take_layers(&self.images));
        self.table.set(stage.gpu, found.iter().map(|it| it.row));
        self.bounds = found.iter().map(|it| it.bounds).collect();
        true
    }

    fn gather_images(&mut self, stage: &mut Stage<'_>, ids: impl Iterator<Item = TextureID>) {
        let mut ids = Vec::from_iter(ids.filter(|id| !id.is_nil()));
        ids.sort_unstable_by_key(|id| id.index());
        ids.dedup();
        let images = ids
            .into_iter()
            .filter_map(|id| Some((id, stage.texture(id)?)));
        let mut images = Vec::from_iter(images);
        if images.len() > MOST_IMAGES {
            stage.warn_once(&format!(
                "decals use more than {MOST_IMAGES} images; the rest are not painted"
            ));
        }
        images.truncate(MOST_IMAGES);
        let views = Vec::from_iter(images.iter().map(|(_, image)| image.view.clone()));
        let sides = views
            .iter()
            .map(|it| it.texture().width().max(it.texture().height()));
        let side = sides.fold(64, u32::max).next_power_of_two();
        let places = self.layers.place(stage.gpu, side.min(LARGEST_SIDE), &views);
        self.images.clear();
        for ((id, image), place) in images.into_iter().zip(places) {
            if place.is_new || image.is_picture {
                self.copy(stage.gpu, &image.view, place.layer);
            }
            self.images.insert(id, (image, place.layer));
        }
    }

    /// Stretches an image over every level of a layer.
    fn copy(&self, gpu: &Gpu, image: &TextureView, layer: u32) {
        let resources = [
            BindingResource::TextureView(image),
            BindingResource::Sampler(&self.sampler),
        ];
        let group = gpu.group(&self.layout, resources);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for level in 0..self.layers.view.texture().mip_level_count() {
            let target = self.layers.target(layer, level);
            let mut pass = color_pass(&mut encoder, "decal image", &target, Some([0.0; 4]));
            pass.set_pipeline(&self.copy);
            pass.set_bind_group(0, &group, &[]);
            pass.draw(0..3, 0..1);
        }
        gpu.queue.submit([encoder.finish()]);
    }
}

impl Found {
    fn new(decal: &Decal3D, seen: &Seen) -> Self {
        let pose = seen.pose_3d();
        let size = Vec3::from(decal.size).abs();
        let to_world = pose.to_mat4() * Mat4::from_scale(size);
        let to_box = to_world.as_dmat4().inverse().as_mat4();
        let radius = 0.505 * (size * Vec3::from(pose.scale)).length();
        let (surface, fade) = (decal.surface, decal.distance_fade);
        let begin = if fade.begin > 0.0 { fade.begin } else { 1e30 };
        Self {
            row: Decal {
                to_box: [0, 1, 2].map(|row| to_box.row(row).into()),
                tint: (Vec4::from(decal.modulate.to_rgba()) * Vec4::from(seen.tint)).into(),
                albedo_mix: held(surface.albedo_mix).min(1.0),
                emission_energy: held(surface.emission_energy).min(6e4),
                normal_strength: held(surface.normal_strength),
                normal_fade: held(surface.normal_fade),
                distance_fade: [begin, begin + held(fade.length)],
                ..Decal::zeroed()
            },
            bounds: match decal.active && to_box.is_finite() {
                true => Bounds::new(seen, pose.position.into(), radius),
                false => Bounds::NONE,
            },
            textures: [
                decal.albedo_texture,
                decal.normal_texture,
                decal.emission_texture,
            ],
            priority: decal.sort_priority,
        }
    }

    fn take_layers(&mut self, images: &FxHashMap<TextureID, (Arc<Texture>, u32)>) {
        let found = self.textures.map(|id| images.get(&id));
        let [albedo, normal, _] = found.map(|it| it.map(|(image, _)| image));
        self.row.layers = found.map(|it| it.map_or(-1, |&(_, layer)| layer as i32));
        self.row.flags = u32::from(albedo.is_some_and(|it| it.is_picture))
            | u32::from(normal.is_some_and(|it| it.view.texture().format().has_srgb_suffix())) << 1;
        // A flat patch is no stand-in for an image that is missing.
        if albedo.is_none() && !self.textures[0].is_nil() {
            self.bounds = Bounds::NONE;
        }
    }
}
