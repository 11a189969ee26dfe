//! Finds the places in one file that get a scope.

use proc_macro2::Span;
use quote::ToTokens;
use rustc_hash::FxHashSet;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{
    Attribute, Block, Expr, ImplItem, Item, MacroDelimiter, Member, Signature, Stmt, Token, Type,
    Visibility,
};

use super::costs::{self, Cost, Scoped};
use super::{Declared, Detail, Insertion, RECORD, SITES, ScopeInfo, entering};
use crate::file::{File, ends_in, name_of};
use crate::lanes::macro_of;

/// How many characters of a line a report shows.
const CODE_CHARS: usize = 160;
/// A function is small if its body has no more bytes than this, and it calls nothing with a scope.
const SMALL_BYTES: usize = 600;

/// A function, whose scope depends on what the functions that it calls turn out to be.
pub struct Function {
    pub name: String,
    pub info: ScopeInfo,
    pub start: Insertion,
    /// Keeps a small function inlined in spite of its scope, as it is in a shipped game.
    pub inlining: Option<Insertion>,
    /// An update hook, which the engine times for all instances at once.
    pub is_batch: bool,
    pub is_costly: bool,
    pub callees: FxHashSet<String>,
}

/// What is known of the function that is being read.
#[derive(Default)]
struct Body {
    /// That of the statement that is being read.
    cost: Cost,
    is_costly: bool,
    calls_engine: bool,
    /// Whether that statement may run many times in one call.
    is_repeated: bool,
    callees: FxHashSet<String>,
}

pub struct Walk<'a> {
    file: &'a File,
    detail: Detail,
    declared: &'a Declared,
    scopes: &'a mut Vec<ScopeInfo>,
    pub insertions: Vec<Insertion>,
    pub functions: Vec<Function>,
    /// Rises along the walk, so that scopes which begin or end at one byte nest.
    order: usize,
    /// The type of the `impl` that is being read.
    owner: Option<String>,
    body: Body,
}

impl<'a> Walk<'a> {
    pub fn new(
        file: &'a File,
        detail: Detail,
        declared: &'a Declared,
        scopes: &'a mut Vec<ScopeInfo>,
    ) -> Self {
        Self {
            file,
            detail,
            declared,
            scopes,
            insertions: Vec::new(),
            functions: Vec::new(),
            order: 0,
            owner: None,
            body: Body::default(),
        }
    }

    /// Reads what `lifecycle!` and `methods!` hold.
    pub fn script(&mut self) {
        let Some(script) = &self.file.script else {
            return;
        };
        for (blocks, category) in [
            (&script.lifecycles, "script.lifecycle"),
            (&script.methods, "script.method"),
        ] {
            for item in blocks.iter().flat_map(|block| &block.items) {
                if let ImplItem::Fn(it) = item {
                    let is_entry =
                        category == "script.lifecycle" || !matches!(it.vis, Visibility::Inherited);
                    self.function((it, &it.attrs), &it.sig, &it.block, category, is_entry);
                }
            }
        }
    }

    fn next(&mut self) -> usize {
        self.order += 1;
        self.order
    }

    fn info(&self, name: String, category: &'static str, span: Span) -> ScopeInfo {
        let at = self.file.locate(span);
        let (text, byte) = (self.file.source.text(), at.bytes().start);
        let before = text[..byte].char_indices().rev().take(CODE_CHARS);
        let start = before
            .take_while(|it| it.1 != '\n')
            .last()
            .map_or(byte, |it| it.0);
        let code = String::from_iter(
            text[start..]
                .chars()
                .take_while(|&it| it != '\n')
                .take(CODE_CHARS),
        );
        ScopeInfo {
            name,
            category,
            source: self.file.path.clone(),
            line: at.line(),
            code: code.trim().to_owned(),
            loop_line: None,
        }
    }

    /// Puts text around `span`. `order` was taken before anything inside it was read.
    fn wrap(&mut self, span: Span, order: usize, before: String, after: String) {
        let (bytes, last) = (span.byte_range(), self.next());
        for (byte, order, text) in [(bytes.start, order, before), (bytes.end, last, after)] {
            self.insertions.push(Insertion { byte, order, text });
        }
    }

