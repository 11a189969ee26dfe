//! `methods!`: a script's methods, and a shim for each that can be called by name.
//!
//! Every `pub` function that starts with `&self` and a context has a shim, even one that no list of
//! values can call: `perro_glue` names the shims by that rule alone.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{
    FnArg, Ident, ImplItem, ImplItemFn, ReceiverKind, ReturnType, Safety, Signature, Type,
    Visibility, parse_quote,
};

use crate::block::{
    Block, conditions, context, declare_api, glue, inline, last_segment, type_arguments,
};
use crate::lifecycle::misplaced_parallel;

pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let Block { name, mut items } = syn::parse2(input)?;
    let mut shims = Vec::new();
    let mut errors = TokenStream::new();
    for item in &mut items {
        let ImplItem::Fn(method) = item else { continue };
        for attribute in method
            .attrs
            .extract_if(.., |a| a.path().is_ident("parallel"))
        {
            errors.extend(misplaced_parallel(attribute.path().span()).into_compile_error());
        }
        declare_api(method);
        inline(method, parse_quote!(#[inline]));
        if has_shim(method) {
            shims.push(shim(method));
        }
    }
    // In an editor there is no glue to declare the type, so a glob brings one in, which any other hides.
    let first = items.iter().find_map(|item| match item {
        ImplItem::Fn(method) => Some(method.sig.ident.to_string().replace("r#", "")),
        _ => None,
    });
    let module = format_ident!("__perro_{}_{}", name, first.unwrap_or_default());
    Ok(quote! {
        #[cfg(feature = "perro-editor")]
        mod #module {
            pub struct #name;
        }
        #[cfg(feature = "perro-editor")]
        pub use #module::*;

        impl #name {
            #(#items)*
            #(#shims)*
        }
        #errors
    })
}

fn has_shim(method: &ImplItemFn) -> bool {
    let mut inputs = method.sig.inputs.iter();
    !matches!(method.vis, Visibility::Inherited)
        && matches!(inputs.next(), Some(FnArg::Receiver(receiver))
            if matches!(receiver.kind, ReceiverKind::Reference(_, _, None)))
        && inputs.next().and_then(context).is_some()
}

fn shim(method: &ImplItemFn) -> TokenStream {
    let name = &method.sig.ident;
    let shim = format_ident!("__perro_call_{}", name, span = name.span());
    let [ctx, args] = ["ctx", "args"].map(|local| Ident::new(local, Span::mixed_site()));
    let body = shim_body(&method.sig, &ctx, &args);
    let (glue, conditions) = (glue(name.span()), conditions(&method.attrs));
    quote! {
        #conditions
        #[inline(always)]
        #[allow(deprecated, non_snake_case, unused_variables)]
        fn #shim<API: #glue::ScriptAPI + ?Sized>(
            #ctx: &mut #glue::ScriptContext<'_, API>,
            #args: &[#glue::Variant],
        ) -> ::core::result::Result<#glue::Variant, #glue::CallError> {
            #body
        }
    }
}

