//! Names whose meaning a macro may have changed.
//!
//! Macros are not expanded. One that stands where items do can declare functions, or implement
//! `Drop` or an operator for a type, so nothing is assumed about the names that it is given, nor
//! about the functions and types that an item-making `macro_rules!` mentions. The engine's types
//! are exempt, unless the project declares a namesake or the macro may do so.

use proc_macro2::{Span, TokenStream, TokenTree};
use rustc_hash::{FxHashMap, FxHashSet};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use crate::file::{File, ends_in, name_of};
use crate::lanes::{is_listed_type, is_pure_type};
use crate::script::is_block;

#[derive(Default)]
pub struct Hidden {
    names: FxHashSet<String>,
    /// The first `include!` of items: its file and place. It may hide anything.
    pub include: Option<(usize, Span)>,
    file: usize,
    /// The names of the types that the project spells out, also inside macros.
    declared: FxHashSet<String>,
    /// For each of the project's macros, whether it may name a new type after an argument.
    makes_types: FxHashMap<String, bool>,
    /// The name and the arguments of each macro that stands where items do.
    invocations: Vec<(String, TokenStream)>,
}

impl Hidden {
    pub fn scan(files: &[File]) -> Self {
        let mut hidden = Self::default();
        for words in files.iter().map(|file| words(file.tokens.clone())) {
            let declarations = words.windows(2).filter(|pair| declares_type(&pair[0]));
            (hidden.declared).extend(declarations.map(|pair| pair[1].clone()));
        }
        for (number, file) in files.iter().enumerate() {
            hidden.file = number;
            hidden.visit_file(&file.syntax);
            let blocks = (file.script.iter()).flat_map(|s| s.lifecycles.iter().chain(&s.methods));
            for item in blocks.flat_map(|block| &block.items) {
                hidden.visit_impl_item(item);
            }
        }
        for (name, arguments) in std::mem::take(&mut hidden.invocations) {
            hidden.arguments(&name, arguments);
        }
        hidden
    }

    /// Whether the project has a type of this name, wherever that is.
    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.contains(name)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    fn invocation(&mut self, invocation: &syn::Macro) {
        if ends_in(&invocation.path, "include") {
            let place = (self.file, invocation.path.span());
            self.include.get_or_insert(place);
        }
        let name = invocation
            .path
            .segments
            .last()
            .map(|last| name_of(&last.ident));
        (self.invocations).push((name.unwrap_or_default(), invocation.tokens.clone()));
    }

    fn arguments(&mut self, name: &str, arguments: TokenStream) {
        let words = words(arguments.clone());
        self.hide(&words, |before| before != ":" && before != ".");
        let makes_types = self.makes_types.get(name).copied();
        if !makes_types.unwrap_or(name != "thread_local") {
            return;
        }
        let guessed = |word: &String| is_pure_type(word) && !is_listed_type(word);
        self.names.extend(words.into_iter().filter(guessed));
        // A listed name inside brackets or in a type is a use: `derive(Clone)`, `at: Vector3`.
        let mut in_type = false;
        for token in arguments {
            match &token {
                TokenTree::Ident(word)
                    if !in_type && name_of(word).starts_with(char::is_uppercase) =>
                {
                    self.names.insert(name_of(word));
                }
                _ => {}
            }
            in_type = matches!(token, TokenTree::Punct(mark) if ":<".contains(mark.as_char()));
        }
    }

    fn definition(&mut self, name: String, rules: TokenStream) {
        let words = words(rules);
        // It may also hand its arguments on to a macro that does.
        let makes_types = |word: &String| declares_type(word) || word == "use" || word == "!";
        *self.makes_types.entry(name).or_default() |= words.iter().any(makes_types);
        let makes_items = |word: &String| matches!(&**word, "fn" | "impl" | "type" | "use");
        if words.iter().any(makes_items) {
            self.hide(&words, |before| before == "fn" || before == "as");
        }
    }

    /// Hides each capitalised word, and each other word for which what stands before it qualifies.
    fn hide(&mut self, words: &[String], may_declare: impl Fn(&str) -> bool) {
        let mut before = "";
        for word in words {
            let is_engines = is_pure_type(word) && !self.is_declared(word);
            if (word.starts_with(char::is_uppercase) || may_declare(before)) && !is_engines {
                self.names.insert(word.clone());
            }
            before = word;
        }
    }
}

impl Visit<'_> for Hidden {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if let Some(name) = &item.ident {
            self.definition(name_of(name), item.mac.tokens.clone());
        } else if !is_block(&item.mac) {
            self.invocation(&item.mac);
        }
    }

    fn visit_impl_item_macro(&mut self, item: &syn::ImplItemMacro) {
        self.invocation(&item.mac);
    }

    fn visit_trait_item_macro(&mut self, item: &syn::TraitItemMacro) {
        self.invocation(&item.mac);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.content.is_none() && item.attrs.iter().any(|a| a.path().is_ident("path")) {
            self.include.get_or_insert((self.file, item.ident.span()));
        }
        visit::visit_item_mod(self, item);
    }
}

fn declares_type(keyword: &str) -> bool {
    matches!(keyword, "struct" | "enum" | "union" | "type")
}

/// The names and punctuation marks among `tokens`, at any depth, in order.
pub fn words(tokens: TokenStream) -> Vec<String> {
    let mut words = Vec::new();
    let mut open = vec![tokens.into_iter()];
    while let Some(tokens) = open.last_mut() {
        match tokens.next() {
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(TokenTree::Ident(word)) => words.push(name_of(&word)),
            Some(TokenTree::Punct(mark)) => words.push(mark.to_string()),
            Some(TokenTree::Literal(_)) => {}
            None => drop(open.pop()),
        }
    }
    words
}
