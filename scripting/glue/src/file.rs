//! One `.rs` file, parsed. Spans are byte offsets into its source, and live on one thread.

use perro_source::{Diagnostic, Location, Source};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;

use crate::nesting::{self, BRACKET_DEPTH, MAX_DEPTH};
use crate::script::Script;

pub struct File {
    /// `res://…`
    pub path: String,
    pub source: Source,
    pub tokens: TokenStream,
    pub syntax: syn::File,
    pub script: Option<Script>,
}

impl File {
    pub fn parse(
        path: String,
        source: Source,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let error = |span, message| Diagnostic::error(message).at(locate(&source, span));
        let tokens = without_shebang(source.text()).parse::<TokenStream>();
        let tokens = tokens.map_err(|fault| {
            let rest = source.text().get(fault.span().byte_range().start..);
            error(fault.span(), lexing_fault(rest.unwrap_or("")).to_owned())
        })?;
        if let Some(span) = nesting::too_deep(&tokens) {
            let brackets = MAX_DEPTH / (BRACKET_DEPTH + 1);
            return Err(error(span, "this code is nested too deeply".to_owned()).help(format!(
                "the limit is {brackets} brackets, or {MAX_DEPTH} operators in one expression; name some parts with `let`"
            )));
        }
        let syntax_error = |fault: syn::Error| error(fault.span(), fault.to_string());
        let syntax: syn::File = syn::parse2(tokens.clone()).map_err(syntax_error)?;
        let mut warn = |span, message: &str| {
            warnings.push(Diagnostic::warning(message).at(locate(&source, span)));
        };
        let script = Script::find(&syntax, &mut warn).map_err(syntax_error)?;
        Ok(Self {
            path,
            source,
            tokens,
            syntax,
            script,
        })
    }

    pub fn locate(&self, span: Span) -> Location {
        locate(&self.source, span)
    }

    /// The folders from the project's to the root of its crate.
    pub fn home(&self) -> Vec<&str> {
        perro_source::dlc_of(&self.path).map_or(vec!["res"], |name| vec!["dlcs", name])
    }

    /// The names of its folders under that, then its own.
    pub fn parts(&self) -> Vec<&str> {
        let relative = perro_source::split_root(&self.path).map_or(&*self.path, |it| it.1);
        relative.split('/').collect()
    }
}

/// A name without its `r#`.
pub fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// Whether the last segment of a path is `name`.
pub fn ends_in(path: &syn::Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}

/// Shows `visit` the name and the arguments of each macro that is invoked among `tokens`, at any depth.
pub fn each_invocation(tokens: TokenStream, visit: &mut impl FnMut(&Ident, TokenStream)) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            continue;
        };
        if let [.., TokenTree::Ident(name), TokenTree::Punct(mark)] = &tokens[..at]
            && mark.as_char() == '!'
        {
            visit(name, group.stream());
        }
        each_invocation(group.stream(), visit);
    }
}

/// An error at the end of the input has no span of its own.
fn locate(source: &Source, span: Span) -> Location {
    if span.byte_range().is_empty() && span.source_text().is_none() {
        let end = source.text().trim_end().len();
        return source.at(end..end);
    }
    source.at(span.byte_range())
}

fn without_shebang(text: &str) -> String {
    match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            let line = text.find('\n').unwrap_or(text.len());
            " ".repeat(line) + &text[line..]
        }
        _ => text.to_owned(),
    }
}

fn lexing_fault(rest: &str) -> &'static str {
    match rest.chars().next() {
        Some('(' | '[' | '{') => "this bracket is never closed",
        Some(')' | ']' | '}') => "this bracket does not match the one that is open",
        Some('"') => "this string is never closed, or holds an invalid escape",
        Some('/') => "this comment is never closed",
        _ => "this is not a Rust token",
    }
}
