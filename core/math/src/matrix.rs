//! Matrices of any size, which double as grids. Cells are stored row by row, and a position is
//! always a row and then a column. Only indexing with `[]` panics outside the matrix.

mod algebra;
mod square;

pub use square::{Matrix2, Matrix3, Matrix4};
use std::array::from_fn;
use std::ops::{Index, IndexMut};

/// `R` rows of `C` cells.
///
/// ```
/// # use perro_math::Matrix;
/// let mut mines = Matrix::<3, 3, bool>::default();
/// mines[(0, 2)] = true;
/// assert_eq!(mines.count_neighbors_8(1, 1, |_, _, mine| *mine), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Matrix<const R: usize, const C: usize, T = f32>(pub [[T; C]; R]);

/// A [`Matrix`] with as many rows as columns.
pub type SqMatrix<const N: usize, T = f32> = Matrix<N, N, T>;

const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const SIDES_AND_CORNERS: [(isize, isize); 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

macro_rules! neighbors {
    ($visit:ident $count:ident, $offsets:ident, $touching:literal) => {
        #[doc = concat!("Visits each cell that shares ", $touching, " with this one, row by row.")]
        pub fn $visit(&self, row: usize, col: usize, mut visit: impl FnMut(usize, usize, &T)) {
            self.around(row, col, &$offsets)
                .for_each(|(row, col, cell)| visit(row, col, cell));
        }

        #[doc = concat!("Counts the cells that share ", $touching, " with this and pass `test`.")]
        pub fn $count(
            &self,
            row: usize,
            col: usize,
            mut test: impl FnMut(usize, usize, &T) -> bool,
        ) -> usize {
            let around = self.around(row, col, &$offsets);
            around
                .filter(|&(row, col, cell)| test(row, col, cell))
                .count()
        }
    };
}

impl<const R: usize, const C: usize, T> Matrix<R, C, T> {
    /// The matrix with these rows.
    #[inline]
    pub const fn new(rows: [[T; C]; R]) -> Self {
        Self(rows)
    }

    /// The matrix with `cell(row, col)` in each cell.
    #[inline]
    pub fn from_fn(mut cell: impl FnMut(usize, usize) -> T) -> Self {
        Self(from_fn(|row| from_fn(|col| cell(row, col))))
    }

    /// Takes the cells row by row, if there are exactly enough.
    pub fn from_vec(cells: Vec<T>) -> Option<Self> {
        let mut cells = cells.into_iter();
        (cells.len() == R * C)
            .then(|| Self::from_fn(|_, _| cells.next().expect("the cells are counted")))
    }

    /// The number of rows and of columns.
    #[inline]
    pub const fn shape(&self) -> (usize, usize) {
        (R, C)
    }

    /// Whether there is a cell at this position.
    #[inline]
    pub const fn in_bounds(&self, row: usize, col: usize) -> bool {
        row < R && col < C
    }

    /// The cell at this position.
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> Option<&T> {
        self.0.get(row)?.get(col)
    }

    /// The cell at this position, to change.
    #[inline]
    pub fn get_mut(&mut self, row: usize, col: usize) -> Option<&mut T> {
        self.0.get_mut(row)?.get_mut(col)
    }

    /// The cell at `index`, counting row by row.
    #[inline]
    pub fn get_flat(&self, index: usize) -> Option<&T> {
        self.as_slice().get(index)
    }

    /// Replaces a cell, and says whether there is one at this position.
    #[inline]
    pub fn set(&mut self, row: usize, col: usize, value: T) -> bool {
        self.get_mut(row, col).map(|cell| *cell = value).is_some()
    }

    /// One row.
    #[inline]
    pub fn row(&self, row: usize) -> Option<&[T; C]> {
        self.0.get(row)
    }

    /// Every cell, row by row.
    #[inline]
    pub const fn as_slice(&self) -> &[T] {
        self.0.as_flattened()
    }

    /// Every cell, row by row, to change.
    #[inline]
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }

    /// Every cell, row by row.
    #[inline]
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.as_slice().iter()
    }

    /// Every cell, row by row, to change.
    #[inline]
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.as_mut_slice().iter_mut()
    }

    /// Every cell after its row and column, row by row.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, &T)> {
        self.iter()
            .enumerate()
            .map(|(index, cell)| (index / C, index % C, cell))
    }

    /// Visits every cell, row by row.
    pub fn for_each(&self, mut visit: impl FnMut(usize, usize, &T)) {
        self.cells()
            .for_each(|(row, col, cell)| visit(row, col, cell));
    }

    /// Visits every cell, row by row, to change it.
    pub fn for_each_mut(&mut self, mut visit: impl FnMut(usize, usize, &mut T)) {
        self.iter_mut()
            .enumerate()
            .for_each(|(index, cell)| visit(index / C, index % C, cell));
    }

    /// Replaces each cell with `value(row, col)`.
    pub fn fill_with(&mut self, mut value: impl FnMut(usize, usize) -> T) {
        self.for_each_mut(|row, col, cell| *cell = value(row, col));
    }

    /// The position of the first cell that passes `test`.
    pub fn find_cell(
        &self,
        mut test: impl FnMut(usize, usize, &T) -> bool,
    ) -> Option<(usize, usize)> {
        self.cells()
            .find_map(|(row, col, cell)| test(row, col, cell).then_some((row, col)))
    }

    /// The matrix of what `map` makes of each cell.
    pub fn map_cells<U>(&self, mut map: impl FnMut(usize, usize, &T) -> U) -> Matrix<R, C, U> {
        Matrix::from_fn(|row, col| map(row, col, &self.0[row][col]))
    }

    neighbors!(for_neighbors_4 count_neighbors_4, SIDES, "a side");
    neighbors!(for_neighbors_8 count_neighbors_8, SIDES_AND_CORNERS, "a side or a corner");

    fn around(
        &self,
        row: usize,
        col: usize,
        offsets: &[(isize, isize)],
    ) -> impl Iterator<Item = (usize, usize, &T)> {
        offsets.iter().filter_map(move |&(down, across)| {
            let (row, col) = (
                row.checked_add_signed(down)?,
                col.checked_add_signed(across)?,
            );
            Some((row, col, self.get(row, col)?))
        })
    }
}

