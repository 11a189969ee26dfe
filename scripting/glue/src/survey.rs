//! What the scripts declare, and what they reach by name, for `perro doctor`.

mod hazards;

use std::collections::HashSet;

use perro_source::{Diagnostic, Location, ResFolder};
use proc_macro2::{TokenStream, TokenTree};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Item, Lit, LitStr, Token};

pub use hazards::Hazard;

use crate::file::{File, name_of};
use crate::generate::{all, on_deep_stack, read};
use crate::script::is_public;

/// What one `.rs` file holds.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// Its path.
    pub path: String,
    /// Its state's fields and its methods. `None` unless it is a script.
    pub members: Option<Vec<Member>>,
    /// Where it reaches a member by a literal name.
    pub uses: Vec<Use>,
    /// Every string literal, and each key that a `node_collection!` may set.
    pub texts: Vec<(String, Location)>,
    /// Every identifier.
    pub words: HashSet<String>,
    /// What would make a replay differ.
    pub hazards: Vec<Hazard>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A field of the state.
    Field,
    /// A method that takes a context.
    Method,
    /// One that does not, and so cannot be called by name.
    Helper,
}

/// A field or a method of a script.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Which.
    pub role: Role,
    /// Whether it is `pub`.
    pub is_public: bool,
    /// Where it is declared.
    pub at: Location,
}

/// A member that is reached by name.
#[derive(Clone, Debug)]
pub struct Use {
    /// As written, perhaps with `.` and a part of the field.
    pub name: String,
    /// What it has to be.
    pub role: Role,
    /// Whether the node is `ctx.id`.
    pub is_on_self: bool,
    /// Whether it is a signal's handler.
    pub is_handler: bool,
    /// Where the name stands.
    pub at: Location,
}

/// Each macro, with the place of the name among its arguments. The node is the second.
const REACHING: [(&str, usize, Role); 8] = [
    ("get_var", 2, Role::Field),
    ("get_node_var", 2, Role::Field),
    ("set_var", 2, Role::Field),
    ("broadcast_var", 2, Role::Field),
    ("call_method", 2, Role::Method),
    ("signal_connect", 3, Role::Method),
    ("signal_connect_many", 3, Role::Method),
    ("signal_connect_pairs", 2, Role::Method),
];

/// The facts of each script in `files`, sorted by path.
pub fn survey(files: &ResFolder) -> Result<Vec<Facts>, Vec<Diagnostic>> {
    let sources = read(files, "")?.into_iter();
    on_deep_stack(|| {
        all(sources
            .map(|(path, source)| File::parse(path, source, &mut Vec::new()).map(|it| facts(&it))))
    })
}

fn facts(file: &File) -> Facts {
    let mut facts = Facts {
        path: file.path.clone(),
        members: members(file),
        hazards: hazards::find(file),
        ..Facts::default()
    };
    scan(file, file.tokens.clone(), false, &mut facts);
    facts
}

fn members(file: &File) -> Option<Vec<Member>> {
    let script = file.script.as_ref()?;
    let member = |name, role, visibility| Member {
        name: name_of(name),
        role,
        is_public: is_public(visibility),
        at: file.locate(name.span()),
    };
    let states = file.syntax.items.iter().filter_map(|item| match item {
        Item::Struct(item) if script.states.iter().any(|it| it.name == item.ident) => {
            Some(&item.fields)
        }
        _ => None,
    });
    let fields = states
        .flatten()
        .filter_map(|it| Some(member(it.ident.as_ref()?, Role::Field, &it.vis)));
    let methods = script.all_methods().map(|it| {
        member(
            &it.syntax.sig.ident,
            if it.takes_context() {
                Role::Method
            } else {
                Role::Helper
            },
            &it.syntax.vis,
        )
    });
    Some(fields.chain(methods).collect())
}

fn scan(file: &File, tokens: TokenStream, is_collection: bool, facts: &mut Facts) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        match (token, &tokens[..at]) {
            (TokenTree::Group(group), [.., TokenTree::Ident(name), TokenTree::Punct(mark)])
                if mark.as_char() == '!' =>
            {
                add_uses(file, &name.to_string(), group.stream(), &mut facts.uses);
                scan(
                    file,
                    group.stream(),
                    is_collection || name == "node_collection",
                    facts,
                );
            }
            (TokenTree::Group(group), _) => scan(file, group.stream(), is_collection, facts),
            // That of a doc comment.
            (TokenTree::Literal(_), [TokenTree::Ident(name), _]) if name == "doc" => {}
            (TokenTree::Literal(literal), _) => {
                if let Lit::Str(text) = Lit::new(literal.clone()) {
                    facts.texts.push((text.value(), file.locate(text.span())));
                }
            }
            (TokenTree::Ident(word), _) => {
                facts.words.insert(name_of(word));
                facts
                    .texts
                    .extend(is_collection.then(|| (name_of(word), file.locate(word.span()))));
            }
            (TokenTree::Punct(_), _) => {}
        }
    }
}

fn add_uses(file: &File, name: &str, arguments: TokenStream, uses: &mut Vec<Use>) -> Option<()> {
    let &(_, place, role) = REACHING.iter().find(|it| it.0 == name)?;
    let arguments = Punctuated::<Expr, Token![,]>::parse_terminated
        .parse2(arguments)
        .ok()?;
    let is_on_self = name != "broadcast_var"
        && owner_of(arguments.get(1)?, "id")
            .is_some_and(|it| owner_of(&arguments[0], "run") == Some(it));
    let is_handler = name.starts_with("signal_");
    uses.extend(names_in(arguments.get(place)?).iter().map(|it| Use {
        name: it.value(),
        role,
        is_on_self,
        is_handler,
        at: file.locate(it.span()),
    }));
    Some(())
}

/// The `ctx` of `ctx.field`.
fn owner_of<'a>(argument: &'a Expr, field: &str) -> Option<&'a syn::Ident> {
    let Expr::Field(it) = argument else {
        return None;
    };
    match (&*it.base, &it.member) {
        (Expr::Path(base), syn::Member::Named(name)) if name == field => base.path.get_ident(),
        _ => None,
    }
}

/// The literal names that an argument is, or lists. Of a pair, the second counts.
fn names_in(argument: &Expr) -> Vec<LitStr> {
    match argument {
        Expr::Lit(ExprLit {
            lit: Lit::Str(name),
            ..
        }) => vec![name.clone()],
        Expr::Macro(it)
            if ["var", "func", "method", "smid", "sid"]
                .iter()
                .any(|name| crate::file::ends_in(&it.mac.path, name)) =>
        {
            Vec::from_iter(it.mac.parse_body().ok())
        }
        Expr::Reference(it) => names_in(&it.expr),
        Expr::Array(it) => it.elems.iter().flat_map(names_in).collect(),
        Expr::Tuple(it) => it.elems.last().map(names_in).unwrap_or_default(),
        _ => Vec::new(),
    }
}
