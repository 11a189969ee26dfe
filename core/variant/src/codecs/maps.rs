//! String-keyed maps, and `Variant` itself, whose objects dotted names enter in the same way.

use std::borrow::Borrow;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use perro_ids::hash_more;

use crate::codec::codec;
use crate::derived::{NameList, Written};
use crate::{DeriveVariant, Origin, Variant, names};

macro_rules! map {
    ($ty:ty, [$($key:tt)*] $($hasher:tt)*) => {
        codec! {
            [K: Borrow<str> + for<'k> From<&'k str> + $($key)*, V: DeriveVariant, $($hasher)*] $ty,
            |map| Variant::Object(
                map.iter().map(|(key, value)| (key.borrow().into(), value.to_variant())).collect(),
            ),
            |value, origin| (value.as_object()?.iter())
                .map(|(key, value)| Some((K::from(key), V::decode(value, origin)?)))
                .collect(),

            const HAS_MEMBERS: bool = true;

            fn get_nested(&self, path: u64, wanted: u64) -> Option<Variant> {
                let prefix = hash_more(path, ".");
                let visit = |key: &str, value: &V| match hash_more(prefix, key) {
                    path if path == wanted => Some(value.to_variant()),
                    path => value.get_nested(path, wanted),
                };
                match names::recall(wanted, self.len()) {
                    Some(name) => name.keys_in(path).find_map(|key| visit(key, self.get(key)?)),
                    None => self.iter().find_map(|(key, value)| visit(key.borrow(), value)),
                }
            }

            fn set_nested(
                &mut self,
                path: u64,
                wanted: u64,
                new: &Variant,
                origin: Origin<'_>,
            ) -> Option<Written> {
                let prefix = hash_more(path, ".");
                let visit = |key: &str, value: &mut V| match hash_more(prefix, key) {
                    path if path == wanted => Some(value.assign(new, origin)),
                    path => value.set_nested(path, wanted, new, origin),
                };
                match names::recall(wanted, self.len()) {
                    Some(name) => name.keys_in(path).find_map(|key| visit(key, self.get_mut(key)?)),
                    None => self.iter_mut().find_map(|(key, value)| visit(key.borrow(), value)),
                }
            }

            fn list_members(&self, list: &mut NameList) {
                for (key, value) in self {
                    list.add(key.borrow(), |list| value.list_members(list));
                }
            }
        }
    };
}
map!(BTreeMap<K, V>, [Ord]);
map!(HashMap<K, V, S>, [Eq + Hash] S: BuildHasher + Default);

codec! {
    [] Variant,
    |value| value.clone(),
    |value, _| Some(value.clone()),

    #[inline]
    fn into_variant(self) -> Variant {
        self
    }

    const HAS_MEMBERS: bool = true;

    #[inline]
    fn get_nested(&self, path: u64, wanted: u64) -> Option<Variant> {
        self.as_object()?.get_nested(path, wanted)
    }

    #[inline]
    fn set_nested(&mut self, path: u64, wanted: u64, new: &Variant, origin: Origin<'_>) -> Option<Written> {
        self.as_object_mut()?.set_nested(path, wanted, new, origin)
    }

    fn list_members(&self, list: &mut NameList) {
        if let Self::Object(entries) = self {
            entries.list_members(list);
        }
    }
}
