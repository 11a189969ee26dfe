//! The anti-aliasing that needs a scene, and a scene that is drawn small.

use super::{BACKGROUND, BLUE, MIDDLE, RED, camera, sprite, square, white_png};
use crate::tests::post::{assert_shows, shown};
use crate::tests::rig::{Rig, scene};
use image::RgbaImage;
use perro_nodes::{Camera3D, MeshInstance3D};
use std::ops::Range;

const MESH_COLUMNS: Range<u32> = 100..220;
const SPRITE_COLUMNS: Range<u32> = 20..100;

/// A turned red mesh in the middle, and a turned blue sprite on its left.
fn turned_squares(graphics: &str) -> Rig {
    let mesh = square(RED, [0, 0], 8) + "\nrotation_deg = (0, 0, 10)";
    let main = scene(&[
        ("Camera", "Camera3D", &camera(0, true)),
        ("Mesh", "MeshInstance3D", &mesh),
        (
            "Sprite",
            "Sprite2D",
            &(sprite(BLUE, [-600, 0]) + "\nrotation_deg = 10"),
        ),
    ]);
    Rig::new(
        graphics,
        &[("main.scn", &main), ("white.png", &white_png())],
    )
}

/// How many pixels of `columns` are partly covered, by their green, which the squares lack.
fn soft_pixels(picture: &RgbaImage, columns: Range<u32>) -> usize {
    let between = 3..shown(BACKGROUND[1]) - 2;
    let pixels = picture.enumerate_pixels();
    let is_soft = |x, green| columns.contains(&x) && between.contains(&green);
    pixels.filter(|&(x, _, it)| is_soft(x, it[1])).count()
}

#[test]
fn msaa_smooths_a_view_with_no_3d_only_if_asked_to() {
    for (graphics, is_2d_smooth) in [
        ("anti_alias = \"msaa2\"", false),
        ("anti_alias = \"msaa4\"\nmsaa_2d = true", true),
    ] {
        let mut rig = turned_squares(graphics);
        let picture = rig.picture();
        assert_shows(&picture, MIDDLE, RED);
        assert!(soft_pixels(&picture, MESH_COLUMNS) > 100, "{graphics}");
        assert!(soft_pixels(&picture, SPRITE_COLUMNS) > 50, "{graphics}");
        let mesh = rig.find("Mesh");
        rig.nodes().remove(mesh);
        let picture = rig.picture();
        assert_shows(&picture, MIDDLE, BACKGROUND);
        assert_shows(&picture, [60, 90], BLUE);
        assert_eq!(soft_pixels(&picture, SPRITE_COLUMNS) > 0, is_2d_smooth);
    }
}

#[test]
fn taa_smooths_3d_from_the_first_frame_and_leaves_no_trail() {
    let mut rig = turned_squares("anti_alias = \"taa\"");
    let first = rig.picture();
    assert!(soft_pixels(&first, MESH_COLUMNS) > 100);
    let settled = (0..12).map(|_| rig.picture()).last().unwrap();
    assert!((200..800).contains(&soft_pixels(&settled, MESH_COLUMNS)));
    assert_eq!(soft_pixels(&settled, SPRITE_COLUMNS), 0);

    // The past follows the camera, so the edges stay as smooth, three pixels on.
    rig.edit("Camera", |camera: &mut Camera3D| camera.position.x = -0.3);
    let moved = rig.picture();
    let places = MESH_COLUMNS.flat_map(|x| (0..180).map(move |y| (x, y)));
    let gaps = places.map(|(x, y)| settled[(x, y)][1].abs_diff(moved[(x + 3, y)][1]));
    assert!(gaps.filter(|&gap| gap > 16).count() < 20);
    assert_eq!(soft_pixels(&moved, SPRITE_COLUMNS), 0);

    rig.edit("Mesh", |mesh: &mut MeshInstance3D| mesh.position.x = 10.0);
    let picture = rig.picture();
    assert_shows(&picture, MIDDLE, BACKGROUND);
    assert_shows(&picture, [263, 90], RED);
}

#[test]
fn render_scale_moves_nothing() {
    let mut rig = turned_squares("render_scale = 0.5\nanti_alias = \"fxaa\"");
    let picture = rig.picture();
    for (x, color) in [(34, BACKGROUND), (46, BLUE), (114, BACKGROUND), (126, RED)] {
        assert_shows(&picture, [x, 90], color);
    }
    assert!(soft_pixels(&picture, MESH_COLUMNS) > 600);
}
