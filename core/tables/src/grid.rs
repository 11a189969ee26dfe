//! The baked form of a table: all its text in one run, which a loaded table borrows.

use crate::sheet::{Sheet, resolved};
use perro_assets::{Asset, Baked, FileId, Import, Kind, require};
use perro_ids::string_to_u64;
use perro_source::Diagnostic;

/// The cells of a table, a row at a time from the header on.
#[derive(rkyv::Archive, rkyv::Serialize)]
pub struct Grid {
    pub(crate) width: u32,
    pub(crate) text: String,
    /// Where each cell ends in `text`.
    pub(crate) ends: Vec<u32>,
    pub(crate) hashes: Vec<u64>,
}

impl Grid {
    pub(crate) fn new(sheet: &Sheet) -> Self {
        let mut grid = Self {
            width: sheet.header.cells.len() as u32,
            text: String::new(),
            ends: Vec::new(),
            hashes: Vec::new(),
        };
        let lines = [&sheet.header].into_iter().chain(&sheet.rows);
        for cell in lines.flat_map(|line| &line.cells) {
            grid.text.push_str(cell);
            grid.ends.push(grid.text.len() as u32);
            grid.hashes.push(string_to_u64(cell));
        }
        grid
    }

    pub(crate) fn bake(sheet: &Sheet, name: &str) -> Result<Baked<Self>, Diagnostic> {
        Baked::new(&Self::new(sheet)).map_err(|it| Diagnostic::error(it.to_string()).in_file(name))
    }
}

impl Asset for Grid {
    const KIND: Kind = Kind::Table;
    type Id = FileId;

    fn check(grid: &ArchivedGrid) -> Result<(), &'static str> {
        let (width, count) = (grid.width.to_native() as usize, grid.ends.len());
        let ends = || grid.ends.iter().map(|end| end.to_native() as usize);
        let is_sound = (count > 0 && count.is_multiple_of(width) && count == grid.hashes.len())
            && (ends().is_sorted() && ends().all(|end| grid.text.is_char_boundary(end)));
        require(is_sound, "its cells do not fill its rows")
    }
}

/// Imports a `.csv` file. One that is no table gives a warning and no entry, because a script may
/// read it in a way of its own.
pub fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let name = perro_source::shown(import.path.file);
    let bytes = resolved(import.path.file, import.bytes);
    match Sheet::read(&name, &bytes, &mut import.out.warnings) {
        Ok(sheet) => import.emit("", &Grid::new(&sheet)),
        Err(error) => {
            let message = format!("this does not load as a table: {}", error.message());
            import.out.warnings.push(match error.location() {
                Some(at) => Diagnostic::warning(message).at(at.clone()),
                None => Diagnostic::warning(message).in_file(name),
            });
            Ok(())
        }
    }
}
