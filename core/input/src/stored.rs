//! How a recording holds the parts of an event that other crates define. A button goes by its name.

use crate::{GamepadButton, JoyConButton, KeyCode, MouseButton};
use perro_math::{Vector2, Vector3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Vector2")]
pub(crate) struct Pair {
    x: f32,
    y: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Vector3")]
pub(crate) struct Triple {
    x: f32,
    y: f32,
    z: f32,
}

pub(crate) trait Button: Copy {
    const NAME: fn(Self) -> &'static str;
    const FIND: fn(&str) -> Option<Self>;
}

macro_rules! buttons {
    ($($Type:ty),*) => {$(
        impl Button for $Type {
            const NAME: fn(Self) -> &'static str = Self::as_name;
            const FIND: fn(&str) -> Option<Self> = Self::from_name;
        }
    )*};
}

buttons!(KeyCode, MouseButton, GamepadButton, JoyConButton);

pub(crate) fn serialize<B: Button, S: Serializer>(button: &B, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(B::NAME(*button))
}

pub(crate) fn deserialize<'a, B: Button, D: Deserializer<'a>>(from: D) -> Result<B, D::Error> {
    B::FIND(<&str>::deserialize(from)?).ok_or_else(|| Error::custom("no such button"))
}
