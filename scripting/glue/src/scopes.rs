//! Adds a profiler's scopes to the copies of the scripts. No line moves.
//!
//! A scope goes around each function, each statement and each engine call that may cost something.
//! Arithmetic with no loop in it gets none, and is charged to its caller: a scope would cost more
//! than the code, and keep the compiler from vectorising the loop around it.

mod costs;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Item, ItemStatic};

use crate::condition::Condition;
use crate::file::File;
use crate::hidden::words;
use walk::{Function, Walk};

const RECORD: &str = "::perro_record";
const SITES: &str = "&crate::__PERRO_SITES";

/// How much of the scripts a profile shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What can be counted at little cost.
    Usual,
    /// Every function, the statements inside loops, and each access to a node or a state.
    Deep,
}

/// A piece of a script that a profile shows.
#[derive(Clone, Debug)]
pub struct ScopeInfo {
    /// Empty for a statement.
    pub name: String,
    /// Such as `script.function`, `script.line` or `api.node`.
    pub category: &'static str,
    /// `res://…`
    pub source: String,
    /// Counted from 1.
    pub line: usize,
    /// The start of that line.
    pub code: String,
    /// For a function whose only cost is one loop, which then needs no scope: the line of that.
    pub loop_line: Option<usize>,
}

/// What a profiled crate has beyond a plain one.
pub struct Additions {
    /// In the order of the crate's table of sites.
    pub scopes: Vec<ScopeInfo>,
    /// For each file, the bytes to replace and their new text, in the order to apply them.
    pub edits: Vec<Vec<(Range<usize>, String)>>,
    /// For the end of `lib.rs`.
    pub root: String,
}

/// The names that the project itself declares.
struct Declared {
    functions: FxHashSet<String>,
    macros: FxHashSet<String>,
    /// Types, traits and modules.
    owners: FxHashSet<String>,
}

/// Text to put at a byte. Of several at one byte, the lower `order` comes first.
struct Insertion {
    byte: usize,
    order: usize,
    text: String,
}

pub fn add(files: &[File], detail: Detail) -> Additions {
    let declared = declared(files);
    let mut scopes = Vec::new();
    let mut walks = Vec::new();
    for file in files {
        let mut walk = Walk::new(file, detail, &declared, &mut scopes);
        walk.visit_file(&file.syntax);
        walk.script();
        walks.push((walk.insertions, walk.functions));
    }
    let trivial = trivial(walks.iter().flat_map(|it| &it.1));
    let mut allocators = Vec::new();
    let mut edits = Vec::new();
    for (file, (mut insertions, functions)) in files.iter().zip(walks) {
        for function in functions {
            let is_trivial = !function.is_costly && function.callees.is_subset(&trivial);
            if function.is_batch || !is_trivial || detail == Detail::Deep {
                let text = format!("let __perro_scope = {}; ", entering(scopes.len()));
                insertions.extend((!function.is_batch).then_some(Insertion {
                    text,
                    ..function.start
                }));
                insertions.extend(function.inlining);
                scopes.push(function.info);
            }
        }
        insertions.sort_by_key(|it| (it.byte, it.order));
        let mut own = Vec::from_iter(insertions.into_iter().map(|it| (it.byte..it.byte, it.text)));
        wrap_allocators(&file.syntax.items, &mut own, &mut allocators);
        edits.push(own);
    }
    Additions {
        root: root(&scopes, &allocators),
        scopes,
        edits,
    }
}

fn entering(site: usize) -> String {
    format!("{RECORD}::enter({SITES}, {site})")
}

fn declared(files: &[File]) -> Declared {
    let all = Vec::from_iter(
        files
            .iter()
            .flat_map(|file| words(file.tokens.clone()))
            .filter(|it| it != "!"),
    );
    let after = |words: &'static [&str]| {
        let pairs = all.windows(2).filter(move |it| words.contains(&&*it[0]));
        pairs.map(|it| it[1].clone())
    };
    let folders = files
        .iter()
        .flat_map(File::parts)
        .chain(["Self", "self", "super", "crate"]);
    let modules = folders.map(|it| it.trim_end_matches(".rs").to_owned());
    Declared {
        functions: after(&["fn"]).collect(),
        macros: after(&["macro_rules"]).collect(),
        owners: after(&["struct", "enum", "trait", "mod", "type"])
            .chain(modules)
            .collect(),
    }
}

/// The names of which every function is arithmetic alone, with all that it calls. Recursion never is.
fn trivial<'a>(functions: impl Iterator<Item = &'a Function>) -> FxHashSet<String> {
    let mut doubts = FxHashMap::<&str, usize>::default();
    let mut callers = FxHashMap::<&str, Vec<&str>>::default();
    for function in functions {
        *doubts.entry(&function.name).or_default() +=
            function.callees.len() + usize::from(function.is_costly);
        for callee in &function.callees {
            callers.entry(callee).or_default().push(&function.name);
        }
    }
    let mut settled = Vec::from_iter(doubts.iter().filter(|it| *it.1 == 0).map(|it| *it.0));
    let mut trivial = FxHashSet::default();
    while let Some(name) = settled.pop() {
        trivial.insert(name.to_owned());
        for caller in callers.remove(name).unwrap_or_default() {
            let left = doubts
                .entry(caller)
                .and_modify(|left| *left -= 1)
                .or_default();
            settled.extend((*left == 0).then_some(caller));
        }
    }
    trivial
}

/// A program has one global allocator, so the profiler's goes around the game's own.
fn wrap_allocators(
    items: &[Item],
    edits: &mut Vec<(Range<usize>, String)>,
    found: &mut Vec<Condition>,
) {
    for item in items {
        match item {
            Item::Mod(module) if Condition::of(&module.attrs).always() => {
                wrap_allocators(
                    module.content.as_ref().map_or(&[], |it| &it.1),
                    edits,
                    found,
                );
            }
            Item::Static(ItemStatic {
                attrs,
                ident,
                ty,
                semi_token,
                ..
            }) => {
                let Some(mark) = attrs
                    .iter()
                    .find(|it| it.path().is_ident("global_allocator"))
                else {
                    continue;
                };
                let (condition, end) = (Condition::of(attrs), semi_token.span.byte_range().end);
                let ty = quote::quote!(#ty).to_string();
                edits.push((
                    mark.path().span().byte_range(),
                    "allow(dead_code)".to_owned(),
                ));
                edits.push((end..end, allocator(&condition, &ty, &ident.to_string())));
                found.push(condition);
            }
            _ => {}
        }
    }
}

fn allocator(condition: &Condition, ty: &str, value: &str) -> String {
    let condition = condition.attribute();
    format!(
        " {condition}#[global_allocator] static __PERRO_HEAP: {RECORD}::Counted<{ty}> = {RECORD}::Counted(&{value});"
    )
}

fn root(scopes: &[ScopeInfo], allocators: &[Condition]) -> String {
    let mut text = format!(
        "static __PERRO_SITES: [{RECORD}::Site; {}] = [\n",
        scopes.len()
    );
    for ScopeInfo {
        name,
        category,
        source,
        line,
        ..
    } in scopes
    {
        text += &format!(
            "    {RECORD}::Site {{ name: {name:?}, category: {category:?}, source: {source:?}, line: {line}, lane: \"\" }},\n"
        );
    }
    let system = "::std::alloc::System";
    let default = Condition::default()
        .unless(allocators)
        .map(|it| allocator(&it, system, system));
    text + "];\n" + default.unwrap_or_default().trim_start() + "\n"
}
