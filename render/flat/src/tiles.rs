//! Tile maps. A map is one quad whose pixels look up their cells, so it costs what is in view.

use crate::brushes::{Brush, Brushes};
use crate::casters::{Bounds, Caster, placement};
use crate::outline::{Grid, PATCH};
use glam::{UVec2, Vec2};
use perro_assets::Baked;
use perro_gpu::{Gpu, Stage};
use perro_nodes::TileMap2D;
use perro_sight::Seen;
use perro_tiles::TileSet;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use wgpu::{BindGroup, BindGroupLayout, BufferUsages};

/// How many cells are compared, and sent, as one.
const RUN: usize = 256;
/// The words before the cells: the width and the count.
const HEADER: usize = 2;
const NO_TILE: u32 = u32::MAX;

pub(crate) struct TileMap {
    seen: Seen,
    grid: Grid,
    casts_shadows: bool,
    /// The casters of each patch that a light has reached, by its column and row.
    outlines: FxHashMap<UVec2, Vec<Caster>>,
    cells: wgpu::Buffer,
    pub(crate) group: BindGroup,
    pub(crate) brush: Option<Brush>,
}

/// The visible maps that have cells and a tile set.
pub(crate) struct TileMaps {
    layout: BindGroupLayout,
    by_slot: BTreeMap<u32, TileMap>,
}

impl TileMaps {
    pub(crate) fn new(layout: &BindGroupLayout) -> Self {
        Self {
            layout: layout.clone(),
            by_slot: BTreeMap::new(),
        }
    }

    pub(crate) fn get(&self, slot: u32) -> Option<&TileMap> {
        self.by_slot.get(&slot)
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        self.by_slot.remove(&slot);
    }

    /// Catches up with the map in `slot`, and gives the size of its cells.
    pub(crate) fn read(&mut self, stage: &mut Stage<'_>, brushes: &Brushes, slot: u32) -> [f32; 2] {
        let Stage { nodes, sight, .. } = *stage;
        let old = self.by_slot.remove(&slot);
        let seen = nodes.at_index(slot).and_then(|id| sight.seen(id));
        let read = |seen: &Seen| nodes.with(seen.id, |node| self.renew(stage, seen, node, old))?;
        let Some(mut map) = seen.and_then(read) else {
            return [0.0; 2];
        };
        if map.brush.is_none() {
            map.find_atlas(stage, brushes);
        }
        self.by_slot.entry(slot).or_insert(map).grid.cell().into()
    }

    pub(crate) fn find_atlases(&mut self, stage: &mut Stage<'_>, brushes: &Brushes) {
        (self.by_slot.values_mut()).for_each(|map| map.find_atlas(stage, brushes));
    }

    fn renew(
        &self,
        stage: &Stage<'_>,
        seen: &Seen,
        node: &TileMap2D,
        old: Option<TileMap>,
    ) -> Option<TileMap> {
        let path: &str = node.tileset.as_ref();
        let set = (stage.assets).get_at::<TileSet>(Some(path).filter(|it| !it.is_empty())?)?;
        let given = (u64::from(node.width) * u64::from(node.height)).min(node.tiles.len() as u64);
        let count = (given as usize).min(stage.gpu.most_rows::<u32>() - HEADER);
        if count < given as usize {
            let text = format!("the GPU takes {count} cells of a tile map; the rest is not drawn");
            stage.warn_once(&text);
        }
        let tiles = Some(&node.tiles[..count]).filter(|it| !it.is_empty())?;
        let fits = |TileMap { grid, .. }: &TileMap| {
            let was = (grid.width, grid.tiles.len(), grid.empty_tile);
            grid.set.is(&set) && was == (node.width, count, node.empty_tile)
        };
        let mut map = match old.filter(fits) {
            Some(mut map) => {
                map.edit(stage.gpu, tiles);
                map
            }
            None => self.create(stage.gpu, seen, node, set, tiles),
        };
        (map.seen, map.casts_shadows) = (*seen, node.collision_enabled);
        Some(map)
    }

