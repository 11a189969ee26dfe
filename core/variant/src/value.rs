//! The [`Variant`] enum with its constructors, its untyped accessors and its text form.
//!
//! A `Variant` is at most 48 bytes, and one that holds a scalar, an ID or a vector owns no memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use perro_ids::{ResPath, ResPathBuf};

use crate::{EngineStruct, IDs, Number};

/// The entries of a [`Variant::Object`].
pub(crate) type Object = BTreeMap<Arc<str>, Variant>;

/// A value whose type is known only at run time.
#[derive(Clone, Debug, PartialEq)]
pub enum Variant {
    /// Shared text.
    String(Arc<str>),
    /// Shared bytes.
    Bytes(Arc<[u8]>),
    /// One of the engine's math types or picture settings.
    EngineStruct(EngineStruct),
    /// A list of values of any kinds.
    Array(Vec<Variant>),
    /// Named values, sorted by name.
    Object(BTreeMap<Arc<str>, Variant>),
    // With the cases that own nothing last, their drop code is one comparison and no jump table.
    /// No value; also the result of a by-name access that misses.
    Null,
    /// True or false.
    Bool(bool),
    /// A number that remembers its Rust type.
    Number(Number),
    /// The ID of a node, an asset or a name.
    ID(IDs),
}

const _: () = assert!(size_of::<Variant>() <= 48);

macro_rules! kinds {
    ($($kind:ident)*) => {
        /// Which case a [`Variant`] is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum VariantKind {
            $(#[doc = concat!("[`Variant::", stringify!($kind), "`].")] $kind,)*
        }

        impl VariantKind {
            /// The name of the case, such as `"Number"`.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($kind),)*
                }
            }
        }

        impl Variant {
            /// Which case this is.
            #[inline]
            pub const fn kind(&self) -> VariantKind {
                match self {
                    $(Self::$kind { .. } => VariantKind::$kind,)*
                }
            }
        }
    };
}
kinds!(Null Bool Number String Bytes ID EngineStruct Array Object);

/// Declares `fn name(receiver) -> Option<Type>` from the one pattern that gives `Some`.
macro_rules! accessors {
    ($($(#[$doc:meta])* $name:ident($this:ty) -> $ty:ty { $pattern:pat => $value:expr })*) => {
        impl $crate::Variant {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(self: $this) -> Option<$ty> {
                match self {
                    $pattern => Some($value),
                    _ => None,
                }
            }
        )*}
    };
}
pub(crate) use accessors;

/// Declares `From<Type> for Variant` from an expression.
macro_rules! conversions {
    ($($value:ident: $ty:ty => $variant:expr;)*) => {$(
        impl From<$ty> for $crate::Variant {
            #[inline]
            fn from($value: $ty) -> Self {
                $variant
            }
        }
    )*};
}
pub(crate) use conversions;

accessors! {
    /// The value, if this is a `Bool`.
    as_bool(&Self) -> bool { Self::Bool(value) => *value }
    /// The number, whatever its type.
    as_number(&Self) -> Number { Self::Number(number) => *number }
    /// The text, if this is a `String`.
    as_str(&Self) -> &str { Self::String(text) => text }
    /// The bytes, if this is `Bytes`.
    as_bytes(&Self) -> &[u8] { Self::Bytes(bytes) => bytes }
    /// The ID, whatever its type.
    as_id(&Self) -> IDs { Self::ID(id) => *id }
    /// The items, if this is an `Array`.
    as_array(&Self) -> &[Variant] { Self::Array(items) => items }
    /// The items to edit, if this is an `Array`.
    as_array_mut(&mut Self) -> &mut Vec<Variant> { Self::Array(items) => items }
    /// The entries, if this is an `Object`.
    as_object(&Self) -> &BTreeMap<Arc<str>, Variant> { Self::Object(entries) => entries }
    /// The entries to edit, if this is an `Object`.
    as_object_mut(&mut Self) -> &mut BTreeMap<Arc<str>, Variant> { Self::Object(entries) => entries }
}

conversions! {
    _nothing: () => Self::Null;
    value: bool => Self::Bool(value);
    number: Number => Self::Number(number);
    id: IDs => Self::ID(id);
    value: EngineStruct => Self::EngineStruct(value);
    text: &str => Self::string(text);
    text: String => Self::string(text);
    text: &String => Self::string(text);
    text: Cow<'_, str> => Self::string(text);
    text: Arc<str> => Self::String(text);
    path: &ResPath => Self::string(path);
    path: ResPathBuf => Self::string(path);
    path: &ResPathBuf => Self::string(path);
    bytes: &[u8] => Self::bytes(bytes);
    bytes: Vec<u8> => Self::bytes(bytes);
    bytes: Arc<[u8]> => Self::Bytes(bytes);
    items: Vec<Variant> => Self::Array(items);
    entries: BTreeMap<Arc<str>, Variant> => Self::Object(entries);
}

impl Variant {
    /// [`Variant::Null`].
    #[inline]
    pub const fn null() -> Self {
        Self::Null
    }

    /// A copy of `text`.
    pub fn string(text: impl AsRef<str>) -> Self {
        Self::String(text.as_ref().into())
    }

    /// A copy of `bytes`.
    pub fn bytes(bytes: impl AsRef<[u8]>) -> Self {
        Self::Bytes(bytes.as_ref().into())
    }

    /// An empty array.
    #[inline]
    pub const fn array() -> Self {
        Self::Array(Vec::new())
    }

    /// An empty object.
    #[inline]
    pub const fn object() -> Self {
        Self::Object(BTreeMap::new())
    }

    /// The name of the case, such as `"Number"`.
    #[inline]
    pub const fn kind_name(&self) -> &'static str {
        self.kind().as_str()
    }

    /// Whether this is [`Variant::Null`].
    #[inline]
    pub const fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Drops the value, at the price of one inline test if it owns no memory.
    ///
    /// The compiler's own drop code for `Variant` is recursive, so it tends to stay a call.
    #[inline(always)]
    pub fn discard(self) {
        if !self.owns_memory() {
            std::mem::forget(self);
        }
    }

    #[inline(always)]
    pub(crate) const fn owns_memory(&self) -> bool {
        match self {
            Self::Null | Self::Bool(_) | Self::Number(_) | Self::ID(_) => false,
            Self::EngineStruct(value) => value.owns_memory(),
            Self::String(_) | Self::Bytes(_) | Self::Array(_) | Self::Object(_) => true,
        }
    }
}

impl fmt::Display for VariantKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::String(text) => write!(f, "{text:?}"),
            Self::Bytes(bytes) => write!(f, "<bytes:{}>", bytes.len()),
            Self::ID(id) => id.fmt(f),
            Self::EngineStruct(value) => value.fmt(f),
            Self::Array(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_str("]")
            }
            Self::Object(entries) => {
                f.write_str("{")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}{key:?}: {value}", comma(index))?;
                }
                f.write_str("}")
            }
        }
    }
}
