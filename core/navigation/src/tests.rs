//! Files in, paths out.

mod files;
mod paths;

use perro_assets::{Baked, Import};
use perro_math::Vector3;

use crate::NavMesh;

/// An L of three rooms, the last on layer 2, and an island that a one-way link leads to.
const ROOMS: &str = "pnav 1
v 0 0 0\nv 4 0 0\nv 8 0 0\nv 0 0 4\nv 4 0 4\nv 8 0 4\nv 4 0 8\nv 8 0 8
tri 0 1 4\ntri 0 3 4 # The other winding.
tri 1 2 5 area=3\ntri 1 5 4
tri 4 5 7 layers=2\ntri 4 7 6 mask=0x2
v 12 1 0\nv 16 1 0\nv 12 1 4\ntri 8 9 10
link 7 0 1 13 1 1 bidirectional=no cost=2 snap=0.5 layers=1,3
";

fn load(text: &str) -> Baked<NavMesh> {
    let imported = Import::alone(crate::import, "res://a.pnav", text.as_bytes()).unwrap();
    imported.part("").unwrap()
}

fn at(x: f32, z: f32) -> Vector3 {
    Vector3::new(x, 0.0, z)
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
