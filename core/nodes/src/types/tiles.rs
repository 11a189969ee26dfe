//! Grids of tiles.

use perro_ids::TileSetRef;

use super::Node2D;
use super::groups::collision_layers;
use crate::declare::declare;

declare! {
    /// A grid of tiles that runs right and down from the node, which is the first cell's centre.
    node TileMap2D: Node2D {
        /// The tiles' pictures and shapes.
        tileset: TileSetRef;
        /// The number of columns.
        width: u32;
        /// The number of rows.
        height: u32;
        /// Each cell's tile, a row at a time from the top.
        tiles: Vec<i32>;
        /// The number that stands for no tile.
        empty_tile: i32 = -1;
        /// Makes the tiles that have a shape block bodies and light.
        collision_enabled | collision: bool;
        use collision_layers;
    }
}
