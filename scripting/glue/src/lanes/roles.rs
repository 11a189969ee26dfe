//! Which local names hold the context, its handles and the own ID.
//!
//! A name has a role because of what was passed for it, never because of its spelling. A handle may
//! be the subject of an engine call or an argument to the project's own functions; anywhere else it
//! has gone out of sight, and the hook stays in the world lane.

use proc_macro2::Span;
use rustc_hash::FxHashMap;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Member, Pat, UnOp};

use super::walk::Walker;
use crate::file::name_of;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Context,
    /// `ctx.run`
    World,
    /// `ctx.ipt`
    Input,
    /// The value of `ctx.id`.
    OwnId,
    Value,
}

impl Role {
    pub fn is_handle(self) -> bool {
        matches!(self, Self::Context | Self::World | Self::Input)
    }
}

#[derive(Default)]
pub struct Locals {
    /// The meanings of each name, innermost last.
    meanings: FxHashMap<String, Vec<Role>>,
    /// The names bound so far, in order, for leaving a scope.
    bound: Vec<String>,
}

impl Walker<'_> {
    pub fn local(&self, name: &str) -> Option<Role> {
        self.locals.meanings.get(name)?.last().copied()
    }

    pub fn role(&self, expr: &Expr) -> Role {
        let borrowed = |inner| Some(self.role(inner)).filter(|role| role.is_handle());
        let role = match expr {
            Expr::Path(path) => (path.path.get_ident()).and_then(|name| self.local(&name_of(name))),
            Expr::Paren(paren) => Some(self.role(&paren.expr)),
            Expr::Reference(reference) => borrowed(&reference.expr),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => borrowed(&unary.expr),
            Expr::Field(field) if let Member::Named(name) = &field.member => {
                let known = [
                    ("run", Role::World),
                    ("ipt", Role::Input),
                    ("id", Role::OwnId),
                ];
                let found = known.into_iter().find(|(field, _)| name == field);
                (found.map(|(_, role)| role)).filter(|_| self.role(&field.base) == Role::Context)
            }
            _ => None,
        };
        role.unwrap_or(Role::Value)
    }

    /// Refuses an expression that may be written to, if it is a part of the context.
    pub fn guard_place(&mut self, place: &Expr) {
        match place {
            Expr::Path(_) if self.role(place).is_handle() => {
                self.refuse(place.span(), "may change the context");
            }
            Expr::Field(field) => self.guard_place(&field.base),
            Expr::Paren(paren) => self.guard_place(&paren.expr),
            Expr::Unary(unary) => self.guard_place(&unary.expr),
            Expr::Tuple(tuple) => tuple.elems.iter().for_each(|e| self.guard_place(e)),
            Expr::Array(array) => array.elems.iter().for_each(|e| self.guard_place(e)),
            _ => {}
        }
    }

    pub fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let mark = self.locals.bound.len();
        visit(self);
        for name in self.locals.bound.drain(mark..) {
            self.locals.meanings.entry(name).or_default().pop();
        }
    }

    pub fn bind(&mut self, name: String, role: Role, span: Span) {
        if self.local(&name).is_some_and(Role::is_handle) {
            self.refuse(span, format!("shadows `{name}`"));
        }
        self.locals
            .meanings
            .entry(name.clone())
            .or_default()
            .push(role);
        self.locals.bound.push(name);
    }

    /// Binds a pattern to a value of a known role, which only a plain immutable name can keep.
    pub fn bind_as(&mut self, pattern: &Pat, role: Role) {
        match pattern {
            Pat::Type(typed) => {
                self.visit_type(&typed.ty);
                self.bind_as(&typed.pat, role);
            }
            Pat::Ident(name)
                if name.by_ref.is_none()
                    && name.subpat.is_none()
                    && (name.mutability.is_none() || role.is_handle())
                    && !name_of(&name.ident).starts_with(char::is_uppercase) =>
            {
                self.bind(name_of(&name.ident), role, name.ident.span());
            }
            Pat::Wild(_) => {}
            _ if role.is_handle() => {
                self.lose_sight(pattern.span());
                self.visit_pat(pattern);
            }
            _ => self.visit_pat(pattern),
        }
    }

    /// Visits a value that a pattern takes apart, in place if the pattern says `ref mut`.
    pub fn scrutinee<'p>(&mut self, value: &Expr, patterns: impl IntoIterator<Item = &'p Pat>) {
        let mut borrows = BorrowsMutably(false);
        patterns.into_iter().for_each(|p| borrows.visit_pat(p));
        if borrows.0 {
            self.guard_place(value);
        }
        self.visit_expr(value);
    }

    pub fn bind_local(&mut self, pattern: &Pat, value: &Expr) {
        let own_id = |value| match self.role(value) {
            Role::OwnId => Role::OwnId,
            _ => Role::Value,
        };
        let bindings: Vec<(&Pat, Role)> = match (pattern, value) {
            (Pat::Tuple(names), Expr::Tuple(values))
                if names.elems.len() == values.elems.len()
                    && !names.elems.iter().any(|name| matches!(name, Pat::Rest(_))) =>
            {
                names
                    .elems
                    .iter()
                    .zip(values.elems.iter().map(own_id))
                    .collect()
            }
            _ => vec![(pattern, own_id(value))],
        };
        for (pattern, role) in bindings {
            self.bind_as(pattern, role);
        }
    }
}

struct BorrowsMutably(bool);

impl Visit<'_> for BorrowsMutably {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.0 |= pattern.by_ref.is_some() && pattern.mutability.is_some();
        visit::visit_pat_ident(self, pattern);
    }
}
