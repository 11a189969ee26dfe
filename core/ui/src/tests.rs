mod controls;
mod editing;
mod layout;

use crate::{Rect, Ui};
use glam::Vec2;
use perro_assets::Assets;
use perro_baked::Settings;
use perro_ids::{NodeID, SignalID};
use perro_input::{Input, InputEvent, KeyCode, MouseButton};
use perro_math::Vector2;
use perro_nodes::{NodeData, UiAnchor, UiNode, UiNodeBase, UiVector2};
use perro_variant::Variant;
use perro_world::{Fit, Nodes};

/// A window of 1920x1080.
struct Stage {
    nodes: Nodes,
    ui: Ui,
    input: Input,
    names: Vec<String>,
}

impl Stage {
    fn new() -> Self {
        let mut nodes = Nodes::new();
        Self {
            ui: Ui::new(&Settings::DEFAULT, &mut nodes),
            input: Input::new(&Settings::DEFAULT),
            nodes,
            names: Vec::new(),
        }
    }

    fn add<T: NodeData + UiNodeBase>(
        &mut self,
        parent: NodeID,
        name: &str,
        mut node: T,
        [x, y]: [f32; 2],
    ) -> NodeID {
        node.ui_base_mut().layout.size = UiVector2::ratio(x, y);
        let id = self.nodes.create(node);
        self.nodes.reparent(parent, id);
        self.nodes.set_name(id, name.to_owned().into());
        self.names.extend((!name.is_empty()).then(|| name.into()));
        id
    }

    /// A root of 192x108.
    fn corner<T: NodeData + UiNodeBase>(
        &mut self,
        name: &str,
        mut node: T,
        anchor: UiAnchor,
    ) -> NodeID {
        node.ui_base_mut().layout.anchor = anchor;
        self.add(NodeID::nil(), name, node, [0.1; 2])
    }

    fn edit(&mut self, id: NodeID, edit: impl FnOnce(&mut UiNode)) {
        self.nodes.edit(id, Fit::Base, edit).unwrap();
    }

    /// Plays a tenth of a second, and gives the signals, each with its arguments after the node.
    fn frame(&mut self, events: &[InputEvent]) -> String {
        self.input.begin_frame(events);
        self.ui.lay_out(&mut self.nodes, &self.input);
        (self.ui).interact(&mut self.nodes, &self.input, &Assets::default(), 0.1);
        let ends = "_hover_enter _hover_exit _pressed _released _clicked _hovered _unhovered _focused _unfocused _text_changed _submitted ";
        let names = Vec::from_iter(
            self.names
                .iter()
                .flat_map(|name| ends.split(' ').map(move |end| format!("{name}{end}"))),
        );
        let word = |it: &Variant| match it {
            Variant::String(text) => format!(":{text}"),
            Variant::Bool(flag) => format!(":{flag}"),
            other => format!(
                ":{}",
                other
                    .as_i32()
                    .map(|it| it as f32)
                    .or(other.as_f32())
                    .unwrap()
            ),
        };
        let said = self.ui.take_signals().into_iter().map(|(signal, args)| {
            let name = names
                .iter()
                .find(|name| SignalID::from_string(name) == signal)
                .unwrap();
            name.clone() + &String::from_iter(args[1..].iter().map(word))
        });
        Vec::from_iter(said).join(" ")
    }

    fn rect(&mut self, id: NodeID) -> Option<[f32; 4]> {
        self.frame(&[]);
        let Rect { min, size } = self.ui.rect(id)?;
        Some([min.x, min.y, size.x, size.y])
    }

    fn click_at(&mut self, point: Vec2) -> String {
        self.frame(&[at(point.x, point.y), button(true), button(false)])
    }
}

fn at(x: f32, y: f32) -> InputEvent {
    InputEvent::Cursor(Vector2::new(x, y))
}

fn button(down: bool) -> InputEvent {
    InputEvent::MouseButton {
        button: MouseButton::Left,
        down,
    }
}

/// Presses the keys in order, and lets them go.
fn keys(keys: &[KeyCode]) -> Vec<InputEvent> {
    let both = [true, false].into_iter();
    both.flat_map(|down| keys.iter().map(move |&key| InputEvent::Key { key, down }))
        .collect()
}