fn shim_body(signature: &Signature, ctx: &Ident, args: &Ident) -> TokenStream {
    let name = &signature.ident;
    let glue = glue(name.span());
    if !can_be_instantiated(signature) {
        return quote!(::core::result::Result::Err(#glue::CallError::Unknown));
    }
    let types: Vec<&Type> = (signature.inputs.iter().skip(2))
        .filter_map(|parameter| match parameter {
            FnArg::Typed(parameter) => Some(&*parameter.ty),
            FnArg::Receiver(_) => None,
        })
        .collect();
    let mut arguments = Vec::new();
    match types[..] {
        [only] if is_variant_list(only) => arguments.push(args.to_token_stream()),
        _ => {
            for (position, ty) in types.iter().enumerate() {
                match decode(ty, position, args) {
                    Some(argument) => arguments.push(argument),
                    None => return refusal(ty, position),
                }
            }
        }
    }
    let call = quote_spanned!(name.span()=> Self::#name(&Self, #ctx, #(#arguments),*));
    match &signature.output {
        ReturnType::Type(_, ty) if !is_nothing(ty) => {
            let glue = self::glue(ty.span());
            quote_spanned!(ty.span()=> {
                #[allow(clippy::useless_conversion)]
                let __value = #glue::Variant::from(#call);
                ::core::result::Result::Ok(__value)
            })
        }
        _ => quote!(#call; ::core::result::Result::Ok(#glue::Variant::Null)),
    }
}

/// Whether a plain call with decoded values settles all that the signature leaves open.
fn can_be_instantiated(signature: &Signature) -> bool {
    let contexts = signature.inputs.iter().filter_map(context);
    let settled: Vec<&Ident> = contexts.flat_map(type_arguments).collect();
    let generics = &signature.generics;
    signature.asyncness.is_none()
        && !matches!(signature.safety, Safety::Unsafe(_))
        && generics.const_params().next().is_none()
        && generics.type_params().all(|p| settled.contains(&&p.ident))
}

/// The expression for one argument; `None` for a type that no value can fill.
fn decode(ty: &Type, position: usize, args: &Ident) -> Option<TokenStream> {
    let span = ty.span();
    let glue = glue(span);
    let value = Ident::new("value", Span::mixed_site().located_at(span));
    let default = quote_spanned!(span=> ::core::default::Default::default());
    let (read, absent) = match ty {
        Type::Reference(reference) => {
            let for_ever = (reference.lifetime.as_ref()).is_some_and(|l| l.ident == "static");
            if !is_named(&reference.elem, "str") || reference.mutability.is_some() || for_ever {
                return None;
            }
            (quote!(#value.as_str()), default)
        }
        _ if is_open(ty.to_token_stream()) => return None,
        _ if is_named(ty, "Variant") => (
            quote!(::core::option::Option::Some(#value.clone())),
            quote!(#glue::Variant::Null),
        ),
        // Parsing would also take a number or a string for an ID.
        _ if is_named(ty, "NodeID") => (quote!(#value.as_node()), default),
        _ if is_named(ty, "TextureID") => (quote!(#value.as_texture()), default),
        _ => (
            quote_spanned!(span=> #glue::DeriveVariant::from_variant(#value)),
            default,
        ),
    };
    let refusal = refusal(ty, position);
    Some(quote_spanned! {span=>
        match #args.get(#position) {
            ::core::option::Option::Some(#value) => match #read {
                ::core::option::Option::Some(#value) => #value,
                ::core::option::Option::None => return #refusal,
            },
            ::core::option::Option::None => #absent,
        }
    })
}

fn refusal(ty: &Type, position: usize) -> TokenStream {
    let glue = glue(ty.span());
    let position = u8::try_from(position).unwrap_or(u8::MAX);
    let expected = spelling(ty);
    quote! {
        ::core::result::Result::Err(#glue::CallError::Argument { position: #position, expected: #expected })
    }
}

/// A type as people write it: with a space only between words and after a separator.
fn spelling(ty: &Type) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut text = String::new();
    for piece in ty.to_token_stream().to_string().split_whitespace() {
        if text.ends_with([',', ';']) || (text.ends_with(is_word) && piece.starts_with(is_word)) {
            text.push(' ');
        }
        text.push_str(piece);
    }
    text
}

/// Whether a type holds a borrow or an `impl Trait`, neither of which can be decoded.
fn is_open(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => is_open(group.stream()),
        TokenTree::Ident(word) => word == "impl",
        TokenTree::Punct(mark) => mark.as_char() == '&',
        TokenTree::Literal(_) => false,
    })
}

fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|segment| segment.ident == name)
}

fn is_variant_list(ty: &Type) -> bool {
    matches!(ty, Type::Reference(list) if list.mutability.is_none()
        && matches!(&*list.elem, Type::Slice(slice) if is_named(&slice.elem, "Variant")))
}

fn is_nothing(ty: &Type) -> bool {
    matches!(ty, Type::Tuple(tuple) if tuple.elems.is_empty()) || matches!(ty, Type::Never(_))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expansion of one method, without spaces. `CTX` stands for `&self` and the context.
    fn expanded(method: &str) -> String {
        let method = method.replace("CTX", "&self, ctx: &mut ScriptContext<'_, API>");
        let tokens = expand(format!("{{ {method} }}").parse().unwrap()).unwrap();
        syn::parse2::<syn::File>(tokens.clone()).unwrap();
        tokens.to_string().replace(' ', "")
    }

    #[test]
    fn only_public_methods_with_a_context_have_a_shim() {
        for (method, has_shim) in [
            ("pub fn f(CTX) {}", true),
            ("pub(crate) fn r#f(CTX) {}", true),
            ("fn f(CTX) {}", false),
            ("pub fn f(&self, n: u8) {}", false),
            ("pub fn f(ctx: &mut ScriptContext<'_, API>) {}", false),
        ] {
            let found = expanded(method).contains("fn__perro_call_f<");
            assert_eq!(found, has_shim, "{method}");
        }
    }

    #[test]
    fn each_kind_of_parameter_is_read_its_own_way() {
        for (parameters, reading) in [
            ("n: f32", "from_variant(value)"),
            ("n: &str", "value.as_str()"),
            ("n: NodeID", "value.as_node()"),
            ("n: TextureID", "value.as_texture()"),
            ("n: Variant", "value.clone()"),
            ("params: &[Variant]", "Self::f(&Self,ctx,args)"),
        ] {
            let text = expanded(&format!("pub fn f(CTX, {parameters}) {{}}"));
            assert!(text.contains(reading), "{text}");
        }
    }

    #[test]
    fn a_method_that_values_cannot_call_never_runs() {
        for method in [
            "pub fn f(CTX, n: u8, list: &[Variant]) {}",
            "pub fn f(CTX, n: &mut Vec<u8>) {}",
            "pub fn f(CTX, n: &'static str) {}",
            "pub fn f(CTX, n: Option<&str>) {}",
            "pub fn f(CTX, n: impl Fn()) {}",
            "pub fn f<T>(CTX, n: T) {}",
            "pub unsafe fn f(CTX) {}",
        ] {
            assert!(!expanded(method).contains("Self::f("), "{method}");
        }
    }

    #[test]
    fn a_shim_exists_exactly_when_its_method_does() {
        let text = expanded("#[cfg(unix)] pub fn f(CTX) {}");
        assert_eq!(text.matches("#[cfg(unix)]").count(), 2);
    }

    #[test]
    fn reports_spell_a_type_as_it_was_written() {
        for ty in ["Vec<(u8, String)>", "&mut Pack", "[f32; 3]", "a::B"] {
            assert_eq!(spelling(&syn::parse_str(ty).unwrap()), ty);
        }
    }
}
