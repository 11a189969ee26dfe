//! Arithmetic on [`Matrix`].

use super::Matrix;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

macro_rules! by_cell {
    ($Op:ident $op:ident $Assign:ident $assign:ident, $Rhs:ty,
     |$rhs:ident, $row:pat_param, $col:pat_param| $operand:expr) => {
        impl<const R: usize, const C: usize, T: Copy + $Op<Output = T>> $Op<$Rhs>
            for Matrix<R, C, T>
        {
            type Output = Self;

            #[inline]
            fn $op(mut self, rhs: $Rhs) -> Self {
                self.$assign(rhs);
                self
            }
        }

        impl<const R: usize, const C: usize, T: Copy + $Op<Output = T>> $Assign<$Rhs>
            for Matrix<R, C, T>
        {
            #[inline]
            fn $assign(&mut self, $rhs: $Rhs) {
                self.for_each_mut(|$row, $col, cell| *cell = cell.$op($operand));
            }
        }
    };
}
by_cell!(Add add AddAssign add_assign, Self, |other, row, col| other.0[row][col]);
by_cell!(Sub sub SubAssign sub_assign, Self, |other, row, col| other.0[row][col]);
by_cell!(Mul mul MulAssign mul_assign, T, |scalar, _, _| scalar);
by_cell!(Div div DivAssign div_assign, T, |scalar, _, _| scalar);

impl<const R: usize, const K: usize, const C: usize, T> Mul<Matrix<K, C, T>> for Matrix<R, K, T>
where
    T: Copy + Mul<Output = T> + Sum,
{
    type Output = Matrix<R, C, T>;

    fn mul(self, rhs: Matrix<K, C, T>) -> Self::Output {
        Matrix::from_fn(|row, col| (0..K).map(|k| self.0[row][k] * rhs.0[k][col]).sum())
    }
}

impl<const R: usize, const C: usize, T: Copy + Sum> Matrix<R, C, T> {
    /// All the cells added up.
    pub fn sum(&self) -> T {
        self.iter().copied().sum()
    }
}

impl<const N: usize, T: From<bool>> Matrix<N, N, T> {
    /// One on the diagonal and zero elsewhere.
    pub fn identity() -> Self {
        Self::from_fn(|row, col| T::from(row == col))
    }
}

impl<const N: usize> Matrix<N, N> {
    /// The determinant.
    pub fn determinant(&self) -> f32 {
        self.eliminate(Matrix([[]; N]))
            .map_or(0.0, |(determinant, _)| determinant as f32)
    }

    /// The inverse, unless the matrix is singular or the result would not be finite.
    pub fn inverse(&self) -> Option<Self> {
        let (_, inverse) = self.eliminate(Matrix::identity())?;
        let inverse = inverse.map_cells(|_, _, cell| *cell as f32);
        inverse
            .iter()
            .all(|cell| cell.is_finite())
            .then_some(inverse)
    }

    /// Gauss-Jordan elimination with partial pivoting: the determinant, and the inverse times
    /// `right`. `None` if the matrix is singular.
    fn eliminate<const C: usize>(
        &self,
        Matrix(mut right): Matrix<N, C, f64>,
    ) -> Option<(f64, Matrix<N, C, f64>)> {
        let Matrix(mut left) = self.map_cells(|_, _, cell| f64::from(*cell));
        let mut determinant = 1.0;
        for col in 0..N {
            let best =
                (col..N).max_by(|&a, &b| left[a][col].abs().total_cmp(&left[b][col].abs()))?;
            let pivot = left[best][col];
            if pivot == 0.0 {
                return None;
            }
            determinant *= if best == col { pivot } else { -pivot };
            left.swap(col, best);
            right.swap(col, best);
            left[col] = left[col].map(|cell| cell / pivot);
            right[col] = right[col].map(|cell| cell / pivot);
            for row in (0..N).filter(|&row| row != col) {
                let factor = left[row][col];
                left[row] = reduced(left[row], factor, left[col]);
                right[row] = reduced(right[row], factor, right[col]);
            }
        }
        Some((determinant, Matrix(right)))
    }
}

/// `row - factor * pivot_row`. A cell that cancels to far below what `f32` can tell apart holds
/// only rounding error; clearing it lets a singular matrix show its zero pivot at any scale.
fn reduced<const C: usize>(row: [f64; C], factor: f64, pivot_row: [f64; C]) -> [f64; C] {
    std::array::from_fn(|col| {
        let cell = row[col] - factor * pivot_row[col];
        if cell.abs() < row[col].abs() * 1e-12 {
            0.0
        } else {
            cell
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SqMatrix;
    use crate::testing::assert_near;

    #[test]
    fn operators_follow_linear_algebra() {
        let wide = Matrix([[1, 2, 3], [4, 5, 6]]);
        assert_eq!(wide * wide.transposed(), Matrix([[14, 32], [32, 77]]));
        assert_eq!((wide * 4 + wide - wide / 1) / 2, wide + wide);
        assert_eq!(SqMatrix::<2, i32>::identity() * wide, wide);
        assert_eq!(wide.sum(), 21);
    }

    #[test]
    fn the_inverse_undoes_a_matrix_at_any_scale() {
        let matrix: SqMatrix<3> = Matrix([[0.0, 2.0, 1.0], [1.0, 0.0, 3.0], [4.0, 1.0, 0.0]]);
        assert_eq!(matrix.determinant(), 25.0);
        for scaled in [matrix, matrix * 1e-20, matrix * 1e20] {
            let product: [f32; 9] = bytemuck::cast((scaled * scaled.inverse().unwrap()).0);
            assert_near(product, [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
        }
    }

    #[test]
    fn a_singular_matrix_has_no_inverse() {
        let flat: SqMatrix<3> = Matrix([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]);
        assert_eq!((flat.determinant(), flat.inverse()), (0.0, None));
        assert_eq!((flat * f32::NAN).inverse(), None);
    }
}
