//! Lays a host over the root of its template.
//!
//! An override takes the place of what it overrides and new entries follow, so order is kept.

use std::collections::HashMap;
use std::mem;

use perro_source::Warnings;

use crate::aliases::property;
use crate::{Block, Entry, Kind, Node};

/// The value that deletes an inherited entry.
const UNSET: &str = "__unset__";

/// Gives `host` whatever it does not override of `template`.
pub(crate) fn inherit(
    host: &mut Node,
    mut template: Node,
    clears_script: bool,
    warnings: &mut Warnings<'_>,
) {
    if let Some(Block {
        type_name, fields, ..
    }) = &mut host.block
        && *type_name.text != *template.type_name()
    {
        let theirs = template.type_name();
        let message = format!("the template's root is a `{theirs}`, not a `{type_name}`");
        warnings.advise(&type_name.at, message, |warning| {
            warning.help("this block replaces the root's type and all of its fields")
        });
        *fields = merge(&[], fields, property);
        template.block = None;
    }
    match (&mut host.block, template.block) {
        (Some(block), Some(mut inherited)) => {
            block.fields = merge(&inherited.fields, &block.fields, property);
            block.nested_types.append(&mut inherited.nested_types);
            block.merged = true;
        }
        (Some(_), None) => {}
        (None, inherited) => host.block = inherited,
    }
    if host.tags.is_empty() {
        host.tags = template.tags;
    }
    match (&host.script, clears_script) {
        (Some(_), _) => {}
        (None, true) => template.vars.clear(),
        (None, false) => host.script = template.script,
    }
    host.vars = merge(&template.vars, &host.vars, |name| name);
}

/// `under` with `over` laid on it. Entries meet when `identity` maps their names to the same text.
fn merge(under: &[Entry], over: &[Entry], identity: fn(&str) -> &str) -> Vec<Entry> {
    let mut overrides = HashMap::<&str, Vec<&Entry>>::new();
    for entry in over {
        let group = overrides.entry(identity(&entry.name.text)).or_default();
        if entry.value.text().is_some_and(|text| &**text == UNSET) {
            group.clear();
        } else {
            group.push(entry);
        }
    }
    let mut inherited: HashMap<&str, &Kind> = under
        .iter()
        .map(|entry| (identity(&entry.name.text), &entry.value.kind))
        .collect();

    let mut merged = Vec::with_capacity(under.len() + over.len());
    for entry in under.iter().chain(over) {
        let name = identity(&entry.name.text);
        let Some(group) = overrides.get_mut(name).map(mem::take) else {
            merged.push(entry.clone());
            continue;
        };
        let start = merged.len();
        merged.extend(group.into_iter().cloned());
        // Of a repeated name the last value wins, so that is the one to inherit members.
        for entry in merged[start..].iter_mut().rev() {
            if let Kind::Object(members) = &mut entry.value.kind {
                let under = match inherited.remove(name) {
                    Some(Kind::Object(under)) => &**under,
                    _ => &[],
                };
                *members = merge(under, members, |name| name).into();
            }
        }
    }
    merged
}
