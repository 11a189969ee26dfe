//! Keeps text that is bound to a locale key in the current language.

use crate::Game;
use crate::calls::tables::tables;
use perro_baked::{ArchivedScene, ArchivedValue};
use perro_ids::NodeID;
use perro_nodes::{Label2D, Label3D, NodeType, UiLabel, UiTextBlock, UiTextBox, UiTextEdit};
use perro_world::{NodeQuery, Nodes};
use std::sync::Arc;

const WITH_TEXT: [NodeType; 5] = [
    NodeType::Label2D,
    NodeType::Label3D,
    NodeType::UiLabel,
    NodeType::UiTextBox,
    NodeType::UiTextBlock,
];

/// Which text of a node is meant.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shown {
    Text,
    Placeholder,
}

/// The nodes of `scene` that may name a locale key.
pub(crate) fn bound_in(scene: &ArchivedScene) -> Vec<usize> {
    let is_key =
        |value: &_| matches!(value, ArchivedValue::Text(text) if text.starts_with("%loc:"));
    let nodes = scene.fields.iter();
    let nodes = nodes.filter(|node| node.entries.iter().any(|entry| is_key(&entry.1)));
    nodes.map(|node| node.node.to_native() as usize).collect()
}

/// Brings a node's bound texts up to date, after binding one to a key if that is given.
/// False if the node has no such text.
pub(crate) fn translate(nodes: &mut Nodes, id: NodeID, bind: Option<(Shown, &str)>) -> bool {
    let update = |shown, key: &mut Option<Arc<str>>| {
        if let Some((_, new)) = bind.filter(|(wanted, _)| *wanted == shown) {
            *key = Some(new.into());
        }
        let key = key.as_ref()?;
        Some(tables().text(key).map_or_else(|| key.clone(), Arc::from))
    };
    let field = |field: &mut UiTextEdit| {
        if let Some(text) = update(Shown::Placeholder, &mut field.placeholder_locale_key) {
            field.placeholder = text;
        }
        if let Some(text) = update(Shown::Text, &mut field.text_locale_key) {
            let key = field.text_locale_key.take();
            field.set_text(text);
            field.text_locale_key = key;
        }
    };
    macro_rules! label {
        ($Label:ident) => {
            nodes.with_mut(id, |label: &mut $Label| {
                if let Some(text) = update(Shown::Text, &mut label.text_locale_key) {
                    label.text = text;
                }
            })
        };
    }
    match nodes.kind(id) {
        Some(NodeType::UiTextBox) => nodes.with_mut(id, |it: &mut UiTextBox| field(it)),
        Some(NodeType::UiTextBlock) => nodes.with_mut(id, |it: &mut UiTextBlock| field(it)),
        _ if matches!(bind, Some((Shown::Placeholder, _))) => None,
        Some(NodeType::Label2D) => label!(Label2D),
        Some(NodeType::Label3D) => label!(Label3D),
        _ => label!(UiLabel),
    }
    .is_some()
}

impl Game<'_> {
    /// Translates every bound text anew, if a script has switched the locale since the last call.
    pub fn follow_locale(&mut self) {
        if tables().take_switch() {
            for id in self.nodes.query(&NodeQuery::new().node_type(WITH_TEXT)) {
                translate(self.nodes, id, None);
            }
        }
    }
}