    fn create(
        &self,
        gpu: &Gpu,
        seen: &Seen,
        node: &TileMap2D,
        set: Baked<TileSet>,
        tiles: &[i32],
    ) -> TileMap {
        let cells = gpu.buffer("cells", (HEADER + tiles.len()) * 4, BufferUsages::STORAGE);
        gpu.write(&cells, 0, &[node.width, tiles.len() as u32]);
        let map = TileMap {
            seen: *seen,
            grid: Grid {
                set,
                width: node.width,
                empty_tile: node.empty_tile,
                tiles: tiles.to_vec(),
            },
            casts_shadows: false,
            outlines: FxHashMap::default(),
            group: gpu.group(&self.layout, [cells.as_entire_binding()]),
            cells,
            brush: None,
        };
        map.send(gpu, 0, tiles);
        map
    }

    /// Adds the casters near `bounds` of the maps that pass `is_shown`.
    pub(crate) fn casters_near(
        &mut self,
        bounds: Bounds,
        is_shown: impl Fn(&Seen) -> bool,
        found: &mut Vec<Caster>,
    ) {
        let maps = self.by_slot.values_mut();
        for map in maps.filter(|map| map.casts_shadows && is_shown(&map.seen)) {
            map.casters_near(bounds, found);
        }
    }
}

impl TileMap {
    fn find_atlas(&mut self, stage: &mut Stage<'_>, brushes: &Brushes) {
        let (atlas, old) = (stage.texture_at(&self.grid.set.texture), self.brush.take());
        self.brush = atlas.map(|atlas| brushes.renew(stage.gpu, old, atlas));
    }

    fn send(&self, gpu: &Gpu, first: usize, tiles: &[i32]) {
        let place = |&id: &i32| {
            self.grid.tile(id).map_or(NO_TILE, |tile| {
                let [column, row] = tile.atlas.map(|it| it.to_native().min(0xfffe));
                column | (row << 16)
            })
        };
        let places = Vec::from_iter(tiles.iter().map(place));
        gpu.write(&self.cells, HEADER + first, &places);
    }

    fn edit(&mut self, gpu: &Gpu, tiles: &[i32]) {
        for (first, run) in (0..).step_by(RUN).zip(tiles.chunks(RUN)) {
            let old = &mut self.grid.tiles[first..first + run.len()];
            if old == run {
                continue;
            }
            let width = self.grid.width;
            for (at, (old, new)) in (first as u32..).zip(old.iter_mut().zip(run)) {
                if std::mem::replace(old, *new) != *new {
                    (self.outlines).remove(&(UVec2::new(at % width, at / width) / PATCH));
                }
            }
            self.send(gpu, first, run);
        }
    }

    fn casters_near(&mut self, bounds: Bounds, found: &mut Vec<Caster>) {
        let place = placement(&self.seen);
        let to_local = place.inverse();
        if !to_local.is_finite() {
            return;
        }
        let step = self.grid.cell() * Vec2::new(1.0, -1.0);
        let cells = bounds.map(|point| to_local.transform_point2(point) / step + 0.5);
        // A tile's own shape may stand out of its cell.
        let cells = cells.grown(2.0);
        let all = self.grid.size();
        if !cells.meets(Bounds::around([Vec2::ZERO, all.as_vec2()])) {
            return;
        }
        let [low, high] = [cells.low, cells.high].map(|it| it.as_uvec2().min(all - 1) / PATCH);
        for row in low.y..=high.y {
            for patch in (low.x..=high.x).map(|column| UVec2::new(column, row)) {
                let outline = self.outlines.entry(patch);
                let outline = outline.or_insert_with(|| self.grid.outline(patch));
                let placed = outline.iter().map(|caster| caster.placed(&place));
                found.extend(placed.filter(|caster| caster.bounds().meets(bounds)));
            }
        }
    }
}
