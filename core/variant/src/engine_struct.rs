//! Engine types inside a `Variant`, and the other spellings that each of them reads.

use std::fmt;

use perro_math::{
    BitMask, Color, IVector2, IVector3, IVector4, Matrix2, Matrix3, Matrix4, Quaternion,
    Transform2D, Transform3D, UVector2, UVector3, UVector4, UnitVector2, UnitVector3, UnitVector4,
    Vector2, Vector3, Vector4,
};

use crate::codec::codec;
use crate::derived::{entries, items};
use crate::matrix::square;
use crate::number::FromScene;
use crate::value::{accessors, conversions};
use crate::{DeriveVariant, Origin, PostProcessSet, Variant, VisualAccessibilitySettings};

/// `$other` reads the type from a value that is not already one.
macro_rules! engine_structs {
    ($($ty:ident $accessor:ident |$value:ident, $origin:ident| $other:expr;)*) => {
        /// One of the engine's math types or picture settings.
        #[derive(Clone, Debug, PartialEq)]
        pub enum EngineStruct {
            $(#[doc = concat!("Holds a [`", stringify!($ty), "`].")] $ty($ty),)*
            /// Holds a [`Matrix4`], boxed because it alone is larger than a `Variant`.
            Matrix4(Box<Matrix4>),
            /// Holds a [`PostProcessSet`].
            PostProcessSet(PostProcessSet),
        }

        impl fmt::Display for EngineStruct {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$ty(value) => write!(f, "{value:?}"),)*
                    Self::Matrix4(value) => write!(f, "{value:?}"),
                    Self::PostProcessSet(value) => write!(f, "{value:?}"),
                }
            }
        }

        accessors! {$(
            #[doc = concat!("The value, if its type is [`", stringify!($ty), "`].")]
            $accessor(&Self) -> $ty { Self::EngineStruct(EngineStruct::$ty(value)) => *value }
        )*}

        conversions! { $(value: $ty => Self::EngineStruct(EngineStruct::$ty(value));)* }

        $(codec! {
            [] $ty,
            |value| Variant::from(*value),
            |value, origin| {
                // Out of line, so that the exact case stays small enough to inline.
                #[cold]
                fn respelled($value: &Variant, $origin: Origin<'_>) -> Option<$ty> {
                    $other
                }
                value.$accessor().or_else(|| respelled(value, origin))
            },
        })*
    };
}

engine_structs! {
    Vector2 as_vec2 |v, o| parts(v, o).map(|[x, y]| Vector2::new(x, y));
    Vector3 as_vec3 |v, o| parts(v, o).map(|[x, y, z]| Vector3::new(x, y, z));
    Vector4 as_vec4 |v, o| parts(v, o).map(|[x, y, z, w]| Vector4::new(x, y, z, w));
    IVector2 as_ivec2 |v, o| parts(v, o).map(|[x, y]| IVector2::new(x, y));
    IVector3 as_ivec3 |v, o| parts(v, o).map(|[x, y, z]| IVector3::new(x, y, z));
    IVector4 as_ivec4 |v, o| parts(v, o).map(|[x, y, z, w]| IVector4::new(x, y, z, w));
    UVector2 as_uvec2 |v, o| parts(v, o).map(|[x, y]| UVector2::new(x, y));
    UVector3 as_uvec3 |v, o| parts(v, o).map(|[x, y, z]| UVector3::new(x, y, z));
    UVector4 as_uvec4 |v, o| parts(v, o).map(|[x, y, z, w]| UVector4::new(x, y, z, w));
    UnitVector2 as_unit_vec2 |v, o| parts(v, o).map(|[x, y]| UnitVector2::new(x, y));
    UnitVector3 as_unit_vec3 |v, o| parts(v, o).map(|[x, y, z]| UnitVector3::new(x, y, z));
    UnitVector4 as_unit_vec4 |v, o| parts(v, o).map(UnitVector4::new);
    Quaternion as_quat |v, o| {
        let fits = o.is_scene() || v.as_object().is_some();
        parts(v, o).filter(|_| fits).map(|[x, y, z, w]| Quaternion::new(x, y, z, w))
    };
    Transform2D as_transform2d |v, o| pose(v, o, Transform2D::new);
    Transform3D as_transform3d |v, o| pose(v, o, Transform3D::new);
    Matrix2 as_matrix2 |v, o| square::<2, _>(v, o);
    Matrix3 as_matrix3 |v, o| square::<3, _>(v, o);
    VisualAccessibilitySettings as_visual_accessibility_settings |_v, _o| None;
}

impl EngineStruct {
    #[inline(always)]
    pub(crate) const fn owns_memory(&self) -> bool {
        matches!(self, Self::Matrix4(_) | Self::PostProcessSet(_))
    }
}

