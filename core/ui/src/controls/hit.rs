//! What is under the pointer.

use super::{Device, Hit, Part, Turn};
use crate::Rect;
use crate::items::Item;
use crate::paint::radii;
use crate::widgets::image::Framing;
use crate::widgets::{button, dropdown::List, field, picker, tree};
use glam::Vec2;
use perro_ids::NodeID;
use perro_input::MouseMode;
use perro_nodes::{NodeType, UiMouseFilter, UiSubView};
use rustc_hash::FxHashSet;

/// The pointer reaches into sub-views that are nested this deep.
const DEEPEST_VIEW: usize = 8;

/// The types besides buttons that have a part to hit, or may show one.
const OTHER_CONTROLS: [NodeType; 5] = [
    NodeType::UiTextBox,
    NodeType::UiTextBlock,
    NodeType::UiTreeList,
    NodeType::UiScrollContainer,
    NodeType::UiSubView,
];

impl Turn<'_> {
    pub(super) fn items_of(&self, kind: NodeType) -> impl Iterator<Item = &Item> {
        (self.nodes.of_type(kind)).filter_map(|id| self.items.get(id))
    }

    pub(super) fn pointer(&self) -> Option<Vec2> {
        (self.controls.pointer).filter(|_| self.input.mouse().mode() != MouseMode::Captured)
    }

    /// Where the pointer is on a surface, even if that is outside it.
    pub(super) fn pointer_on(&self, surface: NodeID) -> Option<Vec2> {
        let views = Vec::from_iter(self.items.views(surface));
        let is_in_window = views.last().map_or(surface, |it| it.place.surface).is_nil();
        let pointer = self.pointer().filter(|_| is_in_window)?;
        views
            .into_iter()
            .rev()
            .try_fold(pointer, |point, view| self.point_in_picture(view, point))
    }

    fn point_in_picture(&self, view: &Item, point: Vec2) -> Option<Vec2> {
        let framing = |it: &UiSubView| {
            it.enabled
                .then(|| Framing::centred(it.aspect_mode, it.aspect_ratio))
        };
        let whole = Rect::new(Vec2::ZERO, view.picture?);
        let (drawn, shown) = self
            .nodes
            .with(view.id, framing)??
            .apply(view.place.rect, whole);
        Some(shown.min + (point - drawn.min) / drawn.size * shown.size)
    }

    pub(super) fn hit(&self) -> Option<Hit> {
        let pointer = self.pointer()?;
        (self.hit_on(NodeID::nil(), pointer, 0)).or_else(|| self.flat_hit(pointer))
    }

    fn hit_on(&self, surface: NodeID, point: Vec2, depth: usize) -> Option<Hit> {
        let is_here = |it: &&Item| it.place.surface == surface && it.place.visible;
        let open = self
            .controls
            .open
            .iter()
            .filter_map(|&id| self.items.get(id));
        let popups = open
            .filter(is_here)
            .filter_map(|it| Some((it, self.popup_part(it, point)?)));
        if let Some((item, part)) = popups.max_by_key(|it| it.0.order()) {
            return Some(Hit { id: item.id, part });
        }
        let holds = |it: &&Item| {
            let spills = !it.rows.is_empty() && !it.base.clip_children;
            (it.place.rect.contains(point) || spills) && it.place.clip.contains(point)
        };
        let kinds = button::KINDS.into_iter().chain(OTHER_CONTROLS);
        let controls = kinds.flat_map(|kind| self.items_of(kind));
        let under = controls.filter(holds).filter(is_here);
        let mut under = Vec::from_iter(under.filter(|it| it.takes_pointer()));
        under.sort_unstable_by_key(|it| std::cmp::Reverse(it.order()));
        let mut hits = under.iter().enumerate().filter_map(|(place, item)| {
            let inner = (item.picture.filter(|_| depth < DEEPEST_VIEW))
                .and_then(|_| self.hit_on(item.id, self.point_in_picture(item, point)?, depth + 1));
            let id = item.id;
            let own = || self.part(item, point).map(|part| Hit { id, part });
            Some((place, inner.or_else(own)?))
        });
        let (place, hit) = hits.next()?;
        (!self.is_covered(under[place], point)).then_some(hit)
    }

    /// Whether a node in front of `item` stops the pointer. Its ancestors and descendants do not.
    pub(super) fn is_covered(&self, item: &Item, point: Vec2) -> bool {
        let stops = |it: &&Item| {
            let (place, base) = (&it.place, &it.base);
            (place.visible && place.surface == item.place.surface)
                && (base.input_enabled && base.mouse_filter == UiMouseFilter::Stop)
                && (place.rect.contains(point) && place.clip.contains(point))
                && it.order() > item.order()
        };
        let above = FxHashSet::from_iter(self.items.line(item.id).map(|it| it.id));
        let mut below = FxHashSet::from_iter([item.id]);
        let mut others = self
            .items
            .all
            .iter()
            .filter(stops)
            .filter(|it| !above.contains(&it.id));
        // Each node on the way up is passed once: it is below `item`, or else the search ends.
        others.any(|it| self.items.line(it.id).all(|it| below.insert(it.id)))
    }

    fn popup_part(&self, item: &Item, point: Vec2) -> Option<Part> {
        let part = (self
            .nodes
            .with(item.id, |it| List::of(item, it).part_at(point)))
        .or_else(|| {
            self.nodes
                .with(item.id, |it| picker::part_at(item, it, point))
        });
        part?.filter(|_| item.open_for.is_some() && self.is_usable(item.id, Some(Device::Desk)))
    }

    fn part(&self, item: &Item, point: Vec2) -> Option<Part> {
        let (id, rect) = (item.id, item.place.rect);
        if let Some(thumb) = item.track.and_then(|track| track.thumb()) {
            // The bar alone is too thin to hit with ease.
            return thumb
                .grown(Vec2::splat(3.0 * item.place.unit))
                .contains(point)
                .then_some(Part::Thumb);
        }
        let rounded = |it: button::Button<'_>| rect.holds(point, radii(it.corners, rect.size));
        let part = (button::read(self.nodes, id, rounded).map(|holds| holds.then_some(Part::Body)))
            .or_else(|| field::read(self.nodes, id, |_| Some(Part::Field)))
            .or_else(|| self.nodes.with(id, |it| tree::part_at(item, it, point)));
        part?.filter(|_| self.is_usable(id, Some(Device::Desk)))
    }

    /// Whether a control takes input now: from `device`, if that is given.
    pub(super) fn is_usable(&self, id: NodeID, device: Option<Device>) -> bool {
        let admits = |mask: &_| device.is_none_or(|device| self.admits(mask, device));
        let is_shown = match self.items.get(id) {
            Some(item) => item.place.visible && item.base.input_enabled,
            None => super::flat::is_shown(self.nodes, id),
        };
        let own = button::read(self.nodes, id, |it| it.is_enabled && admits(it.mask));
        is_shown
            && own.or_else(|| field::read(self.nodes, id, |it| admits(&it.input_mask)))
                != Some(false)
    }
}
