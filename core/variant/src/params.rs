//! `variant!` and `params!`. An argument list lives on the caller's stack.

use std::mem::{self, ManuallyDrop};
use std::ops::Deref;

use crate::Variant;

/// Converts a value to a [`Variant`].
#[macro_export]
macro_rules! variant {
    ($value:expr $(,)?) => {
        $crate::Variant::from($value)
    };
}

/// Converts each value to a [`Variant`] and borrows the array of them.
///
/// ```
/// # use perro_variant::{Variant, params};
/// let calls: [&[Variant]; 2] = [params![], params![10, "fire"]];
/// assert_eq!(calls[1][1].as_str(), Some("fire"));
/// ```
#[macro_export]
macro_rules! params {
    () => {
        $crate::Params::NONE
    };
    ($($value:expr),+ $(,)?) => {
        &*$crate::Params::new([$($crate::Variant::from($value)),+])
    };
}

/// The array behind `params!`. It skips the drop code of arguments that own no memory.
pub struct Params<const N: usize>(ManuallyDrop<[Variant; N]>);

impl Params<0> {
    /// The empty argument list.
    pub const NONE: &'static [Variant; 0] = &[];
}

impl<const N: usize> Params<N> {
    /// Takes over the arguments.
    #[inline(always)]
    pub fn new(arguments: [Variant; N]) -> Self {
        Self(ManuallyDrop::new(arguments))
    }
}

impl<const N: usize> Deref for Params<N> {
    type Target = [Variant; N];

    #[inline(always)]
    fn deref(&self) -> &[Variant; N] {
        &self.0
    }
}

impl<const N: usize> Drop for Params<N> {
    #[inline(always)]
    fn drop(&mut self) {
        for argument in self.0.iter_mut() {
            if argument.owns_memory() {
                drop(mem::replace(argument, Variant::Null));
            }
        }
    }
}
