//! [`Variant`], the dynamic value that carries arguments and variables between scripts.
//!
//! Conversions are exact: an `I64` is not an `i32`. Only values written in a scene file, where
//! every number is an `f32`, are read leniently; see [`Origin`].
//!
//! ```
//! use perro_variant::{Variant, params, variant};
//!
//! assert_eq!(variant!(7).as_i32(), Some(7));
//! assert_eq!(variant!(7).as_i64(), None);
//!
//! let pair = Variant::from(params!["oar", 2.0_f32].to_vec());
//! assert_eq!(pair.parse(), Ok(("oar".to_string(), 2.0_f32)));
//! ```

mod accessibility;
mod codec;
mod codecs;
#[doc(hidden)]
pub mod derived;
mod digest;
mod engine_struct;
mod ids;
mod matrix;
mod member;
mod names;
mod number;
mod params;
mod post;
mod post_set;
mod value;

pub use accessibility::{ColorBlindFilter, ColorBlindSetting, VisualAccessibilitySettings};
pub use codec::{DeriveVariant, Origin, VariantParseError};
pub use engine_struct::EngineStruct;
pub use ids::IDs;
pub use member::{SetError, digest_member, get_member, set_member};
pub use number::Number;
#[doc(hidden)]
pub use params::Params;
pub use post::{CustomPostParam, CustomPostParamValue, PostProcessEffect, PostProcessEntry};
pub use post_set::PostProcessSet;
pub use value::{Variant, VariantKind};
