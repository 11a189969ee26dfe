//! A tile set as it is stored. The order and types of the fields here are the format.

use perro_assets::{Asset, FileId, Kind};
use rkyv::{Archive, Serialize};

/// The pictures and shapes that a tile map's numbers stand for.
#[derive(Archive, Serialize, Clone, Debug, PartialEq)]
pub struct TileSet {
    /// The path of the atlas.
    pub texture: String,
    /// The width and height of a cell, in pixels. Neither is zero.
    pub tile_size: [u32; 2],
    /// The atlas's columns and rows; zero where the file does not say.
    pub grid: [u32; 2],
    /// By rising ID.
    pub tiles: Vec<Tile>,
}

/// One kind of tile.
#[derive(Archive, Serialize, Clone, Debug, PartialEq)]
pub struct Tile {
    /// What a tile map calls it.
    pub id: i32,
    /// The column and row of its picture.
    pub atlas: [u32; 2],
    /// What of it blocks bodies and light.
    pub solid: Option<Solid>,
}

/// The shape of a tile, in pixels from the middle of its cell, with Y up.
#[derive(Archive, Serialize, Clone, Debug, PartialEq)]
pub enum Solid {
    /// The whole cell.
    Cell,
    /// A rectangle.
    Rect {
        /// Its middle.
        centre: [f32; 2],
        /// Its full width and height.
        size: [f32; 2],
    },
    /// A disc.
    Circle {
        /// Its middle.
        centre: [f32; 2],
        /// From there to the rim.
        radius: f32,
    },
    /// The convex hull of three or more points.
    Polygon(Vec<[f32; 2]>),
}

impl ArchivedTileSet {
    /// The tile with this ID.
    pub fn tile(&self, id: i32) -> Option<&ArchivedTile> {
        let found = self.tiles.binary_search_by_key(&id, |it| it.id.to_native());
        self.tiles.get(found.ok()?)
    }
}

impl Asset for TileSet {
    const KIND: Kind = Kind::TileSet;
    type Id = FileId;

    fn check(set: &ArchivedTileSet) -> Result<(), &'static str> {
        let finite =
            |pair: &[rkyv::rend::f32_le; 2]| pair.iter().all(|n| n.to_native().is_finite());
        let is_sound = |solid: &ArchivedSolid| match solid {
            ArchivedSolid::Cell => true,
            ArchivedSolid::Rect { centre, size } => {
                finite(centre) && finite(size) && size.iter().all(|&side| side > 0.0)
            }
            ArchivedSolid::Circle { centre, radius } => {
                finite(centre) && finite(&[*radius; 2]) && *radius > 0.0
            }
            ArchivedSolid::Polygon(points) => points.len() >= 3 && points.iter().all(finite),
        };
        let mut solids = set.tiles.iter().filter_map(|it| it.solid.as_ref());
        if set.tile_size.iter().any(|&side| side == 0) {
            Err("its tiles have no size")
        } else if !set.tiles.is_sorted_by(|a, b| a.id < b.id) {
            Err("its tiles are out of order")
        } else if !solids.all(is_sound) {
            Err("a tile's shape has no area")
        } else {
            Ok(())
        }
    }
}
