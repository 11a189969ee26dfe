//! Where each child goes in its parent.

use super::measure::{DEEPEST_FIT, Offer};
use super::plan::{Gap, Plan, Scroll};
use super::{Room, Spot};
use crate::items::{Item, Items};
use crate::rect::{Rect, flipped, vec2};
use glam::Vec2;
use perro_ids::NodeID;
use perro_math::Vector2;
use perro_nodes::{UiAnchor, UiSizeMode, UiUnit};

/// How a scroll container stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Track {
    pub(crate) axis: usize,
    /// Where the thumb runs, on the surface.
    pub(crate) bar: Rect,
    /// The length that shows, and how much more there is.
    pub(crate) view: f32,
    pub(crate) overhang: f32,
    pub(crate) scroll: f32,
}

impl Track {
    pub(super) fn offset(&self) -> Vec2 {
        Vec2::AXES[self.axis] * self.scroll
    }

    pub(crate) fn thumb(&self) -> Option<Rect> {
        let (mut thumb, length) = (self.bar, self.bar.size[self.axis]);
        let share = self.view / (self.view + self.overhang);
        thumb.size[self.axis] = (length * share)
            .max(2.0 * self.bar.size[1 - self.axis])
            .min(length);
        thumb.min[self.axis] += (length - thumb.size[self.axis]) * self.scroll / self.overhang;
        (self.overhang > 0.5).then_some(thumb)
    }
}

/// The share of the spare room that comes before a node with this anchor.
fn anchor(item: &Item) -> Vec2 {
    let (x, y) = match item.base.layout.anchor {
        UiAnchor::TopLeft => (0.0, 0.0),
        UiAnchor::Top => (0.5, 0.0),
        UiAnchor::TopRight => (1.0, 0.0),
        UiAnchor::Left => (0.0, 0.5),
        UiAnchor::Center => (0.5, 0.5),
        UiAnchor::Right => (1.0, 0.5),
        UiAnchor::BottomLeft => (0.0, 1.0),
        UiAnchor::Bottom => (0.5, 1.0),
        UiAnchor::BottomRight => (1.0, 1.0),
    };
    Vec2::new(x, y)
}

fn inside(item: &Item, outer: Rect, room: &Room) -> Rect {
    outer.inset(item.base.layout.margin, Vec2::splat(room.above.unit))
}

/// Moves a child by its translations, of which one refers to `basis`.
fn translate(item: &Item, rect: &mut Rect, basis: Vec2) {
    let transform = &item.base.transform;
    rect.min +=
        flipped(transform.translation) * basis + flipped(transform.self_translation) * rect.size;
}

fn position(item: &Item, basis: Vec2) -> Vec2 {
    let shift = |unit, length: f32| match unit {
        UiUnit::Pixels(pixels) => pixels,
        UiUnit::Percent(percent) => (percent - 50.0) / 100.0 * length,
    };
    let position = item.base.transform.position;
    flipped(Vector2::new(
        shift(position.x, basis.x),
        shift(position.y, basis.y),
    ))
}

impl Items {
    /// Adds a spot for each child that is shown.
    pub(super) fn arrange(
        &self,
        host: &Item,
        children: &[NodeID],
        room: &Room,
        spots: &mut Vec<Spot>,
    ) -> Option<Track> {
        let children = children.iter().filter_map(|&id| self.get(id));
        let children = children.filter(|child| child.is_shown());
        match host.plan {
            Plan::Free | Plan::Picture(_) => spots.extend(children.map(|it| self.freely(it, room))),
            Plan::Run { axis, gap, align } => {
                self.run(&Vec::from_iter(children), room, (axis, gap, align), spots);
            }
            Plan::Grid {
                columns,
                gaps,
                align,
            } => {
                self.grid(
                    &Vec::from_iter(children),
                    room,
                    (columns, gaps, align),
                    spots,
                );
            }
            Plan::Scroll(scroll) => return Some(self.scroll(children, room, scroll, spots)),
        }
        None
    }

    pub(super) fn freely(&self, item: &Item, room: &Room) -> Spot {
        let space = inside(item, room.content, room);
        let offer = match room.canvas {
            Some(canvas) => {
                let available = Vec2::select(item.axes(UiSizeMode::Fill), space.size, canvas);
                Offer::new(&room.above, available, None)
            }
            None => Offer::new(&room.above, space.size, Some(space.size)),
        };
        let (size, baseline) = self.measure(item, offer);
        let spare = (space.size - size).max(Vec2::ZERO);
        let centre = space.centre() + (anchor(item) - 0.5) * spare + position(item, space.size);
        let mut rect = Rect::around(centre, size);
        translate(item, &mut rect, space.size);
        (item.id, rect, baseline)
    }

    fn run(
        &self,
        children: &[&Item],
        room: &Room,
        plan: (usize, Gap, Vec2),
        spots: &mut Vec<Spot>,
    ) {
        let ((axis, gap, align), content, above) = (plan, room.content, &room.above);
        let fills = |child: &Item| child.axes(UiSizeMode::Fill).test(axis);
        let spot = |child: &Item, length| {
            let mut space = inside(child, content, room).size;
            space[axis] = length;
            let (size, baseline) =
                self.measure(child, Offer::new(above, content.size, Some(space)));
            (child.id, Rect::new(Vec2::ZERO, size), baseline)
        };
        spots.extend(children.iter().map(|child| spot(child, 0.0)));
        let (length, count) = (content.size[axis], children.len());
        let gaps = count.saturating_sub(1) as f32;
        let used = |spots: &[Spot], with_fill: bool| -> f32 {
            let own = |it: &Item, spot: &Spot| {
                if with_fill || !fills(it) {
                    spot.1.size[axis]
                } else {
                    0.0
                }
            };
            (children.iter().zip(spots))
                .map(|(it, spot)| own(it, spot) + it.margins(above)[axis])
                .sum()
        };
        let filling = children.iter().filter(|it| fills(it)).count();
        let left = (length - used(spots, false) - gaps * gap.least(length)).max(0.0);
        for (child, old) in children.iter().zip(&mut *spots).filter(|it| fills(it.0)) {
            *old = spot(child, left / filling as f32);
        }
        let used = used(spots, true);
        let gap = gap.between(count, used, length);
        let mut cursor = content.min[axis] + align[axis] * (length - used - gaps * gap).max(0.0);
        for (child, (_, rect, _)) in children.iter().zip(spots) {
            let space = inside(child, content, room);
            rect.min = space.min + align * (space.size - rect.size);
            rect.min[axis] = cursor + space.min[axis] - content.min[axis];
            cursor += rect.size[axis] + child.margins(above)[axis] + gap;
            translate(child, rect, content.size);
        }
    }

