//! Tile map colliders. A map is a static body with one compound shape for each band of rows, so
//! an edit rebuilds only its own band, and Rapier sees few colliders however large the map is.

use std::ops::Range;

use perro_assets::Baked;
use perro_ids::NodeID;
use perro_nodes::TileMap2D;
use perro_tiles::{ArchivedSolid, ArchivedTileSet, TileSet};
use perro_world::Nodes;
use rustc_hash::FxHashMap;

use super::Solver;
use super::dim::*;
use crate::label::Label;
use crate::limits::{HALF_SIZE, SIGNED, is_near, within};

const BAND_ROWS: usize = 32;

/// Each map that has colliders. It is only ever looked up, never walked.
pub type TileMaps = FxHashMap<NodeID, TileMapCopy>;

/// A map as it was last read.
pub struct TileMapCopy {
    layout: Layout,
    tiles: Vec<i32>,
    bands: Vec<Option<ColliderHandle>>,
}

/// What every band of a map is made from, besides its own cells.
struct Layout {
    set: Baked<TileSet>,
    owner: RigidBodyHandle,
    label: Label,
    world: NodeID,
    scale: Vector,
    width: usize,
    empty_tile: i32,
}

/// `None` unless the node is a tile map that asks for colliders.
pub fn tile_map_label(nodes: &Nodes, body: NodeID) -> Option<Label> {
    nodes.with(body, |map: &TileMap2D| {
        map.collision_enabled.then(|| Label {
            body,
            layers: map.collision_layers.bits(),
            mask: map.collision_mask.bits(),
        })
    })?
}

impl Solver {
    /// Makes, updates or removes the colliders of the map `id`, whose body is up to date.
    pub fn mirror_tiles(&mut self, nodes: &Nodes, id: NodeID) {
        let mut old = self.tile_maps.remove(&id);
        nodes.with(id, |map: &TileMap2D| {
            if let Some(layout) = self.read_layout(nodes, id, map) {
                let kept = old.take_if(|it| it.layout.resembles(&layout));
                let mut copy = kept.unwrap_or(TileMapCopy {
                    layout,
                    tiles: Vec::new(),
                    bands: Vec::new(),
                });
                let cells = u64::from(map.width) * u64::from(map.height);
                let given = cells.min(map.tiles.len() as u64) as usize;
                self.rebuild_bands(nodes, &mut copy, &map.tiles[..given]);
                self.tile_maps.insert(id, copy);
            }
        });
        for collider in old.into_iter().flat_map(|it| it.bands).flatten() {
            self.remove_collider(collider);
        }
    }

    fn read_layout(&mut self, nodes: &Nodes, id: NodeID, map: &TileMap2D) -> Option<Layout> {
        let owner = self.body(id).filter(|_| map.width > 0)?;
        let layout = Layout {
            set: self.assets.get_path(map.tileset.as_ref())?,
            owner,
            label: tile_map_label(nodes, id)?,
            world: nodes.host(id),
            scale: vector(self.body_copy(owner).placed.scale),
            width: map.width as usize,
            empty_tile: map.empty_tile,
        };
        let half = (layout.cell_size() * layout.scale).abs() / 2.0;
        if !within(half, HALF_SIZE) {
            let fault = format_args!(
                "has no colliders: its cells' scaled half sizes {half} are not within {HALF_SIZE:?}"
            );
            self.warnings.about_node(nodes, id, fault);
            return None;
        }
        Some(layout)
    }

    fn rebuild_bands(&mut self, nodes: &Nodes, copy: &mut TileMapCopy, tiles: &[i32]) {
        let (layout, length) = (&copy.layout, copy.layout.width.saturating_mul(BAND_ROWS));
        let count = tiles.len().div_ceil(length).max(copy.bands.len());
        copy.bands.resize(count, None);
        let (mut before, mut now) = (copy.tiles.chunks(length), tiles.chunks(length));
        let mut changed = false;
        for (band, collider) in copy.bands.iter_mut().enumerate() {
            let cells = now.next();
            if cells == before.next() {
                continue;
            }
            changed = true;
            let (parts, left_out) = layout.parts(cells.unwrap_or_default(), band * BAND_ROWS);
            if let Some(tile) = left_out {
                let fault = format_args!(
                    "has no collider for tile {tile}: its scaled shape is too small, too large, \
                     or has fewer than three corners that turn by 1.5 degrees"
                );
                self.warnings.about_node(nodes, layout.label.body, fault);
            }
            let is_same = |it| has_parts(&self.world.colliders[it], &parts);
            // New pictures on the same solids must wake nothing.
            if !collider.is_some_and(is_same) {
                let shape = (!parts.is_empty()).then(|| SharedShape::compound(parts));
                *collider = self.put_tiles(*collider, shape, layout.owner);
            }
        }
        if changed {
            tiles.clone_into(&mut copy.tiles);
        }
    }

    /// A band keeps its collider, so that what stands on it does not collide with it anew.
    fn put_tiles(
        &mut self,
        old: Option<ColliderHandle>,
        shape: Option<SharedShape>,
        owner: RigidBodyHandle,
    ) -> Option<ColliderHandle> {
        let Some(shape) = shape else {
            self.remove_collider(old?);
            return None;
        };
        let handle = match old {
            Some(handle) => {
                self.world.colliders[handle].set_shape(shape);
                handle
            }
            None => {
                let mut collider = self.body_copy(owner).surface.collider(shape);
                collider.active_hooks |= ActiveHooks::MODIFY_SOLVER_CONTACTS;
                self.world.insert_collider(collider, Some(owner))
            }
        };
        self.note_edit(handle, owner);
        Some(handle)
    }
}

