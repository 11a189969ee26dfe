//! What makes a file a script: a `#[State]` struct, `lifecycle!` or `methods!` among its items.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{FnArg, Ident, ImplItem, ImplItemFn, Item, ItemMacro, ReceiverKind, Type, Visibility};

use crate::condition::Condition;
use crate::file::{ends_in, name_of};

#[derive(Default)]
pub struct Script {
    /// The first whose condition holds is the script's state.
    pub states: Vec<State>,
    pub lifecycles: Vec<Block>,
    pub methods: Vec<Block>,
}

pub struct State {
    pub name: Ident,
    pub condition: Condition,
    pub public_fields: Vec<String>,
}

/// The input of one `lifecycle!` or `methods!`.
pub struct Block {
    /// The script's unit struct.
    pub name: Ident,
    pub condition: Condition,
    pub items: Vec<ImplItem>,
}

/// A function of a block.
pub struct Function<'a> {
    pub owner: &'a Ident,
    pub condition: Condition,
    pub syntax: &'a ImplItemFn,
}

impl Script {
    pub fn find(file: &syn::File, warn: &mut impl FnMut(Span, &str)) -> syn::Result<Option<Self>> {
        let mut script = Self::default();
        for item in &file.items {
            match item {
                Item::Struct(item) if item.attrs.iter().any(|a| ends_in(a.path(), "State")) => {
                    if script.states.iter().any(|state| state.condition.always()) {
                        let message =
                            "a script has one `#[State]`; this second one is not attached";
                        warn(item.ident.span(), message);
                    }
                    let public = item.fields.iter().filter(|field| is_public(&field.vis));
                    script.states.push(State {
                        name: item.ident.clone(),
                        condition: Condition::of(&item.attrs),
                        public_fields: public.flat_map(|f| &f.ident).map(name_of).collect(),
                    });
                }
                Item::Macro(item) if ends_in(&item.mac.path, "lifecycle") => {
                    let block = Block::parse(item)?;
                    let mut earlier = script.lifecycles.iter();
                    if block.condition.always() && earlier.any(|other| other.condition.always()) {
                        let message =
                            "a script has one `lifecycle!`; move these hooks to the first";
                        return Err(syn::Error::new(item.mac.path.span(), message));
                    }
                    script.lifecycles.push(block);
                }
                Item::Macro(item) if ends_in(&item.mac.path, "methods") => {
                    script.methods.push(Block::parse(item)?);
                }
                Item::Macro(item) if item.ident.is_some() => {
                    warn_of_blocks_in_rules(item.mac.tokens.clone(), warn)
                }
                Item::Mod(module) => warn_of_nested_blocks(module, warn),
                _ => {}
            }
        }
        let marks = script.states.len() + script.lifecycles.len() + script.methods.len();
        Ok((marks > 0).then_some(script))
    }

    /// The hooks that have a body to run.
    pub fn hooks(&self) -> impl Iterator<Item = Function<'_>> {
        let hooks = self.lifecycles.iter().flat_map(Block::functions);
        hooks.filter(|hook| !hook.syntax.block.stmts.is_empty())
    }

    pub fn update_hooks(&self) -> impl Iterator<Item = Function<'_>> {
        (self.hooks()).filter(|hook| matches!(&*hook.name(), "on_update" | "on_fixed_update"))
    }

    /// The methods for which `methods!` makes a by-name shim.
    pub fn callable(&self) -> impl Iterator<Item = Function<'_>> {
        (self.all_methods())
            .filter(|method| is_public(&method.syntax.vis) && method.takes_context())
    }

    pub fn all_methods(&self) -> impl Iterator<Item = Function<'_>> {
        self.methods.iter().flat_map(Block::functions)
    }
}

impl Block {
    fn parse(item: &ItemMacro) -> syn::Result<Self> {
        item.mac.parse_body_with(|input: ParseStream<'_>| {
            let name: Option<Ident> = input.parse()?;
            let body;
            syn::braced!(body in input);
            let mut items = Vec::new();
            while !body.is_empty() {
                items.push(body.parse()?);
            }
            Ok(Self {
                name: name.unwrap_or_else(|| Ident::new("Script", item.mac.path.span())),
                condition: Condition::of(&item.attrs),
                items,
            })
        })
    }

    fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.items.iter().filter_map(|item| match item {
            ImplItem::Fn(syntax) => Some(Function {
                owner: &self.name,
                condition: self.condition.and(&syntax.attrs),
                syntax,
            }),
            _ => None,
        })
    }
}

impl Function<'_> {
    pub fn name(&self) -> String {
        name_of(&self.syntax.sig.ident)
    }

    /// Whether it starts with `&self` and a context.
    pub fn takes_context(&self) -> bool {
        let mut inputs = self.syntax.sig.inputs.iter();
        matches!(inputs.next(), Some(FnArg::Receiver(receiver))
            if matches!(receiver.kind, ReceiverKind::Reference(_, _, None)))
            && matches!(inputs.next(), Some(FnArg::Typed(context))
                if matches!(&*context.ty, Type::Reference(to) if is_context(&to.elem)))
    }
}

pub fn is_block(item: &syn::Macro) -> bool {
    ends_in(&item.path, "lifecycle") || ends_in(&item.path, "methods")
}

pub fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

fn is_context(ty: &Type) -> bool {
    match ty {
        Type::Paren(inner) => is_context(&inner.elem),
        Type::Path(ty) => ty.qself.is_none() && ends_in(&ty.path, "ScriptContext"),
        _ => false,
    }
}

fn warn_of_blocks_in_rules(rules: TokenStream, warn: &mut impl FnMut(Span, &str)) {
    let mut tokens = rules.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let is_invoked = matches!(tokens.peek(), Some(TokenTree::Punct(p)) if p.as_char() == '!');
        match token {
            TokenTree::Ident(name) if is_invoked && (name == "lifecycle" || name == "methods") => {
                warn(
                    name.span(),
                    "inside a `macro_rules!` this is no part of a script, and the engine never calls it; write it at the top level of the file",
                )
            }
            TokenTree::Group(group) => warn_of_blocks_in_rules(group.stream(), warn),
            _ => {}
        }
    }
}

fn warn_of_nested_blocks(module: &syn::ItemMod, warn: &mut impl FnMut(Span, &str)) {
    for item in module.content.iter().flat_map(|(_, items)| items) {
        match item {
            Item::Macro(item) if is_block(&item.mac) => warn(
                item.mac.path.span(),
                "inside a `mod` this is no part of a script; move it to the top level of the file",
            ),
            Item::Macro(item) if item.ident.is_some() => {
                warn_of_blocks_in_rules(item.mac.tokens.clone(), warn)
            }
            Item::Mod(inner) => warn_of_nested_blocks(inner, warn),
            _ => {}
        }
    }
}
