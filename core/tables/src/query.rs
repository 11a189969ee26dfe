//! Filters, orders and picks the cells of a table. Filters fold from left to right, and rows that
//! compare equal stay in the order of the file.

use crate::Csv;
use std::cmp::Ordering;

/// The direction of an ordering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CsvOrder {
    /// Least first.
    Asc,
    /// Greatest first.
    Desc,
}

/// A query in the making: chain calls, then [`run`](Self::run) it.
#[derive(Clone, Debug)]
#[must_use]
pub struct CSVQuery {
    table: &'static Csv,
    /// For each row, whether it passes the filters so far.
    passes: Option<Vec<bool>>,
    columns: Option<Vec<usize>>,
    order: Option<Order>,
    limit: usize,
}

#[derive(Clone, Copy, Debug)]
struct Order {
    column: usize,
    direction: CsvOrder,
    by_number: bool,
}

fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|number: &f64| !number.is_nan())
}

macro_rules! filters {
    ($($and:ident $or:ident $what:literal ($value:ident: $ty:ty) $test:expr;)*) => {$(
        #[doc = concat!("Of the rows so far, keeps those whose cell in `column` ", $what, ".")]
        pub fn $and(self, column: &str, $value: $ty) -> Self {
            self.filter(column, false, $test)
        }

        #[doc = concat!("Adds the rows whose cell in `column` ", $what, ".")]
        pub fn $or(self, column: &str, $value: $ty) -> Self {
            self.filter(column, true, $test)
        }
    )*};
}

fn compares(bound: impl Into<f64>, test: fn(&f64, &f64) -> bool) -> impl Fn(&str) -> bool {
    let bound = bound.into();
    move |cell| number(cell).is_some_and(|number| test(&number, &bound))
}

macro_rules! orders {
    ($($name:ident = $general:ident $direction:ident;)*) => {$(
        #[doc = concat!("[`Self::", stringify!($general), "`] with [`CsvOrder::", stringify!($direction), "`].")]
        pub fn $name(self, column: &str) -> Self {
            self.$general(column, CsvOrder::$direction)
        }
    )*};
}

impl CSVQuery {
    /// A query that keeps every row and column of `table`.
    pub fn new(table: &'static Csv) -> Self {
        Self {
            table,
            passes: None,
            columns: None,
            order: None,
            limit: usize::MAX,
        }
    }

    /// Picks the columns that [`CSVQueryRow::get`] counts, leaving out unknown names.
    pub fn select(mut self, columns: &[&str]) -> Self {
        let index = |name: &&str| self.table.header_index(name);
        self.columns = Some(columns.iter().filter_map(index).collect());
        self
    }

    filters! {
        where_eq or_where_eq "is `text`" (text: &str) |cell| cell == text;
        where_ne or_where_ne "is not `text`" (text: &str) |cell| cell != text;
        where_contains or_where_contains "contains `text`" (text: &str) |cell| cell.contains(text);
        where_starts_with or_where_starts_with "starts with `text`" (text: &str) |cell| cell.starts_with(text);
        where_in or_where_in "is one of `texts`" (texts: &[&str]) |cell| texts.contains(&cell);
        where_lt or_where_lt "is a number below `bound`" (bound: impl Into<f64>) compares(bound, f64::lt);
        where_le or_where_le "is a number up to `bound`" (bound: impl Into<f64>) compares(bound, f64::le);
        where_gt or_where_gt "is a number above `bound`" (bound: impl Into<f64>) compares(bound, f64::gt);
        where_ge or_where_ge "is a number from `bound` up" (bound: impl Into<f64>) compares(bound, f64::ge);
    }

    fn filter(mut self, column: &str, or: bool, test: impl Fn(&str) -> bool) -> Self {
        let (rows, column) = (self.table.rows(), self.table.header_index(column));
        let passes = self.passes.get_or_insert_with(|| vec![!or; rows.len()]);
        for (row, passes) in rows.iter().zip(passes).filter(|(_, passes)| **passes != or) {
            *passes = column.is_some_and(|column| test(row.cells[column].text));
        }
        self
    }

