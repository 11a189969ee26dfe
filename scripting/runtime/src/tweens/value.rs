//! The types that a tween can change.

use perro_ids::{MaterialID, MeshID, TextureID};
use perro_math::{Color, Quaternion, Transform2D, Transform3D, Vector2, Vector3, Vector4};
use perro_nodes::{UiRect, UiUnit, UiVector2};
use std::any::Any;

/// A type whose values have others between them. Flags, assets and lengths in two units change at the end.
pub trait Tweenable: Copy + 'static {
    /// The value at `share` of the way to `to`. Some eases go a little below 0 or above 1.
    fn between(self, to: Self, share: f32) -> Self;
}

/// Whether a value holds a NaN, and so differs from itself. A script's own type need not be comparable, and passes.
pub(super) fn has_nan(value: &dyn Any) -> bool {
    macro_rules! among {
        ($($Type:ty),+) => { $(value.downcast_ref::<$Type>().is_some_and(|it| it.ne(it)))||+ };
    }
    among!(f32, [f32; 2], [f32; 3], [f32; 4], Vector2, Vector3, Vector4)
        || among!(Quaternion, Transform2D, Transform3D)
        || among!(UiUnit, UiVector2, UiRect)
}

macro_rules! tweenable {
    ($($($Type:ty),+ => |$from:ident, $to:ident, $share:ident| $between:expr;)*) => {$($(
        impl Tweenable for $Type {
            #[inline]
            fn between(self, $to: Self, $share: f32) -> Self {
                let $from = self;
                $between
            }
        }
    )+)*};
}

tweenable! {
    f32, Vector2, Vector3, Vector4 => |from, to, share| from + (to - from) * share;
    i32, u8, u32, usize => |from, to, share| (from as f64 + (to as f64 - from as f64) * f64::from(share)).round() as Self;
    bool, MaterialID, MeshID, TextureID => |from, to, share| if share < 1.0 { from } else { to };
    Quaternion => |from, to, share| from.slerped(to, share);
    Color => |from, to, share| Self::from_rgba(from.to_rgba().between(to.to_rgba(), share));
    Transform2D, Transform3D => |from, to, share| Self::new(
        from.position.between(to.position, share),
        from.rotation.between(to.rotation, share),
        from.scale.between(to.scale, share),
    );
    UiUnit => |from, to, share| match (from, to) {
        (Self::Pixels(from), Self::Pixels(to)) => Self::Pixels(from.between(to, share)),
        (Self::Percent(from), Self::Percent(to)) => Self::Percent(from.between(to, share)),
        (Self::Pixels(0.0), Self::Percent(to)) => Self::Percent(to * share),
        (Self::Percent(0.0), Self::Pixels(to)) => Self::Pixels(to * share),
        _ => from,
    };
    UiVector2 => |from, to, share| Self::new(from.x.between(to.x, share), from.y.between(to.y, share));
    UiRect => |from, to, share| {
        let sides = |it: Self| [it.left, it.top, it.right, it.bottom];
        let [left, top, right, bottom] = sides(from).between(sides(to), share);
        Self::new(left, top, right, bottom)
    };
}

impl<T: Tweenable, const N: usize> Tweenable for [T; N] {
    fn between(self, to: Self, share: f32) -> Self {
        std::array::from_fn(|at| self[at].between(to[at], share))
    }
}
