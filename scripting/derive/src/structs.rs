//! The trait items for a struct: its encoding, partial writes and dotted members.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Fields;

use crate::fields::FieldList;
use crate::options::Mode;

pub(crate) fn items(fields: &Fields, mode: Mode) -> TokenStream {
    let fields = FieldList::new(fields);
    let mut items = encoding(&fields, mode);
    if !fields.members.is_empty() {
        items.extend([partial_write(&fields), dotted_members(&fields)]);
    }
    items
}

fn encoding(fields: &FieldList, mode: Mode) -> TokenStream {
    let (members, names, codecs) = (&fields.members, &fields.names, &fields.codecs);
    let (encode, source) = match mode {
        Mode::Array => (
            quote!(__perro::listed([#(#names),*], [#(#codecs::to_variant(&self.#members)),*])),
            quote!(__perro::unlisted(value, [#(#names),*])),
        ),
        Mode::Object => (
            quote!(__perro::object([#((#names, #codecs::to_variant(&self.#members))),*])),
            quote!(__perro::entries(value, [#(#names),*])),
        ),
    };
    let decode = fields.decode(&quote!(Self), &source);
    quote! {
        fn to_variant(&self) -> __perro::Variant {
            #encode
        }

        fn decode(value: &__perro::Variant, origin: __perro::Origin<'_>) -> __perro::Option<Self> {
            #decode
        }
    }
}

/// Every given key is decoded before the first is stored, so a write lands whole or not at all.
fn partial_write(fields: &FieldList) -> TokenStream {
    let FieldList {
        members,
        names,
        locals,
        codecs,
    } = fields;
    quote! {
        fn assign(&mut self, new: &__perro::Variant, origin: __perro::Origin<'_>) -> __perro::Written {
            let __perro::Variant::Object(given) = new else {
                return __perro::replace(self, new, origin);
            };
            let [#(#locals),*] = __perro::patch(given, [#(#names),*])?;
            #(let #locals = __perro::staged(#locals, origin, #codecs::decode)?;)*
            #(__perro::store(&mut self.#members, #locals);)*
            __perro::Written::Ok(())
        }
    }
}

/// The struct's own names are compared first, so reaching one never searches a sibling map.
fn dotted_members(fields: &FieldList) -> TokenStream {
    let FieldList {
        members,
        names,
        locals,
        codecs,
    } = fields;
    let steps = names.iter().map(|name| format!(".{name}"));
    let paths = quote!(#(let #locals = __perro::hash_more(path, #steps);)*);
    quote! {
        const HAS_MEMBERS: bool = true;

        #[inline]
        fn get_nested(&self, path: u64, wanted: u64) -> __perro::Option<__perro::Variant> {
            #paths
            #(if wanted == #locals {
                return __perro::Option::Some(#codecs::to_variant(&self.#members));
            })*
            __perro::Option::None #(.or_else(|| #codecs::get_nested(&self.#members, #locals, wanted)))*
        }

        #[inline]
        fn set_nested(
            &mut self,
            path: u64,
            wanted: u64,
            new: &__perro::Variant,
            origin: __perro::Origin<'_>,
        ) -> __perro::Option<__perro::Written> {
            #paths
            #(if wanted == #locals {
                return __perro::Option::Some(#codecs::assign(&mut self.#members, new, origin));
            })*
            __perro::Option::None
                #(.or_else(|| #codecs::set_nested(&mut self.#members, #locals, wanted, new, origin)))*
        }

        fn list_members(&self, list: &mut __perro::NameList) {
            #(list.add(#names, |list| #codecs::list_members(&self.#members, list));)*
        }
    }
}
