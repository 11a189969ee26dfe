//! Reads one unit: notes what it does that a parallel lane lacks, and which other units it may run.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, BinOp, Block, Expr, FnArg, Item, Member, Safety, Signature, Type};

use super::graph::{Edge, Findings, Note, Use};
use super::index::{Body, Index, Key, ScopeId, Unit};
use super::resolve::Space;
use super::roles::{Locals, Role};
use crate::condition::{Condition, rewriting};
use crate::file::name_of;

pub struct Walker<'a> {
    pub index: &'a Index<'a>,
    pub unit: &'a Unit<'a>,
    pub scope: ScopeId,
    pub findings: Findings,
    pub locals: Locals,
    edges: Vec<Edge>,
}

impl<'a> Walker<'a> {
    pub fn walk(index: &'a Index<'a>, unit: &'a Unit<'a>, used: &Use) -> (Findings, Vec<Edge>) {
        let mut walker = Self {
            index,
            unit,
            scope: used.site.unwrap_or(unit.scope),
            findings: Findings::default(),
            edges: Vec::new(),
            locals: Locals::default(),
        };
        if !matches!(unit.body, Body::Function(..)) && used.roles.iter().any(|r| r.is_handle()) {
            walker.lose_sight(unit.span);
        }
        match unit.body {
            Body::Function(attributes, signature, block) => {
                walker.inert(attributes);
                walker.signature(signature, &used.roles);
                block
                    .into_iter()
                    .for_each(|block| walker.visit_block(block));
            }
            Body::Constant(ty, value) => {
                walker.visit_type(ty);
                value.into_iter().for_each(|value| walker.visit_expr(value));
            }
            Body::Data(item) => walker.data(item),
            Body::Alias(ty) => walker.visit_type(ty),
            Body::Rules(rules) => walker.rules(rules),
            Body::Refused(reason) => walker.refuse(unit.span, reason),
            Body::Module(_) => walker.refuse(unit.span, "uses a name that several modules have"),
            Body::Trait | Body::Script => {}
        }
        let ty = unit.owner.clone().or_else(|| {
            matches!(unit.body, Body::Data(_) | Body::Script)
                .then(|| (unit.scope, unit.name.clone()))
        });
        if ty.is_some() {
            walker.reach(Key::Implied(ty));
        }
        (walker.findings, walker.edges)
    }

    pub fn note(&self, span: Span, message: impl Into<String>) -> Note {
        Note {
            file: self.unit.file,
            span,
            message: message.into(),
        }
    }

    /// Records something known, which the own lane does not offer.
    pub fn leave_own(&mut self, span: Span, message: impl Into<String>) {
        if self.findings.not_own.is_none() {
            self.findings.not_own = Some(self.note(span, message));
        }
    }

    /// Records something that cannot be seen through.
    pub fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.leave_own(span, message);
        self.findings.reads_world = true;
    }

    /// Records something that neither parallel lane offers.
    pub fn forbid(&mut self, span: Span, own: &str, shared: String) {
        self.refuse(span, own);
        let note = self.note(span, shared);
        self.findings.not_shared.push((note, None));
    }

    pub fn lose_sight(&mut self, span: Span) {
        self.refuse(span, "hands the context to code that cannot be followed");
    }

    /// Notes that the hook may run whatever `key` lists.
    pub fn reach(&mut self, key: Key) {
        self.follow(Use::of(key), false);
    }

    pub fn follow(&mut self, used: Use, certain: bool) {
        if self.index.has(&used.key) {
            self.edges.push((used, certain));
        }
    }

    fn inert(&mut self, attributes: &[Attribute]) {
        if let Some(attribute) = rewriting(attributes) {
            self.refuse(attribute.span(), "is rewritten by an attribute");
        }
    }

    fn signature(&mut self, signature: &Signature, roles: &[Role]) {
        if matches!(signature.safety, Safety::Unsafe(_)) || signature.asyncness.is_some() {
            self.refuse(signature.ident.span(), "calls `unsafe` or `async` code");
        }
        self.visit_generics(&signature.generics);
        self.visit_return_type(&signature.output);
        for (position, input) in signature.inputs.iter().enumerate() {
            let role = roles.get(position).copied().unwrap_or(Role::Value);
            match input {
                FnArg::Receiver(receiver) => {
                    if role.is_handle() {
                        self.lose_sight(receiver.span());
                    }
                    self.bind("self".to_owned(), Role::Value, receiver.span());
                }
                FnArg::Typed(input) => {
                    if !input.attrs.is_empty() {
                        self.refuse(input.span(), "has a parameter under an attribute");
                    }
                    self.visit_type(&input.ty);
                    self.bind_as(&input.pat, role);
                }
            }
        }
    }

    /// A type in use brings in the types of its fields, and the initial values of a state.
    fn data(&mut self, item: &Item) {
        let (attributes, fields): (_, Vec<_>) = match item {
            Item::Struct(it) => (&it.attrs, it.fields.iter().collect()),
            Item::Enum(it) => (
                &it.attrs,
                it.variants.iter().flat_map(|v| &v.fields).collect(),
            ),
            _ => return,
        };
        self.inert(attributes);
        for field in fields {
            self.visit_type(&field.ty);
            for default in field.attrs.iter().filter(|a| a.path().is_ident("default")) {
                match &default.meta {
                    syn::Meta::NameValue(pair) => self.visit_expr(&pair.value),
                    _ => (default.parse_args().iter()).for_each(|value| self.visit_expr(value)),
                }
            }
        }
    }
}

