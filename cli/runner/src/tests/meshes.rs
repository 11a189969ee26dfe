//! Meshes and their materials. Scenes are seen from +Z at 10 pixels a unit, lit by a sun from there.

mod crowds;
mod culling;
mod materials;
mod models;
mod nodes;
mod particles;
mod seams;
mod shaders;
mod skins;
mod water;

use super::rig::{Rig, png, scene};
use image::{Rgba, RgbaImage};
use perro_ids::NodeID;
use perro_math::{Color, Quaternion, Vector3};
use perro_nodes::{Camera3D, MeshInstance3D, MultiMeshInstance3D, RayLight3D};
use perro_render::Count;

type File = (String, Vec<u8>);
type Edit<T = MeshInstance3D> = fn(&mut T);

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> File {
    (name.into(), bytes.into())
}

/// A scene of meshes, each a path and its keys. One that has `instance` in those is a multimesh.
fn set(name: &str, meshes: &[(impl AsRef<str>, impl AsRef<str>)]) -> File {
    let kind = |keys: &str| match keys.contains("instance") {
        true => "MultiMeshInstance3D",
        false => "MeshInstance3D",
    };
    let meshes = meshes.iter().map(|it| (it.0.as_ref(), it.1.as_ref()));
    let nodes = Vec::from_iter(meshes.map(|(path, keys)| (path, kind(keys), keys)));
    file(&format!("{name}.scn"), scene(&nodes))
}

/// The keys of a built-in mesh that is 2 wide.
fn shape(name: &str, [x, y, z]: [i32; 3], material: &str) -> String {
    format!(
        "mesh = \"__{name}__\" position = ({x}, {y}, {z}) scale = (2, 2, 2) material = {{ {material} }}"
    )
}

fn unlit(color: &str) -> String {
    format!("type = \"unlit\", color = ({color})")
}

/// One GPU for many scenes, which take turns.
struct Studio {
    rig: Rig,
    shown: NodeID,
}

impl Studio {
    fn new(files: &[File]) -> Self {
        Self::without(wgpu::Features::empty(), "", files)
    }

    fn without(lacking: wgpu::Features, graphics: &str, files: &[File]) -> Self {
        let lens =
            "active = true projection = orthographic orthographic_size = 18 position = (0, 0, 30)";
        let main = scene(&[
            ("Camera", "Camera3D", lens),
            ("Sun", "RayLight3D", "intensity = 3 cast_shadows = false"),
            ("Ambient", "AmbientLight3D", "intensity = 0"),
        ]);
        let files = files.iter().map(|it| (&*it.0, &*it.1));
        let files = Vec::from_iter(files.chain([("main.scn", &*main)]));
        Self {
            rig: Rig::without(lacking, graphics, &files),
            shown: NodeID::nil(),
        }
    }

    fn show(&mut self, name: &str) -> RgbaImage {
        self.rig.nodes().remove(self.shown);
        let path = format!("res://{name}.scn");
        let loaded = (self.rig.engine).with_game(move |game| game.load_scene(&path));
        self.shown = loaded.unwrap().unwrap();
        self.rig.picture()
    }

    /// The picture after an edit.
    fn with<T: perro_nodes::NodeData>(&mut self, name: &str, edit: Edit<T>) -> RgbaImage {
        self.rig.edit(name, edit);
        self.rig.picture()
    }
}

fn color(picture: &RgbaImage, x: f32, y: f32) -> [u8; 3] {
    let [red, green, blue, _] = picture[((160.0 + 10.0 * x) as u32, (90.0 - 10.0 * y) as u32)].0;
    [red, green, blue]
}

/// The first letter of a colour's name, with `K` for black and `.` for the background.
fn hue(picture: &RgbaImage, x: f32, y: f32) -> char {
    let seen = color(picture, x, y);
    let [red, green, blue] = seen.map(|it| usize::from(it > 140));
    match seen == color(picture, -16.0, 9.0) {
        true => '.',
        false => b"KRGYBMCW"[red + 2 * green + 4 * blue].into(),
    }
}

/// The hues at `count` places that are 3 apart, from `x` on.
fn hues(picture: &RgbaImage, [x, y]: [f32; 2], count: usize) -> String {
    String::from_iter((0..count).map(|it| hue(picture, x + 3.0 * it as f32, y)))
}

/// The pixels of a square of 3.
fn patch(picture: &RgbaImage, x: i32, y: i32) -> RgbaImage {
    let [left, top] = [145 + 10 * x, 75 - 10 * y].map(|it| it as u32);
    image::imageops::crop_imm(picture, left, top, 30, 30).to_image()
}

/// The pixels of that square that are not the background's.
fn area(picture: &RgbaImage, x: i32, y: i32) -> usize {
    let is_covered = |it: &&Rgba<u8>| **it != picture[(0, 0)];
    patch(picture, x, y).pixels().filter(is_covered).count()
}

/// An image of two halves, side by side.
fn halves(name: &str, colors: [[u8; 4]; 2]) -> File {
    let image = RgbaImage::from_fn(16, 16, |x, _| Rgba(colors[x as usize / 8]));
    file(name, png(&image))
}
