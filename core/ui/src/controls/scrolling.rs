//! Scrolling: by the wheel, the thumb and keys, at a script's wish, and to show the focus.

use super::{Device, Hit, Part, Turn};
use crate::items::Item;
use crate::widgets::dropdown::List;
use glam::Vec2;
use perro_ids::NodeID;
use perro_input::KeyCode;
use perro_nodes::{NodeType, UiScrollContainer};

/// A `scroll_to` that is under way.
pub(super) struct Travel {
    id: NodeID,
    from: f32,
    /// A share of the range.
    to: f32,
    seconds: f32,
    passed: f32,
}

impl Turn<'_> {
    fn set_scroll(&mut self, id: NodeID, scroll: f32) -> Option<()> {
        let track = self.items.get(id)?.track?;
        let scroll = Vec2::AXES[track.axis] * scroll.min(track.overhang).max(0.0);
        self.nodes.with_mut(id, |it: &mut UiScrollContainer| {
            it.scroll = scroll.to_array().into()
        })
    }

    /// Scrolls by a share of the length, and ends any travel.
    fn scroll_by(&mut self, id: NodeID, share: f32) -> Option<()> {
        let track = self.items.get(id)?.track?;
        self.controls.travels.retain(|it| it.id != id);
        self.set_scroll(id, track.scroll + share * track.view)
    }

    pub(super) fn turn_wheel(&mut self, lines: Vec2) {
        if let Some(Hit { id, part }) = self.controls.hit
            && (self
                .scroll_list(id, part, lines.y)
                .or_else(|| self.scroll_field(id, lines.y)))
            .is_some()
        {
            return self.find_hit();
        }
        let is_under = |it: &&Item| {
            let point = self.pointer_on(it.place.surface);
            it.takes_pointer()
                && point.is_some_and(|point| {
                    it.place.rect.within(it.place.clip).contains(point)
                        && !self.is_covered(it, point)
                })
        };
        let movable = self
            .items_of(NodeType::UiScrollContainer)
            .filter(|it| it.track.is_some_and(|it| it.overhang > 0.0));
        let top = movable
            .filter(is_under)
            .max_by_key(|it| (!it.place.surface.is_nil(), it.order()));
        if let Some((id, Some(track))) = top.map(|it| (it.id, it.track)) {
            let notches = if track.axis == 0 && lines.x != 0.0 {
                lines.x
            } else {
                lines.y
            };
            self.scroll_by(id, -0.12 * notches);
        }
    }

    fn scroll_list(&mut self, id: NodeID, part: Part, lines: f32) -> Option<()> {
        let item = self.items.get_mut(id).filter(|_| part != Part::Body)?;
        let list = self.nodes.with(id, |it| List::of(item, it))?;
        item.list_scroll = (item.list_scroll - lines * list.row_height)
            .min(list.overhang)
            .max(0.0);
        self.items.touch(id);
        Some(())
    }

    /// How far the pointer is from the start of a container's thumb.
    pub(super) fn along_thumb(&self, id: NodeID) -> Option<f32> {
        let item = self.items.get(id)?;
        let (track, point) = item.track.zip(self.pointer_on(item.place.surface))?;
        Some((point - track.thumb()?.min)[track.axis])
    }

    pub(super) fn drag_thumb(&mut self, id: NodeID, grip: f32) -> Option<()> {
        let track = self.items.get(id)?.track?;
        let room = (track.bar.size - track.thumb()?.size)[track.axis].max(1.0);
        self.scroll_by(
            id,
            (self.along_thumb(id)? - grip) / room * track.overhang / track.view,
        )
    }

    pub(super) fn scroll_by_key(&mut self, key: KeyCode) -> Option<()> {
        let share = match key {
            KeyCode::ArrowUp => -0.1,
            KeyCode::ArrowDown => 0.1,
            KeyCode::PageUp => -0.9,
            KeyCode::PageDown => 0.9,
            KeyCode::Home => -1e9,
            KeyCode::End => 1e9,
            _ => return None,
        };
        let scrolls = |it: &&Item| it.place.visible && it.track.is_some();
        let is_outermost = |it: &&Item| !self.items.line(it.link.host).any(|it| scrolls(&it));
        let mut outermost = self.items.all.iter().filter(scrolls).filter(is_outermost);
        let around = self.items.line(self.controls.focus).find(scrolls);
        let id = around
            .or_else(|| outermost.next().filter(|_| outermost.next().is_none()))?
            .id;
        self.is_usable(id, Some(Device::Desk))
            .then(|| self.scroll_by(id, share))?
    }

    /// Scrolls the nearest container around a node, as little as shows it.
    pub(super) fn reveal(&mut self, id: NodeID) -> Option<()> {
        let item = self.items.get(id)?;
        let scrolls = |it: &&Item| it.place.surface == item.place.surface && it.track.is_some();
        let host = self.items.line(item.link.host).find(scrolls)?;
        let track = host.track?;
        let before = (item.place.rect.min - host.place.rect.min)[track.axis];
        let after = (item.place.rect.max() - host.place.rect.max())[track.axis];
        let pixels = if before < 0.0 {
            before
        } else {
            after.max(0.0).min(before)
        };
        let (host, scale) = (host.id, host.place.scale[track.axis]);
        self.scroll_by(host, pixels / scale / track.view)
    }

    pub(super) fn note_scroll_request(&mut self, id: NodeID) -> Option<()> {
        let (to, seconds) = self
            .nodes
            .with(id, |it: &UiScrollContainer| it.scroll_request)??;
        let from = self.nodes.with_mut(id, |it: &mut UiScrollContainer| {
            it.scroll_request = None;
            it.scroll.x + it.scroll.y
        })?;
        self.controls.travels.retain(|it| it.id != id);
        self.controls.travels.push(Travel {
            id,
            from,
            to,
            seconds,
            passed: 0.0,
        });
        Some(())
    }

    /// A container that is hidden has no range, and its travel waits.
    pub(super) fn travel(&mut self, delta: f32) {
        let mut travels = std::mem::take(&mut self.controls.travels);
        travels.retain_mut(|it| {
            let Some(track) = self.items.get(it.id).and_then(|item| item.track) else {
                return self.nodes.contains(it.id);
            };
            it.passed += delta;
            let done = (it.passed / it.seconds).min(1.0);
            let eased = done * done * (3.0 - 2.0 * done);
            self.set_scroll(it.id, it.from + (it.to * track.overhang - it.from) * eased);
            done < 1.0
        });
        self.controls.travels = travels;
    }
}
