//! The fields of one struct or enum case, as the token lists that generated code repeats over.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Fields, Ident, Member};

/// Parallel lists with one entry per field, in declaration order.
pub(crate) struct FieldList {
    /// `weight` or `0`. Braces accept both, so every shape is written `Path { member: .. }`.
    pub members: Vec<Member>,
    /// The name in objects and dotted paths.
    pub names: Vec<String>,
    /// A local variable for the field.
    pub locals: Vec<Ident>,
    /// `<Type as DeriveVariant>`, so that a missing conversion is reported at the field's type.
    pub codecs: Vec<TokenStream>,
}

impl FieldList {
    pub fn new(fields: &Fields) -> Self {
        let name = |member| match member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(index) => index.index.to_string(),
        };
        let types = fields.iter().map(|field| &field.ty);
        Self {
            members: fields.members().collect(),
            names: fields.members().map(name).collect(),
            locals: (0..fields.len())
                .map(|index| format_ident!("field_{index}"))
                .collect(),
            codecs: types
                .map(|ty| quote!(<#ty as ::perro_api::variant::DeriveVariant>))
                .collect(),
        }
    }

    /// Builds `path` from `source`, an `Option<[&Variant; N]>`, or returns `None` early.
    pub fn decode(&self, path: &TokenStream, source: &TokenStream) -> TokenStream {
        let Self {
            members,
            locals,
            codecs,
            ..
        } = self;
        quote! {
            let [#(#locals),*] = #source?;
            ::core::option::Option::Some(#path { #(#members: #codecs::decode(#locals, origin)?),* })
        }
    }
}
