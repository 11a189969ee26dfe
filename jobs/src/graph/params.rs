//! Reads a job's declaration off its parameter types, and lends it exactly that.

use std::any::{TypeId, type_name};

use crate::Resources;

/// One resource that a job reads or writes.
pub struct Access {
    pub(super) id: TypeId,
    pub(super) name: &'static str,
    writes: bool,
}

impl Access {
    fn of<P: Param>() -> Self {
        Self {
            id: TypeId::of::<P::Resource>(),
            name: type_name::<P::Resource>(),
            writes: P::WRITES,
        }
    }

    pub(super) fn conflicts_with(&self, other: &Self) -> bool {
        self.id == other.id && (self.writes || other.writes)
    }
}

/// `&T` or `&mut T`.
pub trait Param {
    type Resource: 'static;
    /// The same reference, with any lifetime.
    type Borrow<'a>;
    const WRITES: bool;

    /// # Safety
    /// `resource` is valid for `'a`, and no conflicting borrow of it exists for that long.
    unsafe fn borrow<'a>(resource: *mut Self::Resource) -> Self::Borrow<'a>;
}

impl<T: 'static> Param for &T {
    type Resource = T;
    type Borrow<'a> = &'a T;
    const WRITES: bool = false;

    unsafe fn borrow<'a>(resource: *mut T) -> &'a T {
        // SAFETY: the caller rules out writers.
        unsafe { &*resource }
    }
}

impl<T: 'static> Param for &mut T {
    type Resource = T;
    type Borrow<'a> = &'a mut T;
    const WRITES: bool = true;

    unsafe fn borrow<'a>(resource: *mut T) -> &'a mut T {
        // SAFETY: the caller rules out every other borrow.
        unsafe { &mut *resource }
    }
}

/// A function or closure of up to six `&T` or `&mut T` parameters, which it cannot keep.
///
/// # Safety
/// An implementation borrows only what it declares, and only for the length of a call.
#[diagnostic::on_unimplemented(
    message = "a job takes up to six `&T` or `&mut T` parameters and returns nothing"
)]
pub unsafe trait JobFn<Params>: 'static {
    #[doc(hidden)]
    fn accesses() -> Vec<Access>;

    /// # Safety
    /// The accesses conflict neither with each other nor with any borrow that exists during the
    /// call, and are allowed on the calling thread.
    #[doc(hidden)]
    unsafe fn call(&mut self, resources: &Resources, slots: &[usize]);
}

macro_rules! job_fn {
    ($($param:ident $index:tt),*) => {
        // SAFETY: both methods go over the same parameters. The first `FnMut` bound infers them;
        // the second holds for every lifetime, so the function cannot keep a borrow.
        unsafe impl<Work: 'static, $($param: Param),*> JobFn<($($param,)*)> for Work
        where
            for<'w> &'w mut Work: FnMut($($param),*) + FnMut($($param::Borrow<'_>),*),
        {
            fn accesses() -> Vec<Access> {
                vec![$(Access::of::<$param>()),*]
            }

            #[inline]
            unsafe fn call(&mut self, _resources: &Resources, _slots: &[usize]) {
                // Passing through a function with one bound picks the second `FnMut`.
                fn apply<$($param),*>(mut work: impl FnMut($($param),*), _args: ($($param,)*)) {
                    work($(_args.$index),*);
                }
                apply(self, ($({
                    let resource = _resources.pointer(_slots[$index]);
                    // SAFETY: `pointer` checks the type, and the caller rules out conflicts.
                    unsafe { $param::borrow(resource) }
                },)*));
            }
        }
    };
}

job_fn!();
job_fn!(A 0);
job_fn!(A 0, B 1);
job_fn!(A 0, B 1, C 2);
job_fn!(A 0, B 1, C 2, D 3);
job_fn!(A 0, B 1, C 2, D 3, E 4);
job_fn!(A 0, B 1, C 2, D 3, E 4, F 5);
