//! `lifecycle!`: the script's unit struct and its hooks.
//!
//! Hooks implement a trait of the script's own module. A method may therefore share a hook's name,
//! and rustc checks each hook's signature at the author's line.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Ident, ImplItem, ImplItemFn, Meta, Visibility, parse_quote};

use crate::block::{Block, conditions, declare_api, glue, inline};

const HOOKS: [&str; 5] = [
    "on_init",
    "on_all_init",
    "on_update",
    "on_fixed_update",
    "on_removal",
];

pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let Block { name, items } = syn::parse2(input)?;
    let mut hooks = Vec::new();
    // A refused item still leaves the struct and the trait, so that it causes one error only.
    let mut checks = TokenStream::new();
    for item in items {
        match hook(item) {
            Ok((hook, check)) => {
                hooks.push(hook);
                checks.extend(check);
            }
            Err(error) => checks.extend(error.into_compile_error()),
        }
    }
    let names = HOOKS.map(|hook| Ident::new(hook, Span::call_site()));
    let glue = glue(Span::call_site());
    Ok(quote! {
        /// The behaviour of this script. Its data is in its state.
        #[derive(Clone, Copy, Default)]
        pub struct #name;

        trait __PerroHooks {
            #(
                #[inline(always)]
                fn #names<API: #glue::ScriptAPI + ?Sized>(&self, _: &mut #glue::ScriptContext<'_, API>) {}
            )*
        }

        impl __PerroHooks for #name {
            #(#hooks)*
        }

        #checks
    })
}

/// The hook as a trait method, and the check that its state suits `#[parallel]`, if it asks for that.
fn hook(item: ImplItem) -> syn::Result<(ImplItemFn, Option<TokenStream>)> {
    let not_a_hook = |span| {
        let hooks = HOOKS.join("`, `");
        let message = format!("`lifecycle!` holds only `{hooks}`; put other items in `methods!`");
        Error::new(span, message)
    };
    let mut hook = match item {
        ImplItem::Fn(hook) if HOOKS.iter().any(|name| hook.sig.ident == name) => hook,
        ImplItem::Fn(other) => return Err(not_a_hook(other.sig.ident.span())),
        other => return Err(not_a_hook(other.span())),
    };
    let mut check = None;
    let parallel = hook.attrs.extract_if(.., |a| a.path().is_ident("parallel"));
    for attribute in parallel.collect::<Vec<_>>() {
        let span = attribute.path().span();
        if !matches!(attribute.meta, Meta::Path(_)) {
            return Err(Error::new(span, "`#[parallel]` takes no arguments"));
        }
        if hook.sig.ident != "on_update" && hook.sig.ident != "on_fixed_update" {
            return Err(misplaced_parallel(span));
        }
        let (glue, conditions) = (glue(span), conditions(&hook.attrs));
        check = Some(quote_spanned! {span=>
            #[cfg(not(feature = "perro-editor"))]
            #conditions
            const _: () = #glue::assert_plain::<<__PerroBehaviour as #glue::Behaviour>::State>();
        });
    }
    hook.vis = Visibility::Inherited;
    declare_api(&mut hook);
    inline(&mut hook, parse_quote!(#[inline(always)]));
    Ok((hook, check))
}

/// The error for a `#[parallel]` on anything but an update hook.
pub fn misplaced_parallel(span: Span) -> Error {
    let message = "`#[parallel]` belongs on `on_update` or `on_fixed_update` in `lifecycle!`";
    Error::new(span, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(input: &str) -> String {
        let tokens = expand(input.parse().unwrap()).unwrap();
        tokens.to_string().replace(' ', "")
    }

    #[test]
    fn the_older_context_becomes_the_current_one() {
        let text = expanded("{ fn on_init(&self, c: &mut ScriptContext<'_, RT, RS, IP>) {} }");
        let hook =
            "fnon_init<API:::perro_api::glue::ScriptAPI+?Sized>(&self,c:&mutScriptContext<'_,API>)";
        assert!(text.contains(hook), "{text}");
    }

    #[test]
    fn parallel_turns_into_a_check_of_the_state() {
        let text = expanded("Bat { #[cfg(unix)] #[parallel] fn on_update(&self) {} }");
        assert!(text.contains("pubstructBat;"));
        assert!(text.contains("#[cfg(unix)]const_:()=::perro_api::glue::assert_plain"));
        assert!(!text.contains("#[parallel]"));
    }

    #[test]
    fn mistakes_are_errors_that_keep_the_struct() {
        for (input, error) in [
            ("{ fn on_updaet(&self) {} }", "holdsonly"),
            ("{ const N: u8 = 1; }", "holdsonly"),
            ("{ #[parallel] fn on_init(&self) {} }", "belongson"),
            ("{ #[parallel(4)] fn on_update(&self) {} }", "noarguments"),
        ] {
            let text = expanded(input);
            assert!(text.contains(error), "{text}");
            assert!(text.contains("pubstructScript;"));
        }
    }
}