impl Visit<'_> for Walker<'_> {
    fn visit_attribute(&mut self, _: &Attribute) {}

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Path(path) => self.value(path, None),
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Field(field) if self.role(&field.base) == Role::Context => match &field.member {
                Member::Named(name) if name == "id" => {}
                Member::Named(name) if name == "res" => {
                    let shared = "cannot use `ctx.res`".to_owned();
                    self.forbid(expr.span(), "uses `ctx.res`", shared);
                }
                _ => self.lose_sight(expr.span()),
            },
            Expr::Assign(syn::ExprAssign { left, .. }) => {
                if matches!(**left, Expr::Call(_) | Expr::Struct(_)) {
                    self.refuse(left.span(), "assigns to a pattern");
                }
                self.guard_place(left);
                visit::visit_expr(self, expr);
            }
            Expr::Binary(binary) => {
                if assigns(binary.op) {
                    self.guard_place(&binary.left);
                }
                visit::visit_expr(self, expr);
            }
            Expr::Reference(reference) => {
                if reference.mutability.is_some() {
                    self.guard_place(&reference.expr);
                }
                self.visit_expr(&reference.expr);
            }
            Expr::If(it) => {
                self.scoped(|walker| {
                    walker.visit_expr(&it.cond);
                    walker.visit_block(&it.then_branch);
                });
                it.else_branch.iter().for_each(|(_, e)| self.visit_expr(e));
            }
            Expr::Let(it) => {
                self.scrutinee(&it.expr, [&*it.pat]);
                self.visit_pat(&it.pat);
            }
            Expr::Match(it) => {
                self.scrutinee(&it.expr, it.arms.iter().map(|arm| &arm.pat));
                (it.arms.iter()).for_each(|arm| self.scoped(|walker| walker.visit_arm(arm)));
            }
            Expr::ForLoop(it) => {
                self.visit_expr(&it.expr);
                self.scoped(|walker| {
                    walker.visit_pat(&it.pat);
                    walker.visit_block(&it.body);
                });
            }
            Expr::While(_) | Expr::Closure(_) => self.scoped(|w| visit::visit_expr(w, expr)),
            Expr::Unsafe(_) | Expr::RawAddr(_) | Expr::Async(_) | Expr::Verbatim(_) => {
                self.refuse(expr.span(), "uses `unsafe`, `async` or unstable syntax");
                visit::visit_expr(self, expr);
            }
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        let Some(init) = &local.init else {
            return self.visit_pat(&local.pat);
        };
        self.scrutinee(&init.expr, [&local.pat]);
        init.diverge.iter().for_each(|(_, e)| self.visit_expr(e));
        // Under a `cfg`, the name may keep its earlier meaning.
        if Condition::of(&local.attrs).always() {
            self.bind_local(&local.pat, &init.expr);
        } else {
            self.visit_pat(&local.pat);
        }
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = name_of(&pattern.ident);
        // A capitalised name is a constant or a case, and must not hide that item.
        if !name.starts_with(char::is_uppercase) {
            self.bind(name, Role::Value, pattern.ident.span());
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        self.value(path, None);
    }

    fn visit_block(&mut self, block: &Block) {
        let inner = self.index.scope_of(block);
        let around = self.scope;
        self.scope = inner.unwrap_or(around);
        self.scoped(|walker| {
            for statement in &block.stmts {
                if let syn::Stmt::Item(item) = statement {
                    walker.item(item, inner.is_some());
                }
            }
            visit::visit_block(walker, block);
        });
        self.scope = around;
    }

    fn visit_item(&mut self, _: &Item) {}

    fn visit_macro(&mut self, invocation: &syn::Macro) {
        self.invocation(invocation);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.path(path, Space::Type, None);
    }

    fn visit_type(&mut self, ty: &Type) {
        // A field may have been filled, in another hook, with any function at all.
        let is_field = matches!(self.unit.body, Body::Data(_) | Body::Alias(_));
        match ty {
            Type::FnPtr(_) | Type::TraitObject(_) if is_field => {
                self.refuse(ty.span(), "stores code that cannot be followed");
            }
            Type::Ptr(_) | Type::Verbatim(_) => self.refuse(ty.span(), "uses a raw pointer"),
            _ => visit::visit_type(self, ty),
        }
    }
}

impl Walker<'_> {
    /// An item inside a block. Those that the index holds are reached by name, like any other.
    fn item(&mut self, item: &Item, is_indexed: bool) {
        let name = match item {
            Item::Const(it) if !is_indexed => {
                self.visit_type(&it.ty);
                self.visit_expr(&it.expr);
                return self.bind(name_of(&it.ident), Role::Value, it.ident.span());
            }
            _ if !is_indexed => return self.refuse(item.span(), "declares an item inside a macro"),
            Item::Const(it) => vec![name_of(&it.ident)],
            Item::Static(it) => vec![name_of(&it.ident)],
            Item::Fn(it) => vec![name_of(&it.sig.ident)],
            Item::Use(it) => crate::hidden::words(quote::ToTokens::to_token_stream(&it.tree)),
            _ => Vec::new(),
        };
        if let Some(name) = name.iter().find(|name| self.local(name).is_some()) {
            self.refuse(item.span(), format!("shadows `{name}`"));
        }
    }
}

fn assigns(operator: BinOp) -> bool {
    use BinOp::*;
    matches!(
        operator,
        AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_)
    ) || matches!(
        operator,
        BitXorAssign(_) | BitAndAssign(_) | BitOrAssign(_) | ShlAssign(_) | ShrAssign(_)
    )
}