type Part = (Pose, SharedShape);

fn has_parts(collider: &Collider, parts: &[Part]) -> bool {
    let same = |(at, a): &Part, (to, b): &Part| {
        let corners = [a, b].map(|it| it.as_convex_polygon().map(ConvexPolygon::points));
        (at, a.shape_type(), a.compute_local_aabb(), corners[0])
            == (to, b.shape_type(), b.compute_local_aabb(), corners[1])
    };
    let old = collider
        .shape()
        .as_compound()
        .map_or(&[][..], Compound::shapes);
    old.len() == parts.len() && old.iter().zip(parts).all(|(a, b)| same(a, b))
}

impl Layout {
    /// Whether the two differ by no more than the rounding of a scale.
    fn resembles(&self, other: &Self) -> bool {
        let exact = |it: &Self| (it.owner, it.label, it.world, it.width, it.empty_tile);
        self.set.is(&other.set) && exact(self) == exact(other) && is_near(self.scale, other.scale)
    }

    fn cell_size(&self) -> Vector {
        Vector::from_array(self.set.tile_size.map(|side| side.to_native() as f32))
    }

    /// The shapes of some whole rows. Full cells are joined along each row, so that a floor is
    /// one piece, and then runs with the same ends are joined downwards. With them comes a
    /// tile whose shape is unusable, if there is one.
    fn parts(&self, cells: &[i32], first_row: usize) -> (Vec<Part>, Option<i32>) {
        let set: &ArchivedTileSet = &self.set;
        let solid = |id| {
            set.tile(id)
                .filter(|_| id != self.empty_tile)?
                .solid
                .as_ref()
        };
        let (mut parts, mut shapes) = (Vec::new(), FxHashMap::default());
        let mut blocks: Vec<(Range<usize>, Range<usize>)> = Vec::new();
        // For each column, the last block that starts there.
        let mut starts = vec![usize::MAX; self.width.min(cells.len())];
        for (row, line) in (first_row..).zip(cells.chunks(self.width)) {
            let is_full = |id| matches!(solid(id), Some(ArchivedSolid::Cell));
            let mut columns = 0..0;
            for run in line.chunk_by(|&a, &b| a == b || is_full(a) && is_full(b)) {
                columns = columns.end..columns.end + run.len();
                match solid(run[0]) {
                    None => {}
                    Some(ArchivedSolid::Cell) => match blocks.get_mut(starts[columns.start]) {
                        Some(above) if above.0 == columns && above.1.end == row => above.1.end += 1,
                        _ => {
                            starts[columns.start] = blocks.len();
                            blocks.push((columns.clone(), row..row + 1));
                        }
                    },
                    Some(solid) => {
                        let shape = shapes.entry(run[0]).or_insert_with(|| self.shape(solid));
                        parts.extend(columns.clone().filter_map(|column| {
                            let (offset, shape) = shape.clone()?;
                            Some((self.pose(column as f32, row as f32, offset), shape))
                        }));
                    }
                }
            }
        }
        parts.extend(blocks.into_iter().map(|(columns, rows)| {
            let [x, y] = [&columns, &rows].map(|it| (it.start + it.end - 1) as f32 / 2.0);
            let cells = Vector::new(columns.len() as f32, rows.len() as f32);
            let half = (cells * self.cell_size() * self.scale).abs() / 2.0;
            (
                self.pose(x, y, Vector::ZERO),
                SharedShape::cuboid(half.x, half.y),
            )
        }));
        let unusable = shapes.iter().filter(|(_, shape)| shape.is_none());
        (parts, unusable.map(|(&tile, _)| tile).min())
    }

    fn pose(&self, column: f32, row: f32, offset: Vector) -> Pose {
        Pose::from_translation((Vector::new(column, -row) * self.cell_size() + offset) * self.scale)
    }

    /// A tile's offset and scaled shape, unless that is outside the limits or parry makes nothing of it.
    fn shape(&self, solid: &ArchivedSolid) -> Option<(Vector, SharedShape)> {
        let point = |pair: &[_; 2]| Vector::from_array(pair.map(f32::from));
        let usable = |half: Vector| within(half, HALF_SIZE).then_some(half);
        let (offset, shape) = match solid {
            ArchivedSolid::Cell => return None,
            ArchivedSolid::Rect { centre, size } => {
                let half = usable((point(size) * self.scale).abs() / 2.0)?;
                (point(centre), SharedShape::cuboid(half.x, half.y))
            }
            ArchivedSolid::Circle { centre, radius } => {
                let radius = radius.to_native() * self.scale.abs().max_element();
                usable(Vector::splat(radius))?;
                (point(centre), SharedShape::ball(radius))
            }
            ArchivedSolid::Polygon(points) => {
                let points: Vec<_> = points.iter().map(|it| point(it) * self.scale).collect();
                // Parry panics if the points coincide.
                usable(Aabb::from_points(points.iter().copied()).half_extents())?;
                (Vector::ZERO, SharedShape::convex_hull(&points)?)
            }
        };
        within(offset * self.scale, SIGNED).then_some((offset, shape))
    }
}
