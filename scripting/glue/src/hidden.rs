//! Names whose meaning a macro may have changed.
//!
//! Macros are not expanded. One that stands where items do can declare functions, or implement
//! `Drop` or an operator for a type, so nothing is assumed about the names that it is given, nor
//! about the functions and types that an item-making `macro_rules!` mentions.

use proc_macro2::{Span, TokenStream, TokenTree};
use rustc_hash::FxHashSet;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use crate::file::{File, ends_in, name_of};
use crate::lanes::is_pure_type;
use crate::script::is_block;

#[derive(Default)]
pub struct Hidden {
    names: FxHashSet<String>,
    /// The first `include!` of items: its file and place. It may hide anything.
    pub include: Option<(usize, Span)>,
    file: usize,
}

impl Hidden {
    pub fn scan(files: &[File]) -> Self {
        let mut hidden = Self::default();
        for (number, file) in files.iter().enumerate() {
            hidden.file = number;
            hidden.visit_file(&file.syntax);
            let blocks = (file.script.iter()).flat_map(|s| s.lifecycles.iter().chain(&s.methods));
            for item in blocks.flat_map(|block| &block.items) {
                hidden.visit_impl_item(item);
            }
        }
        hidden
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    fn invocation(&mut self, invocation: &syn::Macro) {
        if ends_in(&invocation.path, "include") {
            let place = (self.file, invocation.path.span());
            self.include.get_or_insert(place);
        }
        let words = words(invocation.tokens.clone());
        self.hide(&words, |before| before != ":" && before != ".");
    }

    fn definition(&mut self, rules: TokenStream) {
        let words = words(rules);
        let makes_items = |word: &String| matches!(&**word, "fn" | "impl" | "type" | "use");
        if words.iter().any(makes_items) {
            self.hide(&words, |before| before == "fn" || before == "as");
        }
    }

    /// Hides each capitalised word, and each other word for which what stands before it qualifies.
    fn hide(&mut self, words: &[String], may_declare: impl Fn(&str) -> bool) {
        let mut before = "";
        for word in words {
            if (word.starts_with(char::is_uppercase) || may_declare(before)) && !is_pure_type(word)
            {
                self.names.insert(word.clone());
            }
            before = word;
        }
    }
}

impl Visit<'_> for Hidden {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if item.ident.is_some() {
            self.definition(item.mac.tokens.clone());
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