accessors! {
    /// The value, if its type is [`Matrix4`].
    as_matrix4(&Self) -> Matrix4 { Self::EngineStruct(EngineStruct::Matrix4(value)) => **value }
    /// The value, if its type is [`PostProcessSet`].
    as_post_process_set(&Self) -> &PostProcessSet { Self::EngineStruct(EngineStruct::PostProcessSet(set)) => set }
    /// Another name for [`as_transform2d`](Self::as_transform2d).
    as_transform2(&Self) -> Transform2D { Self::EngineStruct(EngineStruct::Transform2D(value)) => *value }
    /// Another name for [`as_transform3d`](Self::as_transform3d).
    as_transform3(&Self) -> Transform3D { Self::EngineStruct(EngineStruct::Transform3D(value)) => *value }
}

conversions! {
    value: Matrix4 => Self::EngineStruct(EngineStruct::Matrix4(Box::new(value)));
    set: PostProcessSet => Self::EngineStruct(EngineStruct::PostProcessSet(set));
    color: Color => color.to_unit_vector4().into();
    mask: BitMask => mask.bits().into();
}

codec! {
    [] Matrix4,
    |matrix| Variant::from(*matrix),
    |value, origin| value.as_matrix4().or_else(|| square::<4, _>(value, origin)),
}

codec! {
    [] PostProcessSet,
    |set| Variant::from(set.clone()),
    |value, _| value.as_post_process_set().cloned(),
}

codec! {
    [] Color,
    |color| Variant::from(*color),
    |value, _| value.as_unit_vec4().map(Self::from_unit_vector4).or_else(|| spelled_color(value)),
}

codec! {
    [] BitMask,
    |mask| Variant::from(*mask),
    |value, origin| match value {
        Variant::Array(layers) => layers.iter().try_fold(Self::NONE, |mask, layer| {
            let number = u64::decode(layer, origin).or_else(|| layer.as_number()?.as_u64_lossy())?;
            Some(mask.union(Self::try_layer(number.try_into().ok()?)?))
        }),
        bits => u32::decode(bits, origin).map(Self::from_bits),
    },
}

/// The components of a vector: from an object, from an array of four, which is how a scene passes
/// its 4-tuples, or from a scene's shorter tuples.
fn parts<T, const N: usize>(value: &Variant, origin: Origin<'_>) -> Option<[T; N]>
where
    T: DeriveVariant + FromScene + Copy + Default,
{
    let part = |leaf: &Variant| T::from_variant(leaf).or_else(|| T::from_scene(leaf.as_f32()?));
    match value {
        Variant::Object(_) => each(
            &entries(value, *["x", "y", "z", "w"].first_chunk::<N>()?)?,
            part,
        ),
        Variant::Array(_) if N == 4 => each(&items::<N>(value)?, part),
        Variant::EngineStruct(EngineStruct::Vector2(tuple)) if origin.is_scene() => {
            each(&tuple.to_array(), T::from_scene)
        }
        Variant::EngineStruct(EngineStruct::Vector3(tuple)) if origin.is_scene() => {
            each(&tuple.to_array(), T::from_scene)
        }
        _ => None,
    }
}

/// Converts exactly `N` items.
fn each<S: Copy, T: Copy + Default, const N: usize>(
    items: &[S],
    convert: impl Fn(S) -> Option<T>,
) -> Option<[T; N]> {
    let mut converted = [T::default(); N];
    for (slot, &item) in converted.iter_mut().zip(items.as_array::<N>()?) {
        *slot = convert(item)?;
    }
    Some(converted)
}

fn pose<V: DeriveVariant, R: DeriveVariant, T>(
    value: &Variant,
    origin: Origin<'_>,
    new: fn(V, R, V) -> T,
) -> Option<T> {
    let [position, rotation, scale] = entries(value, ["position", "rotation", "scale"])?;
    Some(new(
        V::decode(position, origin)?,
        R::decode(rotation, origin)?,
        V::decode(scale, origin)?,
    ))
}

fn spelled_color(value: &Variant) -> Option<Color> {
    let ([r, g, b], alpha) = match value {
        Variant::String(hex) => return Color::from_hex(hex),
        Variant::Array(channels) if channels.len() <= 4 => {
            (channels.first_chunk()?.each_ref(), channels.get(3))
        }
        Variant::Object(channels) => (entries(value, ["r", "g", "b"])?, channels.get("a")),
        _ => return None,
    };
    let alpha = alpha.map_or(Some(1.0), Variant::as_f32)?;
    Some(Color::new(r.as_f32()?, g.as_f32()?, b.as_f32()?, alpha))
}
