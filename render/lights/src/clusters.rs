//! Sorts lamps and decals into tiles of the screen and slices of depth, on the GPU.
//!
//! Every bin has a bit for every item, so none can overflow. The layout is set down in the
//! materials' `clusters.wgsl`.

use crate::camera::Camera;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use perro_gpu::{Binding, Gpu, Growing, Table};
use perro_sight::Seen;
use wgpu::{BufferUsages, ShaderStages};

const BLOCK_ITEMS: usize = 1024;
const BLOCK_BYTES: usize = 33 * 4;
const SLICES: u32 = 512;
/// Tiles are made larger until their bins have at most this many blocks.
const MOST_BLOCKS: u64 = 1 << 15;

/// A sphere around all that an item can touch, and who may see it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bounds {
    pub(crate) middle: [f32; 3],
    pub(crate) radius: f32,
    world: u32,
    layers: u32,
    padding: [u32; 2],
}

impl Bounds {
    /// Those of an item that touches nothing.
    pub(crate) const NONE: Self = Self {
        middle: [0.0; 3],
        radius: 0.0,
        world: 0,
        layers: 0,
        padding: [0; 2],
    };

    pub(crate) fn new(seen: &Seen, middle: Vec3, radius: f32) -> Self {
        let bounds = Self {
            middle: middle.into(),
            radius,
            world: seen.world.index(),
            layers: seen.layers.bits(),
            ..Self::NONE
        };
        let is_sound = middle.is_finite() && radius.is_finite();
        if seen.visible && is_sound {
            bounds
        } else {
            Self::NONE
        }
    }

    /// Whether the item can touch anything that `camera` sees.
    pub(crate) fn is_seen(&self, camera: &Camera) -> bool {
        self.radius > 0.0
            && self.world == camera.world.index()
            && self.layers & camera.eye.mask.bits() == 0
            && camera.may_see(&[self.middle.into()], self.radius)
    }
}

/// `Grid` of `clusters.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Grid {
    rows: [[f32; 4]; 3],
    pub(crate) depth_plane: [f32; 4],
    tile_size: [f32; 2],
    pub(crate) tiles_across: u32,
    pub(crate) tiles: u32,
    pub(crate) blocks: u32,
    items: u32,
    world: u32,
    mask: u32,
    sun: u32,
    pub(crate) tile_side: u32,
    pub(crate) lamp_blocks: u32,
    padding: u32,
}

pub(crate) struct Clusters {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
    /// The lamps, and from the start of the next block the decals.
    pub(crate) items: Table<Bounds>,
    lamp_blocks: u32,
}

/// The bins of one view.
pub(crate) struct Bins {
    grid: Table<Grid>,
    pub(crate) words: Growing,
    /// The versions of the grid and the items that they were filled from.
    filled: [u64; 2],
}

impl Bins {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            grid: Table::uniform(gpu, "cluster grid", 1),
            words: Growing::new(gpu, "cluster bins", BufferUsages::STORAGE),
            filled: [0; 2],
        }
    }
}

impl Clusters {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let bindings = [Binding::UNIFORM, Binding::STORAGE, Binding::WRITTEN];
        let layout = gpu.group_layout("clusters", ShaderStages::COMPUTE, &bindings);
        let module = gpu.shader("clusters", include_str!("clusters.wgsl"));
        Self {
            pipeline: gpu.compute_pipeline(&gpu.pipeline_layout(&[&layout]), &module, "fill"),
            layout,
            items: Table::new(gpu, "cluster items"),
            lamp_blocks: 0,
        }
    }

    pub(crate) fn set_items(&mut self, gpu: &Gpu, lamps: &[Bounds], decals: &[Bounds]) {
        self.lamp_blocks = lamps.len().div_ceil(BLOCK_ITEMS) as u32;
        let gap = match decals {
            [] => 0,
            _ => lamps.len().next_multiple_of(BLOCK_ITEMS) - lamps.len(),
        };
        let gap = std::iter::repeat_n(&Bounds::NONE, gap);
        (self.items).set(gpu, lamps.iter().chain(gap).chain(decals).copied());
    }

    /// Brings `bins` up to date, with all but the `sun`.
    pub(crate) fn fill(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        sun: Option<usize>,
        bins: &mut Bins,
    ) -> Grid {
        let grid = self.grid(camera, sun);
        bins.grid.set(gpu, [grid]);
        let versions = [bins.grid.version, self.items.version];
        if std::mem::replace(&mut bins.filled, versions) == versions || grid.blocks == 0 {
            return grid;
        }
        let count = grid.tiles + SLICES;
        (bins.words).reserve(gpu, (count * grid.blocks) as usize * BLOCK_BYTES);
        let words = bins.words.buffer.as_entire_binding();
        let resources = [bins.grid.binding(), self.items.binding(), words];
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &gpu.group(&self.layout, resources), &[]);
        pass.dispatch_workgroups(count, grid.blocks, 1);
        grid
    }

    fn grid(&self, camera: &Camera, sun: Option<usize>) -> Grid {
        let items = self.items.rows().len();
        let blocks = items.div_ceil(BLOCK_ITEMS) as u32;
        let counts = |side| camera.size.map(|pixels| pixels.div_ceil(side));
        let fits = |&side: &u32| {
            let [across, down] = counts(side).map(u64::from);
            across * down * u64::from(blocks) <= MOST_BLOCKS
        };
        let tile_side = (5..16).map(|it| 1 << it).find(fits).unwrap_or(1 << 16);
        let [across, down] = counts(tile_side);
        Grid {
            rows: [0, 1, 3].map(|row| camera.view_proj.row(row).into()),
            depth_plane: (-camera.eye.view().row(2)).into(),
            tile_size: camera.size.map(|it| 2.0 * tile_side as f32 / it as f32),
            tiles_across: across,
            tiles: across * down,
            blocks,
            items: items as u32,
            world: camera.world.index(),
            mask: camera.eye.mask.bits(),
            sun: sun.map_or(u32::MAX, |it| it as u32),
            tile_side,
            lamp_blocks: self.lamp_blocks,
            padding: 0,
        }
    }
}
