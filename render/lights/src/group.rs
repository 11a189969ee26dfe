//! Group 0 of every material shader: its layout, and the part of it that each view has to itself.

use crate::clusters::{Bins, Grid};
use crate::daylight::SkyUniform;
use crate::lamps::{Lamp, Sun};
use crate::occlusion::Occluded;
use crate::shadows::{Shadows, taps};
use crate::sky::Sky;
use crate::{Lighting, SceneUniform};
use bytemuck::{Pod, Zeroable};
use perro_gpu::{Binding, Gpu, Table};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{ShaderStages, TextureSampleType, TextureViewDimension as Shape};

/// `EngineLighting` of the materials' `clusters.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightingUniform {
    depth_plane: [f32; 4],
    tile_side: u32,
    tiles_across: u32,
    tiles: u32,
    blocks: u32,
    lamp_blocks: u32,
    shadow_taps: u32,
    occlusion_stride: f32,
    environment_intensity: f32,
    environment_turn: [f32; 2],
    lit_blocks: u32,
    sun_map: u32,
    sun: Lamp,
}

impl LightingUniform {
    pub(crate) fn new(
        gpu: &Gpu,
        grid: &Grid,
        sun: &Sun,
        occlusion_stride: u32,
        sky: Option<&Sky>,
    ) -> Self {
        let sky = sky.filter(|it| it.environment.is_some());
        Self {
            depth_plane: grid.depth_plane,
            tile_side: grid.tile_side,
            tiles_across: grid.tiles_across,
            tiles: grid.tiles,
            blocks: grid.blocks,
            lamp_blocks: grid.lamp_blocks,
            shadow_taps: taps(gpu),
            occlusion_stride: occlusion_stride as f32,
            environment_intensity: sky.map_or(-1.0, |it| it.environment_intensity),
            environment_turn: sky.map_or([1.0, 0.0], |it| it.environment_turn),
            lit_blocks: if sun.is_alone { 0 } else { grid.lamp_blocks },
            sun_map: sun.first_map,
            sun: sun.lamp,
        }
    }
}

/// What one view has on the GPU.
pub(crate) struct Own {
    pub(crate) scene: Table<SceneUniform>,
    pub(crate) lighting: Table<LightingUniform>,
    pub(crate) sky: Table<SkyUniform>,
    pub(crate) bins: Bins,
    pub(crate) shadows: Shadows,
    pub(crate) occluded: Occluded,
}

impl Own {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            scene: Table::uniform(gpu, "scene", 1),
            lighting: Table::uniform(gpu, "lighting", 1),
            sky: Table::uniform(gpu, "sky", 1),
            bins: Bins::new(gpu),
            shadows: Shadows::new(gpu),
            occluded: Occluded::new(gpu, [1, 1]),
        }
    }
}

pub(crate) fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let maps = Binding::texture(TextureSampleType::Depth, Shape::D2Array);
    let of_pixels = [
        Binding::UNIFORM,
        Binding::STORAGE,
        Binding::STORAGE,
        Binding::STORAGE,
        Binding::UNIFORM,
        maps,
        maps,
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        Binding::STORAGE,
        Binding::texture(Binding::FILTERED, Shape::D2Array),
        Binding::SAMPLER,
        Binding::TEXTURE,
        Binding::texture(Binding::FILTERED, Shape::Cube),
        Binding::SAMPLER,
    ];
    let scene = [(ShaderStages::VERTEX_FRAGMENT, Binding::UNIFORM)];
    let rest = of_pixels.map(|it| (ShaderStages::FRAGMENT, it));
    gpu.mixed_layout("lighting", scene.into_iter().chain(rest))
}

impl Lighting {
    pub(crate) fn group(&self, gpu: &Gpu, own: &Own, sky: Option<&Sky>) -> wgpu::BindGroup {
        let environments = &self.skies.environments;
        let environment = sky.and_then(|it| it.environment.as_ref());
        let resources = [
            own.scene.binding(),
            own.lighting.binding(),
            own.bins.words.buffer.as_entire_binding(),
            self.lamps.table.binding(),
            own.shadows.first_maps.binding(),
            own.shadows.maps.binding(),
            TextureView(&own.shadows.layers[0].view),
            TextureView(&own.shadows.layers[1].view),
            Sampler(&self.depth_test),
            self.decals.table.binding(),
            TextureView(&self.decals.layers.view),
            Sampler(&self.decals.sampler),
            TextureView(&own.occluded.smooth),
            TextureView(environment.map_or(&environments.blank, |it| &it.cube)),
            Sampler(&environments.sampler),
        ];
        gpu.group(&self.layout, resources)
    }
}
