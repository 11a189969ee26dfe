//! The macros that a script is written with: `#[State]`, `lifecycle!`, `methods!` and
//! `node_collection!`.
//!
//! Whatever can fail to compile because of an author's types is emitted here, under the author's
//! spans, so that rustc blames the author's line. The glue that `perro_glue` appends to a script
//! only names these results: the trait `__PerroHooks`, and a `__perro_call_<name>` function per
//! method that can be called by name. In return it declares `__PerroBehaviour`.

mod block;
mod collection;
mod lifecycle;
mod message;
mod methods;
mod state;

use proc_macro::TokenStream;

/// Marks the struct that holds a script's data, one value per node.
///
/// The struct gains `Default`, and its `pub` fields can be read and written by name. A field takes
/// `#[default = expr]` or `#[default(expr)]`, and the editor hints `#[expose]` and `#[node_ref(..)]`.
#[proc_macro_attribute]
#[allow(non_snake_case)]
pub fn State(arguments: TokenStream, item: TokenStream) -> TokenStream {
    finish(state::expand(arguments.into(), item.into()))
}

/// Declares a script's unit struct (`Script`, or the name before the braces) and its hooks.
///
/// The hooks are `on_init`, `on_all_init`, `on_update`, `on_fixed_update` and `on_removal`, each
/// `fn(&self, ctx: &mut ScriptContext<'_, API>)`. `#[parallel]` on one of the two update hooks runs
/// it on all cores over a frozen world.
#[proc_macro]
pub fn lifecycle(input: TokenStream) -> TokenStream {
    finish(lifecycle::expand(input.into()))
}

/// Adds methods to a script, declaring `API` for those that take the context.
///
/// A `pub` method that starts with `&self` and the context can also be called by name.
#[proc_macro]
pub fn methods(input: TokenStream) -> TokenStream {
    finish(methods::expand(input.into()))
}

/// Describes a tree of nodes, as a `NodeCollection` that `create_nodes!` can build any number of times.
///
/// The body is a list of `{ fields }` or `key: { fields }`. A key names its node, unless `name` does,
/// and lets later entries say `@key`. `root = @key` picks the entry that stands for the collection
/// when it is nested in another.
///
/// | Field | Value |
/// |---|---|
/// | `node` | `Type`, `Type { field: value }` with defaults for the rest, or an expression |
/// | `scene` | a path, or `{ path = .., patch = Type { field: value } }` |
/// | `collection` | another collection, whose entries are copied in |
/// | `name`, `tags` | as for `create_node!` |
/// | `script` | a path, or `{ path = .., vars = { name: value, other: @key } }` |
/// | `children`, `parent` | `[ entries ]`; `@key` |
#[proc_macro]
pub fn node_collection(input: TokenStream) -> TokenStream {
    finish(collection::expand(input.into()))
}

/// Something to display, from a format string and its arguments or from one value.
#[doc(hidden)]
#[proc_macro]
pub fn log_message(input: TokenStream) -> TokenStream {
    message::expand(input.into()).into()
}

fn finish(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
