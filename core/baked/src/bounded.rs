//! Serializes within the reach of rkyv's offsets. Beyond it rkyv panics, whatever its error type.

use rkyv::Serialize;
use rkyv::api::high::{HighSerializer, to_bytes_in};
use rkyv::rancor::Failure;
use rkyv::ser::allocator::ArenaHandle;
use rkyv::ser::{Positional, Writer};
use rkyv::util::AlignedVec;

/// A struct's offsets are worked out before it is written, so this leaves room for one.
const MOST_BYTES: usize = i32::MAX as usize - (1 << 16);

/// A writer that fails short of 2 GiB.
pub struct Bounded(AlignedVec);

impl Positional for Bounded {
    #[inline]
    fn pos(&self) -> usize {
        self.0.len()
    }
}

impl Writer<Failure> for Bounded {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        if bytes.len() > MOST_BYTES - self.0.len() {
            return Err(Failure);
        }
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

impl Bounded {
    /// What [`rkyv::to_bytes`] gives, or `None` if `value` is too large.
    pub fn serialize(
        value: &impl for<'a> Serialize<HighSerializer<Self, ArenaHandle<'a>, Failure>>,
    ) -> Option<AlignedVec> {
        let written = to_bytes_in::<_, Failure>(value, Self(AlignedVec::new()));
        written.ok().map(|it| it.0)
    }
}
