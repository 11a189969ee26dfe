//! Vectors, rotations, transforms, colours and layer masks.
//!
//! 3D is right-handed, with +Y up and -Z forward. 2D has +Y up and turns counter-clockwise.
//! Angles are in radians. A method in the past tense (`lerped`) returns a new value; its plain
//! form (`lerp`) changes the value in place and returns it for chaining.
//!
//! Results are the same bits on every machine: transcendental functions come from `libm`.
//!
//! ```
//! use perro_math::{Quaternion, Transform3D, Vector3};
//!
//! let ship = Transform3D::new(Vector3::new(5.0, 0.0, 0.0), Quaternion::IDENTITY, Vector3::HALF);
//! let turret = Transform3D { position: Vector3::new(0.0, 2.0, 0.0), ..Transform3D::IDENTITY };
//! assert_eq!(Transform3D::compose(ship, turret).position, Vector3::new(5.0, 1.0, 0.0));
//! ```

mod bit_mask;
mod color;
mod components;
mod matrix;
pub mod portable;
mod quaternion;
pub mod random;
pub mod scalar;
pub mod srgb;
#[cfg(test)]
mod testing;
mod transform;
mod unit;
mod vector;

pub use bit_mask::{BitMask, IntoLayer, IntoLayers};
pub use color::Color;
pub use matrix::{Matrix, Matrix2, Matrix3, Matrix4, SqMatrix};
pub use quaternion::Quaternion;
pub use transform::{Transform2D, Transform3D};
pub use unit::{SignedUnit, SignedUnitVector2, Unit, UnitVector2, UnitVector3, UnitVector4};
pub use vector::{
    IVector2, IVector3, IVector4, UVector2, UVector3, UVector4, Vector2, Vector3, Vector4,
};
