//! The `#[cfg]` conditions on an item. They are never evaluated here: the glue repeats them.

use std::fmt;

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

/// Prints as a `cfg` predicate. The default always holds.
#[derive(Clone, Default)]
pub struct Condition(Vec<String>);

impl Condition {
    pub fn of(attributes: &[Attribute]) -> Self {
        Self::default().and(attributes)
    }

    pub fn and(&self, attributes: &[Attribute]) -> Self {
        let more = attributes.iter().filter_map(|a| predicate(&a.meta));
        Self(self.0.iter().cloned().chain(more).collect())
    }

    /// This condition, where none of `others` holds; `None` if that is never.
    pub fn unless<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut all = self.0.clone();
        for other in others {
            if other.always() {
                return None;
            }
            all.push(format!("not({other})"));
        }
        Some(Self(all))
    }

    pub fn always(&self) -> bool {
        self.0.is_empty()
    }

    /// The text that puts the next item under this condition.
    pub fn attribute(&self) -> String {
        if self.always() {
            return String::new();
        }
        format!("#[cfg({self})] ")
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "all({})", self.0.join(", "))
    }
}

fn predicate(meta: &Meta) -> Option<String> {
    let Meta::List(list) = meta else { return None };
    if list.path.is_ident("cfg") {
        return Some(format!("all({})", list.tokens));
    }
    let (when, applied) = conditional_attributes(meta)?;
    let inner: Vec<String> = applied.iter().filter_map(predicate).collect();
    (!inner.is_empty()).then(|| format!("any(not({when}), {})", Condition(inner)))
}

/// The predicate of a `cfg_attr`, and the attributes that it applies.
fn conditional_attributes(meta: &Meta) -> Option<(String, Vec<Meta>)> {
    let Meta::List(list) = meta else { return None };
    let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
    let parts = (list.path.is_ident("cfg_attr")).then(|| list.parse_args_with(parser).ok())??;
    let mut parts = parts.into_iter();
    Some((parts.next()?.to_token_stream().to_string(), parts.collect()))
}

/// The first attribute that may be a macro, which could rewrite its item into anything.
pub fn rewriting(attributes: &[Attribute]) -> Option<&Attribute> {
    attributes.iter().find(|a| !is_inert(&a.meta))
}

fn is_inert(meta: &Meta) -> bool {
    const INERT: &str = "State allow cfg clippy cold deny deprecated derive doc expect forbid inline \
        must_use non_exhaustive parallel repr rustfmt serde track_caller variant warn";
    if let Some((_, applied)) = conditional_attributes(meta) {
        return applied.iter().all(is_inert);
    }
    let mut names = meta.path().segments.iter();
    names.any(|name| INERT.split_whitespace().any(|inert| name.ident == inert))
}
