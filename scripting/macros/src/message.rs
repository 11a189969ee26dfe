//! The arguments of a log macro. A declarative macro cannot tell `"hp {hp}"` from `42`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::Parser;
use syn::{Expr, LitStr, Token, punctuated::Punctuated};

pub fn expand(input: TokenStream) -> TokenStream {
    let values = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(input.clone());
    match &Vec::from_iter(values.unwrap_or_default())[..] {
        [value] if syn::parse2::<LitStr>(quote!(#value)).is_err() => quote!(&(#value)),
        _ => quote!(::std::format_args!(#input)),
    }
}
