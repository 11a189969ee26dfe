//! The nodes that are drawn as quads, each in the row of its slot.
//!
//! Extraction only notes what changed. Sorting and sending wait for the render thread.

use crate::brushes::{Brushes, Paint};
use crate::looks::{KINDS, SpriteLook, quad};
use crate::order::{Key, Order};
use crate::rows::{Pose, Rows, Style};
use crate::tiles::TileMaps;
use perro_gpu::{Gpu, Stage};
use perro_sight::{Mirror, Seen};
use std::ops::Range;

/// What a slot now shows, if anything.
type Change = Option<(Key, Style)>;

/// What a slot showed before. While a sprite or a hidden node only moves, there is no [`Change`].
#[derive(Clone, Copy, Default, PartialEq)]
enum Shown {
    #[default]
    Nothing,
    Sprite(SpriteLook),
    Other,
}

pub(crate) struct Quads {
    mirror: Mirror<Pose, Shown, Change>,
    /// By slot.
    keys: Vec<Option<Key>>,
    /// By slot.
    styles: Vec<Style>,
    pub(crate) order: Order,
    pub(crate) rows: Rows,
    restyled: Vec<Range<usize>>,
    capacity: usize,
}

impl Quads {
    pub(crate) fn new(gpu: &Gpu, rows: Rows) -> Self {
        Self {
            mirror: Mirror::new(&KINDS),
            keys: Vec::new(),
            styles: Vec::new(),
            order: Order::default(),
            rows,
            restyled: Vec::new(),
            capacity: gpu.most_rows::<Style>(),
        }
    }

    pub(crate) fn extract(
        &mut self,
        stage: &mut Stage<'_>,
        brushes: &mut Brushes,
        maps: &mut TileMaps,
    ) {
        // The last frame may have had no view to draw.
        self.send(stage.gpu);
        self.sync(stage);
        let mut wanted = Paint::Plain;
        for (slot, mut change) in self.mirror.drain_events() {
            if slot >= self.capacity {
                let text = "the GPU has no room for so many nodes, and some 2D ones are not drawn";
                stage.warn_once(text);
                continue;
            }
            match &mut change {
                Some((key, style)) if matches!(key.paint, Paint::Tiles(_)) => {
                    style.size = maps.read(stage, brushes, key.slot);
                }
                Some((key, _)) if key.paint != wanted => {
                    wanted = key.paint;
                    brushes.want(stage, wanted);
                }
                _ => {}
            }
            let key = change.map(|it| it.0);
            let old = std::mem::replace(&mut self.keys[slot], key);
            self.order.replace(old, key);
            let old = old.map(|key| key.paint);
            if let Some(Paint::Tiles(slot)) = old.filter(|_| old != key.map(|it| it.paint)) {
                maps.remove(slot);
            }
            if let Some((_, style)) = change.filter(|it| it.1 != self.styles[slot]) {
                self.styles[slot] = style;
                self.restyled.push(slot..slot + 1);
            }
        }
        if stage.assets_changed {
            self.send_order(stage.gpu);
            (self.order.batches.iter()).for_each(|batch| brushes.want(stage, batch.paint));
        }
    }

    fn sync(&mut self, stage: &Stage<'_>) {
        let (nodes, lit) = (stage.nodes, stage.wishes.lit);
        let change = |seen: &Seen, sprite| {
            let (paint, style) = quad(nodes, seen, sprite, lit)?;
            let key = Key {
                world: seen.world.index(),
                z_index: seen.z_index,
                paint,
                slot: seen.id.index(),
            };
            Some((key, style))
        };
        self.mirror.sync(stage.sight, |seen, pose, kept| {
            let Some(seen) = seen.filter(|seen| seen.visible) else {
                return (std::mem::take(kept) != Shown::Nothing).then_some(None);
            };
            let sprite = SpriteLook::of(nodes, seen);
            let shown = sprite.map_or(Shown::Other, Shown::Sprite);
            *pose = Pose::of(seen, sprite.is_some());
            (sprite.is_none() || shown != *kept).then(|| {
                *kept = shown;
                change(seen, sprite)
            })
        });
        let count = self.mirror.sent.len().min(self.capacity);
        self.keys.resize(count, None);
        self.styles.resize(count, Style::default());
    }

    /// Brings the order and the GPU's rows up to date.
    pub(crate) fn send(&mut self, gpu: &Gpu) {
        self.send_order(gpu);
        let moved = self.mirror.take_changed();
        let poses = &self.mirror.sent[..self.styles.len()];
        self.rows.poses.patch(gpu, poses, moved);
        (self.rows.styles).patch(gpu, &self.styles, self.restyled.drain(..));
    }

    fn send_order(&mut self, gpu: &Gpu) {
        let changed = self.order.settle();
        self.rows.order.patch(gpu, &self.order.slots, changed);
    }
}
