//! `#[State]`: a struct's `Default`, and access by name to its `pub` fields.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Expr, Field, Ident, ItemStruct, Member, Meta, Visibility};

use crate::block::{conditions, glue};

pub fn expand(arguments: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let mut state: ItemStruct = syn::parse2(item)?;
    // A mistake still leaves the struct, so that it causes one error only.
    let mut errors = Vec::new();
    if !arguments.is_empty() {
        let message = "`#[State]` takes no arguments";
        errors.push(Error::new_spanned(arguments, message));
    }
    if !state.generics.params.is_empty() {
        let message = "a `#[State]` struct cannot be generic";
        return Err(Error::new_spanned(&state.generics, message));
    }
    let members: Vec<Member> = state.fields.members().collect();
    let mut initial = Vec::new();
    for (field, member) in state.fields.iter_mut().zip(members) {
        let value = match take_default(field) {
            Ok(Some(value)) => value.into_token_stream(),
            Ok(None) => quote_spanned!(field.ty.span()=> ::core::default::Default::default()),
            Err(error) => {
                errors.push(error);
                quote!(::core::unreachable!())
            }
        };
        let conditions = conditions(&field.attrs);
        initial.push(quote!(#conditions #member: #value));
    }
    let name = &state.ident;
    let vars = vars(&state);
    let errors = errors.into_iter().map(Error::into_compile_error);
    Ok(quote! {
        #state

        impl ::core::default::Default for #name {
            #[inline]
            fn default() -> Self {
                Self { #(#initial),* }
            }
        }

        #vars
        #(#errors)*
    })
}

/// Strips the attributes that `#[State]` owns from a field, and returns its initial value.
fn take_default(field: &mut Field) -> syn::Result<Option<Expr>> {
    let attributes = &mut field.attrs;
    attributes.retain(|a| !a.path().is_ident("expose") && !a.path().is_ident("node_ref"));
    let defaults: Vec<_> = attributes
        .extract_if(.., |a| a.path().is_ident("default"))
        .collect();
    match &defaults[..] {
        [] => Ok(None),
        [default] => match &default.meta {
            Meta::NameValue(pair) => Ok(Some(pair.value.clone())),
            Meta::List(list) => list.parse_args().map(Some),
            Meta::Path(_) => {
                let message = "`#[default]` needs a value: `#[default = 1.0]`";
                Err(Error::new_spanned(default, message))
            }
        },
        [_, second, ..] => Err(Error::new_spanned(second, "a field takes one `#[default]`")),
    }
}

/// Whole fields are tried first, in a chain that compiles to a switch: only a dotted name pays for
/// a search through the fields' members.
fn vars(state: &ItemStruct) -> TokenStream {
    let [wanted, value, origin, found] =
        ["wanted", "value", "origin", "found"].map(|local| Ident::new(local, Span::mixed_site()));
    let this = quote!(self);
    let [
        mut get_whole,
        mut get_part,
        mut set_whole,
        mut set_part,
        mut digest,
    ] = std::array::from_fn(|_| TokenStream::new());
    for field in &state.fields {
        let (Some(name), false) = (&field.ident, matches!(field.vis, Visibility::Inherited)) else {
            continue;
        };
        let (ty, text) = (&field.ty, name.unraw().to_string());
        let (glue, conditions) = (glue(ty.span()), conditions(&field.attrs));
        let hash = quote!(const { #glue::ScriptMemberID::from_string(#text).0 });
        let get =
            quote_spanned!(ty.span()=> #glue::get_member::<#ty>(&#this.#name, #hash, #wanted));
        let set = quote_spanned! {ty.span()=>
            #glue::set_member::<#ty>(&mut #this.#name, #hash, #wanted, #value, #origin)
        };
        let term = quote_spanned!(ty.span()=> #glue::digest_member::<#ty>(&#this.#name, #hash));
        digest.extend(quote!(#conditions let #found = #found.wrapping_add(#term);));
        get_whole.extend(quote!(#conditions if #wanted == #hash { return #get; }));
        set_whole.extend(quote!(#conditions if #wanted == #hash { return #set; }));
        get_part.extend(quote! {
            #conditions
            if let #found @ ::core::option::Option::Some(_) = #get {
                return #found;
            }
        });
        set_part.extend(quote! {
            #conditions
            match #set {
                ::core::result::Result::Err(#glue::SetError::Unknown) => {}
                #found => return #found,
            }
        });
    }
    let (name, glue) = (&state.ident, glue(Span::call_site()));
    let fields = state.fields.iter().zip(state.fields.members()).map(|(field, member)| {
        let (ty, conditions) = (&field.ty, conditions(&field.attrs));
        let text = member.to_token_stream().to_string();
        let offset = quote!(::core::mem::offset_of!(Self, #member));
        quote!(#conditions #glue::Field::of::<#ty>(#text, #offset, <#glue::Probe<#ty>>::codec()))
    });
    quote! {
        #[allow(deprecated, unused_variables)]
        impl #glue::Vars for #name {
            #[inline]
            fn fields() -> ::std::vec::Vec<#glue::Field> {
                #[allow(unused_imports)]
                use #glue::NoCodec as _;
                ::std::vec::Vec::from([#(#fields),*])
            }

            #[inline]
            fn digest(&#this) -> u64 {
                let #found = 0_u64;
                #digest
                #found
            }

            #[inline]
            fn get_var(&#this, #wanted: #glue::ScriptMemberID) -> ::core::option::Option<#glue::Variant> {
                let #wanted = #wanted.0;
                #get_whole
                #get_part
                ::core::option::Option::None
            }

            #[inline]
            fn set_var(
                &mut #this,
                #wanted: #glue::ScriptMemberID,
                #value: &#glue::Variant,
                #origin: #glue::Origin<'_>,
            ) -> ::core::result::Result<(), #glue::SetError> {
                let #wanted = #wanted.0;
                #set_whole
                #set_part
                ::core::result::Result::Err(#glue::SetError::Unknown)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(item: &str) -> String {
        let tokens = expand(TokenStream::new(), item.parse().unwrap());
        let tokens = tokens.unwrap_or_else(Error::into_compile_error);
        syn::parse2::<syn::File>(tokens.clone()).unwrap();
        tokens.to_string().replace(' ', "")
    }

    #[test]
    fn both_spellings_of_a_default_reach_the_constructor() {
        let text = expanded(
            "struct S { #[default = 3 * 4] #[expose] a: u8, #[default(true)] #[node_ref(Node)] b: bool, c: u8 }",
        );
        assert!(text.starts_with("structS{a:u8,b:bool,c:u8}"), "{text}");
        assert!(text.contains("Self{a:3*4,b:true,c:::core::default::Default::default()}"));
    }

    #[test]
    fn only_public_fields_have_a_name() {
        let text = expanded("struct S { pub r#type: u8, pub(crate) near: u8, hidden: u8 }");
        assert!(text.contains("from_string(\"type\")") && text.contains("from_string(\"near\")"));
        assert!(!text.contains("from_string(\"hidden\")"));
    }

    #[test]
    fn mistakes_say_what_is_wrong() {
        for (item, error) in [
            ("struct S { #[default] a: u8 }", "needsavalue"),
            ("struct S { #[default = 1] #[default = 2] a: u8 }", "one`#"),
            ("struct S<T> { a: T }", "generic"),
            ("enum S { A }", "expected`struct`"),
        ] {
            assert!(expanded(item).contains(error), "{item}");
        }
    }
}
