//! Drops the nodes that are tagged as no part of a demo or a playtest. Scripts never see such a tag.

use perro_source::{Diagnostic, Edition};

use crate::document::Document;
use crate::{Kind, Value};

pub(crate) fn prune(document: &mut Document, edition: Edition) -> Result<(), Diagnostic> {
    let mut dropped = Vec::with_capacity(document.drafts.len());
    for draft in &mut document.drafts {
        let tags = &mut draft.node.tags;
        dropped.push(
            tags.iter()
                .any(|it| Some(&**it) == edition.exclusion_mark()),
        );
        tags.retain(|tag| {
            Edition::OTHERS
                .iter()
                .all(|it| it.exclusion_mark() != Some(tag))
        });
    }
    let Some(mark) = edition.exclusion_mark().filter(|_| dropped.contains(&true)) else {
        return Ok(());
    };
    spread(document, &mut dropped);
    if dropped[document.root as usize] {
        let key = &document.drafts[document.root as usize].node.key;
        let error = key.at.error(format!(
            "`{key}` is the root, so it cannot have the tag `{mark}`"
        ));
        return Err(error.help("leave the whole file out with `exclude` in project.toml"));
    }

    let places = Vec::from_iter(dropped.iter().scan(0, |kept, &is_dropped| {
        Some(std::mem::replace(kept, *kept + u32::from(!is_dropped)))
    }));
    let mut fates = dropped.iter();
    document.drafts.retain(|_| fates.next() == Some(&false));
    let mut fault = None;
    let mut check = |value: &mut Value| {
        if let Kind::Ref(key) = &value.kind
            && document
                .keys
                .get(key)
                .is_some_and(|&it| dropped[it as usize])
        {
            let error = value.at.error(format!(
                "`{key}` is dropped by the tag `{mark}`, but this node stays"
            ));
            fault.get_or_insert(
                error.help("give this node the tag too, or find the other by its name"),
            );
        }
    };
    for draft in &mut document.drafts {
        let node = &mut draft.node;
        node.parent = node.parent.map(|it| places[it as usize]);
        let fields = node.block.iter_mut().flat_map(|it| &mut it.fields);
        node.vars
            .iter_mut()
            .chain(fields)
            .for_each(|it| it.value.walk_mut(&mut check));
    }
    document.keys.retain(|_, index| !dropped[*index as usize]);
    document
        .keys
        .values_mut()
        .for_each(|it| *it = places[*it as usize]);
    document.root = places[document.root as usize];
    fault.map_or(Ok(()), Err)
}

/// Marks the descendants of what is marked. Each node is climbed through once.
fn spread(document: &Document, dropped: &mut [bool]) {
    let (mut is_known, mut line) = (dropped.to_vec(), Vec::new());
    for start in 0..dropped.len() {
        let mut at = Some(start);
        while let Some(index) = at.filter(|&it| !is_known[it]) {
            line.push(index);
            at = document.drafts[index].node.parent.map(|it| it as usize);
        }
        let fate = at.is_some_and(|it| dropped[it]);
        line.drain(..)
            .for_each(|it| (dropped[it], is_known[it]) = (fate, true));
    }
}
