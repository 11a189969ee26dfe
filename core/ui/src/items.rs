//! The UI's own copy of its nodes, and of how they hang together.
//!
//! A node of another type with UI nodes below it is a *bridge*: layout looks through it, but it
//! can hide and tint them, and a sub-view gives them its picture for a surface.

use crate::layout::{Baseline, Place, Plan, Track};
use glam::{Vec2, Vec4};
use perro_ids::NodeID;
use perro_math::UVector2;
use perro_nodes::{
    Look, NodeType, SubView2D, SubView3D, UiColorPicker, UiDropdown, UiLabel, UiMouseFilter,
    UiNode, UiTreeList, UiTreeListVisibleItem,
};
use perro_world::{Fit, Nodes, Reader};
use rustc_hash::FxHashMap;

/// A node's place in the drawing of its surface, from back to front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    z_index: i32,
    depth: u32,
    serial: u64,
}

/// What the bridges above a node make of it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Link {
    /// The nearest UI ancestor on its surface, or nil.
    pub(crate) host: NodeID,
    pub(crate) visible: bool,
    pub(crate) tint: Vec4,
    /// For a root in a `SubView2D` or a `SubView3D`, that node and the size of its picture.
    pub(crate) picture: Option<(NodeID, Vec2)>,
}

impl Link {
    const ROOT: Self = Self {
        host: NodeID::nil(),
        visible: true,
        tint: Vec4::ONE,
        picture: None,
    };
}

pub(crate) struct Item {
    pub(crate) id: NodeID,
    pub(crate) kind: NodeType,
    serial: u64,
    pub(crate) link: Link,
    pub(crate) children: Vec<NodeID>,
    pub(crate) base: UiNode,
    pub(crate) plan: Plan,
    /// The least that it fits to, in canvas pixels.
    pub(crate) content: Vec2,
    /// Whether it may draw far outside its rectangle.
    spills: bool,
    /// For how many seconds its popup has been open.
    pub(crate) open_for: Option<f32>,
    /// How far the list of a dropdown is scrolled.
    pub(crate) list_scroll: f32,
    pub(crate) rows: Vec<UiTreeListVisibleItem>,
    pub(crate) baseline: Option<Baseline>,
    pub(crate) place: Place,
    pub(crate) track: Option<Track>,
    /// The size of a sub-view's picture.
    pub(crate) picture: Option<Vec2>,
    /// Whether its children are to be placed anew, even if it has not moved.
    pub(crate) is_stale: bool,
    is_touched: bool,
}

impl Item {
    pub(crate) fn order(&self) -> Order {
        Order {
            z_index: self.place.z_index,
            depth: self.place.depth,
            serial: self.serial,
        }
    }

    pub(crate) fn takes_pointer(&self) -> bool {
        self.base.input_enabled && self.base.mouse_filter != UiMouseFilter::Ignore
    }

