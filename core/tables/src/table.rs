//! A loaded table. Its memory is never freed, which is what lets scripts keep its text.

use crate::{CSVQuery, CsvBuf, Grid};
use perro_assets::Baked;
use perro_ids::string_to_u64;
use rustc_hash::FxHashMap;

/// One cell of a [`Csv`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CsvCell {
    /// The text, trimmed.
    pub text: &'static str,
    /// What `hash_str!` gives for the text.
    pub hash: u64,
}

/// One row of a [`Csv`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CsvRow {
    /// The cells, one for each column.
    pub cells: &'static [CsvCell],
}

impl CsvRow {
    /// The text in a column.
    pub fn get(&self, column: usize) -> Option<&'static str> {
        Some(self.cells.get(column)?.text)
    }

    /// The hash of the text in a column.
    pub fn get_hash(&self, column: usize) -> Option<u64> {
        Some(self.cells.get(column)?.hash)
    }
}

/// A table that does not change. Row 0 is the first row below the header.
#[derive(Debug, Default)]
pub struct Csv {
    headers: &'static [CsvCell],
    rows: &'static [CsvRow],
    /// The first row for each hash in column 0.
    primary: FxHashMap<u64, usize>,
}

impl Csv {
    /// A table over the text of `grid`.
    pub(crate) fn leak(grid: Baked<Grid>) -> &'static Self {
        let (grid, mut start) = (&**Box::leak(Box::new(grid)), 0);
        let cells = grid.ends.iter().zip(&*grid.hashes).map(|(end, hash)| {
            let end = end.to_native() as usize;
            CsvCell {
                text: &grid.text[std::mem::replace(&mut start, end)..end],
                hash: hash.to_native(),
            }
        });
        let cells: &[CsvCell] = Box::leak(cells.collect());
        let (headers, cells) = cells.split_at(grid.width.to_native() as usize);
        let rows = cells.chunks(headers.len()).map(|cells| CsvRow { cells });
        let rows: &[CsvRow] = Box::leak(rows.collect());
        let keys = rows.iter().enumerate().rev();
        Box::leak(Box::new(Self {
            headers,
            rows,
            primary: keys
                .map(|(index, row)| (row.cells[0].hash, index))
                .collect(),
        }))
    }

    /// The number of rows below the header.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The number of columns.
    pub fn col_count(&self) -> usize {
        self.headers.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The names of the columns.
    pub fn headers(&self) -> &'static [CsvCell] {
        self.headers
    }

    /// All rows.
    pub fn rows(&self) -> &'static [CsvRow] {
        self.rows
    }

    /// One row.
    pub fn row(&self, row: usize) -> Option<&'static CsvRow> {
        self.rows.get(row)
    }

    /// The first column with exactly this name.
    pub fn header_index(&self, name: &str) -> Option<usize> {
        self.headers.iter().position(|cell| cell.text == name)
    }

    /// [`Self::header_index`], by the hash of the name.
    pub fn header_index_hash(&self, hash: u64) -> Option<usize> {
        self.headers.iter().position(|cell| cell.hash == hash)
    }

    /// The text of one cell.
    pub fn get(&self, row: usize, column: usize) -> Option<&'static str> {
        self.row(row)?.get(column)
    }

    /// The text of one cell, by the name of its column.
    pub fn get_by_header(&self, row: usize, name: &str) -> Option<&'static str> {
        self.get(row, self.header_index(name)?)
    }

    /// [`Self::get_by_header`], by the hash of the name.
    pub fn get_by_header_hash(&self, row: usize, hash: u64) -> Option<&'static str> {
        self.get(row, self.header_index_hash(hash)?)
    }

    /// The first row with `key` in column 0, in constant time.
    pub fn find_primary(&self, key: &str) -> Option<&'static CsvRow> {
        self.find(0, key)
    }

    /// [`Self::find_primary`], by the hash of the key.
    pub fn find_primary_hash(&self, hash: u64) -> Option<&'static CsvRow> {
        self.find_hash(0, hash)
    }

    /// The first row with `key` in `column`.
    pub fn find(&self, column: usize, key: &str) -> Option<&'static CsvRow> {
        let mut rows = self.candidates(column, string_to_u64(key));
        rows.find(|row| row.get(column) == Some(key))
    }

    /// [`Self::find`], by the hash of the key.
    pub fn find_hash(&self, column: usize, hash: u64) -> Option<&'static CsvRow> {
        self.candidates(column, hash).next()
    }

    fn candidates(&self, column: usize, hash: u64) -> impl Iterator<Item = &'static CsvRow> {
        let first = match column {
            0 => self.primary.get(&hash).copied().unwrap_or(self.rows.len()),
            _ => 0,
        };
        let rows = self.rows[first..].iter();
        rows.filter(move |row| row.get_hash(column) == Some(hash))
    }

    /// A copy that can be edited.
    pub fn to_buf(&self) -> CsvBuf {
        let copy = |cells: &[CsvCell]| cells.iter().map(|cell| cell.text.to_owned()).collect();
        CsvBuf {
            headers: copy(self.headers),
            rows: self.rows.iter().map(|row| copy(row.cells)).collect(),
        }
    }

    /// Starts a query that keeps every row and column.
    pub fn query(&'static self) -> CSVQuery {
        CSVQuery::new(self)
    }
}
