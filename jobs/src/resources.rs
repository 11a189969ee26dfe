//! The values that jobs borrow, one per type. A value keeps its slot for good.

use std::any::{Any, TypeId, type_name};
use std::cell::UnsafeCell;

/// One value of each type that a [`Graph`](crate::Graph)'s jobs name.
#[derive(Default)]
pub struct Resources {
    slots: Vec<Slot>,
}

struct Slot {
    id: TypeId,
    /// Written through `&Resources` only while `Graph::run` holds the unique borrow.
    value: Box<UnsafeCell<dyn Any>>,
}

impl Resources {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stores `value`, in place of any earlier value of its type.
    pub fn insert<T: 'static>(&mut self, value: T) {
        match self.get_mut() {
            Some(earlier) => *earlier = value,
            None => self.slots.push(Slot {
                id: TypeId::of::<T>(),
                value: Box::new(UnsafeCell::new(value)),
            }),
        }
    }

    /// The value of type `T`, if there is one.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        let slot = self.slot_of(TypeId::of::<T>())?;
        // SAFETY: only a running graph writes through a shared borrow, and it holds the
        // `&mut Resources`, so no caller of this method exists meanwhile.
        Some(unsafe { &*self.pointer(slot) })
    }

    /// The value of type `T`, if there is one.
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        let slot = self.slot_of(TypeId::of::<T>())?;
        self.slots[slot].value.get_mut().downcast_mut()
    }

    pub(crate) fn slot_of(&self, id: TypeId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.id == id)
    }

    /// Points at the `T` in `slot`, without touching it.
    #[inline]
    pub(crate) fn pointer<T: 'static>(&self, slot: usize) -> *mut T {
        match self.slots.get(slot) {
            Some(slot) if slot.id == TypeId::of::<T>() => slot.value.get().cast(),
            _ => panic!(
                "`{}` is not where it was when the graph was compiled",
                type_name::<T>()
            ),
        }
    }
}
