//! The short ways to write a node: a bare type, and a literal that lists only some fields.
//!
//! Fields are assigned one by one to a default value, so those of a base type work through `Deref`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprStruct, Ident, Path, Stmt};

/// What follows `node =`.
pub fn node(expr: &Expr) -> TokenStream {
    match expr {
        Expr::Group(group) => node(&group.expr),
        Expr::Path(name) if name.qself.is_none() && ends_in_type(&name.path, 0) => {
            default(&name.path)
        }
        _ => value(expr),
    }
}

/// The builder call that copies the listed fields to a scene's root.
pub fn patch(literal: &ExprStruct) -> TokenStream {
    let [root, values] = ["_root", "_values"].map(|name| Ident::new(name, Span::mixed_site()));
    let (filled, members) = (filled(literal), literal.fields.iter().map(|f| &f.member));
    quote!(.patch(#filled, |#root, #values| {
        #(#root.#members = ::core::clone::Clone::clone(&#values.#members);)*
    }))
}

fn value(expr: &Expr) -> TokenStream {
    match expr {
        // An enum's case has no default, and a literal with a base is complete.
        Expr::Struct(literal) if literal.rest.is_none() && !ends_in_type(&literal.path, 1) => {
            filled(literal)
        }
        Expr::Block(block) if let [Stmt::Expr(inner, None)] = &block.block.stmts[..] => {
            inner.to_token_stream()
        }
        _ => expr.to_token_stream(),
    }
}

fn filled(literal: &ExprStruct) -> TokenStream {
    let (start, local) = (
        default(&literal.path),
        Ident::new("value", Span::mixed_site()),
    );
    let members = literal.fields.iter().map(|field| &field.member);
    let values = literal.fields.iter().map(|field| value(&field.expr));
    quote!({
        #[allow(unused_mut)]
        let mut #local = #start;
        #(#local.#members = #values;)*
        #local
    })
}

fn default(ty: &Path) -> TokenStream {
    quote_spanned!(ty.span()=> <#ty as ::core::default::Default>::default())
}

/// Whether the segment `back` places before the last is spelt as a type is: neither `snake_case`
/// nor a `CONSTANT`.
fn ends_in_type(path: &Path, back: usize) -> bool {
    path.segments.iter().nth_back(back).is_some_and(|segment| {
        let name = segment.ident.to_string();
        name.starts_with(char::is_uppercase)
            && (name.len() == 1 || name.contains(char::is_lowercase))
    })
}
