//! Tile sets: `.ptileset` files and their baked form.

mod read;
mod set;
mod syntax;
#[cfg(test)]
mod tests;

use perro_assets::{Import, Kind};
use perro_source::{Diagnostic, Warnings};

pub use set::{ArchivedSolid, ArchivedTile, ArchivedTileSet, Solid, Tile, TileSet};

/// The [`Importer`](perro_assets::Importer) of `.ptileset` files.
pub fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let source = import.source()?;
    let (set, texture_at) = read::read(&source, &mut Warnings::new(&mut import.out.warnings))?;
    import.mention(&set.texture, Kind::Image, Some(&texture_at));
    import.emit("", &set)
}
