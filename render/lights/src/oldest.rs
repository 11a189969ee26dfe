//! The nodes of a type of which a view uses only the oldest.

use perro_gpu::Stage;
use perro_ids::NodeID;
use perro_math::BitMask;
use perro_nodes::NodeType;
use perro_sight::Seen;
use rustc_hash::FxHashSet;

/// In the order in which they came. Slots are used again, so theirs does not tell.
pub(crate) struct Oldest<T>(pub(crate) Vec<Entry<T>>);

pub(crate) struct Entry<T> {
    pub(crate) seen: Seen,
    pub(crate) kept: T,
}

impl<T> Default for Oldest<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Oldest<T> {
    /// Drops the nodes that are gone, adds those that are new, and gives them all to be read again.
    pub(crate) fn follow(
        &mut self,
        stage: &Stage<'_>,
        kind: NodeType,
        new: impl Fn() -> T,
    ) -> &mut [Entry<T>] {
        let Stage { nodes, sight, .. } = *stage;
        (self.0).retain_mut(|entry| {
            sight
                .seen(entry.seen.id)
                .map(|&now| entry.seen = now)
                .is_some()
        });
        let known = FxHashSet::from_iter(self.0.iter().map(|entry| entry.seen.id));
        let added = sight
            .of_type(nodes, kind)
            .filter(|it| !known.contains(&it.id));
        (self.0).extend(added.map(|&seen| Entry { seen, kept: new() }));
        &mut self.0
    }

    /// The one for a camera in `world` that leaves out the layers of `mask`.
    pub(crate) fn shown(&self, world: NodeID, mask: BitMask) -> Option<&T> {
        let entry = self.0.iter().find(|it| it.seen.is_shown(world, mask));
        entry.map(|it| &it.kept)
    }
}
