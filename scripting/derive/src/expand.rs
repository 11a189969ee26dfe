//! Turns one type definition into its two impls, inside a block that leaks no name.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Result, parse_quote};

use crate::options::Options;
use crate::{enums, structs};

pub(crate) fn derive(input: TokenStream) -> Result<TokenStream> {
    let mut input: DeriveInput = syn::parse2(input)?;
    let options = Options::read(&input)?;
    let items = match &input.data {
        Data::Struct(data) => structs::items(&data.fields, options.mode),
        Data::Enum(data) => enums::items(data, options.tag)?,
        Data::Union(data) => {
            let message = "`Variant` cannot be derived for a union; use an enum";
            return Err(Error::new(data.union_token.span, message));
        }
    };
    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(__perro::DeriveVariant));
    }

    let (name, warnings) = (&input.ident, &options.warnings);
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    Ok(quote! {
        #warnings
        const _: () = {
            use ::perro_api::variant::derived as __perro;

            #[automatically_derived]
            impl #parameters __perro::DeriveVariant for #name #arguments #bounds {
                #[inline]
                fn from_variant(value: &__perro::Variant) -> __perro::Option<Self> {
                    <Self as __perro::DeriveVariant>::decode(value, __perro::Origin::Script)
                }

                #items
            }

            #[automatically_derived]
            impl #parameters ::core::convert::From<#name #arguments> for __perro::Variant #bounds {
                #[inline]
                fn from(value: #name #arguments) -> Self {
                    __perro::DeriveVariant::into_variant(value)
                }
            }
        };
    })
}

#[cfg(test)]
mod tests {
    use super::derive;

    fn error(source: &str) -> (String, String) {
        let error = derive(source.parse().unwrap()).unwrap_err();
        (error.to_string(), error.span().source_text().unwrap())
    }

    fn warnings(source: &str) -> usize {
        let output = derive(source.parse().unwrap()).unwrap().to_string();
        output.matches("deprecated").count()
    }

    #[test]
    fn errors_point_at_the_offending_tokens() {
        let modes = r#"expected "array" or "object""#;
        for (source, message, tokens) in [
            (r#"#[variant(mode = "map")] struct A;"#, modes, r#""map""#),
            ("#[variant(mode = object)] struct A;", modes, "object"),
            (
                r#"#[variant(tag = "u8")] enum A {}"#,
                r#""u16" or "string""#,
                r#""u8""#,
            ),
            ("#[variant(rename)] struct A;", "unknown option", "rename"),
            (
                r#"#[variant(mode = "array", mode = "object")] struct A;"#,
                "another value",
                r#"mode = "object""#,
            ),
            ("union A { a: u8 }", "union", "union"),
        ] {
            let (said, at) = error(source);
            assert!(said.contains(message), "{source}: {said}");
            assert_eq!(at, tokens, "{source}");
        }
    }

    #[test]
    fn an_attribute_without_effect_warns() {
        for source in [
            r#"#[variant(tag = "string")] struct A;"#,
            r#"#[variant(mode = "object")] enum A { B }"#,
            "struct A { #[variant(skip)] a: u8 }",
            "enum A { #[variant(skip)] B }",
            "#[node_ref(Node)] struct A;",
            "enum A { B(#[node_ref = 1] NodeID) }",
        ] {
            assert_eq!(warnings(source), 1, "{source}");
        }
    }

    #[test]
    fn attributes_in_their_place_are_quiet() {
        let source = r#"#[variant(mode = "object")] struct A(#[node_ref(Node2D, a::B,)] NodeID);"#;
        assert_eq!(warnings(source), 0);
    }
}
