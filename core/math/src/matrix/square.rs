//! The matrices of graphics, which wrap glam's. glam stores columns and [`Matrix`] rows;
//! conversions keep each cell at its row and column.

use super::Matrix;
use crate::components::{convert, operator};
use crate::{Transform2D, Transform3D, Vector2, Vector3, Vector4};

macro_rules! square {
    ($Type:ident, $Glam:ident, $N:literal, $Vector:ident $mul_vector:ident) => {
        #[doc = concat!("A ", $N, " by ", $N, " matrix that multiplies column vectors.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[repr(transparent)]
        pub struct $Type(pub glam::$Glam);

        impl $Type {
            /// The matrix that changes nothing; also the default.
            pub const IDENTITY: Self = Self(glam::$Glam::IDENTITY);
            /// Every cell zero.
            pub const ZERO: Self = Self(glam::$Glam::ZERO);

            /// Wraps glam's matrix.
            #[inline]
            pub const fn new(matrix: glam::$Glam) -> Self {
                Self(matrix)
            }

            /// The same as [`IDENTITY`](Self::IDENTITY).
            #[inline]
            pub const fn identity() -> Self {
                Self::IDENTITY
            }

            /// The matrix with these columns.
            #[inline]
            pub const fn from_cols(cols: [[f32; $N]; $N]) -> Self {
                Self(glam::$Glam::from_cols_array_2d(&cols))
            }

            /// The matrix with these rows.
            #[inline]
            pub fn from_rows(rows: [[f32; $N]; $N]) -> Self {
                Self::from_cols(rows).transposed()
            }

            /// The columns.
            #[inline]
            pub const fn to_cols(self) -> [[f32; $N]; $N] {
                self.0.to_cols_array_2d()
            }

            /// The rows.
            #[inline]
            pub fn to_rows(self) -> [[f32; $N]; $N] {
                self.transposed().to_cols()
            }

            /// The matrix with rows and columns exchanged.
            #[inline]
            #[must_use]
            pub fn transposed(self) -> Self {
                Self(self.0.transpose())
            }

            /// The determinant.
            #[inline]
            pub fn determinant(self) -> f32 {
                self.0.determinant()
            }

            /// The inverse, unless the matrix is singular or the result would not be finite.
            #[inline]
            pub fn inverse(self) -> Option<Self> {
                self.0.try_inverse().filter(|inverse| inverse.is_finite()).map(Self)
            }
        }

        operator!($Type + Self, |a, b| Self(a.0 + b.0));
        operator!($Type - Self, |a, b| Self(a.0 - b.0));
        operator!($Type * Self, |a, b| Self(a.0 * b.0));
        operator!($Type * f32, |a, b| Self(a.0 * b));
        operator!($Type / f32, |a, b| Self(a.0 / b));

        impl std::ops::Mul<$Vector> for $Type {
            type Output = $Vector;

            #[inline]
            fn mul(self, vector: $Vector) -> $Vector {
                self.0.$mul_vector(vector.into()).into()
            }
        }

        convert!(glam::$Glam => $Type, |matrix| Self(matrix));
        convert!($Type => glam::$Glam, |matrix| matrix.0);
        convert!(Matrix<$N, $N> => $Type, |matrix| Self::from_rows(matrix.0));
        convert!($Type => Matrix<$N, $N>, |matrix| Self(matrix.to_rows()));
    };
}

square!(Matrix2, Mat2, 2, Vector2 mul_vec2);
square!(Matrix3, Mat3, 3, Vector3 mul_vec3);
square!(Matrix4, Mat4, 4, Vector4 mul_vec4);

impl Transform2D {
    /// [`to_mat3`](Self::to_mat3), wrapped.
    #[inline]
    pub fn to_matrix3(self) -> Matrix3 {
        Matrix3(self.to_mat3())
    }

    /// [`from_mat3`](Self::from_mat3) of a wrapped matrix.
    #[inline]
    pub fn from_matrix3(matrix: Matrix3) -> Self {
        Self::from_mat3(matrix.0)
    }
}

impl Transform3D {
    /// [`to_mat4`](Self::to_mat4), wrapped.
    #[inline]
    pub fn to_matrix4(self) -> Matrix4 {
        Matrix4(self.to_mat4())
    }

    /// [`from_mat4`](Self::from_mat4) of a wrapped matrix.
    #[inline]
    pub fn from_matrix4(matrix: Matrix4) -> Self {
        Self::from_mat4(matrix.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_and_plain_matrices_agree() {
        let plain = Matrix([[1.0, 2.0], [3.0, 4.0]]);
        let wrapped = Matrix2::from(plain);
        assert_eq!(wrapped * Vector2::new(1.0, 0.0), Vector2::new(1.0, 3.0));
        assert_eq!(
            Matrix::from(wrapped * wrapped.transposed()),
            plain * plain.transposed()
        );
        assert_eq!(wrapped.inverse().map(Matrix::from), plain.inverse());
        assert_eq!(Matrix4::ZERO.inverse(), None);
    }

    #[test]
    fn a_position_is_the_last_column() {
        let moved = Transform2D {
            position: Vector2::new(5.0, 7.0),
            ..Transform2D::IDENTITY
        };
        assert_eq!(
            moved.to_matrix3().to_rows().map(|row| row[2]),
            [5.0, 7.0, 1.0]
        );
        assert_eq!(Transform2D::from_matrix3(moved.to_matrix3()), moved);
    }
}
