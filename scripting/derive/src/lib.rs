//! `#[derive(Variant)]`: conversion of a script's own types to and from `Variant`.
//!
//! The generated code names everything through `::perro_api::variant`. Its behaviour is tested
//! in `perro_variant`; the tests here cover what an author is told about a mistake.

mod enums;
mod expand;
mod fields;
mod options;
mod structs;

use proc_macro::TokenStream;

/// Implements `DeriveVariant` and `From<T> for Variant` for a struct or an enum.
///
/// | Shape | Encoding |
/// |---|---|
/// | struct, or with `#[variant(mode = "array")]` | an array of the fields, in order |
/// | struct with `#[variant(mode = "object")]` | an object keyed by field name |
/// | unit case | the tag |
/// | case with data | `[tag, field, ...]` |
///
/// A tag is the case's position as a `u16`, or its name with `#[variant(tag = "string")]`.
/// Private fields are encoded too. `#[node_ref(Type, ...)]` on a field is a hint for editors.
#[proc_macro_derive(Variant, attributes(variant, node_ref))]
pub fn variant(input: TokenStream) -> TokenStream {
    expand::derive(input.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Another name for [`Variant`].
#[proc_macro_derive(DeriveVariant, attributes(variant, node_ref))]
pub fn derive_variant(input: TokenStream) -> TokenStream {
    variant(input)
}
