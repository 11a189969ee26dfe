//! Macro invocations, and the bodies of the project's `macro_rules!`.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Block, Expr, Lit, Macro, Pat, Token, Type};

use super::allowed::{Names, names};
use super::calls::EngineCall;
use super::engine::{self, Access};
use super::graph::Use;
use super::index::Key;
use super::resolve::{Space, Target};
use super::roles::Role;
use super::walk::Walker;
use crate::hidden::words;

/// Macros that only evaluate their arguments.
static PURE: Names = names!(
    "vec variant params var func method smid sid signal timer tag tags audio_bus hash_str res_path
    res_path_buf color bitmask timer_started timer_finished demo_exclude playtest_include playtest_exclude
    bench_begin bench_point bench_end spec_begin spec_point spec_end"
);
/// Those of them whose strings can name variables.
static FORMATTING: Names = names!(
    "format format_args write writeln panic unreachable todo unimplemented assert assert_eq assert_ne
    debug_assert debug_assert_eq debug_assert_ne"
);
/// Macros that evaluate nothing when the game runs.
static CONSTANT: Names = names!(
    "cfg column concat env file include_bytes include_str line module_path option_env stringify"
);

/// Stands for every `$name` in the body of a rule.
const FRAGMENT: &str = "__perro_fragment";

impl Walker<'_> {
    pub fn invocation(&mut self, invocation: &Macro) {
        let span = invocation.path.span();
        let name = match self
            .index
            .resolve(self.scope, &invocation.path, Space::Macro)
        {
            Target::Engine(mut path) | Target::Std(mut path) => path.pop().unwrap_or_default(),
            _ => String::new(),
        };
        let is_pure = [&PURE, &FORMATTING, &CONSTANT].map(|list| list.contains(&*name));
        let access = engine::access(&name);
        if self.index.has(&Key::Macro(name.clone())) {
            if is_pure.contains(&true) || access.is_some() || name == "matches" {
                self.refuse(
                    span,
                    format!("calls `{name}!`, which the project redefines"),
                );
            }
            return self.project_macro(invocation, name);
        }
        match is_pure {
            [_, _, true] => {}
            [true, ..] | [_, true, _] => self.pure_macro(invocation, &name),
            _ if name == "matches" => self.matches(invocation),
            _ => self.engine_macro(invocation, &name, access),
        }
    }

    fn unreadable(&mut self, invocation: &Macro) {
        let message = "has macro arguments that cannot be followed";
        self.refuse(invocation.path.span(), message);
    }

    fn pure_macro(&mut self, invocation: &Macro, name: &str) {
        let Ok(arguments) = invocation.parse_body_with(expressions) else {
            return self.unreadable(invocation);
        };
        let formats = FORMATTING.contains(name);
        let mut named = Vec::new();
        let mut texts = Vec::new();
        for argument in &arguments {
            match argument {
                Expr::Assign(pair) if formats && let Expr::Path(name) = &*pair.left => {
                    named.extend(name.path.get_ident());
                    self.visit_expr(&pair.right);
                }
                Expr::Lit(literal) if formats && let Lit::Str(text) = &literal.lit => {
                    texts.push(text);
                }
                _ => self.visit_expr(argument),
            }
        }
        for text in texts {
            let value = text.value().replace("{{", "");
            for field in value.split('{').skip(1) {
                let name = field.split(['}', ':']).next().unwrap_or(field);
                if let Ok(mut name) = syn::parse_str::<Ident>(name)
                    && !named.contains(&&name)
                {
                    name.set_span(text.span());
                    self.visit_expr(&syn::parse_quote!(#name));
                }
            }
        }
    }

    fn matches(&mut self, invocation: &Macro) {
        let parsed = invocation.parse_body_with(|input: ParseStream<'_>| {
            let value: Expr = input.parse()?;
            input.parse::<Token![,]>()?;
            let pattern = Pat::parse_multi_with_leading_vert(input)?;
            let guard = input.parse::<Option<Token![if]>>()?;
            let guard: Option<Expr> = guard.map(|_| input.parse()).transpose()?;
            input.parse::<Option<Token![,]>>()?;
            Ok((value, pattern, guard))
        });
        let Ok((value, pattern, guard)) = parsed else {
            return self.unreadable(invocation);
        };
        self.scrutinee(&value, [&pattern]);
        self.scoped(|walker| {
            walker.visit_pat(&pattern);
            guard.iter().for_each(|guard| walker.visit_expr(guard));
        });
    }

    /// Any other macro. Its arguments are visited even if it is not known, for what they call.
    fn engine_macro(&mut self, invocation: &Macro, name: &str, mut access: Option<Access>) {
        let parsed = invocation.parse_body_with(|input: ParseStream<'_>| {
            if !engine::takes_type(name) {
                return Ok((None, expressions(input)?));
            }
            let handle: Expr = input.parse()?;
            input.parse::<Token![,]>()?;
            let ty: Type = input.parse()?;
            input.parse::<Option<Token![,]>>()?;
            Ok((Some(ty), [vec![handle], expressions(input)?].concat()))
        });
        let (ty, arguments) = parsed.unwrap_or_default();
        let handle = arguments.first().map_or(Role::Value, |a| self.role(a));
        // Of a refused call's handle, `ctx.res` say, there is nothing more to report.
        let mut skipped = usize::from(handle.is_handle() || access == Some(Access::World));
        if access == Some(Access::Query) {
            let is_written_out = match arguments.get(1) {
                Some(Expr::Index(_)) => true,
                Some(Expr::Call(term)) => matches!(&*term.func, Expr::Path(name)
                    if ["all", "any", "not"].iter().any(|known| name.path.is_ident(known))),
                _ => false,
            };
            let has_place = words(invocation.tokens.clone()).contains(&"within".to_owned());
            let reads_world = has_place || !is_written_out;
            access = Some(Access::Shared { reads_world });
            skipped = 1 + usize::from(is_written_out);
        }
        let written = invocation.path.segments.last().map(|last| &last.ident);
        self.engine_call(&EngineCall {
            shown: written.map_or_else(String::new, |name| format!("{name}!")),
            span: invocation.path.span(),
            access,
            handle,
            ty: ty.as_ref(),
            node: arguments.get(1),
        });
        ty.iter().for_each(|ty| self.visit_type(ty));
        for argument in arguments.iter().skip(skipped) {
            self.visit_expr(argument);
        }
    }

    fn project_macro(&mut self, invocation: &Macro, name: String) {
        match invocation.parse_body_with(expressions) {
            Ok(arguments) => {
                for argument in &arguments {
                    self.visit_expr(argument);
                    self.guard_place(argument);
                }
            }
            Err(_) => self.unreadable(invocation),
        }
        let expansion = Use {
            site: Some(self.scope),
            ..Use::of(Key::Macro(name))
        };
        self.follow(expansion, false);
    }

    /// Reads every rule's body as a block in which each `$name` is a value. That is sound only if
    /// the fragments are whole expressions, which the caller has visited.
    pub fn rules(&mut self, rules: &TokenStream) {
        let span = self.unit.span;
        self.bind(FRAGMENT.to_owned(), Role::Value, span);
        let groups = rules.clone().into_iter().filter_map(|token| match token {
            TokenTree::Group(group) => Some(group.stream()),
            _ => None,
        });
        let groups: Vec<TokenStream> = groups.collect();
        for [matcher, body] in groups.as_chunks().0 {
            let takes_expressions = words(matcher.clone())
                .windows(4)
                .all(|w| w[0] != "$" || w[2] != ":" || matches!(&*w[3], "expr" | "literal"));
            let stmts = Block::parse_within.parse2(with_placeholders(body.clone()));
            if stmts.is_err() || !takes_expressions {
                self.refuse(span, "calls a macro that cannot be followed");
            }
            // Even then, the engine calls in it tell what the shared lane would meet.
            self.visit_block(&Block {
                brace_token: Default::default(),
                stmts: stmts.unwrap_or_default(),
            });
        }
    }
}

