//! Turns literals into baked values, deciding which words stand for nodes.

use perro_baked::Value as Baked;
use perro_nodes::{Expected, KeyInfo};
use perro_scn::{Kind, Value};

use super::row;

/// In `script_vars`, every word that is a node's key stands for that node.
pub(super) fn script_var(value: &Value) -> Baked {
    bake(value, Reading::ScriptVar)
}

/// In a field, a word stands for a node only where `key` takes one, so a node whose key is `cube`
/// leaves `type = cube` alone.
pub(super) fn field(value: &Value, key: Option<&KeyInfo>) -> Baked {
    bake(value, Reading::Field(key))
}

#[derive(Clone, Copy)]
enum Reading<'a> {
    ScriptVar,
    Field(Option<&'a KeyInfo>),
}

impl Reading<'_> {
    fn takes_node(self) -> bool {
        match self {
            Self::ScriptVar => true,
            Self::Field(key) => key.is_some_and(|key| {
                matches!(
                    key.expected,
                    Expected::Node | Expected::List(Expected::Node) | Expected::Bindings
                )
            }),
        }
    }

    fn member(self, name: &str) -> Self {
        let Self::Field(Some(key)) = self else {
            return self;
        };
        if key.expected == Expected::Bindings {
            return self;
        }
        Self::Field(
            key.members
                .iter()
                .find(|member| member.spellings().any(|own| own == name)),
        )
    }
}

fn bake(value: &Value, reading: Reading<'_>) -> Baked {
    match &value.kind {
        Kind::Bool(flag) => Baked::Bool(*flag),
        Kind::Number(number) => Baked::Number(*number),
        Kind::Text(text) => match (value.node, reading) {
            (Some(index), Reading::Field(Some(key))) if reading.takes_node() && !key.unquoted => {
                Baked::Node(row(index))
            }
            _ => Baked::Text(text.to_string()),
        },
        Kind::Word(word) | Kind::Ref(word) => match value.node {
            Some(index) if reading.takes_node() => Baked::Node(row(index)),
            _ => Baked::Word(word.to_string()),
        },
        Kind::Tuple(numbers) => Baked::Tuple(numbers.to_vec()),
        Kind::Mask(bits) => Baked::Mask(*bits),
        Kind::Array(items) => Baked::Array(items.iter().map(|item| bake(item, reading)).collect()),
        Kind::Object(entries) => {
            let members = entries.iter().map(|entry| {
                (
                    entry.name.to_string(),
                    bake(&entry.value, reading.member(&entry.name.text)),
                )
            });
            Baked::Object(members.collect())
        }
    }
}
