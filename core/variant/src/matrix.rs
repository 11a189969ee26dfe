//! Matrices and grids. A square one of 2 to 4 `f32` columns is an engine struct, whichever Rust
//! type it came from; any other is an array of rows.

use perro_math::{Matrix, Matrix2, Matrix3, Matrix4};

use crate::codec::codec;
use crate::{DeriveVariant, Origin, Variant};

codec! {
    [const R: usize, const C: usize, T: DeriveVariant] Matrix<R, C, T>,
    |matrix| {
        let rows = matrix.0.to_variant();
        let packed = match (R, C) {
            (2, 2) => rows.as_type::<Matrix2>().map(Variant::from),
            (3, 3) => rows.as_type::<Matrix3>().map(Variant::from),
            (4, 4) => rows.as_type::<Matrix4>().map(Variant::from),
            _ => None,
        };
        packed.unwrap_or(rows)
    },
    |value, origin| DeriveVariant::decode(unpacked(value).as_ref().unwrap_or(value), origin).map(Self),
}

impl<const R: usize, const C: usize, T: DeriveVariant> From<Matrix<R, C, T>> for Variant {
    fn from(matrix: Matrix<R, C, T>) -> Self {
        matrix.to_variant()
    }
}

/// The rows of a matrix that is stored as an engine struct.
fn unpacked(value: &Variant) -> Option<Variant> {
    (value.as_matrix2x2().map(|matrix| matrix.0.to_variant()))
        .or_else(|| value.as_matrix3x3().map(|matrix| matrix.0.to_variant()))
        .or_else(|| value.as_matrix4x4().map(|matrix| matrix.0.to_variant()))
}

/// Reads an array of `N` rows.
pub(crate) fn square<const N: usize, M: From<Matrix<N, N>>>(
    value: &Variant,
    origin: Origin<'_>,
) -> Option<M> {
    <[[f32; N]; N]>::decode(value, origin).map(|rows| Matrix(rows).into())
}

impl Variant {
    /// [`as_matrix2`](Self::as_matrix2), in row-major form.
    #[inline]
    pub fn as_matrix2x2(&self) -> Option<Matrix<2, 2>> {
        self.as_matrix2().map(Into::into)
    }

    /// [`as_matrix3`](Self::as_matrix3), in row-major form.
    #[inline]
    pub fn as_matrix3x3(&self) -> Option<Matrix<3, 3>> {
        self.as_matrix3().map(Into::into)
    }

    /// [`as_matrix4`](Self::as_matrix4), in row-major form.
    #[inline]
    pub fn as_matrix4x4(&self) -> Option<Matrix<4, 4>> {
        self.as_matrix4().map(Into::into)
    }

    /// The rows and columns of a matrix, or of an array of one or more equally long arrays.
    pub fn matrix_shape(&self) -> Option<(usize, usize)> {
        let unpacked = unpacked(self);
        let rows = unpacked.as_ref().unwrap_or(self).as_array()?;
        let width = |row: &Self| row.as_array().map(<[_]>::len);
        let columns = width(rows.first()?)?;
        let even = rows.iter().all(|row| width(row) == Some(columns));
        even.then_some((rows.len(), columns))
    }
}
