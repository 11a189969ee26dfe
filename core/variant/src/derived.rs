//! What the code from `#[derive(Variant)]` calls. Logic lives here so that the expansion is small.

pub use std::option::Option;

pub use perro_ids::hash_more;

pub use crate::names::NameList;
use crate::value::Object;
pub use crate::{DeriveVariant, Origin, Variant};
use crate::{Number, SetError};
use std::cell::Cell;

/// The outcome of a write by name.
pub type Written = Result<(), SetError>;

/// An array of `items`.
#[inline]
pub fn array<const N: usize>(items: [Variant; N]) -> Variant {
    Variant::Array(items.into())
}

/// An object of `entries`.
pub fn object<const N: usize>(entries: [(&str, Variant); N]) -> Variant {
    Variant::Object(entries.map(|(key, value)| (key.into(), value)).into())
}

thread_local!(static IS_BY_NAME: Cell<bool> = const { Cell::new(false) });

/// Runs `work`, which must not panic, with every derived struct and enum tag encoded by name. A
/// position would mean something else once a reload has reordered the type.
pub fn by_name<T>(work: impl FnOnce() -> T) -> T {
    IS_BY_NAME.set(true);
    (work(), IS_BY_NAME.set(false)).0
}

/// The fields of a struct, in order.
#[inline]
pub fn listed<const N: usize>(names: [&str; N], items: [Variant; N]) -> Variant {
    match IS_BY_NAME.get() {
        false => array(items),
        true => Variant::Object(names.map(Into::into).into_iter().zip(items).collect()),
    }
}

/// The items of an array of exactly `N`.
#[inline]
pub fn items<const N: usize>(value: &Variant) -> Option<[&Variant; N]> {
    Some(value.as_array()?.as_array()?.each_ref())
}

/// Undoes [`listed`].
#[inline]
pub fn unlisted<'a, const N: usize>(
    value: &'a Variant,
    names: [&str; N],
) -> Option<[&'a Variant; N]> {
    items(value).or_else(|| entries(value, names).filter(|_| IS_BY_NAME.get()))
}

/// The tag of an enum case that is numbered.
#[inline]
pub fn numbered(position: u16, name: &str) -> Variant {
    match IS_BY_NAME.get() {
        false => position.into(),
        true => name.into(),
    }
}

/// The values that an object has for `keys`, if it has them all.
pub fn entries<'a, const N: usize>(
    value: &'a Variant,
    keys: [&str; N],
) -> Option<[&'a Variant; N]> {
    let object = value.as_object()?;
    let mut found = [value; N];
    for (slot, key) in found.iter_mut().zip(keys) {
        *slot = object.get(key)?;
    }
    Some(found)
}

/// Overwrites `target` with the whole of `new`.
#[inline]
pub fn replace<T: DeriveVariant>(target: &mut T, new: &Variant, origin: Origin<'_>) -> Written {
    *target = T::decode(new, origin).ok_or(SetError::Unfit)?;
    Ok(())
}

/// The values that a partial write gives for `fields`. One that only names others is a mistake.
pub fn patch<'a, const N: usize>(
    given: &'a Object,
    fields: [&str; N],
) -> Result<[Option<&'a Variant>; N], SetError> {
    let values = fields.map(|field| given.get(field));
    if !given.is_empty() && values.iter().all(Option::is_none) {
        return Err(SetError::Unfit);
    }
    Ok(values)
}

/// Decodes one field of a partial write, if it was given.
pub fn staged<T>(
    given: Option<&Variant>,
    origin: Origin<'_>,
    decode: fn(&Variant, Origin<'_>) -> Option<T>,
) -> Result<Option<T>, SetError> {
    let decoded = given.map(|value| decode(value, origin).ok_or(SetError::Unfit));
    decoded.transpose()
}

/// Stores one field of a partial write, if it was given.
pub fn store<T>(field: &mut T, staged: Option<T>) {
    if let Some(value) = staged {
        *field = value;
    }
}

/// The encoded fields of an enum case.
pub enum CaseData<'a> {
    /// In declaration order.
    Listed(&'a [Variant]),
    /// In an object.
    Named(&'a Variant),
}

impl<'a> CaseData<'a> {
    /// One value for each of `names`.
    #[inline]
    pub fn fields<const N: usize>(self, names: [&str; N]) -> Option<[&'a Variant; N]> {
        match self {
            Self::Listed(items) => Some(items.as_array()?.each_ref()),
            Self::Named(object) => entries(object, names),
        }
    }
}

/// Splits an encoded enum into the position of its case and that case's fields.
///
/// A name from `names` is always a tag; a `u16` is one if the enum is `numbered`.
#[inline]
pub fn case<'a>(value: &'a Variant, names: &[&str], numbered: bool) -> Option<(u16, CaseData<'a>)> {
    let (tag, data) = match value {
        Variant::Array(items) => {
            let (tag, fields) = items.split_first()?;
            (tag, CaseData::Listed(fields))
        }
        Variant::Object(object) => {
            let data = match object.get("__data") {
                None | Some(Variant::Null) => CaseData::Listed(&[]),
                Some(Variant::Array(fields)) => CaseData::Listed(fields),
                Some(fields) => CaseData::Named(fields),
            };
            (object.get("__variant")?, data)
        }
        tag => (tag, CaseData::Listed(&[])),
    };
    let position = match tag {
        Variant::Number(Number::U16(position)) if numbered => *position,
        Variant::String(name) => names.iter().position(|case| **case == **name)? as u16,
        _ => return None,
    };
    Some((position, data))
}
