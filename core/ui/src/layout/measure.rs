//! How large a node is.

use super::{Place, Plan};
use crate::items::{Item, Items};
use crate::rect::{sum, vec2};
use glam::{BVec2, Vec2};
use perro_math::Vector2;
use perro_nodes::{UiSizeMode, UiVector2};

/// A node that fits its children looks no further down through others that do. That bounds the
/// stack, and how often a node is measured.
pub(super) const DEEPEST_FIT: u32 = 32;

/// The size that a node's clamps are multiples of, and what it was taken for.
#[derive(Clone, Copy)]
pub(crate) struct Baseline {
    size: Vec2,
    cause: (Vec2, UiVector2, [UiSizeMode; 2]),
}

/// What a node is sized against.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    pub(super) above: &'a Place,
    /// What its ratio refers to.
    pub(super) available: Vec2,
    /// What it gets on an axis that fills; with `None`, its ratio counts.
    pub(super) room: Option<Vec2>,
    depth: u32,
}

impl<'a> Offer<'a> {
    pub(super) fn new(above: &'a Place, available: Vec2, room: Option<Vec2>) -> Self {
        Self {
            above,
            available,
            room,
            depth: 0,
        }
    }
}

impl Item {
    pub(super) fn is_shown(&self) -> bool {
        self.base.visible && self.link.visible
    }

    /// The axes that have this mode.
    pub(super) fn axes(&self, mode: UiSizeMode) -> BVec2 {
        BVec2::new(
            self.base.layout.h_size == mode,
            self.base.layout.v_size == mode,
        )
    }

    pub(crate) fn fits(&self) -> bool {
        self.axes(UiSizeMode::FitChildren).any()
    }

    /// Both margins of each axis together.
    pub(super) fn margins(&self, above: &Place) -> Vec2 {
        sum(self.base.layout.margin) * above.unit
    }
}

impl Items {
    /// A node's size, with its scale.
    pub(super) fn measure(&self, item: &Item, offer: Offer<'_>) -> (Vec2, Baseline) {
        let layout = &item.base.layout;
        let mut size = vec2(
            layout
                .size
                .resolve(Vector2::new(offer.available.x, offer.available.y)),
        );
        size = Vec2::select(
            item.axes(UiSizeMode::Fill),
            offer.room.unwrap_or(size),
            size,
        );
        if item.fits() && offer.depth < DEEPEST_FIT {
            size = Vec2::select(
                item.axes(UiSizeMode::FitChildren),
                self.fitted(item, offer),
                size,
            );
        }
        size = size.max(Vec2::ZERO);
        let cause = (
            offer.above.surface_size,
            layout.size,
            [layout.h_size, layout.v_size],
        );
        let old = item
            .baseline
            .filter(|it| it.cause == cause)
            .map_or(size, |it| it.size);
        let basis = Vec2::select(old.cmple(Vec2::ONE), old.max(size), old);
        let unit = offer.above.unit;
        let least = (vec2(layout.min_size) * unit).max(basis * vec2(layout.min_size_scale));
        // A basis of 0 times no limit is not a number, which `f32::min` passes over.
        let most = (
            vec2(layout.max_size) * unit,
            basis * vec2(layout.max_size_scale),
        );
        let size = Vec2::new(
            size.x.min(most.0.x).min(most.1.x),
            size.y.min(most.0.y).min(most.1.y),
        );
        let baseline = Baseline { size: basis, cause };
        (
            size.max(least) * vec2(item.base.transform.scale).abs(),
            baseline,
        )
    }

    fn fitted(&self, item: &Item, offer: Offer<'_>) -> Vec2 {
        let inner = Offer {
            room: None,
            depth: offer.depth + 1,
            ..offer
        };
        let children = item.children.iter().filter_map(|&id| self.get(id));
        let sizes = (children.filter(|it| it.is_shown()))
            .map(|child| self.measure(child, inner).0 + child.margins(offer.above));
        let gaps = |count: usize, gap: f32| count.saturating_sub(1) as f32 * gap;
        let content = match item.plan {
            Plan::Run { axis, gap, .. } => {
                let (mut largest, mut length, mut count) = (Vec2::ZERO, 0.0, 0);
                for size in sizes {
                    (largest, length, count) = (largest.max(size), length + size[axis], count + 1);
                }
                largest[axis] = length + gaps(count, gap.least(offer.available[axis]));
                largest
            }
            Plan::Grid {
                columns,
                gaps: [across, down],
                ..
            } => {
                let (sizes, mut all) = (Vec::from_iter(sizes), Vec2::ZERO);
                for row in sizes.chunks(columns) {
                    let width: f32 = row.iter().map(|it| it.x).sum();
                    all.x = all
                        .x
                        .max(width + gaps(row.len(), across.least(offer.available.x)));
                    all.y += row.iter().fold(0.0, |most, it| it.y.max(most));
                }
                all + Vec2::Y * gaps(sizes.len().div_ceil(columns), down.least(offer.available.y))
            }
            _ => sizes.fold(Vec2::ZERO, Vec2::max),
        };
        let inside = (Vec2::ONE - sum(item.base.layout.padding)).max(Vec2::splat(0.001));
        content.max(item.content * offer.above.unit) / inside
    }
}
