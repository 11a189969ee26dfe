//! Reads CSV as people and spreadsheets save it: the result is the table that was meant, or an
//! error that names the cause and its line.

use csv::{ReaderBuilder, StringRecord};
use perro_source::{Diagnostic, Location, Source, dlc_of, text_of};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::io::Read;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A last record that no table can hold. A quote that is never closed swallows it.
const END: &str = "\n\0";

/// A table whose rows are all as wide as its header.
pub(crate) struct Sheet {
    source: Source,
    separator: u8,
    pub(crate) header: Line,
    pub(crate) rows: Vec<Line>,
}

/// The trimmed cells of one record.
pub(crate) struct Line {
    offset: usize,
    pub(crate) cells: Vec<String>,
}

impl Sheet {
    pub(crate) fn read(
        name: &str,
        bytes: &[u8],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        if bytes.starts_with(b"version https://git-lfs") {
            let error = Diagnostic::error("this is a Git LFS pointer, not a table");
            return Err(error.in_file(name).help("run `git lfs pull`"));
        }
        let source = Source::decode(name, bytes)?;
        if let Some(at) = source.text().find('\0') {
            return Err(source.at(at..at).error("the file is binary, not text"));
        }
        let sheet = match declared_separator(source.text()) {
            Some((separator, start)) => Self::split(&source, start, separator)?,
            None => Self::split_by_header(&source, warnings)?,
        };
        warnings.extend(sheet.check_header());
        warnings.extend(sheet.check_decimal_commas());
        Ok(sheet)
    }

    /// Where `line` starts.
    pub(crate) fn at(&self, line: &Line) -> Location {
        self.source.at(line.offset..line.offset)
    }

    /// Splits at the first separator that is in the header and fits every row.
    fn split_by_header(
        source: &Source,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let width = |separator| {
            let header = lines(source, 0, separator).next().and_then(Result::ok);
            header.map_or(0, |header| header.cells.len())
        };
        let mut fitting = (SEPARATORS.into_iter())
            .filter(|&separator| width(separator) > 1)
            .filter_map(|separator| Some((separator, Self::split(source, 0, separator).ok()?)));
        let Some((separator, sheet)) = fitting.next() else {
            let widest = SEPARATORS.into_iter().rev().max_by_key(|&each| width(each));
            let separator = widest.filter(|&each| width(each) > 1);
            return Self::split(source, 0, separator.unwrap_or(b','));
        };
        if separator == b',' && matches!(fitting.next(), Some((b';', _))) {
            let warning = Diagnostic::warning("both `,` and `;` fit every row; `,` is used")
                .help("say which is meant with a first line `sep=,` or `sep=;`");
            warnings.push(warning.at(sheet.at(&sheet.header)));
        }
        Ok(sheet)
    }

    fn split(source: &Source, start: usize, separator: u8) -> Result<Self, Diagnostic> {
        let mut lines = lines(source, start, separator);
        let no_header = || Diagnostic::error("the table has no header").in_file(source.name());
        let mut header = lines.next().ok_or_else(no_header)??;
        let width = header.cells.len();
        let mut rows = Vec::new();
        for line in lines {
            let line = line?;
            let (found, at) = (line.cells.len(), line.offset);
            if found < width || used_width(&line) > width {
                let message = format!("cells in this row: {found}; in the header: {width}");
                return Err(source.at(at..at).error(message).help(format!(
                    "the header is the first row, with no title or comment above it; \
                     a cell that holds {:?} needs quotes, with no space before them",
                    char::from(separator)
                )));
            }
            rows.push(line);
        }
        // A spreadsheet pads each row up to the last column that was ever touched.
        let used = rows.iter().map(used_width).fold(1, usize::max);
        let used = used.max(used_width(&header));
        for line in rows.iter_mut().chain([&mut header]) {
            line.cells.truncate(used);
        }
        Ok(Self {
            source: source.clone(),
            separator,
            header,
            rows,
        })
    }

    /// A spreadsheet that avoids `,` as its separator is likely to use it as its decimal mark.
    fn check_decimal_commas(&self) -> Option<Diagnostic> {
        let is_decimal = |cell: &&String| {
            cell.contains(',') && cell.replacen(',', ".", 1).parse::<f64>().is_ok()
        };
        let mut rows = self.rows.iter().take_while(|_| self.separator != b',');
        let (row, cell) = rows.find_map(|row| Some((row, row.cells.iter().find(is_decimal)?)))?;
        let warning = Diagnostic::warning(format!("`{cell}` is read as text, not as a number"))
            .help("write numbers with `.` as the decimal mark, and no mark between thousands");
        Some(warning.at(self.at(row)))
    }

    fn check_header(&self) -> Option<Diagnostic> {
        let mut seen = FxHashSet::default();
        let mut names = (1..).zip(&self.header.cells);
        let (number, name) = names.find(|(_, name)| name.is_empty() || !seen.insert(*name))?;
        let warning = if name.is_empty() {
            Diagnostic::warning(format!("column {number} has no name"))
                .help("the first row is the header; remove any title above it")
        } else {
            Diagnostic::warning(format!("column {number} repeats the name `{name}`"))
        };
        Some(warning.at(self.at(&self.header)))
    }
}

/// The content of the table at `path`. In a DLC, `dlc://self/` is given its name.
pub(crate) fn resolved<'a>(path: &str, bytes: &'a [u8]) -> Cow<'a, [u8]> {
    let source = dlc_of(path).and_then(|_| text_of(path, bytes).ok());
    source.map_or(bytes.into(), |it| it.text().as_bytes().to_vec().into())
}

fn used_width(line: &Line) -> usize {
    let last = line.cells.iter().rposition(|cell| !cell.is_empty());
    last.map_or(0, |last| last + 1)
}

/// The separator that a first line such as `sep=;` names, and where that line ends.
fn declared_separator(text: &str) -> Option<(u8, usize)> {
    let line = text.split(['\r', '\n']).next()?;
    let (key, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    let (&separator, padding) = rest.as_bytes().split_first()?;
    let is_padding = |&byte: &u8| byte == separator || b"\" ".contains(&byte);
    let declares = key.eq_ignore_ascii_case("sep=") && padding.iter().all(is_padding);
    declares.then_some((separator, line.len()))
}

/// The records from the byte `start` on, but for those that hold nothing, not even quotes.
fn lines(
    source: &Source,
    start: usize,
    separator: u8,
) -> impl Iterator<Item = Result<Line, Diagnostic>> {
    let text = source.text();
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes()[start..].chain(END.as_bytes()));
    let (mut record, mut end) = (StringRecord::new(), start);
    std::iter::from_fn(move || {
        loop {
            let rest = text.get(end..)?.trim_start_matches(['\r', '\n']);
            let offset = text.len() - rest.len();
            let fail = |cause: &str| Some(Err(source.at(offset..offset).error(cause)));
            match reader.read_record(&mut record) {
                Err(error) => return fail(&error.to_string()),
                Ok(_) if record.as_slice().ends_with(END) => {
                    return fail("a quote in this row is never closed");
                }
                Ok(more) if !more || record.as_slice() == "\0" => return None,
                Ok(_) => end = text.len().min(start + reader.position().byte() as usize),
            }
            let cells = record.iter().map(|cell| cell.trim().replace("\r\n", "\n"));
            let line = Line {
                offset,
                cells: cells.collect(),
            };
            if used_width(&line) > 0 || rest.starts_with('"') {
                return Some(Ok(line));
            }
        }
    })
}
