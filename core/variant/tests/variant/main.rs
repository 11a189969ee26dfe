//! `Variant` and its derive, used as a script uses them.

extern crate self as perro_api;

pub use perro_variant as variant;

mod allocations;
mod members;
mod scenes;
mod shapes;
mod values;

use perro_variant::Variant;

fn list(items: &[Variant]) -> Variant {
    items.to_vec().into()
}

macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        perro_variant::Variant::Object([$(($key.into(), perro_variant::variant!($value))),*].into())
    };
}
use object;
