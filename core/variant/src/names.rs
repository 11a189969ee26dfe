//! Turns the hash of a dotted name back into its text, so that a large map need not be searched.
//!
//! Given only a hash, a map has to hash each of its keys, and visiting every key that way is
//! quadratic. After a few long searches, a thread therefore lists all the names in the field. What
//! a hash spells is the same for every value and at every time, so the list never goes stale: it
//! changes how fast a member is found, never which.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use perro_ids::hash_more;

use crate::DeriveVariant;

/// A search through no more keys than this is cheap enough to repeat for ever.
const SHORT_SEARCH: usize = 64;
/// Listing a field costs roughly as much as this many searches of it.
const SEARCHES_BEFORE_LISTING: u32 = 16;
/// A thread that knows more names than this forgets them before it lists another field.
const MOST_NAMES: usize = 1 << 20;

thread_local! {
    static KNOWN: RefCell<BTreeMap<u64, Name>> = const { RefCell::new(BTreeMap::new()) };
    /// The sizes of the maps searched since a dotted name was last found.
    static KEYS_SEARCHED: Cell<usize> = const { Cell::new(0) };
    static LONG_SEARCHES: Cell<u32> = const { Cell::new(0) };
}

/// A dotted name, such as `purse.coins.gold`.
#[derive(Clone)]
pub(crate) struct Name {
    /// The hash of `purse`.
    field: u64,
    /// `.coins.gold`.
    steps: Rc<str>,
}

impl Name {
    /// The keys through which the map at `path` can lead to this name: none if the name lies
    /// elsewhere, and several because a key may itself hold dots.
    pub(crate) fn keys_in(&self, path: u64) -> impl Iterator<Item = &str> {
        let (mut hash, mut rest) = (self.field, self.steps.get(1..));
        while hash != path
            && let Some(steps) = rest
        {
            let (step, after) = steps.split_once('.').unzip();
            hash = hash_more(hash_more(hash, "."), step.unwrap_or(steps));
            rest = after;
        }
        rest.into_iter().flat_map(|rest| {
            let shorter = rest.match_indices('.').map(|(end, _)| &rest[..end]);
            shorter.chain([rest])
        })
    }
}

/// The name that hashes to `wanted`. On `None`, the caller searches its `keys` keys.
pub(crate) fn recall(wanted: u64, keys: usize) -> Option<Name> {
    let name = KNOWN.try_with(|known| known.borrow().get(&wanted).cloned());
    let name = name.ok().flatten();
    if name.is_none() {
        KEYS_SEARCHED.set(KEYS_SEARCHED.get().saturating_add(keys));
    }
    name
}

/// Notes that a dotted name led into `value`, and lists its names if searching has become dear.
#[inline]
pub(crate) fn found_in<T: DeriveVariant>(value: &T, field: u64) {
    if listing_is_due() {
        learn(field, &|list| value.list_members(list));
    }
}

fn listing_is_due() -> bool {
    if KEYS_SEARCHED.take() <= SHORT_SEARCH {
        return false;
    }
    LONG_SEARCHES.set((LONG_SEARCHES.get() + 1) % SEARCHES_BEFORE_LISTING);
    LONG_SEARCHES.get() == 0
}

#[cold]
fn learn(field: u64, list_members: &dyn Fn(&mut NameList)) {
    // A thread that is ending has no list, and goes on searching.
    let Ok(mut known) = KNOWN.try_with(RefCell::take) else {
        return;
    };
    if known.len() > MOST_NAMES {
        known.clear();
    }
    let mut list = NameList {
        known,
        field,
        path: field,
        steps: String::new(),
    };
    list_members(&mut list);
    KNOWN.set(list.known);
}

/// Collects the dotted names inside one field.
pub struct NameList {
    known: BTreeMap<u64, Name>,
    field: u64,
    path: u64,
    steps: String,
}

impl NameList {
    /// Adds the member `key`, and below it whatever `members` adds.
    pub fn add(&mut self, key: &str, members: impl FnOnce(&mut Self)) {
        let (parent, length) = (self.path, self.steps.len());
        self.path = hash_more(hash_more(parent, "."), key);
        self.steps.extend([".", key]);
        self.known.entry(self.path).or_insert_with(|| Name {
            field: self.field,
            steps: self.steps.as_str().into(),
        });
        members(self);
        self.path = parent;
        self.steps.truncate(length);
    }
}
