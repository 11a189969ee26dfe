//! The order of the quads. Changes are sorted among themselves and merged in, so a frame that adds
//! a few quads sorts only those, and one that adds none does nothing.

use crate::brushes::Paint;
use crate::rows::Batch;
use std::ops::Range;

/// Scripts' shapes lie over the quads of this `z_index`, and under those of the next.
const SHAPES_Z: i32 = 900;

/// A quad's place. The fields compare in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    /// The slot of its sub-view, or 0.
    pub(crate) world: u32,
    pub(crate) z_index: i32,
    pub(crate) paint: Paint,
    pub(crate) slot: u32,
}

/// A world, and whether it is the part of it that lies over the shapes.
type Layer = (u32, bool);

#[derive(Default)]
pub(crate) struct Order {
    /// The slots, from back to front.
    pub(crate) slots: Vec<u32>,
    pub(crate) batches: Vec<Batch>,
    /// That of each batch.
    layers: Vec<Layer>,
    keys: Vec<Key>,
    gone: Vec<Key>,
    come: Vec<Key>,
    spare: Vec<Key>,
}

impl Order {
    /// Notes a slot's change. A slot may have one between two calls of [`Self::settle`].
    pub(crate) fn replace(&mut self, old: Option<Key>, new: Option<Key>) {
        if old != new {
            self.gone.extend(old);
            self.come.extend(new);
        }
    }

    /// Carries out the changes, and gives the part of [`Self::slots`] that differs.
    pub(crate) fn settle(&mut self) -> Option<Range<usize>> {
        if self.gone.is_empty() && self.come.is_empty() {
            return None;
        }
        self.merge();
        self.cut_batches();
        let differs = |(slot, key): (&u32, &Key)| *slot != key.slot;
        let (shared, count) = (self.slots.len().min(self.keys.len()), self.keys.len());
        let pairs = || self.slots.iter().zip(&self.keys);
        let start = pairs().position(differs).unwrap_or(shared);
        let end = match count > shared {
            true => count,
            false => pairs().rposition(differs).map_or(start, |last| last + 1),
        };
        self.slots.resize(count, 0);
        for at in start..end {
            self.slots[at] = self.keys[at].slot;
        }
        (start < end).then_some(start..end)
    }

    /// The batches of a world that lie under the shapes, or over them.
    pub(crate) fn layer(&self, world: u32, is_over: bool) -> &[Batch] {
        let start = self.layers.partition_point(|&it| it < (world, is_over));
        let end = self.layers.partition_point(|&it| it <= (world, is_over));
        &self.batches[start..end]
    }

    fn merge(&mut self) {
        self.gone.sort_unstable();
        self.come.sort_unstable();
        self.spare.clear();
        let mut rest = &self.keys[..];
        let (mut gone, mut come) = (
            self.gone.drain(..).peekable(),
            self.come.drain(..).peekable(),
        );
        loop {
            let leaves = gone.next_if(|gone| come.peek().is_none_or(|come| gone < come));
            let Some(key) = leaves.or_else(|| come.next()) else {
                break;
            };
            let (before, after) = rest.split_at(count_below(rest, &key));
            self.spare.extend_from_slice(before);
            rest = &after[usize::from(leaves.is_some())..];
            self.spare.extend(leaves.is_none().then_some(key));
        }
        self.spare.extend_from_slice(rest);
        std::mem::swap(&mut self.keys, &mut self.spare);
    }

    fn cut_batches(&mut self) {
        self.batches.clear();
        self.layers.clear();
        let class = |key: &Key| ((key.world, key.z_index > SHAPES_Z), key.paint);
        let mut end = 0;
        for run in self.keys.chunk_by(|a, b| class(a) == class(b)) {
            let (layer, paint) = class(&run[0]);
            let quads = end..end + run.len() as u32;
            end = quads.end;
            self.batches.push(Batch { paint, quads });
            self.layers.push(layer);
        }
    }
}

/// Searches outward from the start, which is quick whether the changes are few or many.
fn count_below(keys: &[Key], key: &Key) -> usize {
    let mut reach = 1;
    while keys.get(reach - 1).is_some_and(|it| it < key) {
        reach *= 2;
    }
    reach / 2 + keys[reach / 2..reach.min(keys.len())].partition_point(|it| it < key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use perro_ids::TextureID;

    #[test]
    fn merged_changes_give_the_order_of_a_full_sort() {
        let (mut order, mut keys, mut sent) = (Order::default(), [None; 200], vec![0; 200]);
        let mut state = 7_u64;
        let mut random = |below: u64| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            (state >> 33) % below
        };
        for round in 0..100 {
            for (slot, old) in (0..).zip(&mut keys) {
                if random(100) <= round % 7 * 15 {
                    let key = Key {
                        world: random(2) as u32,
                        z_index: [i32::MIN, 0, SHAPES_Z, 901, i32::MAX][random(5) as usize],
                        paint: Paint::Image(TextureID::from_u64(random(3))),
                        slot,
                    };
                    let new = (random(4) > 0).then_some(key);
                    order.replace(std::mem::replace(old, new), new);
                }
            }
            if let Some(run) = order.settle() {
                sent[run.clone()].copy_from_slice(&order.slots[run]);
            }
            let mut sorted = Vec::from_iter(keys.iter().flatten());
            sorted.sort();
            let layers = [(0, false), (0, true), (1, false), (1, true)];
            let drawn = layers.into_iter().flat_map(|(world, is_over)| {
                let quads = |it: &Batch| Vec::from_iter(it.quads.clone().map(|at| (it.paint, at)));
                let quads = order.layer(world, is_over).iter().flat_map(quads);
                Vec::from_iter(quads.map(|(paint, at)| (world, is_over, paint, sent[at as usize])))
            });
            let wanted = (sorted.iter()).map(|it| (it.world, it.z_index > 900, it.paint, it.slot));
            assert_eq!(Vec::from_iter(drawn), Vec::from_iter(wanted));
        }
    }
}
