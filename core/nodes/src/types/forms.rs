//! Ways of writing a value that keys of several types share, and that scripts never see.

use std::sync::Arc;

use perro_baked::Value;
use perro_math::{Vector2, Vector3};
use perro_variant::Variant;

use crate::keys::{Expected, Fault, Read, Reader, array, readers};

/// A rectangle that is not empty.
#[derive(Default)]
pub(super) struct Region(pub(super) [f32; 4]);

/// Left, top, right and bottom.
#[derive(Default)]
pub(super) struct Margins(pub(super) [f32; 4]);

/// Text for the player to read.
#[derive(Default)]
pub(super) struct DisplayText {
    pub(super) shown: Arc<str>,
    pub(super) key: Option<Arc<str>>,
}

/// Any value, if one was written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Literal(pub(super) Option<Variant>);

perro_digest::digest!(
    struct Literal(value);
);

readers! {
    Literal: Expected::Other("any value"), |_| {
        value @ (Value::Bool(_) | Value::Number(_) | Value::Text(_) | Value::Word(_)
            | Value::Tuple(_) | Value::Array(_) | Value::Object(_)) => Some(Self(Some(variant(value)))),
    };

    Region: Expected::Other("`(x, y, width, height)` with a width and a height above 0"), |_| {
        Value::Tuple(items) => array(items).filter(|&[_, _, w, h]| w > 0.0 && h > 0.0).map(Self),
    };

    Margins: Expected::Other("`(left, top, right, bottom)`, `(x, y)` or one number"), |_| {
        Value::Number(all) => Some(Self([*all; 4])),
        Value::Tuple(items) => match items[..] {
            [x, y] => Some(Self([x, y, x, y])),
            _ => array(items).map(Self),
        },
    };

    DisplayText: Expected::Text, |_| {
        Value::Text(text) | Value::Word(text) => Some(Self::new(text)),
    };
}

fn variant(value: &Value) -> Variant {
    match value {
        Value::Bool(flag) => Variant::Bool(*flag),
        Value::Number(number) => (*number).into(),
        Value::Text(text) | Value::Word(text) => Variant::String(text.as_str().into()),
        Value::Tuple(items) => match items[..] {
            [x, y] => Vector2::new(x, y).into(),
            [x, y, z] => Vector3::new(x, y, z).into(),
            _ => Variant::Array(items.iter().map(|&item| item.into()).collect()),
        },
        Value::Array(items) => Variant::Array(items.iter().map(variant).collect()),
        Value::Object(entries) => {
            let entries = entries
                .iter()
                .map(|(key, item)| (key.as_str().into(), variant(item)));
            Variant::Object(entries.collect())
        }
        Value::Mask(bits) => (*bits).into(),
        Value::Node(_) => Variant::Null,
    }
}

impl DisplayText {
    fn new(text: &str) -> Self {
        if let Some(key) = text.strip_prefix("%loc:") {
            let key: Arc<str> = key.trim().trim_matches('"').into();
            return Self {
                shown: key.clone(),
                key: Some(key),
            };
        }
        let mut rest = if text.starts_with("%%loc:") {
            &text[1..]
        } else {
            text
        };
        let mut shown = String::with_capacity(rest.len());
        while let Some((before, after)) = rest.split_once('\\') {
            let (decoded, used) = match after.as_bytes().first() {
                Some(b'n') => ('\n', 1),
                Some(b'r') => ('\r', 1),
                Some(b't') => ('\t', 1),
                Some(b'\\') => ('\\', 1),
                _ => ('\\', 0),
            };
            shown.push_str(before);
            shown.push(decoded);
            rest = &after[used..];
        }
        Self {
            shown: (shown + rest).into(),
            key: None,
        }
    }
}
