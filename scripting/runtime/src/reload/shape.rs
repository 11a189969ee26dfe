//! What a script's state is made of, as a library tells it. Each function here runs that library's
//! code, and so catches its own panics.

use crate::{Panic, Probe, Vars, guarded};
use perro_variant::derived::by_name;
use perro_variant::{DeriveVariant, Variant};
use std::alloc::Layout;
use std::any::type_name;

/// A script, as far as a reload needs to know it.
#[derive(Default)]
pub struct Shape {
    /// A hash of its file.
    pub(super) text: u64,
    /// Its module's path, which starts the names of its own types.
    pub(super) module: &'static str,
    state: &'static str,
    pub(super) fields: Vec<Field>,
}

impl Shape {
    /// `definitions` has, for each field's name, a hash of the project's types that it is made of: 0 if
    /// there are none, and nothing if they cannot be told.
    pub fn of<S: Vars>(text: u64, module: &'static str, definitions: &[(&str, u64)]) -> Self {
        let mut fields = S::fields();
        for field in &mut fields {
            field.definition = definitions
                .iter()
                .find(|it| it.0 == field.name)
                .map(|it| it.1);
        }
        Self {
            text,
            module,
            state: type_name::<S>(),
            fields,
        }
    }

    /// That of the state, without its module.
    pub(super) fn name(&self) -> Option<&str> {
        self.state.rsplit("::").next()
    }
}

/// One field of a state.
pub struct Field {
    pub(super) name: &'static str,
    pub(super) offset: usize,
    pub(super) layout: Layout,
    pub(super) type_name: &'static str,
    pub(super) definition: Option<u64>,
    /// Takes the address of a live value, which need not be aligned.
    pub(super) drop: unsafe fn(*mut u8) -> Result<(), Panic>,
    pub(super) codec: Option<Codec>,
}

impl Field {
    /// For `#[State]` alone, which may stand where `unsafe` is forbidden. The state must have a `T` at
    /// `offset`, and `codec` must be that of `T`.
    #[doc(hidden)]
    pub fn of<T>(name: &'static str, offset: usize, codec: Option<Codec>) -> Self {
        Self {
            name,
            offset,
            layout: Layout::new::<T>(),
            type_name: type_name::<T>(),
            definition: None,
            // SAFETY: the caller gives up a live `T`.
            drop: |value| guarded(|| drop(unsafe { value.cast::<T>().read_unaligned() })),
            codec,
        }
    }
}

/// A type's way through [`Variant`]. Both functions take the address of a live, aligned value.
#[derive(Clone, Copy)]
pub struct Codec {
    pub(super) read: unsafe fn(*const u8) -> Option<Variant>,
    /// Returns whether the value fitted.
    pub(super) write: unsafe fn(*mut u8, &Variant) -> bool,
}

impl<T: DeriveVariant> Probe<T> {
    /// The codec.
    pub fn codec() -> Option<Codec> {
        Some(Codec {
            // SAFETY: the caller lends a live `T`.
            read: |value| by_name(|| guarded(|| unsafe { &*value.cast::<T>() }.to_variant())).ok(),
            write: |value, new| {
                // SAFETY: the same.
                let write = || T::from_variant(new).map(|new| unsafe { *value.cast::<T>() = new });
                by_name(|| guarded(write)).is_ok_and(|it| it.is_some())
            },
        })
    }
}

/// The fallback of [`Probe::codec`].
pub trait NoCodec {
    /// None.
    fn codec() -> Option<Codec> {
        None
    }
}

impl<T> NoCodec for Probe<T> {}