    /// Orders the rows by the text in `column`, in place of any earlier order.
    pub fn order_by(self, column: &str, direction: CsvOrder) -> Self {
        self.order(column, direction, false)
    }

    /// Orders the rows by the number in `column`. Those that have none come last.
    pub fn order_by_num(self, column: &str, direction: CsvOrder) -> Self {
        self.order(column, direction, true)
    }

    orders! {
        order_by_asc = order_by Asc;
        order_by_desc = order_by Desc;
        order_by_num_asc = order_by_num Asc;
        order_by_num_desc = order_by_num Desc;
    }

    fn order(mut self, column: &str, direction: CsvOrder, by_number: bool) -> Self {
        self.order = self.table.header_index(column).map(|column| Order {
            column,
            direction,
            by_number,
        });
        self
    }

    /// Keeps the first `rows` rows, after ordering.
    pub fn limit(mut self, rows: usize) -> Self {
        self.limit = rows;
        self
    }

    /// The rows that the query finds.
    pub fn run(&self) -> CSVQueryResult {
        let table = self.table;
        let passes = |&row: &usize| self.passes.as_ref().is_none_or(|passes| passes[row]);
        let mut rows: Vec<usize> = (0..table.row_count()).filter(passes).collect();
        if let Some(order) = self.order {
            rows = order.sort(table, &rows);
        }
        rows.truncate(self.limit);
        let all = || (0..table.col_count()).collect();
        CSVQueryResult {
            table,
            rows,
            columns: self.columns.clone().unwrap_or_else(all),
        }
    }
}

impl Order {
    fn sort(self, table: &Csv, rows: &[usize]) -> Vec<usize> {
        let key = |&row: &usize| match table.rows()[row].cells[self.column].text {
            text if self.by_number => (number(text).map(|number| (number, "")), row),
            text => (Some((0.0, text)), row),
        };
        let mut keyed: Vec<_> = rows.iter().map(key).collect();
        keyed.sort_by(|(a, _), (b, _)| match (a, b, self.direction) {
            (Some(a), Some(b), CsvOrder::Asc) | (Some(b), Some(a), CsvOrder::Desc) => {
                a.partial_cmp(b).unwrap_or(Ordering::Equal)
            }
            _ => a.is_none().cmp(&b.is_none()),
        });
        keyed.into_iter().map(|(_, row)| row).collect()
    }
}

/// The rows that a query found.
#[derive(Clone, Debug)]
pub struct CSVQueryResult {
    table: &'static Csv,
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl CSVQueryResult {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether no row was found.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// One row.
    pub fn row(&self, index: usize) -> Option<CSVQueryRow<'_>> {
        let &row = self.rows.get(index)?;
        Some(CSVQueryRow { result: self, row })
    }

    /// All rows.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = CSVQueryRow<'_>> + DoubleEndedIterator {
        (self.rows.iter()).map(|&row| CSVQueryRow { result: self, row })
    }
}

/// One row of a [`CSVQueryResult`].
#[derive(Clone, Copy, Debug)]
pub struct CSVQueryRow<'a> {
    result: &'a CSVQueryResult,
    row: usize,
}

impl CSVQueryRow<'_> {
    /// The text in one of the selected columns.
    pub fn get(&self, index: usize) -> Option<&'static str> {
        let &column = self.result.columns.get(index)?;
        self.result.table.get(self.row, column)
    }

    /// The text in the column with this name, selected or not.
    pub fn get_header(&self, name: &str) -> Option<&'static str> {
        self.result.table.get_by_header(self.row, name)
    }

    /// The row's index in the table.
    pub fn source_row(&self) -> usize {
        self.row
    }

    /// The number of selected columns.
    pub fn len(&self) -> usize {
        self.result.columns.len()
    }

    /// Whether no column is selected.
    pub fn is_empty(&self) -> bool {
        self.result.columns.is_empty()
    }
}