    fn function(
        &mut self,
        (item, attributes): (&dyn ToTokens, &[Attribute]),
        signature: &Signature,
        block: &Block,
        category: &'static str,
        is_entry: bool,
    ) {
        // A scope cannot run while compiling, nor stay open across an `await`.
        let can_hold = signature.constness.is_none() && signature.asyncness.is_none();
        let first = block.stmts.first().filter(|_| can_hold);
        let (name, order) = (name_of(&signature.ident), self.next());
        let Some(first) = first else { return };
        let (outer, owner) = (std::mem::take(&mut self.body), self.owner.take());
        let (scopes, insertions) = (self.scopes.len(), self.insertions.len());
        self.visit_block(block);
        let is_batch = category == "script.lifecycle" && name.ends_with("_update");
        let is_loop = |it: &&Stmt| {
            matches!(
                it,
                Stmt::Expr(Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_), _)
            )
        };
        let is_one_loop =
            self.scopes.len() == scopes + 1 && block.stmts.iter().filter(is_loop).count() == 1;
        let loop_line = self
            .scopes
            .last()
            .filter(|it| is_one_loop && !is_batch && it.name.is_empty())
            .map(|it| it.line);
        if loop_line.is_some() {
            self.insertions.truncate(insertions);
        }
        let body = std::mem::replace(&mut self.body, outer);
        let shown = owner
            .as_ref()
            .map_or(name.clone(), |owner| format!("{owner}::{name}"));
        self.owner = owner;
        let is_small = block.brace_token.span.join().byte_range().len() <= SMALL_BYTES;
        let is_leaf = body.callees.is_empty() && !body.calls_engine;
        let is_left_to_us = attributes.iter().all(|it| it.path().is_ident("doc"));
        let inlining = (category == "script.function" && is_small && is_leaf && is_left_to_us)
            .then(|| Insertion {
                byte: item.span().byte_range().start,
                order,
                text: "#[inline(always)] ".to_owned(),
            });
        self.functions.push(Function {
            inlining,
            info: ScopeInfo {
                loop_line,
                ..self.info(shown, category, signature.ident.span())
            },
            start: Insertion {
                byte: first.span().byte_range().start,
                order,
                text: String::new(),
            },
            is_batch,
            is_costly: body.is_costly || is_entry,
            callees: body.callees,
            name,
        });
    }

    fn charge(&mut self, cost: Cost) {
        self.body.cost = self.body.cost.max(cost);
        self.body.is_costly |= cost > Cost::Arithmetic;
    }

    fn call(&mut self, owner: Option<&str>, name: String) {
        let cost = costs::of_call(owner, &name);
        let is_foreign = owner.is_some_and(|it| !self.declared.owners.contains(it));
        match self.declared.functions.contains(&name) && cost != Cost::Allocates && !is_foreign {
            true => drop(self.body.callees.insert(name)),
            false => self.charge(cost),
        }
    }

    fn repeated(&mut self, read: impl FnOnce(&mut Self)) {
        let was = std::mem::replace(&mut self.body.is_repeated, true);
        read(self);
        self.body.is_repeated = was;
        self.charge(Cost::Unknown);
    }

    /// `shown` is the call's name in a report, and `name` that of its macro.
    fn engine_call(
        &mut self,
        span: Span,
        shown: String,
        name: &str,
        (category, scoped): (&'static str, Scoped),
        (handle, arguments): (Option<&Expr>, &[&Expr]),
    ) {
        let (order, outer) = (self.next(), self.body.cost);
        for argument in arguments {
            match argument {
                Expr::Closure(once) if name.starts_with("with_") && once.asyncness.is_none() => {
                    self.visit_expr(&once.body)
                }
                _ => self.visit_expr(argument),
            }
        }
        let site = self.scopes.len();
        let scope = match (scoped, self.detail, handle.filter(|it| is_place(it))) {
            (Scoped::Never, ..) | (Scoped::WhenDeep, Detail::Usual, _) => return,
            (Scoped::UnlessCrowded, Detail::Usual, Some(handle)) => {
                let handle = handle.to_token_stream();
                format!("{RECORD}::enter_unless({handle}.Nodes().__is_crowd(), {SITES}, {site})")
            }
            _ => {
                self.body.cost = outer;
                (self.body.is_costly, self.body.calls_engine) = (true, true);
                entering(site)
            }
        };
        let before = format!("{RECORD}::leave({scope}, ");
        self.scopes.push(self.info(shown, category, span));
        self.wrap(span, order, before, ")".to_owned());
    }

    fn statement(&mut self, statement: &Stmt, later: &[Stmt]) {
        let (order, outer) = (self.next(), std::mem::take(&mut self.body.cost));
        self.visit_stmt(statement);
        let least = match self.body.is_repeated && self.detail == Detail::Usual {
            true => Cost::Allocates,
            false => Cost::Unknown,
        };
        let cost = std::mem::replace(&mut self.body.cost, outer);
        if cost < least {
            return self.charge(cost);
        }
        let span = statement.span();
        let text = self.file.source.text();
        // With the rest left out by `cfg`, a statement with no `;` would be the block's value.
        let has_attribute = |it: &Stmt| text[it.span().byte_range()].starts_with('#');
        if !text[span.byte_range()].ends_with(';') && later.first().is_some_and(has_attribute) {
            return self.charge(cost);
        }
        let site = self.scopes.len();
        let before = format!("let __perro_{site} = {}; ", entering(site));
        let after = match later {
            [] => String::new(),
            _ => format!(" {RECORD}::leave(__perro_{site}, ());"),
        };
        self.scopes
            .push(self.info(String::new(), "script.line", span));
        self.wrap(span, order, before, after);
    }
}