    /// False if it surely draws nothing. A shadow that reaches further than this is cut short.
    pub(crate) fn may_show(&self) -> bool {
        let Place {
            rect, clip, unit, ..
        } = self.place;
        let turned = if self.base.transform.rotation == 0.0 {
            0.0
        } else {
            rect.size.x
        };
        let reach = Vec2::splat(256.0 * unit + 8.0 * rect.size.y + turned);
        self.place.visible && (self.spills || rect.grown(reach).meets(clip))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Bridge {
    parent: NodeID,
    look: Look,
    picture: Option<Vec2>,
}

impl Bridge {
    fn of(nodes: &Nodes, id: NodeID) -> Option<Self> {
        let resolution = (nodes.with(id, |it: &SubView2D| it.sub_view.resolution))
            .or_else(|| nodes.with(id, |it: &SubView3D| it.sub_view.resolution));
        Some(Self {
            parent: nodes.parent(id)?,
            look: nodes.look(id)?,
            picture: resolution.map(|it| picture_size(it, Vec2::ONE)),
        })
    }
}

/// An axis of 0 follows `size`.
pub(crate) fn picture_size(resolution: UVector2, size: Vec2) -> Vec2 {
    let asked = Vec2::new(resolution.x as f32, resolution.y as f32);
    let size = Vec2::select(asked.cmpeq(Vec2::ZERO), size.round(), asked);
    size.max(Vec2::ONE).min(Vec2::splat(8192.0))
}

#[derive(Default)]
pub(crate) struct Items {
    pub(crate) all: Vec<Item>,
    /// By node slot, a place in `all`. It counts only if that item has the slot.
    index: Vec<u32>,
    bridges: FxHashMap<NodeID, Bridge>,
    pub(crate) canvas: Vec2,
    pub(crate) window: Vec2,
    pub(crate) snaps: bool,
    /// Where layout is to start.
    pub(crate) unsettled: Vec<NodeID>,
    pub(crate) work: crate::Work,
    /// Whether the pointer may be over something else, though it has not moved.
    pub(crate) has_shifted: bool,
    /// The nodes that were edited since the controls last looked.
    pub(crate) edited: Vec<NodeID>,
    changed: Vec<NodeID>,
    /// `None` until someone draws.
    touched: Option<Vec<NodeID>>,
    serials: u64,
}

impl Items {
    fn find(&self, id: NodeID) -> Option<usize> {
        let at = *self.index.get(id.index() as usize)? as usize;
        (self.all.get(at)?.id == id).then_some(at)
    }

    pub(crate) fn get(&self, id: NodeID) -> Option<&Item> {
        Some(&self.all[self.find(id)?])
    }

    pub(crate) fn get_mut(&mut self, id: NodeID) -> Option<&mut Item> {
        self.find(id).map(|at| &mut self.all[at])
    }

    /// A node's item, and then those of its hosts.
    pub(crate) fn line(&self, id: NodeID) -> impl Iterator<Item = &Item> {
        std::iter::successors(self.get(id), |item| self.get(item.link.host))
    }

    /// The sub-view whose picture a surface is, and then those that it is in.
    pub(crate) fn views(&self, surface: NodeID) -> impl Iterator<Item = &Item> {
        std::iter::successors(self.get(surface), |view| self.get(view.place.surface))
    }

    /// Has a node drawn anew.
    pub(crate) fn touch(&mut self, id: NodeID) {
        if let Some((at, touched)) = self.find(id).zip(self.touched.as_mut())
            && !std::mem::replace(&mut self.all[at].is_touched, true)
        {
            touched.push(id);
        }
    }

    pub(crate) fn take_touched(&mut self, all: bool, touched: &mut Vec<NodeID>) {
        touched.clear();
        if self.touched.is_none() || all {
            self.touched.get_or_insert_default();
            (0..self.all.len()).for_each(|at| self.touch(self.all[at].id));
        }
        std::mem::swap(touched, self.touched.get_or_insert_default());
        for &id in &*touched {
            self.get_mut(id)
                .into_iter()
                .for_each(|it| it.is_touched = false);
        }
    }

    pub(crate) fn resize(&mut self, window: Vec2) {
        if std::mem::replace(&mut self.window, window) != window {
            for item in self.all.iter_mut().filter(|it| it.link.host.is_nil()) {
                item.is_stale = true;
                self.unsettled.push(item.id);
            }
        }
    }

    /// Reads the nodes that have changed, and notes what is to be laid out.
    pub(crate) fn follow(&mut self, nodes: &mut Nodes) {
        if !nodes.has_changes(Reader::Ui) {
            return;
        }
        let mut changed = std::mem::take(&mut self.changed);
        nodes.take_changes(Reader::Ui, &mut changed);
        let (mut relinked, mut hosts, mut moved) = (Vec::new(), Vec::new(), Vec::new());
        // The dead go first, since a new node may have one's slot.
        for &id in changed.iter().filter(|&&id| !nodes.contains(id)) {
            self.bridges.remove(&id);
            hosts.extend(self.remove(id));
        }
        for id in Vec::from_iter(nodes.take_relinked()) {
            match self.find(id) {
                Some(_) => relinked.push(id),
                None if self.bridges.contains_key(&id) => self.below(nodes, id, &mut relinked),
                None => {}
            }
        }
        for &id in &changed {
            nodes.watch(Reader::Ui, id);
            match nodes.read(id, Fit::Base, |base: &UiNode| *base) {
                Some(base) => {
                    relinked.extend(self.find(id).is_none().then_some(id));
                    moved.extend(self.refresh(nodes, id, base).then_some(id));
                }
                None => self.refresh_bridge(nodes, id, &mut relinked),
            }
        }
        for id in relinked {
            let link = self.link(nodes, id);
            if let Some(item) = self.get_mut(id) {
                hosts.extend([std::mem::replace(&mut item.link, link).host, link.host]);
                moved.push(id);
            }
        }
        hosts.sort_unstable_by_key(|id| id.as_u64());
        hosts.dedup();
        hosts
            .iter()
            .for_each(|&host| self.list_children(nodes, host));
        hosts
            .into_iter()
            .chain(moved)
            .for_each(|id| self.unsettle(id));
        self.changed = changed;
    }

    /// Gives the host that has lost it.
    fn remove(&mut self, id: NodeID) -> Option<NodeID> {
        let at = self.find(id)?;
        self.touch(id);
        self.has_shifted = true;
        let host = self.all.swap_remove(at).link.host;
        if let Some(moved) = self.all.get(at) {
            self.index[moved.id.index() as usize] = at as u32;
        }
        Some(host)
    }

    fn add(&mut self, id: NodeID, kind: NodeType, base: UiNode) -> usize {
        let (slot, at) = (id.index() as usize, self.all.len());
        self.index.resize(self.index.len().max(slot + 1), 0);
        self.index[slot] = at as u32;
        self.serials += 1;
        self.all.push(Item {
            id,
            kind,
            serial: self.serials,
            link: Link::ROOT,
            children: Vec::new(),
            base,
            plan: Plan::Free,
            content: Vec2::ZERO,
            spills: false,
            open_for: None,
            list_scroll: 0.0,
            rows: Vec::new(),
            baseline: None,
            place: Place::default(),
            track: None,
            picture: None,
            is_stale: false,
            is_touched: false,
        });
        at
    }

    /// Tells whether anything that layout reads has changed.
    fn refresh(&mut self, nodes: &Nodes, id: NodeID, base: UiNode) -> bool {
        let kind = nodes.kind(id).unwrap_or(NodeType::UiNode);
        let at = self.find(id).unwrap_or_else(|| self.add(id, kind, base));
        self.touch(id);
        self.edited.push(id);
        let item = &mut self.all[at];
        let is_open = (nodes.with(id, |it: &UiDropdown| it.open))
            .or_else(|| nodes.with(id, |it: &UiColorPicker| it.popup_open));
        item.open_for = (is_open == Some(true)).then(|| item.open_for.unwrap_or(0.0));
        let mut content = Vec2::ZERO;
        item.spills = item.open_for.is_some();
        nodes.with(id, |it: &UiLabel| {
            content = estimate(&it.text, it.font_size);
            item.spills = it.text.len() > 32 || it.text.contains('\n') || it.text_size_ratio <= 0.0;
        });
        crate::widgets::field::read(nodes, id, |it| content = estimate(&it.text, it.font_size));
        nodes.with(id, |it: &UiTreeList| {
            (item.rows, item.spills) = (it.visible_items(), true);
            content.y = item.rows.len() as f32 * it.row_height * (1.0 + it.v_spacing.max(0.0));
        });
        self.has_shifted |= kind != NodeType::UiLabel;
        let plan = Plan::of(nodes, id, kind, &base);
        let has_grown = std::mem::replace(&mut item.content, content) != content && item.fits();
        let old = (
            std::mem::replace(&mut item.base, base),
            std::mem::replace(&mut item.plan, plan),
        );
        self.has_shifted |= old.0 != base;
        has_grown || old != (base, plan)
    }

    fn refresh_bridge(&mut self, nodes: &Nodes, id: NodeID, relinked: &mut Vec<NodeID>) {
        if let Some((new, old)) = Bridge::of(nodes, id).zip(self.bridges.get_mut(&id))
            && std::mem::replace(old, new) != new
        {
            self.below(nodes, id, relinked);
        }
    }

    /// Adds the UI nodes that have only bridges between them and `top`, in the order of the tree.
    fn below(&self, nodes: &Nodes, top: NodeID, found: &mut Vec<NodeID>) {
        let mut stack = vec![nodes.children(top)];
        while let Some(children) = stack.last_mut() {
            match children.next() {
                None => drop(stack.pop()),
                Some(child) if self.find(child).is_some() => found.push(child),
                Some(child) if self.bridges.contains_key(&child) => {
                    stack.push(nodes.children(child))
                }
                Some(_) => {}
            }
        }
    }

    fn link(&mut self, nodes: &mut Nodes, mut id: NodeID) -> Link {
        let mut link = Link::ROOT;
        id = nodes.parent(id).unwrap_or_default();
        while let Some(bridge) = Bridge::of(nodes, id).filter(|_| self.find(id).is_none()) {
            nodes.watch(Reader::Ui, id);
            self.bridges.insert(id, bridge);
            link.visible &= bridge.look.visible;
            if let Some(size) = bridge.picture {
                link.picture = Some((id, size));
                return link;
            }
            let tints = bridge.look.modulate;
            link.tint *= Vec4::from(tints.modulate.to_rgba())
                * Vec4::from(tints.children_modulate.to_rgba());
            id = bridge.parent;
        }
        Link { host: id, ..link }
    }

    fn list_children(&mut self, nodes: &Nodes, host: NodeID) {
        let Some(at) = self.find(host) else { return };
        let mut children = std::mem::take(&mut self.all[at].children);
        children.clear();
        self.below(nodes, host, &mut children);
        children.retain(|&child| self.get(child).is_some_and(|it| it.link.host == host));
        self.all[at].children = children;
    }

    /// Has a node laid out anew, with all that its size bears on.
    fn unsettle(&mut self, mut id: NodeID) {
        while let Some(item) = self.get_mut(id) {
            item.is_stale = true;
            let host = item.link.host;
            match self.get_mut(host) {
                Some(host) if host.fits() && host.is_stale => return,
                Some(host) if host.fits() => id = host.id,
                Some(host) if host.plan.is_joint() => {
                    let (id, was_stale) = (host.id, std::mem::replace(&mut host.is_stale, true));
                    return self.unsettled.extend((!was_stale).then_some(id));
                }
                _ => return self.unsettled.push(id),
            }
        }
    }
}

/// The room that a text is taken to need, whatever its font.
fn estimate(text: &str, font_size: f32) -> Vec2 {
    let lines = text.split('\n').map(|line| line.chars().count());
    let (longest, count) = lines.fold((0, 0), |(most, count), it| (it.max(most), count + 1));
    Vec2::new(0.6 * longest as f32, 1.2 * count as f32) * font_size
}