/// Expressions separated by commas, or the `value; count` of `vec!`.
fn expressions(input: ParseStream<'_>) -> syn::Result<Vec<Expr>> {
    let mut all = Vec::new();
    while !input.is_empty() {
        all.push(input.parse()?);
        if !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(all)
}

/// The body of a rule with `$name` as a placeholder and each repetition written once.
fn with_placeholders(body: TokenStream) -> TokenStream {
    let mut plain = TokenStream::new();
    let mut tokens = body.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let is_dollar = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '$');
        let token = if is_dollar {
            tokens.next()
        } else {
            Some(token)
        };
        match token {
            Some(TokenTree::Ident(name)) if is_dollar && name != "crate" => {
                plain.extend([TokenTree::from(Ident::new(FRAGMENT, name.span()))]);
            }
            Some(TokenTree::Group(repeated)) if is_dollar => {
                plain.extend(with_placeholders(repeated.stream()));
                let is_count = |token: &TokenTree| matches!(token, TokenTree::Punct(mark) if "*+?".contains(mark.as_char()));
                tokens.by_ref().find(is_count);
                tokens.next_if(is_count);
            }
            Some(TokenTree::Group(group)) => {
                let mut inner = Group::new(group.delimiter(), with_placeholders(group.stream()));
                inner.set_span(group.span());
                plain.extend([TokenTree::from(inner)]);
            }
            other => plain.extend(other),
        }
    }
    plain
}