impl<const R: usize, const C: usize, T: Clone> Matrix<R, C, T> {
    /// Copies the cells row by row, if there are exactly enough.
    pub fn from_slice(cells: &[T]) -> Option<Self> {
        (cells.len() == R * C).then(|| Self::from_fn(|row, col| cells[row * C + col].clone()))
    }

    /// A copy of every cell, row by row.
    pub fn to_vec(&self) -> Vec<T> {
        self.as_slice().to_vec()
    }

    /// A copy of one column.
    pub fn col(&self, col: usize) -> Option<[T; R]> {
        (col < C).then(|| from_fn(|row| self.0[row][col].clone()))
    }

    /// Puts `value` in every cell.
    pub fn fill(&mut self, value: T) {
        self.as_mut_slice().fill(value);
    }

    /// The matrix with rows and columns exchanged.
    #[must_use]
    pub fn transposed(&self) -> Matrix<C, R, T> {
        Matrix::from_fn(|row, col| self.0[col][row].clone())
    }

    /// A copy at another size: cells keep their positions, and new ones hold `fill`.
    #[must_use]
    pub fn resize<const ROWS: usize, const COLS: usize>(&self, fill: T) -> Matrix<ROWS, COLS, T> {
        Matrix::from_fn(|row, col| self.get(row, col).unwrap_or(&fill).clone())
    }
}

impl<const R: usize, const C: usize, T: Default> Default for Matrix<R, C, T> {
    fn default() -> Self {
        Self::from_fn(|_, _| T::default())
    }
}

impl<const R: usize, const C: usize, T> From<[[T; C]; R]> for Matrix<R, C, T> {
    #[inline]
    fn from(rows: [[T; C]; R]) -> Self {
        Self(rows)
    }
}

impl<const R: usize, const C: usize, T> Index<(usize, usize)> for Matrix<R, C, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, (row, col): (usize, usize)) -> &T {
        &self.0[row][col]
    }
}

impl<const R: usize, const C: usize, T> IndexMut<(usize, usize)> for Matrix<R, C, T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut T {
        &mut self.0[row][col]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRID: Matrix<2, 3, i32> = Matrix([[1, 2, 3], [4, 5, 6]]);

    #[test]
    fn cells_run_row_by_row() {
        assert_eq!(
            (GRID[(1, 0)], GRID.get_flat(2), GRID.col(1)),
            (4, Some(&3), Some([2, 5]))
        );
        assert_eq!(GRID.find_cell(|_, _, cell| *cell > 4), Some((1, 1)));
        assert_eq!(
            [
                Matrix::from_vec(GRID.to_vec()),
                Matrix::from_slice(GRID.as_slice())
            ],
            [Some(GRID); 2]
        );
        assert_eq!(GRID.transposed().0, [[1, 4], [2, 5], [3, 6]]);
        assert_eq!(GRID.resize(0), Matrix([[1, 2], [4, 5], [0, 0]]));
        let mut filled = GRID.map_cells(|_, _, _| 0);
        filled.fill_with(|row, col| row * 10 + col);
        assert_eq!(filled.0, [[0, 1, 2], [10, 11, 12]]);
    }

    #[test]
    fn positions_outside_find_nothing() {
        let mut grid = GRID;
        assert_eq!(
            (grid.get(0, 3), grid.row(2), grid.col(3)),
            (None, None, None)
        );
        assert!(!grid.set(0, 3, 9) && grid == GRID && grid.set(1, 2, 9));
        assert_eq!(Matrix::<2, 2, i32>::from_slice(GRID.as_slice()), None);
        assert_eq!(Matrix::<3, 3, i32>::from_vec(GRID.to_vec()), None);
    }

    #[test]
    fn neighbours_stop_at_the_edges() {
        let mut seen = Vec::new();
        GRID.for_neighbors_4(0, 2, |_, _, cell| seen.push(*cell));
        GRID.for_neighbors_8(1, 0, |_, _, cell| seen.push(*cell));
        assert_eq!(seen, [2, 6, 1, 2, 5]);
        assert_eq!(GRID.count_neighbors_4(1, 1, |_, _, cell| *cell > 2), 2);
        assert_eq!(GRID.count_neighbors_8(usize::MAX, 0, |_, _, _| true), 0);
    }
}
