//! The trait items for an enum. A case's number is its position; discriminants play no part.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{DataEnum, Error, Fields, Result};

use crate::fields::FieldList;
use crate::options::{Tag, named};

pub(crate) fn items(data: &DataEnum, tag: Tag) -> Result<TokenStream> {
    let (mut case_names, mut encoders, mut decoders) = (Vec::new(), Vec::new(), Vec::new());
    let mut null = TokenStream::new();
    for (position, case) in data.variants.iter().enumerate() {
        let ident = &case.ident;
        let position = u16::try_from(position)
            .map_err(|_| Error::new(ident.span(), "a `Variant` enum has at most 65,536 cases"))?;
        let name = ident.unraw().to_string();
        let label = match tag {
            Tag::Position => quote!(__perro::numbered(#position, #name)),
            Tag::Name => quote!(__perro::Variant::from(#name)),
        };
        case_names.push(name);

        if matches!(case.fields, Fields::Unit) {
            encoders.push(quote!(Self::#ident => #label));
            decoders.push(quote!(#position => data.fields([]).map(|[]| Self::#ident)));
            if named(&case.attrs, "default").next().is_some() {
                null = quote!(if value.is_null() { return __perro::Option::Some(Self::#ident); });
            }
            continue;
        }
        let fields = FieldList::new(&case.fields);
        let FieldList {
            members,
            names,
            locals,
            codecs,
        } = &fields;
        encoders.push(quote! {
            Self::#ident { #(#members: ref #locals),* } =>
                __perro::array([#label, #(#codecs::to_variant(#locals)),*])
        });
        let decode = fields.decode(&quote!(Self::#ident), &quote!(data.fields([#(#names),*])));
        decoders.push(quote!(#position => { #decode }));
    }

    let numbered = tag == Tag::Position;
    Ok(quote! {
        #[inline]
        fn to_variant(&self) -> __perro::Variant {
            match *self { #(#encoders,)* }
        }

        #[inline]
        fn decode(value: &__perro::Variant, origin: __perro::Origin<'_>) -> __perro::Option<Self> {
            #null
            let (position, data) = __perro::case(value, &[#(#case_names),*], #numbered)?;
            match position { #(#decoders,)* _ => __perro::Option::None }
        }
    })
}
