//! Gives nodes their places, from the top down, and stops wherever a place stays as it was.

mod arrange;
mod measure;
mod plan;

pub(crate) use arrange::Track;
pub(crate) use measure::Baseline;
pub(crate) use plan::Plan;

use crate::items::{Item, Items, picture_size};
use crate::rect::{Rect, vec2};
use glam::{Vec2, Vec4};
use perro_ids::NodeID;
use perro_nodes::UiScrollContainer;
use perro_world::Nodes;

/// Where a node is, and what it has inherited. A hidden node has the default.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) visible: bool,
    /// The sub-view in whose picture it is; nil for the window.
    pub(crate) surface: NodeID,
    pub(crate) surface_size: Vec2,
    /// The pixels of one canvas pixel.
    pub(crate) unit: f32,
    pub(crate) rect: Rect,
    pub(crate) clip: Rect,
    /// Its own times that of its ancestors.
    pub(crate) scale: Vec2,
    /// With its `modulate`, but not the two that are for itself or its children alone.
    tint: Vec4,
    pub(crate) z_index: i32,
    pub(crate) depth: u32,
}

/// What a node, or a surface, offers its children.
#[derive(Clone, Copy)]
struct Room {
    /// What they inherit. Its rectangle is that of their parent.
    above: Place,
    /// The content box, before scaling, from the parent's centre.
    content: Rect,
    /// For roots, the canvas as it fits into the surface.
    canvas: Option<Vec2>,
}

/// A child's rectangle in a [`Room`], and its baseline.
type Spot = (NodeID, Rect, Baseline);

impl Item {
    /// The tint of its own drawing.
    pub(crate) fn tint(&self) -> Vec4 {
        self.place.tint * Vec4::from(self.base.modulate.self_modulate.to_rgba())
    }
}

impl Room {
    fn of_surface(surface: NodeID, size: Vec2, canvas: Vec2) -> Self {
        let (rect, unit) = (Rect::new(Vec2::ZERO, size), (size / canvas).min_element());
        let above = Place {
            visible: true,
            surface,
            surface_size: size,
            unit,
            rect,
            clip: rect,
            scale: Vec2::ONE,
            tint: Vec4::ONE,
            ..Place::default()
        };
        Self {
            above,
            content: Rect::around(Vec2::ZERO, size),
            canvas: Some(canvas * unit),
        }
    }

    fn of(host: &Item, canvas: Vec2) -> Self {
        let mut above = host.place;
        if let Some(size) = host.picture.filter(|_| above.visible) {
            return Self::of_surface(host.id, size, canvas);
        }
        above.tint *= Vec4::from(host.base.modulate.children_modulate.to_rgba());
        above.depth += 1;
        if host.base.clip_children {
            above.clip = above.clip.within(above.rect);
        }
        let size = above.rect.size / above.scale.abs().max(Vec2::splat(1e-6));
        Self {
            above,
            content: Rect::around(Vec2::ZERO, size).inset(host.base.layout.padding, size),
            canvas: None,
        }
    }

    fn on_surface(&self, rect: Rect) -> Rect {
        let Place {
            scale,
            rect: parent,
            ..
        } = self.above;
        Rect::around(
            parent.centre() + rect.centre() * scale,
            rect.size * scale.abs(),
        )
    }
}

impl Items {
    /// Takes in what has changed, and lays it out.
    pub(crate) fn catch_up(&mut self, nodes: &mut Nodes) {
        let start = perro_jobs::Instant::now();
        self.follow(nodes);
        self.settle(nodes);
        self.work.time += start.elapsed();
    }

    /// Lays out all that is unsettled.
    fn settle(&mut self, nodes: &mut Nodes) {
        if self.unsettled.is_empty() {
            return;
        }
        let mut starts = std::mem::take(&mut self.unsettled);
        starts.sort_by_cached_key(|&id| self.get(id).map(|item| item.place.depth));
        let (mut stack, mut spots) = (Vec::new(), Vec::new());
        for id in starts {
            self.start_at(id, &mut stack);
            while let Some(id) = stack.pop() {
                self.place_children(nodes, id, &mut spots, &mut stack);
            }
        }
    }

