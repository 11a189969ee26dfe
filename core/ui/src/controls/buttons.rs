//! The states of buttons, and what a click does.

use super::{Grip, Hit, Part, State, Turn};
use crate::widgets::button::{self, Pose};
use perro_ids::NodeID;
use perro_nodes::{UiCheckbox, UiColorPicker, UiDropdown, UiTreeList};

/// How fast a button's drawing follows its state: the rest falls to 1/e in its inverse.
const EASING: f32 = 20.0;

/// A change of a button's state.
#[derive(Clone, Copy)]
pub(crate) enum Edge {
    HoverEnter,
    HoverExit,
    Pressed,
    Released,
    Clicked,
}

impl Turn<'_> {
    fn announce(&mut self, id: NodeID, edge: Edge) {
        let suffix = [
            "_hover_enter",
            "_hover_exit",
            "_pressed",
            "_released",
            "_clicked",
        ][edge as usize];
        let Some(list) = button::read(self.nodes, id, |it| it.signals[edge as usize].to_vec())
        else {
            return;
        };
        self.signal(id, Some(suffix), list, &[]);
        self.items.touch(id);
        match self.items.get(id) {
            Some(item) if self.controls.pose(id).is_none() => {
                let normal = button::read(self.nodes, id, |it| {
                    (id, Pose::of(item, &it, State::Normal))
                });
                self.controls.poses.extend(normal);
            }
            Some(_) => {}
            // The renderer reads a 2D node again only after a write.
            None => self.nodes.touch(id),
        }
    }

    /// Lights the button that is held, or else the one under the pointer, or else the focused one.
    /// In a menu, a pointer that rests does not outshine the focus.
    pub(super) fn relight(&mut self) {
        let body = |hit: Hit| (hit.part == Part::Body).then_some(hit.id);
        let focus =
            Some(self.controls.focus).filter(|&id| button::read(self.nodes, id, |_| ()).is_some());
        let held = self.controls.held.and_then(|it| body(it.0));
        let points = !self.controls.is_steered || self.controls.focus.is_nil();
        let pointed = self.controls.hit.filter(|_| points).and_then(body);
        let lit = held.or(pointed).or(focus).unwrap_or_default();
        let old = std::mem::replace(&mut self.controls.lit, lit);
        if old != lit {
            self.announce(old, Edge::HoverExit);
            self.announce(lit, Edge::HoverEnter);
        }
    }

    pub(super) fn hold(&mut self, hit: Hit, grip: Grip) {
        self.let_go(false);
        self.controls.held = Some((hit, grip));
        self.items.touch(hit.id);
        self.relight();
        if hit.part == Part::Body {
            self.announce(hit.id, Edge::Pressed);
        }
    }

    pub(super) fn let_go(&mut self, clicks: bool) {
        let Some((Hit { id, part }, _)) = self.controls.held.take() else {
            return;
        };
        self.items.touch(id);
        match part {
            Part::Body => {
                self.announce(id, Edge::Released);
                if clicks {
                    self.nodes
                        .with_mut(id, |it: &mut UiCheckbox| it.checked ^= true);
                    self.set_open(id, !self.controls.open.contains(&id));
                    self.announce(id, Edge::Clicked);
                    self.controls.wants.link =
                        button::read(self.nodes, id, |it| it.link.map(str::to_owned)).flatten();
                }
            }
            Part::Row(index) | Part::Toggle(index) if clicks => {
                self.choose(id, index);
                self.click_item(id, index, part == Part::Row(index));
            }
            _ => {}
        }
        self.relight();
    }

    pub(super) fn set_open(&mut self, id: NodeID, is_open: bool) {
        let has_popup = (self
            .nodes
            .with_mut(id, |it: &mut UiDropdown| it.open = is_open))
        .or_else(|| {
            self.nodes
                .with_mut(id, |it: &mut UiColorPicker| it.popup_open = is_open)
        });
        self.controls.open.retain(|&it| it != id);
        self.controls
            .open
            .extend(has_popup.filter(|()| is_open).map(|()| id));
    }

    /// Closes every popup but that of `spared`.
    pub(super) fn close_popups(&mut self, spared: NodeID) {
        while let Some(&id) = self.controls.open.iter().find(|&&id| id != spared) {
            self.set_open(id, false);
        }
    }

    fn choose(&mut self, id: NodeID, index: usize) -> Option<()> {
        let (value, list) = self.nodes.with_mut(id, |it: &mut UiDropdown| {
            let value = it.options.get(index)?.value.clone();
            it.selected_index = index;
            Some((value, it.selected_signals.clone()))
        })??;
        self.set_open(id, false);
        self.signal(id, None, list, &[(index as i32).into(), value]);
        Some(())
    }

    fn click_item(&mut self, id: NodeID, index: usize, selects: bool) -> Option<()> {
        let toggles = self
            .items
            .get(id)?
            .rows
            .iter()
            .find(|it| it.index == index)?
            .has_children;
        let (item, toggled, selected) = self.nodes.with_mut(id, |it: &mut UiTreeList| {
            let item = it.items.get_mut(index)?;
            item.open ^= toggles;
            let selects = selects && item.selectable;
            it.selected_index = selects.then_some(index).or(it.selected_index);
            let lists = (
                toggles.then(|| it.toggled_signals.clone()),
                selects.then(|| it.selected_signals.clone()),
            );
            Some((item.clone(), lists.0, lists.1))
        })??;
        let index = index as i32;
        self.signal(
            id,
            None,
            toggled.unwrap_or_default(),
            &[index.into(), item.open.into(), item.value.clone()],
        );
        self.signal(
            id,
            None,
            selected.unwrap_or_default(),
            &[index.into(), item.value],
        );
        Some(())
    }

    /// Hears of a popup that a script or a scene has opened.
    pub(super) fn note_popup(&mut self, id: NodeID) {
        if self.items.get(id).is_some_and(|it| it.open_for.is_some())
            && !self.controls.open.contains(&id)
        {
            self.controls.open.push(id);
        }
    }

    pub(super) fn open_popups(&mut self, delta: f32) {
        let (items, nodes) = (&mut *self.items, &*self.nodes);
        self.controls.open.retain(|&id| {
            let Some(seconds) = items.get_mut(id).and_then(|it| it.open_for.as_mut()) else {
                return false;
            };
            let lasts = nodes.with(id, |it: &UiDropdown| it.open_animation_duration);
            if std::mem::replace(seconds, *seconds + delta) < lasts.unwrap_or(0.0) {
                items.touch(id);
            }
            true
        });
        self.controls
            .hex
            .take_if(|hex| !self.controls.open.contains(&hex.0));
    }

    pub(super) fn ease(&mut self, delta: f32) {
        let mut poses = std::mem::take(&mut self.controls.poses);
        poses.retain_mut(|(id, pose)| {
            let (state, item) = (self.controls.state(*id), self.items.get(*id));
            let goal = item
                .and_then(|item| button::read(self.nodes, *id, |it| Pose::of(item, &it, state)));
            let Some(goal) = goal else { return false };
            if *pose != goal {
                *pose = pose.toward(goal, 1.0 - libm::expf(-EASING * delta));
                self.items.touch(*id);
            }
            *pose != goal || state != State::Normal
        });
        self.controls.poses = poses;
    }
}
