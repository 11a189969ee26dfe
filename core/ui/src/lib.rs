//! Lays out the user interface, lets the player work it, and says what to draw for each node.
//!
//! [`Ui`] keeps a copy of what decides each node's place, and hears from the world which nodes
//! changed. A frame in which none did, and the player does nothing, costs a few tests.
//!
//! Lengths are pixels of a *surface*, from its top left: of the window, or of a sub-view's picture.

mod controls;
mod items;
mod layout;
mod marks;
mod paint;
mod rect;
#[cfg(test)]
mod tests;
mod text;
mod widgets;

pub use controls::{Signal, Wants};
pub use items::Order;
pub use marks::{Mark, Rgba, Shape, Source};
pub use paint::{Sizes, radii};
pub use rect::Rect;
pub use text::{Glyph, GlyphImage, Line, Passage, Setting, Typesetter};

use controls::{Controls, Turn};
use glam::Vec2;
use items::Items;
use perro_assets::Assets;
use perro_baked::Settings;
use perro_ids::NodeID;
use perro_input::Input;
use perro_jobs::GraphBuilder;
use perro_nodes::NodeType;
use perro_world::{Nodes, Reader, Time};
use std::sync::Arc;
use std::time::Duration;

/// What the user interface has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    /// The time spent on layout.
    pub time: Duration,
    /// How often a node was given a place.
    pub placed: u64,
    /// How often one was turned into marks.
    pub painted: u64,
}

/// The user interface of a game. It is a resource of the frame graph. The default follows no node.
#[derive(Default)]
pub struct Ui {
    items: Items,
    controls: Controls,
    /// Without one, as in a headless game, no text is set.
    pub typesetter: Option<Box<dyn Typesetter>>,
}

impl Ui {
    /// Starts to follow `nodes`, which has no UI node yet.
    pub fn new(settings: &Settings, nodes: &mut Nodes) -> Self {
        let is_ui = |kind: &NodeType| kind.is_a(NodeType::UiNode);
        let kinds = Vec::from_iter(NodeType::ALL.iter().copied().filter(is_ui));
        nodes.subscribe(Reader::Ui, &kinds);
        let mut ui = Self::default();
        let canvas = settings.graphics.aspect_ratio.canvas();
        ui.items.canvas = Vec2::from(canvas.map(|side| side as f32));
        ui.items.snaps = settings.ui.pixel_snapping;
        ui
    }

    /// Adds the jobs that end a frame. The signals that they queue are for the next.
    pub fn add_jobs(graph: &mut GraphBuilder) {
        graph.job("ui layout", Self::lay_out);
        graph.job(
            "ui input",
            |ui: &mut Self, nodes: &mut Nodes, input: &Input, assets: &Arc<Assets>, time: &Time| {
                ui.interact(nodes, input, assets, time.delta);
            },
        );
    }

    /// Catches up with the nodes, and with the size of the window.
    fn lay_out(&mut self, nodes: &mut Nodes, input: &Input) {
        self.items.resize(rect::vec2(input.mouse().viewport_size()));
        if nodes.has_changes(Reader::Ui) || !self.items.unsettled.is_empty() {
            self.items.catch_up(nodes);
        }
        // No UI node hangs on these, or it would have changed.
        drop(nodes.take_relinked());
    }

    /// Acts on the frame's input, and lays out what that moves.
    fn interact(&mut self, nodes: &mut Nodes, input: &Input, assets: &Assets, delta: f32) {
        let mut turn = Turn {
            items: &mut self.items,
            controls: &mut self.controls,
            typesetter: self.typesetter.as_deref_mut(),
            nodes,
            input,
            assets,
        };
        turn.play(delta);
        self.lay_out(nodes, input);
    }

    /// Takes the signals that wait, in order.
    pub fn take_signals(&mut self) -> Vec<Signal> {
        std::mem::take(&mut self.controls.signals)
    }

    /// Gives a control the focus when the input is next acted on, or with nil takes it away.
    pub fn focus(&mut self, id: NodeID) {
        self.controls.wish = Some(id);
    }

    /// The control that has the focus, or nil.
    pub fn focused(&self) -> NodeID {
        self.controls.focus
    }

    /// What is asked of the window.
    pub fn wants(&mut self) -> &mut Wants {
        &mut self.controls.wants
    }

    /// The button that is hovered, or nil; and whether it is pressed.
    pub fn lit(&self) -> (NodeID, bool) {
        (
            self.controls.lit,
            self.controls.state(self.controls.lit) == controls::State::Pressed,
        )
    }

    /// Where a visible node is on its surface.
    pub fn rect(&self, id: NodeID) -> Option<Rect> {
        let place = &self.items.get(id)?.place;
        place.visible.then_some(place.rect)
    }

    /// The size of the picture of a `UiSubView`, as of its last layout.
    pub fn picture_size(&self, id: NodeID) -> Option<[u32; 2]> {
        Some(self.items.get(id)?.picture?.as_uvec2().to_array())
    }

    /// The size of the window that the nodes are laid out for.
    pub fn window(&self) -> Vec2 {
        self.items.window
    }

    /// What was done since the last call.
    pub fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.items.work)
    }

    /// Replaces the contents of `touched` with the nodes that may look different since the last
    /// call, or are gone. With `all`, it lists every node too.
    pub fn take_touched(&mut self, all: bool, touched: &mut Vec<NodeID>) {
        self.items.take_touched(all, touched);
    }
}
