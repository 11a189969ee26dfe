//! The light of the 3D world. Most scenes are a floor, seen from above at 10 pixels a unit.

mod decals;
mod lamps;
mod occlusion;
mod shadows;
mod skies;

use super::rig::{Rig, scene};
use image::RgbaImage;
use perro_math::Vector3;
use perro_render::Count;

type Node<'a> = (&'a str, &'a str, &'a str);

const MATTE: &str = r#"material = { type = "standard", color = (0.8, 0.8, 0.8), roughness_factor = 1, metallic_factor = 0 }"#;
const ABOVE: Node<'_> = (
    "Camera",
    "Camera3D",
    "active = true projection = orthographic orthographic_size = 18
     position = (0, 30, 0) rotation_deg = (-90, 0, 0)",
);
const NO_SUN: Node<'_> = ("Sun", "RayLight3D", "active = false");
const NO_AMBIENT: Node<'_> = ("Ambient", "AmbientLight3D", "intensity = 0");

fn mesh(shape: &str, keys: &str) -> String {
    format!("mesh = \"__{shape}__\" {MATTE} {keys}")
}

/// A wide floor, and `nodes`.
fn on_a_floor(graphics: &str, nodes: &[Node<'_>], files: &[(&str, &[u8])]) -> Rig {
    let floor = mesh("plane", "scale = (900, 1, 900)");
    let main = scene(&[&[("Floor", "MeshInstance3D", &*floor)], nodes].concat());
    Rig::new(graphics, &[&[("main.scn", &*main)], files].concat())
}

/// The colour that [`ABOVE`] sees at a place on the floor.
fn color(picture: &RgbaImage, x: f32, z: f32) -> [u8; 3] {
    let [red, green, blue, _] = picture[((160.0 + 10.0 * x) as u32, (90.0 + 10.0 * z) as u32)].0;
    [red, green, blue]
}

fn grey(picture: &RgbaImage, x: f32, z: f32) -> u8 {
    color(picture, x, z)[1]
}

fn at(x: f32, y: f32, z: f32) -> Vector3 {
    Vector3::new(x, y, z)
}

/// The greatest difference between two pictures in any channel.
fn difference(one: &RgbaImage, other: &RgbaImage) -> u8 {
    let channels = one.iter().zip(other.iter());
    channels.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
