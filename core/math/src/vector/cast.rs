//! Conversions between the vector families. Out-of-range values saturate, and NaN becomes zero.

use super::{IVector2, IVector3, IVector4, UVector2, UVector3, UVector4};
use super::{Vector2, Vector3, Vector4};

macro_rules! casts {
    ($Float:ident $as_float:ident, $Int:ident $floor:ident $round:ident $ceil:ident $cut:ident) => {
        impl $Float {
            casts!(@to $Int $floor floor "down");
            casts!(@to $Int $round round "to the nearest, halves away from zero");
            casts!(@to $Int $ceil ceil "up");
            casts!(@to $Int $cut trunc "towards zero");
        }

        impl $Int {
            /// The nearest `f32` to each component.
            #[inline]
            pub fn $as_float(self) -> $Float {
                self.to_array().map(|component| component as f32).into()
            }
        }
    };
    (@to $Int:ident $name:ident $rounding:ident $how:literal) => {
        #[doc = concat!("Each component rounded ", $how, ", saturating.")]
        #[inline]
        pub fn $name(self) -> $Int {
            self.to_array().map(|component| component.$rounding() as _).into()
        }
    };
}

casts!(Vector2 as_vector2, IVector2
    as_ivector2_floor as_ivector2_round as_ivector2_ceil as_ivector2_saturating);
casts!(Vector2 as_vector2, UVector2
    as_uvector2_floor as_uvector2_round as_uvector2_ceil as_uvector2_saturating);
casts!(Vector3 as_vector3, IVector3
    as_ivector3_floor as_ivector3_round as_ivector3_ceil as_ivector3_saturating);
casts!(Vector3 as_vector3, UVector3
    as_uvector3_floor as_uvector3_round as_uvector3_ceil as_uvector3_saturating);
casts!(Vector4 as_vector4, IVector4
    as_ivector4_floor as_ivector4_round as_ivector4_ceil as_ivector4_saturating);
casts!(Vector4 as_vector4, UVector4
    as_uvector4_floor as_uvector4_round as_uvector4_ceil as_uvector4_saturating);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cast_rounds_its_own_way() {
        let point = Vector2::new(-1.5, 2.5);
        assert_eq!(point.as_ivector2_floor(), IVector2::new(-2, 2));
        assert_eq!(point.as_ivector2_round(), IVector2::new(-2, 3));
        assert_eq!(point.as_ivector2_ceil(), IVector2::new(-1, 3));
        assert_eq!(
            point.as_ivector2_saturating().as_vector2(),
            Vector2::new(-1.0, 2.0)
        );
    }

    #[test]
    fn values_out_of_range_saturate() {
        let wild = Vector3::new(-1.0, f32::NAN, 1e20);
        assert_eq!(wild.as_uvector3_round(), UVector3::new(0, 0, u32::MAX));
    }
}
