//! For each field of a state, a hash of the project's code that decides its layout.
//!
//! A reload moves a field's bytes only while this stays the same. So it errs towards change: names
//! are not resolved, and a word stands for every item of that name that it could mean.

use std::collections::{BTreeSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use rustc_hash::{FxHashMap, FxHashSet};
use syn::{Ident, ImplItem, Item, UseTree};

use crate::file::{File, name_of};
use crate::hidden::{Hidden, words};
use crate::lanes::is_listed_type;
use crate::script::is_block;

/// An item, without its documentation.
struct Definition {
    file: usize,
    /// Whether it hides the namesakes of other files from a bare word in its own.
    is_near: bool,
    /// Whether it only adds to a type, and so counts wherever that is declared.
    is_addition: bool,
    hash: u64,
    /// Each with whether a path leads to it.
    words: Vec<(String, bool)>,
}

#[derive(Default)]
pub struct Definitions {
    all: Vec<Definition>,
    by_name: FxHashMap<String, Vec<usize>>,
    /// By the name that is brought in, or `*`, and by file: the path, as its words.
    imports: FxHashMap<String, FxHashMap<usize, Vec<Vec<String>>>>,
    /// Macros that may declare any type whose name they hold.
    by_macro: FxHashMap<String, Vec<usize>>,
    has_unseen_code: bool,
}

fn read(tokens: TokenStream, hasher: &mut DefaultHasher, words: &mut Vec<(String, bool)>) {
    let (mut tokens, mut colons) = (tokens.into_iter().peekable(), 0);
    while let Some(token) = tokens.next() {
        let is_doc = |next: &TokenTree| matches!(next, TokenTree::Group(it) if it.stream().to_string().starts_with("doc"));
        match &token {
            TokenTree::Punct(it) if it.as_char() == '#' && tokens.next_if(is_doc).is_some() => {}
            TokenTree::Group(it) => {
                format!("{:?}", it.delimiter()).hash(hasher);
                read(it.stream(), hasher, words);
                ")".hash(hasher);
            }
            other => other.to_string().hash(hasher),
        }
        if let TokenTree::Ident(word) = &token {
            words.push((name_of(word), colons > 1));
        }
        colons = if matches!(&token, TokenTree::Punct(it) if it.as_char() == ':') {
            colons + 1
        } else {
            0
        };
    }
}

impl Definitions {
    pub fn collect(files: &[File], hidden: &Hidden) -> Self {
        let mut all = Self {
            has_unseen_code: hidden.include.is_some(),
            ..Self::default()
        };
        for (number, file) in files.iter().enumerate() {
            let is_flat = !file
                .syntax
                .items
                .iter()
                .any(|it| matches!(it, Item::Mod(it) if it.content.is_some()));
            all.items(number, &file.syntax.items, is_flat);
        }
        all
    }

    fn add(&mut self, file: usize, tokens: TokenStream, is_near: bool, is_addition: bool) -> usize {
        let (mut hasher, mut words) = (DefaultHasher::new(), Vec::new());
        read(tokens, &mut hasher, &mut words);
        self.all.push(Definition {
            file,
            is_near,
            is_addition,
            hash: hasher.finish(),
            words,
        });
        self.all.len() - 1
    }

    fn items(&mut self, file: usize, items: &[Item], is_near: bool) {
        for item in items {
            let name = match item {
                Item::Struct(it) => &it.ident,
                Item::Enum(it) => &it.ident,
                Item::Union(it) => &it.ident,
                Item::Type(it) => &it.ident,
                Item::Trait(it) => &it.ident,
                Item::Const(it) => &it.ident,
                Item::Fn(it) if it.sig.constness.is_some() => &it.sig.ident,
                other => {
                    self.other_item(file, other);
                    continue;
                }
            };
            let is_certain = is_near && !item.to_token_stream().to_string().contains("cfg");
            let place = self.add(file, item.to_token_stream(), is_certain, false);
            self.by_name.entry(name_of(name)).or_default().push(place);
        }
    }

    fn other_item(&mut self, file: usize, item: &Item) {
        match item {
            Item::Mod(it) => self.items(file, it.content.as_ref().map_or(&[], |it| &it.1), false),
            Item::Use(it) => self.import(file, &it.tree, &mut Vec::new()),
            Item::Impl(it) => {
                for item in &it.items {
                    let name = match item {
                        ImplItem::Type(it) => &it.ident,
                        ImplItem::Const(it) => &it.ident,
                        ImplItem::Fn(it) if it.sig.constness.is_some() => &it.sig.ident,
                        _ => continue,
                    };
                    let place = self.add(file, item.to_token_stream(), false, true);
                    self.by_name.entry(name_of(name)).or_default().push(place);
                }
            }
            Item::Macro(it) if !is_block(&it.mac) => {
                let place = self.add(file, it.to_token_stream(), false, true);
                self.by_name
                    .entry(it.ident.as_ref().map(name_of).unwrap_or_default())
                    .or_default()
                    .push(place);
                let types = words(it.mac.tokens.clone())
                    .into_iter()
                    .filter(|it| it.starts_with(char::is_uppercase));
                for name in BTreeSet::from_iter(types.filter(|it| !is_listed_type(it))) {
                    self.by_macro.entry(name).or_default().push(place);
                }
            }
            _ => {}
        }
    }

    fn import(&mut self, file: usize, tree: &UseTree, path: &mut Vec<String>) {
        let mut bring = |name: String, last: Option<&Ident>| {
            let whole = Vec::from_iter(path.iter().cloned().chain(last.map(name_of)));
            // A file that takes it from here finds the first name, and must get on to the second.
            if let Some(last) = last.filter(|it| name_of(it) != name) {
                let place = self.add(file, quote::quote!(::#last), false, true);
                self.by_name.entry(name.clone()).or_default().push(place);
            }
            let files = self.imports.entry(name).or_default();
            files.entry(file).or_default().push(whole);
        };
        match tree {
            UseTree::Name(it) => bring(name_of(&it.ident), Some(&it.ident)),
            UseTree::Rename(it) => bring(name_of(&it.rename), Some(&it.ident)),
            UseTree::Glob(_) => bring("*".to_owned(), None),
            UseTree::Group(it) => it
                .items
                .iter()
                .for_each(|tree| self.import(file, tree, path)),
            UseTree::Path(it) => {
                path.push(name_of(&it.ident));
                self.import(file, &it.tree, path);
                path.pop();
            }
        }
    }

    /// The items that `word` may mean in `file`.
    fn meanings(&self, file: usize, word: &str, has_path: bool) -> Vec<usize> {
        let named = self.by_name.get(word).map_or(&[][..], Vec::as_slice);
        let is_near = |&it: &usize| !has_path && self.all[it].is_near && self.all[it].file == file;
        match named.iter().any(is_near) {
            true => named
                .iter()
                .copied()
                .filter(|it| is_near(it) || self.all[*it].is_addition)
                .collect(),
            false => named
                .iter()
                .chain(self.by_macro.get(word).into_iter().flatten())
                .copied()
                .collect(),
        }
    }

    /// The hash for a type that is written in `file`: 0 if the project has no part in it, and `None` if
    /// what it holds cannot be told.
    pub fn hash(&self, file: usize, ty: &syn::Type) -> Option<u64> {
        let mut first = Vec::new();
        read(ty.to_token_stream(), &mut DefaultHasher::new(), &mut first);
        let (mut open, mut seen) = (VecDeque::from([(file, &first)]), FxHashSet::default());
        let (mut hashes, mut imports) = (Vec::new(), BTreeSet::new());
        let mut ambiguous = FxHashSet::default();
        while let Some((file, words)) = open.pop_front() {
            for (word, has_path) in words {
                let meanings = self.meanings(file, word, *has_path);
                let is_unknown = meanings.is_empty()
                    && word.starts_with(char::is_uppercase)
                    && !is_listed_type(word);
                let can_be_downcast = matches!(&**word, "Any" | "Error") && meanings.is_empty();
                if (is_unknown && self.has_unseen_code) || can_be_downcast {
                    return None;
                }
                imports.extend(self.imports.get(word).and_then(|it| it.get(&file)));
                // Any file may decide, by passing a name on, which of its meanings it has.
                if meanings.len() > 1 && ambiguous.insert(word) {
                    let all = [word, "*"]
                        .into_iter()
                        .filter_map(|it| self.imports.get(it));
                    imports.extend(all.flat_map(FxHashMap::values));
                }
                for it in meanings
                    .into_iter()
                    .filter(|&it| seen.insert(it))
                    .map(|it| &self.all[it])
                {
                    hashes.push(it.hash);
                    open.push_back((it.file, &it.words));
                }
            }
        }
        let mut hasher = DefaultHasher::new();
        (&hashes, imports).hash(&mut hasher);
        Some(if hashes.is_empty() {
            0
        } else {
            hasher.finish().max(1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use perro_source::Source;

    /// That of `Held`, as the first of two files sees it.
    fn hash(first: &str, second: &str) -> Option<u64> {
        let parse = |text| {
            File::parse("res://a.rs".into(), Source::new("a", text), &mut Vec::new()).unwrap()
        };
        let files = [first, second].map(parse);
        Definitions::collect(&files, &Hidden::scan(&files)).hash(0, &syn::parse_quote!(Vec<Held>))
    }

    #[test]
    fn whatever_can_change_a_layout_changes_the_hash() {
        for (first, second) in [
            ("struct Held(X);", ""),
            (
                "struct Held { inner: Box<Inner> }",
                "pub enum Inner { A(X) }",
            ),
            (
                "type Held = [u8; N];",
                "const N: usize = size(); const fn size() -> usize { size_of::<X>() }",
            ),
            ("struct Held(<A as B>::C);", "impl B for A { type C = X; }"),
            ("use b::Other as Held;", "struct Other(X);"),
            (
                "use b::Held;",
                "pub use self::Other as Held; struct Other(X);",
            ),
            ("use numbers::X::Real; struct Held(Real);", ""),
            (
                "make!(Held);",
                "macro_rules! make { ($name:ident) => { struct $name(X); } }",
            ),
            (
                "struct Held(Box<dyn Brain>);",
                "trait Brain { fn think(&self, with: Food); } struct Food(X);",
            ),
            ("struct Held(b::Held);", "struct Held(X);"),
            (
                "struct Held(b::Foo);",
                "pub use for_X::Foo; mod for_u32 { struct Foo(u32); } mod for_f32 { struct Foo(f32); }",
            ),
        ] {
            let with = |ty| hash(&first.replace('X', ty), &second.replace('X', ty));
            assert_ne!(with("u32"), with("f32"), "{first}");
        }
    }

    #[test]
    fn documentation_methods_and_a_namesake_elsewhere_do_not() {
        let plain = hash("struct Held(u32);", "");
        let dressed =
            "use a::B;\n/// Text.\nstruct Held(\n/// More.\nu32); impl Held { fn f() {} }";
        assert_eq!(hash(dressed, "struct Held(f32);"), plain);
        assert!(plain > Some(0));
        assert_eq!(hash("", ""), Some(0));
    }

    #[test]
    fn what_may_be_downcast_or_is_unseen_has_none() {
        assert_eq!(
            hash(
                "struct Held(Box<dyn Brain>); trait Brain: std::any::Any {}",
                ""
            ),
            None
        );
        assert_eq!(hash("struct Held(Box<dyn Error>);", ""), None);
        assert_eq!(hash("include!(\"held.in\");", ""), None);
    }
}
