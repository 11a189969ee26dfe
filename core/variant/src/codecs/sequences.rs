//! Everything that is encoded as an array: lists, sets, fixed arrays, tuples, ranges and results.

use std::collections::{BTreeSet, BinaryHeap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use crate::codec::codec;
use crate::derived::{array, entries, items};
use crate::{DeriveVariant, Origin, Variant};

/// Reads an array, or bytes as a list of `u8`: `variant!(vec![1_u8])` has to fit a `Vec<u8>`.
fn collect<T: DeriveVariant, C: FromIterator<T>>(value: &Variant, origin: Origin<'_>) -> Option<C> {
    match value {
        Variant::Array(items) => items.iter().map(|item| T::decode(item, origin)).collect(),
        Variant::Bytes(bytes) => (bytes.iter())
            .map(|&byte| Variant::from(byte).into_type::<T>())
            .collect(),
        _ => None,
    }
}

macro_rules! sequences {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        codec! {
            [$($generics)*] $ty,
            |items| Variant::Array(items.iter().map(T::to_variant).collect()),
            |value, origin| collect::<T, Self>(value, origin),
        }
    )*};
}
sequences! {
    [T: DeriveVariant] Vec<T>;
    [T: DeriveVariant] VecDeque<T>;
    [T: DeriveVariant] LinkedList<T>;
    [T: DeriveVariant] Box<[T]>;
    [T: DeriveVariant] Rc<[T]>;
    [T: DeriveVariant] Arc<[T]>;
    [T: DeriveVariant + Ord] BTreeSet<T>;
    [T: DeriveVariant + Ord] BinaryHeap<T>;
}

codec! {
    [T: DeriveVariant + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>,
    |items| {
        // The set's own order changes from run to run.
        let mut items = Vec::from_iter(items.iter().map(T::to_variant));
        items.sort_by_cached_key(perro_digest::Digest::digest);
        Variant::Array(items)
    },
    |value, origin| collect::<T, Self>(value, origin),
}

codec! {
    [T: DeriveVariant, const N: usize] [T; N],
    |items| Variant::Array(items.iter().map(T::to_variant).collect()),
    |value, origin| collect::<T, Vec<T>>(value, origin)?.try_into().ok(),
}

macro_rules! tuples {
    () => {};
    ($first:ident $First:ident $($item:ident $Item:ident)*) => {
        codec! {
            [$First: DeriveVariant, $($Item: DeriveVariant),*] ($First, $($Item),*),
            |($first, $($item),*)| array([$first.to_variant(), $($item.to_variant()),*]),
            |value, origin| {
                let [$first, $($item),*] = items(value)?;
                Some(($First::decode($first, origin)?, $($Item::decode($item, origin)?),*))
            },
        }
        tuples!($($item $Item)*);
    };
}
tuples!(a A b B c C d D e E f F g G h H i I j J k K l L);

fn ends<T: DeriveVariant>(value: &Variant, origin: Origin<'_>) -> Option<(T, T)> {
    let [start, end] = items(value).or_else(|| entries(value, ["start", "end"]))?;
    Some((T::decode(start, origin)?, T::decode(end, origin)?))
}

codec! {
    [T: DeriveVariant] Range<T>,
    |range| array([range.start.to_variant(), range.end.to_variant()]),
    |value, origin| ends(value, origin).map(|(start, end)| start..end),
}

codec! {
    [T: DeriveVariant] RangeInclusive<T>,
    |range| array([range.start().to_variant(), range.end().to_variant()]),
    |value, origin| ends(value, origin).map(|(start, end)| start..=end),
}

codec! {
    [T: DeriveVariant, E: DeriveVariant] Result<T, E>,
    |result| match result {
        Ok(value) => array(["Ok".into(), value.to_variant()]),
        Err(error) => array(["Err".into(), error.to_variant()]),
    },
    |value, origin| {
        let [tag, inner] = items(value)?;
        match tag.as_str()? {
            "Ok" => T::decode(inner, origin).map(Ok),
            "Err" => E::decode(inner, origin).map(Err),
            _ => None,
        }
    },
}
