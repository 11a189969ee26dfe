//! What `lifecycle!` and `methods!` share: the `Name { items }` input and the context parameter.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::parse::{Parse, ParseStream};
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, FnArg, GenericArgument, Ident, ImplItem, ImplItemFn, PathArguments, PathSegment,
    Type, parse_quote, parse_quote_spanned,
};

/// A macro's input: the script's type, and the items written for it.
pub struct Block {
    pub name: Ident,
    pub items: Vec<ImplItem>,
}

impl Parse for Block {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let name: Option<Ident> = input.parse()?;
        let body;
        let braces = syn::braced!(body in input);
        let mut items = Vec::new();
        while !body.is_empty() {
            items.push(body.parse()?);
        }
        let name = name.unwrap_or_else(|| Ident::new("Script", braces.span.open()));
        Ok(Self { name, items })
    }
}

/// The path of the engine's support module, blamed on `span`.
pub fn glue(span: Span) -> TokenStream {
    quote_spanned!(span=> ::perro_api::glue)
}

/// The attributes that decide whether an item exists; whatever names the item repeats them.
pub fn conditions(attributes: &[Attribute]) -> TokenStream {
    let conditions = attributes.iter().filter(|a| a.path().is_ident("cfg"));
    quote::quote!(#(#conditions)*)
}

/// The last segment of a type that is a plain path.
pub fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Path(path) if path.qself.is_none() => path.path.segments.last(),
        Type::Group(group) => last_segment(&group.elem),
        Type::Paren(paren) => last_segment(&paren.elem),
        _ => None,
    }
}

/// The `ScriptContext<..>` that a parameter borrows, if it does.
pub fn context(parameter: &FnArg) -> Option<&PathSegment> {
    let FnArg::Typed(parameter) = parameter else {
        return None;
    };
    let Type::Reference(reference) = &*parameter.ty else {
        return None;
    };
    last_segment(&reference.elem).filter(|segment| segment.ident == "ScriptContext")
}

/// The names of a segment's type arguments: `API` for `ScriptContext<'_, API>`.
pub fn type_arguments(segment: &PathSegment) -> Vec<&Ident> {
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return Vec::new();
    };
    let names = arguments.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(&last_segment(ty)?.ident),
        _ => None,
    });
    names.collect()
}

/// Declares the type parameter `API` on a function whose context names it.
pub fn declare_api(function: &mut ImplItemFn) {
    OlderContext.visit_impl_item_fn_mut(function);
    let signature = &mut function.sig;
    let contexts = signature.inputs.iter().filter_map(context);
    let named = contexts
        .flat_map(type_arguments)
        .find(|name| *name == "API");
    let declared = signature.generics.type_params().any(|p| p.ident == "API");
    if let (Some(api), false) = (named, declared) {
        let glue = glue(api.span());
        let parameter = parse_quote_spanned!(api.span()=> #api: #glue::ScriptAPI + ?Sized);
        signature.generics.params.push(parameter);
    }
}

/// Adds `hint` unless the author chose how the function is inlined.
pub fn inline(function: &mut ImplItemFn, hint: Attribute) {
    let chosen = |a: &Attribute| a.path().is_ident("inline") || a.path().is_ident("cold");
    if !function.attrs.iter().any(chosen) {
        function.attrs.push(hint);
    }
}

/// Respells `ScriptContext<'_, RT, RS, IP>` as `ScriptContext<'_, API>`.
struct OlderContext;

impl VisitMut for OlderContext {
    fn visit_path_segment_mut(&mut self, segment: &mut PathSegment) {
        if segment.ident == "ScriptContext"
            && let [rt, rs, ip] = type_arguments(segment)[..]
            && (rt == "RT" && rs == "RS" && ip == "IP")
        {
            let api = Ident::new("API", rt.span());
            if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
                let written = std::mem::take(&mut arguments.args).into_iter();
                let lifetimes = written.filter(|a| matches!(a, GenericArgument::Lifetime(_)));
                arguments.args = lifetimes.chain([parse_quote!(#api)]).collect();
            }
        }
        visit_mut::visit_path_segment_mut(self, segment);
    }
}
