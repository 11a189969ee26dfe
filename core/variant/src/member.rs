//! Reads and writes of a state field, or of a member inside it, by the hash of its dotted name.
//!
//! The hash of `gear.weight` continues that of `gear`, so a search builds no strings.

use crate::{DeriveVariant, Origin, Variant, names};

/// Why a write by name changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetError {
    /// Nothing has this name.
    #[error("no member has this name")]
    Unknown,
    /// The member exists, but the value has another kind or shape.
    #[error("the value does not fit the member's type")]
    Unfit,
}

/// Reads `value` or a member inside it.
///
/// `field` is the hash of the value's own name. `wanted` is that hash, or the hash of a dotted
/// name that leads through derived structs and string-keyed maps.
#[inline]
pub fn get_member<T: DeriveVariant>(value: &T, field: u64, wanted: u64) -> Option<Variant> {
    if field == wanted {
        return Some(value.to_variant());
    }
    if !T::HAS_MEMBERS {
        return None;
    }
    let found = value.get_nested(field, wanted)?;
    names::found_in(value, field);
    Some(found)
}

/// What `value`, whose name has the hash `field`, adds to the digest of its state.
#[inline]
pub fn digest_member<T: DeriveVariant>(value: &T, field: u64) -> u64 {
    let value = value.to_variant();
    let digest = perro_digest::Digest::digest(&value);
    value.discard();
    digest.wrapping_mul(field | 1)
}

/// Writes what [`get_member`] reads. A write lands whole or not at all, and a dotted one adds no
/// map key.
///
/// An object written to a derived struct sets the fields that it names, each to a whole value.
/// Its other keys are passed over, but an object with only such keys is [`SetError::Unfit`].
#[inline]
pub fn set_member<T: DeriveVariant>(
    value: &mut T,
    field: u64,
    wanted: u64,
    new: &Variant,
    origin: Origin<'_>,
) -> Result<(), SetError> {
    if field == wanted {
        return value.assign(new, origin);
    }
    if !T::HAS_MEMBERS {
        return Err(SetError::Unknown);
    }
    let written = value.set_nested(field, wanted, new, origin);
    let written = written.ok_or(SetError::Unknown)?;
    names::found_in(value, field);
    written
}
