//! `node_collection!`: turns a list of entries into the calls that fill a `NodeCollection`.
//!
//! Entries are pushed parents first, and each one's index is kept in a local that its children and
//! later `@key` references name. The author's expressions keep their spans.

mod syntax;
mod values;

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Ident};
use syntax::{Collection, Entry, Script, Source, VarValue};

pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let Collection { entries, root } = syn::parse2(input)?;
    let mut builder = Builder::default();
    for entry in &entries {
        builder.entry(entry, None)?;
    }
    let (all, api) = (collection(), api(Span::call_site()));
    let root = root.map(|key| builder.find(&key)).transpose()?.into_iter();
    let steps = builder.steps;
    Ok(quote!({
        #[allow(unused_mut)]
        let mut #all = #api::NodeCollection::new();
        #steps
        #(#all.set_root(#root);)*
        #all
    }))
}

/// The path of the types that the expansion uses, blamed on `span`.
fn api(span: Span) -> TokenStream {
    quote_spanned!(span=> ::perro_api::runtime_api)
}

fn collection() -> Ident {
    Ident::new("collection", Span::mixed_site())
}

struct Key {
    name: Ident,
    /// The local that holds the entry's index.
    index: Ident,
    top_level: bool,
}

#[derive(Default)]
struct Builder {
    steps: TokenStream,
    keys: Vec<Key>,
    count: usize,
}

impl Builder {
    /// The latest entry with that key; one at the top level before any that is nested.
    fn find(&self, name: &Ident) -> syn::Result<Ident> {
        let named = self.keys.iter().filter(|key| key.name == *name);
        let found = named.max_by_key(|key| key.top_level);
        found.map(|key| key.index.clone()).ok_or_else(|| {
            let message = format!("no entry before this point has the key `{name}`");
            Error::new(name.span(), message)
        })
    }

    fn entry(&mut self, entry: &Entry, within: Option<&Ident>) -> syn::Result<()> {
        let parent = match (within, &entry.parent) {
            (Some(_), Some(key)) => {
                let message = "an entry in `children` has its parent already; remove this `parent`";
                return Err(Error::new(key.span(), message));
            }
            (None, Some(key)) => Some(self.find(key)?),
            (within, None) => within.cloned(),
        };
        let parent = match parent {
            Some(index) => quote!(::core::option::Option::Some(#index)),
            None => quote!(::core::option::Option::None),
        };
        let all = collection();
        let index = format_ident!("_entry_{}", self.count, span = Span::mixed_site());
        self.count += 1;
        self.keys.extend(entry.key.iter().map(|name| Key {
            name: name.clone(),
            index: index.clone(),
            top_level: within.is_none(),
        }));

        let step = match &entry.source {
            Source::Collection(nested) => quote!(let #index = #all.extend(&(#nested), #parent);),
            Source::Node(node) => {
                let (api, node, rest) = (api(node.span()), values::node(node), self.rest(entry)?);
                quote! {
                    let #index = #all.len();
                    #all.push(#api::NodeSpec::new(#node).parent(#parent) #rest);
                }
            }
            Source::Scene { path, patches } => {
                let (api, rest) = (api(path.span()), self.rest(entry)?);
                let patches = patches.iter().map(values::patch);
                quote! {
                    let #index = #all.len();
                    #all.push_scene(#api::NodeSceneSpec::new(&(#path)) #(#patches)* .parent(#parent) #rest);
                }
            }
        };
        self.steps.extend(step);
        let mut children = entry.children.iter();
        children.try_for_each(|child| self.entry(child, Some(&index)))
    }

    /// The builder calls that nodes and scenes have in common.
    fn rest(&self, entry: &Entry) -> syn::Result<TokenStream> {
        let name = match (&entry.name, &entry.key) {
            (Some(name), _) => quote!(.name(#name)),
            (None, Some(key)) => {
                let name = key.unraw().to_string();
                quote!(.name(#name))
            }
            (None, None) => TokenStream::new(),
        };
        let tags = entry.tags.iter();
        let script = entry.script.as_ref().map(|script| self.script(script));
        let script = script.transpose()?.into_iter();
        Ok(quote!(#name #(.tags(&(#tags)))* #(.script(#script))*))
    }

    fn script(&self, Script { path, vars }: &Script) -> syn::Result<TokenStream> {
        let api = api(path.span());
        let mut script = quote!(#api::NodeScriptSpec::new(&(#path)));
        for (name, value) in vars {
            script.extend(match value {
                VarValue::Value(value) => quote!(.var(#name, #value)),
                VarValue::Entry(key) => {
                    let index = self.find(key)?;
                    quote!(.node_var(#name, #index))
                }
            });
        }
        Ok(script)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mistake_has_its_own_message() {
        for (input, expected) in [
            ("{ name = \"a\" }", "needs a `node`, a `scene` or"),
            ("{ node = A, scene = \"b\" }", "one of `node`"),
            ("{ node = A, name = a, name = b }", "`name` is given twice"),
            ("{ node = A, nmae = a }", "unknown field `nmae`"),
            ("{ node: A }", "expected `=`"),
            ("{ node = A, parent = b }", "expected `@`"),
            ("{ node = A, parent = @b }, b: { node = A }", "key `b`"),
            ("a: { node = A, parent = @a }", "key `a`"),
            ("root = @b, a: { node = A }", "key `b`"),
            ("{ collection = c, tags = t }", "takes no `tags`"),
            ("{ node = A, script = { vars = {} } }", "needs a `path`"),
            ("{ scene = { path = p, patch = A } }", "a patch is written"),
            (
                "{ node = A, script = { path = p, vars = { a: @b } } }",
                "key `b`",
            ),
            (
                "a: { node = A, children = [{ node = A, parent = @a }] }",
                "has its parent already",
            ),
        ] {
            let error = expand(input.parse().unwrap()).unwrap_err().to_string();
            assert!(error.contains(expected), "{input}: {error}");
        }
    }
}
