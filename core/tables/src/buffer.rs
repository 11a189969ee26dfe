//! A table that can be edited. Every row is as wide as the header, and its text reads back as the
//! same table, but for the space around cells.

use crate::sheet::Sheet;

/// A table that owns its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CsvBuf {
    pub(crate) headers: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl CsvBuf {
    /// A table with these columns and no rows.
    pub fn new(headers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            headers: headers.into_iter().map(Into::into).collect(),
            rows: Vec::new(),
        }
    }

    /// Reads the content of a CSV file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let sheet = Sheet::read("CSV bytes", bytes, &mut Vec::new());
        let sheet = sheet.map_err(|error| error.to_string())?;
        Ok(Self {
            headers: sheet.header.cells,
            rows: sheet.rows.into_iter().map(|row| row.cells).collect(),
        })
    }

    /// Adds a row, which must have one cell for each column.
    pub fn push_row(
        &mut self,
        row: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<(), String> {
        let row: Vec<String> = row.into_iter().map(Into::into).collect();
        let (found, width) = (row.len(), self.col_count());
        if found != width {
            return Err(format!("cells in the row: {found}; columns: {width}"));
        }
        self.rows.push(row);
        Ok(())
    }

    /// Replaces the text of a cell.
    pub fn set(
        &mut self,
        row: usize,
        column: usize,
        text: impl Into<String>,
    ) -> Result<(), String> {
        let cell = self.rows.get_mut(row).and_then(|row| row.get_mut(column));
        *cell.ok_or_else(|| format!("there is no cell at row {row}, column {column}"))? =
            text.into();
        Ok(())
    }

    /// Replaces the text of a cell, by the name of its column.
    pub fn set_by_header(
        &mut self,
        row: usize,
        name: &str,
        text: impl Into<String>,
    ) -> Result<(), String> {
        let unknown = || format!("no column is named `{name}`");
        self.set(row, self.header_index(name).ok_or_else(unknown)?, text)
    }

    /// The table as comma-separated lines. Fails if it has no columns.
    pub fn to_text(&self) -> Result<String, String> {
        if self.headers.is_empty() {
            return Err("a table needs at least one column".to_owned());
        }
        let mut text = String::new();
        for (index, row) in [&self.headers].into_iter().chain(&self.rows).enumerate() {
            // Quotes keep a blank row from being skipped, and a name from suggesting a separator.
            let is_blank = row.iter().all(|cell| cell.trim().is_empty());
            let special = ["\",\r\n;\t|", "\",\r\n"][index.min(1)];
            for (column, cell) in row.iter().enumerate() {
                text += if column == 0 { "" } else { "," };
                if is_blank || cell.contains(|c| special.contains(c)) {
                    text += &format!("\"{}\"", cell.replace('"', "\"\""));
                } else {
                    text += cell;
                }
            }
            text.push('\n');
        }
        Ok(text)
    }

    /// [`Self::to_text`] as UTF-8.
    pub fn to_bytes(&self) -> Result<Vec<u8>, String> {
        self.to_text().map(String::into_bytes)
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
    pub fn headers(&self) -> &[String] {
        &self.headers
    }

    /// All rows.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// One row.
    pub fn row(&self, row: usize) -> Option<&[String]> {
        self.rows.get(row).map(Vec::as_slice)
    }

    /// The first column with exactly this name.
    pub fn header_index(&self, name: &str) -> Option<usize> {
        self.headers.iter().position(|header| header == name)
    }

    /// The text of one cell.
    pub fn get(&self, row: usize, column: usize) -> Option<&str> {
        self.row(row)?.get(column).map(String::as_str)
    }

    /// The text of one cell, by the name of its column.
    pub fn get_by_header(&self, row: usize, name: &str) -> Option<&str> {
        self.get(row, self.header_index(name)?)
    }

    /// The first row with `key` in column 0.
    pub fn find_primary(&self, key: &str) -> Option<&[String]> {
        self.find(0, key)
    }

    /// The first row with `key` in `column`.
    pub fn find(&self, column: usize, key: &str) -> Option<&[String]> {
        self.row((0..self.row_count()).find(|&row| self.get(row, column) == Some(key))?)
    }
}