/// Whether naming it a second time has no effect.
fn is_place(expr: &Expr) -> bool {
    match expr {
        Expr::Field(field) => is_place(&field.base),
        other => matches!(other, Expr::Path(_)),
    }
}

/// `run` in `ctx.run`.
fn handle(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Field(field) => match &field.member {
            Member::Named(name) => Some(name_of(name)),
            Member::Unnamed(_) => None,
        },
        _ => None,
    }
}

impl<'ast> Visit<'ast> for Walk<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Fn(it) => self.function(
                (it, &it.attrs),
                &it.sig,
                &it.block,
                "script.function",
                false,
            ),
            Item::Mod(_) | Item::Trait(_) | Item::Impl(_) => visit::visit_item(self, item),
            _ => {}
        }
    }

    fn visit_item_impl(&mut self, item: &'ast syn::ItemImpl) {
        if item
            .trait_
            .as_ref()
            .is_some_and(|it| ends_in(&it.0, "GlobalAlloc"))
        {
            return;
        }
        let name = match &*item.self_ty {
            Type::Path(ty) => ty.path.segments.last().map(|it| name_of(&it.ident)),
            _ => None,
        };
        let outer = std::mem::replace(&mut self.owner, name);
        for item in &item.items {
            if let ImplItem::Fn(it) = item {
                self.function(
                    (it, &it.attrs),
                    &it.sig,
                    &it.block,
                    "script.function",
                    false,
                );
            }
        }
        self.owner = outer;
    }

    fn visit_trait_item(&mut self, item: &'ast syn::TraitItem) {
        if let syn::TraitItem::Fn(syn::TraitItemFn {
            attrs,
            sig,
            default: Some(block),
            ..
        }) = item
        {
            self.function((item, attrs), sig, block, "script.function", false);
        }
    }

    // These hold only what runs while compiling.
    fn visit_attribute(&mut self, _: &'ast syn::Attribute) {}
    fn visit_generics(&mut self, _: &'ast syn::Generics) {}
    fn visit_generic_argument(&mut self, _: &'ast syn::GenericArgument) {}
    fn visit_pat(&mut self, pattern: &'ast syn::Pat) {
        if let syn::Pat::Guard(it) = pattern {
            self.visit_expr(&it.guard);
        }
    }
    fn visit_type(&mut self, _: &'ast Type) {}

    fn visit_block(&mut self, block: &'ast Block) {
        for (index, statement) in block.stmts.iter().enumerate() {
            self.statement(statement, &block.stmts[index + 1..]);
        }
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        match expr {
            Expr::Const(_) => {}
            Expr::Async(_) => self.charge(Cost::Unknown),
            Expr::Closure(it) if it.asyncness.is_some() => self.charge(Cost::Unknown),
            Expr::Repeat(it) => self.visit_expr(&it.expr),
            Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) | Expr::Closure(_) => {
                self.repeated(|walk| visit::visit_expr(walk, expr));
            }
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_expr_call(&mut self, call: &'ast syn::ExprCall) {
        match &*call.func {
            Expr::Path(it) => {
                let mut names = it.path.segments.iter().rev().map(|it| name_of(&it.ident));
                let (name, owner) = (names.next().unwrap_or_default(), names.next());
                self.call(owner.as_deref(), name);
            }
            _ => self.charge(Cost::Unknown),
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_expr_method_call(&mut self, call: &'ast syn::ExprMethodCall) {
        let method = name_of(&call.method);
        if let Expr::MethodCall(getter) = &*call.receiver
            && let module = name_of(&getter.method)
            && module.starts_with(char::is_uppercase)
            && getter.args.is_empty()
            && let name = macro_of(&module, &method)
            && let Some(kind) = costs::of_engine_call(&name, handle(&getter.receiver).as_deref())
        {
            let arguments = Vec::from_iter(&call.args);
            return self.engine_call(
                call.span(),
                format!("{module}().{method}"),
                &name,
                kind,
                (Some(&getter.receiver), &arguments),
            );
        }
        self.call(None, method);
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let name = call.path.segments.last().map(|it| name_of(&it.ident));
        let Some(name) = name.filter(|name| !self.declared.macros.contains(name)) else {
            return self.charge(Cost::Unknown);
        };
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        let arguments = Vec::from_iter(arguments.iter().flatten());
        let kind = costs::of_engine_call(
            &name,
            arguments.first().and_then(|it| handle(it)).as_deref(),
        );
        let (cost, is_open) = costs::of_macro(&name);
        // With braces it may stand as a statement with no `;`, which a call cannot.
        let is_call = !matches!(call.delimiter, MacroDelimiter::Brace(_))
            && !is_open
            && cost == Cost::Unknown;
        if let Some(kind) = kind.filter(|_| is_call) {
            return self.engine_call(
                call.span(),
                format!("{name}!"),
                &name,
                kind,
                (arguments.first().copied(), &arguments),
            );
        }
        self.charge(cost);
        arguments
            .iter()
            .filter(|_| is_open)
            .for_each(|it| self.visit_expr(it));
    }
}
