//! Lets `include_str!` and its kin find the author's files.
//!
//! Only scripts are copied, so in a copy each relative path first leads back to the original's
//! folder. No line moves, but what follows the path on its line does.

use std::ops::Range;

use perro_source::ResFolder;
use proc_macro2::{Literal, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Attribute, Lit};

use crate::file::{File, each_invocation};

const MACROS: [&str; 3] = ["include", "include_bytes", "include_str"];

/// The bytes of each relative path that `file` includes, and the literal to put there.
pub fn edits(file: &File, folder: Option<&ResFolder>) -> Vec<(Range<usize>, String)> {
    edits_at(file.home().len() + file.parts().len() - 1, file, folder)
}

/// The inner attributes of the root module's `file`, as `src/lib.rs` must spell them.
pub fn root_attributes(file: &File, folder: Option<&ResFolder>) -> String {
    let edits = edits_at(1, file, folder);
    let line = |attribute: &Attribute| {
        let within = attribute.span().byte_range();
        let mut text = file.source.text()[within.clone()].to_owned();
        for (bytes, path) in edits.iter().rev().filter(|it| within.contains(&it.0.start)) {
            text.replace_range(bytes.start - within.start..bytes.end - within.start, path);
        }
        text + "\n"
    };
    file.syntax.attrs.iter().map(line).collect()
}

/// For text that is `depth` folders deep in the crate.
fn edits_at(depth: usize, file: &File, folder: Option<&ResFolder>) -> Vec<(Range<usize>, String)> {
    let mut folders = [file.home(), file.parts()].concat();
    folders.pop();
    let down: String = folders.iter().map(|folder| format!("{folder}/")).collect();
    // The crate is `.perro/scripts`, or `.perro/dlc/NAME/scripts`.
    let way = "../".repeat(depth + 2 * file.home().len()) + &down;
    let mut literals = Vec::new();
    each_invocation(file.tokens.clone(), &mut |name, arguments| {
        if MACROS.iter().any(|known| name == known) {
            literals.extend(start_of_path(arguments));
        }
    });
    let edit = |literal: Literal| {
        let bytes = literal.span().byte_range();
        let Lit::Str(path) = Lit::new(literal) else {
            return None;
        };
        let path = Some(path.value()).filter(|path| !is_absolute(path))?;
        // An error here would also hit a use that is compiled out, so the compiler is left to miss the file.
        let is_excluded = folder
            .zip(resolved(file, &path))
            .is_some_and(|(folder, it)| folder.excludes(&it));
        let way = if is_excluded {
            "left out by `exclude` in project.toml/"
        } else {
            &way
        };
        let breaks = file.source.text()[bytes.clone()].matches('\n');
        let text = format!("{:?}{}", way.to_owned() + &path, String::from_iter(breaks));
        Some((bytes, text))
    };
    literals.into_iter().filter_map(edit).collect()
}

/// The `res://` path that `relative` leads to from `file`.
fn resolved(file: &File, relative: &str) -> Option<String> {
    let mut parts = [file.home(), file.parts()].concat();
    parts.pop();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(format!("res://{}", parts.strip_prefix(&["res"])?.join("/")))
}

/// On any system, so that the generated text is the same on all.
fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':')
}

/// The literal that a path is, or that its `concat!` starts with.
fn start_of_path(argument: TokenStream) -> Option<Literal> {
    match &Vec::from_iter(argument)[..] {
        [TokenTree::Literal(path), ..] => Some(path.clone()),
        [TokenTree::Ident(name), _, TokenTree::Group(parts), ..] if name == "concat" => {
            start_of_path(parts.stream())
        }
        _ => None,
    }
}
