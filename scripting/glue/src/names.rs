//! The member, signal and timer names that a project spells out, so that reports can show a name
//! in place of its hash.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Lit;

use crate::file::File;

/// Macros among whose own arguments a string is such a name.
const NAMING: &str = "broadcast_var call_method func get_node_var get_var method set_var sid signal \
    signal_connect_pairs smid timer timer_cancel timer_finished timer_is_active timer_remaining \
    timer_start timer_started var";

pub fn collect(files: &[File]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in files {
        scan(file.tokens.clone(), None, &mut names);
        if let Some(script) = &file.script {
            names.extend(script.callable().map(|method| method.name()));
            names.extend(script.states.iter().flat_map(|s| s.public_fields.clone()));
        }
    }
    names
}

/// `within` is the naming macro whose arguments `tokens` are.
fn scan(tokens: TokenStream, within: Option<&str>, names: &mut BTreeSet<String>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        match (token, within) {
            (TokenTree::Group(group), _) => {
                let inner = match &tokens[..at] {
                    [.., TokenTree::Ident(name), TokenTree::Punct(p)] if p.as_char() == '!' => {
                        NAMING.split_whitespace().find(|naming| name == naming)
                    }
                    _ if group.delimiter() == Delimiter::Brace => None,
                    _ => within.filter(|&name| name == "signal_connect_pairs"),
                };
                scan(group.stream(), inner, names);
            }
            (TokenTree::Literal(literal), Some(within)) => {
                if let Lit::Str(name) = Lit::new(literal.clone()) {
                    let name = name.value();
                    if within.starts_with("timer") {
                        names.extend([format!("{name}_started"), format!("{name}_finished")]);
                    }
                    names.insert(name);
                }
            }
            _ => {}
        }
    }
}
