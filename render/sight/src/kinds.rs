//! Sets of node types.

use perro_nodes::NodeType;

/// A set of node types.
#[derive(Clone, Copy, Default)]
pub(crate) struct Kinds(u128);

const _: () = assert!(NodeType::COUNT <= u128::BITS as usize);

impl Kinds {
    pub(crate) fn of(kinds: &[NodeType]) -> Self {
        Self(kinds.iter().fold(0, |all, &kind| all | 1 << kind as u8))
    }

    #[inline]
    pub(crate) fn add(&mut self, kind: NodeType) {
        self.0 |= 1 << kind as u8;
    }

    #[inline]
    pub(crate) fn has(self, kind: NodeType) -> bool {
        self.0 >> kind as u8 & 1 != 0
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
