//! Paths, calls and method calls: each is an engine call, pure, the project's own code, or refused.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Expr, ExprCall, ExprMethodCall, ExprPath, GenericArgument, Path, Type};

use super::allowed::{is_impure_method, is_pure_engine, is_pure_method, is_pure_std};
use super::engine::{self, Access};
use super::graph::Use;
use super::index::{Body, Key, TypeName};
use super::resolve::{Space, Target};
use super::roles::Role;
use super::walk::Walker;
use crate::file::name_of;

/// The most arguments of one call that stay known as `ctx.id`. It bounds the number of ways in
/// which a function is read.
const MAX_OWN_IDS: usize = 3;

/// The methods of an ID that cannot change it.
const ID_READS: [&str; 6] = [
    "as_u64",
    "clone",
    "generation",
    "index",
    "is_nil",
    "to_string",
];

/// A call on the engine, in its macro or its method form.
pub struct EngineCall<'a> {
    /// As the author wrote it.
    pub shown: String,
    pub span: Span,
    pub access: Option<Access>,
    pub handle: Role,
    pub ty: Option<&'a Type>,
    /// The argument that names the node, for the calls that take one.
    pub node: Option<&'a Expr>,
}

impl Walker<'_> {
    pub fn engine_call(&mut self, call: &EngineCall<'_>) {
        let EngineCall { shown, span, .. } = call;
        let only_world = format!("calls `{shown}`");
        let access = match call.access {
            Some(Access::World) => return self.world_only(shown, *span),
            Some(access) if call.handle.is_handle() => access,
            Some(_) => return self.refuse(*span, format!("{only_world} on an unknown handle")),
            None => return self.refuse(*span, only_world),
        };
        let is_own = call.node.is_some_and(|id| self.role(id) == Role::OwnId);
        let elsewhere = format!("calls `{shown}` on a node that may not be `ctx.id`");
        match access {
            Access::Time | Access::Input => {}
            Access::ReadNode | Access::ReadState | Access::Write if is_own => {}
            Access::ReadNode => self.leave_own(*span, elsewhere),
            Access::ReadState => {
                self.leave_own(*span, elsewhere);
                if let Some(Type::Path(ty)) = call.ty
                    && let Target::Item(Some(scope), name, _) =
                        self.index.resolve(self.scope, &ty.path, Space::Type)
                {
                    let message = format!(
                        "can read `{name}` only on `ctx.id`: other instances are changing theirs"
                    );
                    let note = self.note(*span, message);
                    self.findings.not_shared.push((note, Some((scope, name))));
                }
            }
            Access::Write | Access::WriteGlobal if !is_own => {
                let shared = format!("can call `{shown}` only on `ctx.id`");
                self.forbid(*span, &elsewhere, shared);
            }
            Access::Shared { reads_world: false } => self.leave_own(*span, only_world),
            _ => self.refuse(*span, only_world),
        }
    }

    pub fn call(&mut self, call: &ExprCall) {
        let roles = self.arguments(Vec::new(), &call.args);
        match &*call.func {
            Expr::Path(path) => self.value(path, Some(&roles)),
            other => {
                self.visit_expr(other);
                self.keep_handles(&roles, other);
            }
        }
    }

    pub fn method_call(&mut self, call: &ExprMethodCall) {
        let (name, span) = (name_of(&call.method), call.method.span());
        if let Expr::MethodCall(module) = &*call.receiver
            && let handle @ (Role::World | Role::Input) = self.role(&module.receiver)
        {
            return self.module_call(handle, &name_of(&module.method), call);
        }
        if self.role(&call.receiver) == Role::Input {
            self.input_call(&name, span);
        }
        if !ID_READS.contains(&&*name) && !self.role(&call.receiver).is_handle() {
            self.guard_place(&call.receiver);
        }
        self.visit_expr(&call.receiver);
        (call.turbofish.iter()).for_each(|t| self.visit_angle_bracketed_generic_arguments(t));
        let roles = self.arguments(vec![Role::Value], &call.args);
        let on_self = matches!(&*call.receiver, Expr::Path(path) if path.path.is_ident("self"));
        let owner = self.unit.owner.clone().filter(|_| on_self);
        let any = Key::Method(name.clone(), call.args.len() + 1);
        match owner.filter(|ty| self.index.has(&Key::Inherent(ty.clone(), name.clone()))) {
            Some(ty) => self.member(Some(ty), &name, &roles, span),
            None => self.any_member(any, &name, &roles, span),
        }
    }

    /// `ctx.ipt.name(..)`, with no method called on the result.
    fn input_call(&mut self, name: &str, span: Span) {
        if engine::input_access(name) == Some(Access::World) {
            self.world_only(name, span);
        } else if engine::has_input_commands(name) {
            let shared = format!("can use `{name}()` only with one of its reads right after it");
            self.forbid(span, &format!("keeps `{name}()`"), shared);
        }
    }

    fn world_only(&mut self, shown: &str, span: Span) {
        let shared = format!("cannot call `{shown}`, which only the world lane offers");
        self.forbid(span, &format!("calls `{shown}`"), shared);
    }

    /// `ctx.run.Module().method(..)` or `ctx.ipt.Module().method(..)`.
    fn module_call(&mut self, handle: Role, module: &str, call: &ExprMethodCall) {
        let method = name_of(&call.method);
        let is_module = module.starts_with(char::is_uppercase)
            && !self.index.has(&Key::Associated(module.to_owned()));
        let access = match handle {
            _ if !is_module => None,
            Role::Input => engine::input_access(&method),
            _ => engine::access(&engine::macro_of(module, &method)),
        };
        let mut types = call.turbofish.iter().flat_map(|list| &list.args);
        self.engine_call(&EngineCall {
            shown: format!("{module}().{method}"),
            span: call.method.span(),
            access,
            handle,
            ty: types.find_map(|argument| match argument {
                GenericArgument::Type(ty) => Some(ty),
                _ => None,
            }),
            node: call.args.first(),
        });
        (call.turbofish.iter()).for_each(|t| self.visit_angle_bracketed_generic_arguments(t));
        call.args.iter().for_each(|a| self.visit_expr(a));
    }

    /// Visits the arguments that are not handles, and appends the role of each to `roles`.
    fn arguments<'e>(
        &mut self,
        mut roles: Vec<Role>,
        arguments: impl IntoIterator<Item = &'e Expr>,
    ) -> Vec<Role> {
        let mut own_ids = 0;
        for argument in arguments {
            let role = self.role(argument);
            if role == Role::Value {
                self.visit_expr(argument);
            }
            own_ids += usize::from(role == Role::OwnId);
            let is_excess = role == Role::OwnId && own_ids > MAX_OWN_IDS;
            roles.push(if is_excess { Role::Value } else { role });
        }
        // Without a handle, the own ID is a value like any other.
        if !roles.iter().any(|role| role.is_handle()) {
            roles.clear();
        }
        roles
    }

    /// Refuses handles among `roles`, which go to code that is not the project's.
    fn keep_handles(&mut self, roles: &[Role], at: &impl Spanned) {
        if !roles.is_empty() {
            self.lose_sight(at.span());
        }
    }

    /// A path in an expression: called with arguments of `roles`, or else only named.
    pub fn value(&mut self, expr: &ExprPath, roles: Option<&[Role]>) {
        let path = &expr.path;
        if let (Some(qualified), Some(last)) = (&expr.qself, path.segments.last()) {
            self.visit_type(&qualified.ty);
            self.generic_arguments(path);
            if qualified.position > 0 {
                let mut implemented = path.clone();
                implemented.segments = path
                    .segments
                    .iter()
                    .take(qualified.position)
                    .cloned()
                    .collect();
                self.path(&implemented, Space::Type, None);
            }
            let name = name_of(&last.ident);
            return self.member(None, &name, roles.unwrap_or(&[]), last.ident.span());
        }
        match path.get_ident().and_then(|name| self.local(&name_of(name))) {
            Some(role) if role.is_handle() => self.lose_sight(path.span()),
            Some(_) => self.keep_handles(roles.unwrap_or(&[]), path),
            None => self.path(path, Space::Value, roles),
        }
    }

    pub fn path(&mut self, path: &Path, space: Space, roles: Option<&[Role]>) {
        self.generic_arguments(path);
        let (Some(first), Some(last)) = (path.segments.first(), path.segments.last()) else {
            return;
        };
        let (called, roles) = (roles.is_some(), roles.unwrap_or(&[]));
        let (name, span) = (name_of(&last.ident), last.ident.span());
        let has_member = path.segments.len() > 1 && space == Space::Value;
        if first.ident == "Self" || self.is_parameter(&first.ident) {
            let is_own_member = first.ident == "Self" && path.segments.len() == 2;
            let owner = self.unit.owner.clone().filter(|_| is_own_member);
            return match has_member {
                true => self.member(owner, &name, roles, span),
                false => self.keep_handles(roles, path),
            };
        }
        let (is_pure, rest) = match self.index.resolve(self.scope, path, space) {
            Target::Item(scope, item, rest) => {
                let Some(member) = rest.last() else {
                    let key = match space {
                        Space::Value => Key::Value(scope, item),
                        _ => Key::Type(scope, item),
                    };
                    // The use says more than the declaration of a `static` would.
                    if let [only] = self.index.group(&key)
                        && let Body::Refused(reason) = self.index.units[*only].body
                    {
                        self.refuse(span, reason);
                    }
                    return self.call_project(key, roles, called);
                };
                self.reach(Key::Type(scope, item.clone()));
                let owner = scope.map(|scope| (scope, item));
                let owner = owner.filter(|ty| rest.len() == 1 && self.index.is_data(ty));
                if space == Space::Value {
                    self.member(owner, member, roles, span);
                }
                return;
            }
            Target::Engine(rest) => (is_pure_engine(&rest), rest),
            Target::Std(rest) => (is_pure_std(&rest), rest),
            Target::Module(_) | Target::Unknown => (false, Vec::new()),
        };
        // The project's traits can add members to any type.
        let is_added = rest.len() > 1 && name != "new" && self.index.hidden.contains(&name);
        if !is_pure || is_added || is_impure_method(&name) {
            let names: Vec<String> = path.segments.iter().map(|s| name_of(&s.ident)).collect();
            let message = format!("uses `{}`, which is not known to be pure", names.join("::"));
            self.refuse(path.span(), message);
        }
        if rest.len() > 1 {
            self.reach(Key::Loose(name));
        }
        self.keep_handles(roles, path);
    }

    fn generic_arguments(&mut self, path: &Path) {
        for segment in &path.segments {
            self.visit_path_arguments(&segment.arguments);
        }
    }

    fn is_parameter(&self, name: &syn::Ident) -> bool {
        let own = match self.unit.body {
            Body::Function(_, signature, _) => Some(&signature.generics),
            _ => None,
        };
        own.into_iter().chain(self.unit.generics).any(|generics| {
            generics.type_params().any(|p| p.ident == *name)
                || generics.const_params().any(|p| p.ident == *name)
        })
    }

    /// A member of the type `owner`, or of a type that is not known.
    fn member(&mut self, owner: Option<TypeName>, name: &str, roles: &[Role], span: Span) {
        let loose = Key::Loose(name.to_owned());
        match owner.map(|ty| Key::Inherent(ty, name.to_owned())) {
            Some(inherent) if self.index.has(&inherent) && !self.index.hidden.contains(name) => {
                self.call_project(inherent, roles, true);
                self.call_project(loose, roles, false);
            }
            Some(_) => self.any_member(loose, name, roles, span),
            None => self.any_member(Key::Associated(name.to_owned()), name, roles, span),
        }
    }

    /// A member that is one of `key`'s, or one from outside the project.
    fn any_member(&mut self, key: Key, name: &str, roles: &[Role], span: Span) {
        let is_outside = is_pure_method(name) || name.starts_with(char::is_uppercase);
        let is_module = matches!(key, Key::Method(..)) && name.starts_with(char::is_uppercase);
        let is_known = self.index.has(&key) || (is_outside && !is_module);
        if !is_known || is_impure_method(name) || self.index.hidden.contains(name) {
            self.refuse(
                span,
                format!("calls `{name}`, which is not known to be pure"),
            );
        } else if is_outside && !roles.is_empty() {
            self.lose_sight(span);
        }
        // Only the project's own functions are handed the context, and a macro may make another.
        let certain = !roles.is_empty() && !self.index.hidden.contains(name);
        self.call_project(key, roles, certain);
    }

    fn call_project(&mut self, key: Key, roles: &[Role], certain: bool) {
        let used = Use {
            key,
            roles: roles.to_vec(),
            site: None,
        };
        self.follow(used, certain);
    }
}
