//! An asset as one rkyv root, which is checked once and then read in place.

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use perro_baked::Bounded;
use rkyv::api::high::{HighSerializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Failure;
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use rkyv::{Archive, Serialize};

use crate::{AssetId, Kind};

/// The stored form of one [`Kind`]. Its layout is part of the archive's format.
pub trait Asset:
    Archive<Archived: for<'a> CheckBytes<HighValidator<'a, Failure>>>
    + for<'a> Serialize<HighSerializer<Bounded, ArenaHandle<'a>, Failure>>
    + Sized
    + 'static
{
    /// The kind of entry that holds it.
    const KIND: Kind;
    /// What names it in the store.
    type Id: AssetId;

    /// Checks all that readers rely on and rkyv cannot know, such as indices and lengths.
    fn check(archived: &Self::Archived) -> Result<(), &'static str>;

    /// The asset that has this name and needs no file.
    fn built_in(_name: &str) -> Option<Self> {
        None
    }
}

/// One step of a check such as [`Asset::check`]: `fault`, unless the condition `holds`.
#[inline]
pub fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

/// Why bytes are not an asset.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AssetError {
    /// They are not of its layout.
    #[error("the data is damaged")]
    Damaged,
    /// [`Asset::check`] refused them.
    #[error("the data is not valid: {0}")]
    Invalid(&'static str),
    /// rkyv's offsets have 32 bits.
    #[error("it is larger than 2 GiB, the limit for one asset")]
    TooLarge,
}

/// Bytes that never change or move, aligned to 16.
#[derive(Clone, Debug)]
pub enum Bytes {
    /// In the executable, and so as trustworthy as its code.
    Embedded(&'static [u8]),
    /// From anywhere else.
    Shared(Arc<AlignedVec>),
}

impl Bytes {
    /// A copy of `bytes`.
    pub fn copied(bytes: &[u8]) -> Self {
        let mut aligned = AlignedVec::with_capacity(bytes.len());
        aligned.extend_from_slice(bytes);
        aligned.into()
    }
}

impl From<AlignedVec> for Bytes {
    fn from(bytes: AlignedVec) -> Self {
        Self::Shared(Arc::new(bytes))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Embedded(bytes) => bytes,
            Self::Shared(bytes) => bytes,
        }
    }
}

/// A checked asset, which derefs to its archived form. A clone shares the bytes.
pub struct Baked<T>(Bytes, PhantomData<fn() -> T>);

impl<T: Asset> Baked<T> {
    /// Stores and checks `asset`.
    pub fn new(asset: &T) -> Result<Self, AssetError> {
        let bytes = Bounded::serialize(asset).ok_or(AssetError::TooLarge)?;
        Self::read(bytes.into())
    }

    /// Checks the layout of `bytes`, and unless they are embedded also their meaning.
    pub fn read(bytes: Bytes) -> Result<Self, AssetError> {
        let root = rkyv::access::<T::Archived, Failure>(&bytes).map_err(|_| AssetError::Damaged)?;
        if matches!(bytes, Bytes::Shared(_)) {
            T::check(root).map_err(AssetError::Invalid)?;
        }
        Ok(Self(bytes, PhantomData))
    }

    /// The stored bytes.
    pub fn bytes(&self) -> &Bytes {
        &self.0
    }

    /// Whether both read the very same bytes.
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq::<[u8]>(&*self.0, &*other.0)
    }
}

impl<T> Clone for Baked<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T: Asset> Deref for Baked<T> {
    type Target = T::Archived;

    #[inline]
    fn deref(&self) -> &T::Archived {
        // SAFETY: `read`, the only constructor, validated these bytes, which never change or move.
        unsafe { rkyv::access_unchecked(&self.0) }
    }
}