    fn start_at(&mut self, id: NodeID, stack: &mut Vec<NodeID>) {
        let Some(item) = self.get(id).filter(|item| item.is_stale) else {
            return;
        };
        let (surface, size) = item.link.picture.unwrap_or((NodeID::nil(), self.window));
        let room = match self.get(item.link.host) {
            Some(host) if host.is_stale => return,
            Some(host) if host.plan.is_joint() => return stack.push(id),
            Some(host) => Room::of(host, self.canvas),
            None => Room::of_surface(surface, size, self.canvas),
        };
        match room.above.visible && item.is_shown() {
            true => self.place(&room, self.freely(item, &room), stack),
            false => self.set_place(id, Place::default(), stack),
        }
    }

    fn place_children(
        &mut self,
        nodes: &mut Nodes,
        id: NodeID,
        spots: &mut Vec<Spot>,
        stack: &mut Vec<NodeID>,
    ) {
        let canvas = self.canvas;
        let Some(host) = self.get_mut(id) else { return };
        host.is_stale = false;
        if let (Plan::Picture(resolution), true) = (host.plan, host.place.visible) {
            host.picture = Some(picture_size(resolution, host.place.rect.size));
        }
        if host.children.is_empty() && !matches!(host.plan, Plan::Scroll(_)) {
            return;
        }
        let (room, children) = (Room::of(host, canvas), std::mem::take(&mut host.children));
        for &child in &children {
            if !room.above.visible || self.get(child).is_some_and(|it| !it.is_shown()) {
                self.set_place(child, Place::default(), stack);
            }
        }
        let track = (self.get(id).filter(|_| room.above.visible))
            .and_then(|host| self.arrange(host, &children, &room, spots));
        spots
            .drain(..)
            .for_each(|spot| self.place(&room, spot, stack));
        let Some(host) = self.get_mut(id) else { return };
        host.children = children;
        if let (Plan::Scroll(asked), Some(track)) = (&mut host.plan, track)
            && std::mem::replace(&mut asked.offset, track.offset()) != track.offset()
        {
            let offset = track.offset().to_array().into();
            nodes.with_mut(id, |it: &mut UiScrollContainer| it.scroll = offset);
        }
        if std::mem::replace(&mut host.track, track) != track {
            self.touch(id);
        }
    }

    fn place(&mut self, room: &Room, (id, rect, baseline): Spot, stack: &mut Vec<NodeID>) {
        let (mut rect, snaps) = (room.on_surface(rect), self.snaps);
        let Some(item) = self.get_mut(id) else { return };
        if !(rect.min.is_finite() && rect.size.is_finite()) {
            rect = Rect::default();
        } else if snaps {
            rect = Rect::new((rect.min + 0.5).floor(), (rect.size + 0.5).floor());
        }
        item.baseline = Some(baseline);
        let own = Vec4::from(item.base.modulate.modulate.to_rgba());
        let place = Place {
            rect,
            scale: room.above.scale * vec2(item.base.transform.scale),
            tint: room.above.tint * item.link.tint * own,
            z_index: (room.above.z_index).saturating_add(item.base.layout.z_index),
            ..room.above
        };
        self.work.placed += 1;
        self.set_place(id, place, stack);
    }

    fn set_place(&mut self, id: NodeID, place: Place, stack: &mut Vec<NodeID>) {
        let Some(item) = self.get_mut(id) else { return };
        let showed = item.may_show();
        let has_moved = std::mem::replace(&mut item.place, place) != place;
        stack.extend((has_moved || item.is_stale).then_some(id));
        if has_moved && (showed || item.may_show()) {
            self.touch(id);
        }
        self.has_shifted |= has_moved;
    }
}