    fn grid(
        &self,
        children: &[&Item],
        room: &Room,
        plan: (usize, [Gap; 2], Vec2),
        spots: &mut Vec<Spot>,
    ) {
        let ((columns, gaps, align), content, above) = (plan, room.content, &room.above);
        let outer = |it: &&Item| {
            self.measure(it, Offer::new(above, content.size, None)).0 + it.margins(above)
        };
        let cell = children.iter().map(outer).fold(Vec2::ZERO, Vec2::max);
        let counts = [
            columns.min(children.len()),
            children.len().div_ceil(columns),
        ];
        let used = cell * Vec2::from(counts.map(|count| count as f32));
        let gap =
            [0, 1].map(|axis| gaps[axis].between(counts[axis], used[axis], content.size[axis]));
        let (gap, between) = (
            Vec2::from(gap),
            counts.map(|count| count.saturating_sub(1) as f32),
        );
        let spare = (content.size - used - gap * Vec2::from(between)).max(Vec2::ZERO);
        for (index, child) in children.iter().enumerate() {
            let step = Vec2::new((index % columns) as f32, (index / columns) as f32) * (cell + gap);
            let space = inside(
                child,
                Rect::new(content.min + align * spare + step, cell),
                room,
            );
            let (size, baseline) = self.measure(child, Offer::new(above, cell, Some(space.size)));
            let mut rect = Rect::new(space.min + align * (space.size - size), size);
            translate(child, &mut rect, cell);
            spots.push((child.id, rect, baseline));
        }
    }

    /// Where a node in `rect` ends along `axis`, with its margin. The children of one that fits them
    /// may run past its end, as their ratios apply again to its size, and then they count too.
    ///
    /// It looks into no other node, since a change in there does not reach the scroll container.
    fn end(&self, item: &Item, rect: Rect, outer: &Room, axis: usize, depth: u32) -> f32 {
        let margin = item.base.layout.margin;
        let end = (rect.max() + Vec2::new(margin.right, margin.bottom) * outer.above.unit)[axis];
        let fits = item.axes(UiSizeMode::FitChildren).test(axis) && depth < DEEPEST_FIT;
        if !fits
            || item.base.clip_children
            || matches!(item.plan, Plan::Scroll(_) | Plan::Picture(_))
        {
            return end;
        }
        let scale = vec2(item.base.transform.scale).abs();
        let size = rect.size / scale.max(Vec2::splat(1e-6));
        let content = Rect::new(Vec2::ZERO, size).inset(item.base.layout.padding, size);
        let (room, mut spots) = (Room { content, ..*outer }, Vec::new());
        self.arrange(item, &item.children, &room, &mut spots);
        let overflows = spots.iter().filter_map(|&(id, rect, _)| {
            Some(self.end(self.get(id)?, rect, &room, axis, depth + 1) - content.max()[axis])
        });
        end + overflows.fold(0.0, f32::max) * scale[axis]
    }

    fn scroll<'a>(
        &self,
        children: impl Iterator<Item = &'a Item>,
        room: &Room,
        scroll: Scroll,
        spots: &mut Vec<Spot>,
    ) -> Track {
        let (axis, across, unit) = (scroll.axis, 1 - scroll.axis, room.above.unit);
        let own = room.above.rect.size / room.above.scale.abs().max(Vec2::splat(1e-6));
        let thickness = (0.2 * own.min_element()).min(6.0 * unit).max(2.0 * unit);
        let cut = thickness
            + if scroll.padding < 0.0 {
                thickness
            } else {
                scroll.padding * unit
            };
        let (mut content, mut bar) = (room.content, Rect::around(Vec2::ZERO, own));
        content.size[across] = (content.size[across] - cut).max(0.0);
        match scroll.bar_leads {
            true => content.min[across] += cut,
            false => bar.min[across] += own[across] - thickness,
        }
        bar.size[across] = thickness;
        let mut end = content.max()[axis];
        for child in children {
            let space = inside(child, content, room);
            let (size, baseline) =
                self.measure(child, Offer::new(&room.above, space.size, Some(space.size)));
            let side = if axis == 1 { anchor(child).x } else { 0.0 };
            let mut rect = Rect::new(space.min + Vec2::X * side * (space.size.x - size.x), size);
            translate(child, &mut rect, space.size);
            end = end.max(self.end(child, rect, room, axis, 0));
            spots.push((child.id, rect, baseline));
        }
        let overhang = (end - content.max()[axis]).min(f32::MAX);
        let track = Track {
            axis,
            bar: room.on_surface(bar),
            view: content.size[axis],
            overhang,
            scroll: scroll.offset[axis].max(0.0).min(overhang),
        };
        spots
            .iter_mut()
            .for_each(|spot| spot.1.min -= track.offset());
        track
    }
}
