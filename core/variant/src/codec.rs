//! [`DeriveVariant`], the conversion between a Rust type and [`Variant`].

use std::any::type_name;

use perro_ids::LoadAsset;

use crate::Variant;
use crate::derived::{NameList, Written, replace};

/// Who wrote a value, which decides how strictly it is read.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// A script: every kind must match exactly.
    Script,
    /// A scene file. At any depth, an `f32` fits an `f64` and, truncated, any integer type that
    /// can hold it; a resource path loads into an asset ID; four numbers fit a quaternion.
    Scene(&'a dyn LoadAsset),
}

impl Origin<'_> {
    #[inline]
    pub(crate) fn is_scene(self) -> bool {
        matches!(self, Self::Scene(_))
    }
}

/// A type that converts to and from [`Variant`].
///
/// `#[derive(Variant)]` implements it. An implementation by hand needs only `from_variant` and
/// `to_variant`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not convert to and from `Variant`",
    label = "no `Variant` form",
    note = "put `#[derive(Variant)]` on a type of your own; a state field needs it only if it is `pub`"
)]
pub trait DeriveVariant: Sized {
    /// Reads a value, or gives `None` if it has another kind or shape.
    fn from_variant(value: &Variant) -> Option<Self>;

    /// Encodes a copy.
    fn to_variant(&self) -> Variant;

    /// Encodes the value, reusing its memory where the type can.
    #[inline]
    fn into_variant(self) -> Variant {
        self.to_variant()
    }

    /// Whether a dotted name can lead into this type.
    #[doc(hidden)]
    const HAS_MEMBERS: bool = false;

    /// `from_variant`, as strict as `origin` asks.
    #[doc(hidden)]
    #[inline]
    fn decode(value: &Variant, _origin: Origin<'_>) -> Option<Self> {
        Self::from_variant(value)
    }

    /// A write by name. It changes nothing when it fails.
    #[doc(hidden)]
    #[inline]
    fn assign(&mut self, new: &Variant, origin: Origin<'_>) -> Written {
        replace(self, new, origin)
    }

    /// Reads the member whose dotted name hashes to `wanted`; this value's hashes to `path`.
    #[doc(hidden)]
    #[inline]
    fn get_nested(&self, _path: u64, _wanted: u64) -> Option<Variant> {
        None
    }

    /// Writes the member that `get_nested` reads; `None` if there is no such member.
    #[doc(hidden)]
    #[inline]
    fn set_nested(
        &mut self,
        _path: u64,
        _wanted: u64,
        _new: &Variant,
        _origin: Origin<'_>,
    ) -> Option<Written> {
        None
    }

    /// Names every member that `get_nested` can reach.
    #[doc(hidden)]
    #[inline]
    fn list_members(&self, _list: &mut NameList) {}
}

/// Implements [`DeriveVariant`] from generic parameters, a type, an encoder, a decoder and any
/// further trait items.
macro_rules! codec {
    (
        [$($generics:tt)*] $ty:ty,
        |$this:pat_param| $encode:expr,
        |$value:pat_param, $origin:pat_param| $decode:expr,
        $($items:tt)*
    ) => {
        impl<$($generics)*> $crate::DeriveVariant for $ty {
            #[inline]
            fn from_variant(value: &$crate::Variant) -> Option<Self> {
                <Self as $crate::DeriveVariant>::decode(value, $crate::Origin::Script)
            }

            #[inline]
            fn to_variant(&self) -> $crate::Variant {
                let $this = self;
                $encode
            }

            #[inline]
            fn decode($value: &$crate::Variant, $origin: $crate::Origin<'_>) -> Option<Self> {
                $decode
            }

            $($items)*
        }
    };
}
pub(crate) use codec;

/// A [`Variant`] does not have the kind or shape of the type that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read `{target}` from this {actual} variant")]
pub struct VariantParseError {
    /// The name of the type that was asked for.
    pub target: &'static str,
    /// The [`Variant::kind_name`] of the value.
    pub actual: &'static str,
}

impl Variant {
    /// Reads the value as a `T`. Number types must match exactly.
    #[inline]
    pub fn parse<T: DeriveVariant>(&self) -> Result<T, VariantParseError> {
        T::from_variant(self).ok_or_else(|| VariantParseError {
            target: type_name::<T>(),
            actual: self.kind_name(),
        })
    }

    /// [`parse`](Self::parse), consuming the value.
    #[inline]
    pub fn into_parse<T: DeriveVariant>(self) -> Result<T, VariantParseError> {
        let parsed = self.parse();
        self.discard();
        parsed
    }

    /// [`parse`](Self::parse) without the error.
    #[inline]
    pub fn as_type<T: DeriveVariant>(&self) -> Option<T> {
        T::from_variant(self)
    }

    /// [`into_parse`](Self::into_parse) without the error.
    #[inline]
    pub fn into_type<T: DeriveVariant>(self) -> Option<T> {
        self.into_parse().ok()
    }

    /// Whether [`parse`](Self::parse) would succeed.
    #[inline]
    pub fn is_type<T: DeriveVariant>(&self) -> bool {
        self.as_type::<T>().is_some()
    }
}
