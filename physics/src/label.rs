//! What a collider knows of its body, and the rules that layers and masks follow.
//!
//! One shared bit between a mask and the other side's layers keeps two bodies apart. Rapier's
//! groups cannot say that, so colliders with a mask (and no others) ask a hook.

use perro_ids::NodeID;
use perro_world::PhysicsQueryFilter;

/// Fits the `user_data` of a Rapier collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub body: NodeID,
    pub layers: u32,
    pub mask: u32,
}

impl Label {
    pub fn pack(self) -> u128 {
        let words = [
            self.body.index(),
            self.body.generation(),
            self.layers,
            self.mask,
        ];
        words
            .into_iter()
            .rfold(0, |packed, word| packed << 32 | u128::from(word))
    }

    pub fn unpack(packed: u128) -> Self {
        let [index, generation, layers, mask] = [0, 32, 64, 96].map(|at| (packed >> at) as u32);
        Self {
            body: NodeID::from_parts(index, generation),
            layers,
            mask,
        }
    }

    pub fn collides_with(self, other: Self) -> bool {
        self.mask & other.layers == 0 && other.mask & self.layers == 0
    }

    pub fn passes(self, filter: &PhysicsQueryFilter) -> bool {
        self.layers & filter.layers.bits() != 0
            && self.layers & filter.mask.bits() == 0
            && !filter.exclude_nodes.contains(&self.body)
    }
}
