//! Tests of the declared types, with values recorded from reference Perro where it has them.

mod descriptions;
mod reference;
mod storage;
mod types;
mod ui;
mod values;
mod world;

use perro_baked::Value;
use perro_ids::{AssetKind, LoadAsset, NodeID, string_to_u64};

use crate::{KeyError, Links, NodeData, NodeType, NodeVisitor, Outcome};

/// An asset's ID is the hash of its path, and node `n` is in slot `100 + n`.
struct FakeLinks;

impl LoadAsset for FakeLinks {
    fn load(&self, _: AssetKind, path: &str) -> u64 {
        string_to_u64(path)
    }
}

impl Links for FakeLinks {
    fn node(&self, index: u32) -> NodeID {
        NodeID::new(100 + index)
    }
}

fn number(number: f32) -> Value {
    Value::Number(number)
}

fn tuple(items: &[f32]) -> Value {
    Value::Tuple(items.to_vec())
}

fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}

fn word(word: &str) -> Value {
    Value::Word(word.to_owned())
}

fn array<const N: usize>(items: [Value; N]) -> Value {
    Value::Array(items.into())
}

fn object<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Value::Object(entries.map(|(key, value)| (key.to_owned(), value)).into())
}

/// The node that these faultless entries give.
#[track_caller]
fn load<T: NodeData>(entries: &[(&str, Value)]) -> T {
    let mut node = T::scene_default();
    for (key, value) in entries {
        node.set_key(key, value, &FakeLinks).unwrap();
    }
    node
}

/// The node and the error that one faulty entry gives.
#[track_caller]
fn faulty<T: NodeData>(key: &str, value: Value, outcome: Outcome) -> (T, KeyError) {
    let mut node = T::scene_default();
    let error = node.set_key(key, &value, &FakeLinks).unwrap_err();
    assert_eq!(error.outcome, outcome, "{error}");
    (node, error)
}

/// Runs a visitor for every type that has a struct.
fn for_each_type(visitor: impl NodeVisitor<Output = ()> + Copy) {
    let visited = NodeType::ALL.iter().filter_map(|kind| kind.visit(visitor));
    assert_eq!(visited.count(), NodeType::COUNT - 1);
}
