//! The outlines of a tile map's solid tiles, a square patch at a time.

use crate::casters::Caster;
use glam::{IVec2, UVec2, Vec2};
use perro_assets::Baked;
use perro_tiles::{ArchivedSolid, ArchivedTile, TileSet};

/// The side of a patch, in cells.
pub(crate) const PATCH: u32 = 16;

/// A map's cells. There is at least one.
pub(crate) struct Grid {
    pub(crate) set: Baked<TileSet>,
    pub(crate) width: u32,
    pub(crate) empty_tile: i32,
    pub(crate) tiles: Vec<i32>,
}

impl Grid {
    pub(crate) fn cell(&self) -> Vec2 {
        Vec2::from(self.set.tile_size.map(|side| side.to_native() as f32))
    }

    /// The columns and rows that have cells.
    pub(crate) fn size(&self) -> UVec2 {
        let count = self.tiles.len() as u32;
        UVec2::new(self.width.min(count), count.div_ceil(self.width))
    }

    pub(crate) fn tile(&self, id: i32) -> Option<&ArchivedTile> {
        self.set.tile(id).filter(|_| id != self.empty_tile)
    }

    fn solid(&self, cell: UVec2) -> Option<&ArchivedSolid> {
        let index = cell.y as usize * self.width as usize + cell.x as usize;
        let id = self.tiles.get(index).filter(|_| cell.x < self.width)?;
        self.tile(*id)?.solid.as_ref()
    }

    /// The casters of a patch, in the map's own space. They are closed at the patch's borders, so
    /// that they depend on no other cells.
    pub(crate) fn outline(&self, patch: UVec2) -> Vec<Caster> {
        let (first, step) = (patch * PATCH, self.cell() * Vec2::new(1.0, -1.0));
        let mut casters = Vec::new();
        let mut full = [[false; PATCH as usize]; PATCH as usize];
        for at in (0..PATCH * PATCH).map(|at| UVec2::new(at % PATCH, at / PATCH)) {
            let middle = (first + at).as_vec2() * step;
            let point = |pair: &[_; 2]| middle + Vec2::from(pair.map(f32::from));
            match self.solid(first + at) {
                None => {}
                Some(ArchivedSolid::Cell) => full[at.y as usize][at.x as usize] = true,
                Some(ArchivedSolid::Rect { centre, size }) => {
                    let size = Vec2::from(size.map(f32::from));
                    casters.extend(Caster::rectangle(point(centre), size));
                }
                Some(ArchivedSolid::Circle { centre, radius }) => {
                    casters.push(Caster::disc(point(centre), radius.to_native()));
                }
                Some(ArchivedSolid::Polygon(points)) => {
                    let corners = hull(points.iter().map(point).collect());
                    casters.extend(Caster::polygon(&corners));
                }
            }
        }
        let is_full = |at: IVec2| {
            let row = full.get(at.y as usize);
            row.and_then(|row| row.get(at.x as usize)) == Some(&true)
        };
        let place = |corner: Vec2| (first.as_vec2() + corner) * step;
        let edges = bare_sides(is_full).into_iter();
        casters.extend(edges.map(|[start, end]| Caster::edge(place(start), place(end))));
        casters
    }
}

/// The sides of full cells that face no full cell, joined into straight runs. They are in cells
/// with Y down, and run counter-clockwise once Y is up.
fn bare_sides(is_full: impl Fn(IVec2) -> bool) -> Vec<[Vec2; 2]> {
    let mut sides = Vec::new();
    for outward in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        let onward = -outward.perp();
        let is_bare = |at: IVec2| is_full(at) && !is_full(at + outward);
        let cells = (0..PATCH * PATCH).map(|at| UVec2::new(at % PATCH, at / PATCH).as_ivec2());
        for first in cells.filter(|&at| is_bare(at) && !is_bare(at - onward)) {
            let length = (1..).take_while(|&n| is_bare(first + onward * n)).count() + 1;
            let start = first.as_vec2() + (outward - onward).as_vec2() / 2.0;
            sides.push([start, start + onward.as_vec2() * length as f32]);
        }
    }
    sides
}

/// The corners of the convex hull, counter-clockwise.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut corners = Vec::<Vec2>::new();
    for _half in 0..2 {
        let done = corners.len();
        for &point in &points {
            while let [.., a, b] = corners[done..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        points.reverse();
    }
    corners
}
