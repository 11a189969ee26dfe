//! The 2D world. Pictures are 192 x 108, and the camera shows a unit as a pixel.

mod boxes;
mod costs;
mod faults;
mod images;
mod lamps;
mod polygons;
mod shapes;
mod sprites;
mod tiles;
mod water;

use super::post::shown;
use super::rig::{Rig, png, scene};
use image::RgbaImage;
use perro_ids::{NodeID, TextureID};
use perro_math::{BitMask, Color, Vector2};
use perro_nodes::{Camera2D, NodeData, Sprite2D};
use perro_render::{Count, Subject};
use std::f32::consts::FRAC_PI_2;

type Node<'a> = (&'a str, &'a str, &'a str);

const NEAREST: &str = "texture_filter = \"nearest\"";
const CAMERA: Node<'_> = ("Camera", "Camera2D", "active = true zoom = 10");
/// By their red, green and blue bits. The background reads as `.`.
const HUES: &str = ".rgybmcw";
/// The quarters of `quarters.png` are tiles 0 to 3, and the last is solid.
const TILE_SET: &[u8] = b"texture = \"res://quarters.png\"\ntile_size = (8, 8)\ntiles = [
    { id = 0 atlas = (0, 0) }, { id = 1 atlas = (1, 0) }, { id = 2 atlas = (0, 1) },
    { id = 3 atlas = (1, 1) collision = true },\n]\n";

/// An image of squares of [`HUES`], with `/` between the rows.
fn squares(rows: &str, side: u32) -> RgbaImage {
    let rows = Vec::from_iter(rows.split('/').map(str::as_bytes));
    let [width, height] = [rows[0].len(), rows.len()].map(|count| count as u32 * side);
    RgbaImage::from_fn(width, height, |x, y| {
        let hue = char::from(rows[(y / side) as usize][(x / side) as usize]);
        let bits = HUES.find(hue).unwrap() + 8;
        [1, 2, 4, 8]
            .map(|bit| 255 * u8::from(bits & bit != 0))
            .into()
    })
}

/// The camera and `nodes`. The images are 16 x 16 but for `nine.png`, which is 12 x 12.
fn world(graphics: &str, nodes: &[Node<'_>], files: &[(&str, &[u8])]) -> Rig {
    let main = scene(&[&[CAMERA], nodes].concat());
    let images = [("rg/bw", 8), ("w", 16), ("rgb/cwm/ybr", 4)];
    let [quarters, white, nine] = images.map(|(rows, side)| png(&squares(rows, side)));
    let own = [
        ("main.scn", &*main),
        ("quarters.png", &quarters),
        ("white.png", &white),
        ("nine.png", &nine),
        ("set.ptileset", TILE_SET),
    ];
    let mut rig = Rig::new(graphics, &[&own, files].concat());
    rig.size = [192, 108].into();
    rig
}

/// Hidden sprites, from which [`texture`] takes an ID.
const SWATCHES: [Node<'_>; 2] = [
    (
        "Quarters",
        "Sprite2D",
        "texture = \"res://quarters.png\" visible = false",
    ),
    (
        "White",
        "Sprite2D",
        "texture = \"res://white.png\" visible = false",
    ),
];

fn texture(rig: &mut Rig, sprite: &str) -> TextureID {
    let id = rig.find(sprite);
    rig.nodes().with(id, |it: &Sprite2D| it.texture).unwrap()
}

fn add<T: NodeData + Default>(rig: &mut Rig, set_up: impl FnOnce(&mut T)) -> NodeID {
    let mut node = T::default();
    set_up(&mut node);
    rig.nodes().create(node)
}

fn at(x: f32, y: f32) -> Vector2 {
    Vector2::new(x, y)
}

/// The pixel whose bottom left corner is this far right of and above the middle.
fn pixel(picture: &RgbaImage, x: i32, y: i32) -> [u8; 4] {
    picture[((96 + x) as u32, (53 - y) as u32)].0
}

fn hue_of(pixel: [u8; 4]) -> char {
    let bits: usize = (0..3).map(|at| usize::from(pixel[at] > 128) << at).sum();
    HUES.as_bytes()[bits].into()
}

fn hue(picture: &RgbaImage, x: i32, y: i32) -> char {
    hue_of(pixel(picture, x, y))
}

/// The hues where some columns meet some rows, with `/` between the rows.
fn hues(picture: &RgbaImage, columns: &[i32], rows: &[i32]) -> String {
    let row = |&y: &i32| String::from_iter(columns.iter().map(|&x| hue(picture, x, y)));
    Vec::from_iter(rows.iter().map(row)).join("/")
}

/// The hues of the four pixels that are diagonally near a point.
fn around(picture: &RgbaImage, x: i32, y: i32) -> String {
    hues(picture, &[x - 3, x + 2], &[y + 2, y - 3])
}

/// How many pixels have a hue.
fn area(picture: &RgbaImage, hue: char) -> usize {
    picture.pixels().filter(|it| hue_of(it.0) == hue).count()
}

/// Asserts that a channel shows this linear value.
#[track_caller]
fn assert_shows(channel: u8, linear: f32) {
    let wanted = shown(linear);
    assert!(channel.abs_diff(wanted) <= 2, "{channel}, not {wanted}");
}
