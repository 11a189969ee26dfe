//! What the tests share.

mod built_in;
mod queries;
mod stored;

use perro_assets::{Asset, Baked};

use crate::Mesh;

fn built_in(name: &str) -> Baked<Mesh> {
    Baked::new(&Mesh::built_in(name).unwrap()).unwrap()
}
