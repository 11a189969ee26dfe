//! Types that are encoded as the one value inside them. Dotted names pass through to that value.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::num::{NonZero, Saturating, Wrapping};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{self, Ordering};

use crate::codec::codec;
use crate::derived::{NameList, Written, replace};
use crate::{DeriveVariant, Origin, Variant};

/// `$shared` and `$unique` borrow the inner value as an `Option`. Where `$unique` fails although
/// there is a value, others share it: the write goes to a copy, and they keep what they have.
macro_rules! transparent {
    ($($ty:ty $(where T: $bound:path)?, |$value:ident, $origin:ident| $decode:expr, |$this:ident| $shared:expr, $unique:expr;)*) => {$(
        codec! {
            [T: DeriveVariant $(+ $bound)?] $ty,
            |$this| $shared.map_or(Variant::Null, |inner| T::to_variant(inner)),
            |$value, $origin| $decode,

            const HAS_MEMBERS: bool = T::HAS_MEMBERS;

            #[inline]
            fn assign(&mut self, new: &Variant, origin: Origin<'_>) -> Written {
                if !T::HAS_MEMBERS || new.as_object().is_none() {
                    return replace(self, new, origin);
                }
                let $this = &mut *self;
                if let Some(inner) = $unique {
                    return T::assign(inner, new, origin);
                }
                let Some(mut copy) = T::from_variant(&self.to_variant()) else {
                    return replace(self, new, origin);
                };
                copy.assign(new, origin).map(|()| *self = Self::from(copy))
            }

            #[inline]
            fn get_nested(&self, path: u64, wanted: u64) -> Option<Variant> {
                let $this = self;
                $shared.and_then(|inner| T::get_nested(inner, path, wanted))
            }

            fn set_nested(
                &mut self,
                path: u64,
                wanted: u64,
                new: &Variant,
                origin: Origin<'_>,
            ) -> Option<Written> {
                let $this = &mut *self;
                if let Some(inner) = $unique {
                    return T::set_nested(inner, path, wanted, new, origin);
                }
                self.get_nested(path, wanted)?;
                let mut copy = T::from_variant(&self.to_variant())?;
                let written = copy.set_nested(path, wanted, new, origin)?;
                Some(written.map(|()| *self = Self::from(copy)))
            }

            fn list_members(&self, list: &mut NameList) {
                let $this = self;
                if let Some(inner) = $shared {
                    T::list_members(inner, list);
                }
            }
        }
    )*};
}

transparent! {
    Option<T>,
    |value, origin| if value.is_null() { Some(None) } else { T::decode(value, origin).map(Some) },
    |this| this.as_ref(), this.as_mut();

    Box<T>,
    |value, origin| T::decode(value, origin).map(Self::new),
    |this| Some(&**this), Some(&mut **this);

    Rc<T>,
    |value, origin| T::decode(value, origin).map(Self::new),
    |this| Some(&**this), Rc::get_mut(this);

    Arc<T>,
    |value, origin| T::decode(value, origin).map(Self::new),
    |this| Some(&**this), Arc::get_mut(this);

    RefCell<T>,
    |value, origin| T::decode(value, origin).map(Self::new),
    |this| this.try_borrow().ok().as_deref(), Some(this.get_mut());

    Cell<T> where T: Copy,
    |value, origin| T::decode(value, origin).map(Self::new),
    |this| Some(&this.get()), Some(this.get_mut());
}

macro_rules! newtypes {
    ($($ty:ident)*) => {$(
        codec! {
            [T: DeriveVariant] $ty<T>,
            |$ty(inner)| inner.to_variant(),
            |value, origin| T::decode(value, origin).map(Self),
        }
    )*};
}
newtypes!(Wrapping Saturating Reverse);

macro_rules! non_zeros {
    ($($inner:ident)*) => {$(
        codec! {
            [] NonZero<$inner>,
            |number| number.get().to_variant(),
            |value, origin| Self::new($inner::decode(value, origin)?),
        }
    )*};
}
non_zeros!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! atomics {
    ($($ty:ident $inner:ident,)*) => {$(
        codec! {
            [] atomic::$ty,
            |cell| cell.load(Ordering::SeqCst).to_variant(),
            |value, origin| $inner::decode(value, origin).map(Self::new),
        }
    )*};
}
atomics! {
    AtomicBool bool,
    AtomicI8 i8, AtomicI16 i16, AtomicI32 i32, AtomicI64 i64, AtomicIsize isize,
    AtomicU8 u8, AtomicU16 u16, AtomicU32 u32, AtomicU64 u64, AtomicUsize usize,
}
