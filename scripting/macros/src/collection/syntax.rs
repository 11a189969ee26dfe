//! The grammar of `node_collection!`. Every error points at the token that is wrong.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Error, Expr, ExprStruct, Ident, LitStr, Token, braced, bracketed, token};

pub struct Collection {
    pub entries: Vec<Entry>,
    pub root: Option<Ident>,
}

pub struct Entry {
    pub key: Option<Ident>,
    pub source: Source,
    pub name: Option<Expr>,
    pub tags: Option<Expr>,
    pub script: Option<Script>,
    pub parent: Option<Ident>,
    pub children: Vec<Entry>,
}

pub enum Source {
    Node(Expr),
    Scene {
        path: Expr,
        patches: Vec<ExprStruct>,
    },
    Collection(Expr),
}

pub struct Script {
    pub path: Expr,
    pub vars: Vec<(String, VarValue)>,
}

pub enum VarValue {
    Value(Box<Expr>),
    Entry(Ident),
}

/// Reads all of `input` as items between commas.
fn list<T>(
    input: ParseStream<'_>,
    mut item: impl FnMut(ParseStream<'_>) -> syn::Result<T>,
) -> syn::Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(item(input)?);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(items)
}

/// Reads `{ name = value, .. }`, where `value` reads what follows the `=` of a `known` name.
/// Returns the place of the braces, and the names that were given.
fn fields(
    input: ParseStream<'_>,
    known: &[&str],
    mut value: impl FnMut(&Ident, ParseStream<'_>) -> syn::Result<()>,
) -> syn::Result<(Span, Vec<Ident>)> {
    let body;
    let braces = braced!(body in input);
    let mut given = Vec::new();
    list(&body, |input| {
        let name = Ident::parse_any(input)?;
        if !known.iter().any(|known| name == known) {
            let message = format!("unknown field `{name}`; expected `{}`", known.join("`, `"));
            return Err(Error::new(name.span(), message));
        }
        if given.contains(&name) {
            return Err(Error::new(name.span(), format!("`{name}` is given twice")));
        }
        input.parse::<Token![=]>()?;
        value(&name, input)?;
        given.push(name);
        Ok(())
    })?;
    Ok((braces.span.join(), given))
}

/// Reads a path alone, or `{ path = .., <other> = .. }`.
fn path_with(
    input: ParseStream<'_>,
    other: &str,
    mut value: impl FnMut(ParseStream<'_>) -> syn::Result<()>,
) -> syn::Result<Expr> {
    if !input.peek(token::Brace) {
        return input.parse();
    }
    let mut path = None;
    let (braces, _) = fields(input, &["path", other], |name, input| {
        if name == other {
            return value(input);
        }
        path = Some(input.parse()?);
        Ok(())
    })?;
    path.ok_or_else(|| Error::new(braces, "this needs a `path`"))
}

fn reference(input: ParseStream<'_>) -> syn::Result<Ident> {
    input.parse::<Token![@]>()?;
    Ident::parse_any(input)
}

fn patch(input: ParseStream<'_>) -> syn::Result<ExprStruct> {
    match input.parse()? {
        Expr::Struct(literal) if literal.rest.is_none() => Ok(literal),
        other => Err(Error::new(
            other.span(),
            "a patch is written `Type { field: value }`",
        )),
    }
}

fn scene(input: ParseStream<'_>) -> syn::Result<Source> {
    let mut patches = Vec::new();
    let path = path_with(input, "patch", |input| {
        patches = if input.peek(token::Bracket) {
            let body;
            bracketed!(body in input);
            list(&body, patch)?
        } else {
            vec![patch(input)?]
        };
        Ok(())
    })?;
    Ok(Source::Scene { path, patches })
}

fn var(input: ParseStream<'_>) -> syn::Result<(String, VarValue)> {
    let name = match input.parse::<Option<LitStr>>()? {
        Some(text) => text.value(),
        None => Ident::parse_any(input)?.unraw().to_string(),
    };
    input.parse::<Token![:]>()?;
    let value = if input.peek(Token![@]) {
        VarValue::Entry(reference(input)?)
    } else {
        VarValue::Value(input.parse()?)
    };
    Ok((name, value))
}

impl Parse for Script {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut vars = Vec::new();
        let path = path_with(input, "vars", |input| {
            let body;
            braced!(body in input);
            vars = list(&body, var)?;
            Ok(())
        })?;
        Ok(Self { path, vars })
    }
}

const ENTRY_FIELDS: [&str; 8] = [
    "node",
    "scene",
    "collection",
    "name",
    "tags",
    "script",
    "parent",
    "children",
];

impl Parse for Entry {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut key = None;
        if input.peek(Ident::peek_any) {
            key = Some(Ident::parse_any(input)?);
            input.parse::<Token![:]>()?;
        }
        let (mut source, mut name, mut tags) = (None, None, None);
        let (mut script, mut parent, mut children) = (None, None, Vec::new());
        let (braces, given) = fields(input, &ENTRY_FIELDS, |field, input| {
            match &*field.to_string() {
                "name" => name = Some(input.parse()?),
                "tags" => tags = Some(input.parse()?),
                "script" => script = Some(input.parse()?),
                "parent" => parent = Some(reference(input)?),
                "children" => {
                    let body;
                    bracketed!(body in input);
                    children = list(&body, Self::parse)?;
                }
                _ if source.is_some() => {
                    let message = "an entry has just one of `node`, `scene` and `collection`";
                    return Err(Error::new(field.span(), message));
                }
                "node" => source = Some(Source::Node(input.parse()?)),
                "scene" => source = Some(scene(input)?),
                _ => source = Some(Source::Collection(input.parse()?)),
            }
            Ok(())
        })?;
        let message = "an entry needs a `node`, a `scene` or a `collection`";
        let source = source.ok_or_else(|| Error::new(braces, message))?;
        let describes = |field: &&Ident| ["name", "tags", "script"].iter().any(|f| *field == f);
        if let (Source::Collection(_), Some(field)) = (&source, given.iter().find(describes)) {
            let message =
                format!("a nested collection takes no `{field}`; its entries have theirs");
            return Err(Error::new(field.span(), message));
        }
        Ok(Self {
            key,
            source,
            name,
            tags,
            script,
            parent,
            children,
        })
    }
}

impl Parse for Collection {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (mut entries, mut root) = (Vec::new(), None);
        list(input, |input| {
            if !(input.peek(Ident) && input.peek2(Token![=])) {
                entries.push(input.parse()?);
                return Ok(());
            }
            let name: Ident = input.parse()?;
            input.parse::<Token![=]>()?;
            if name != "root" || root.is_some() {
                let message = "expected `{ fields }`, `key: { fields }` or a single `root = @key`";
                return Err(Error::new(name.span(), message));
            }
            root = Some(reference(input)?);
            Ok(())
        })?;
        Ok(Self { entries, root })
    }
}
