//! The effects that count in pixels.

use super::{BLACK, Effect, WHITE, assert_shows, bloom, custom, fill, halves, studio, through};
use crate::tests::rig::Rig;

/// `scale` is the pixels of the picture for each logical one.
fn check_lengths(rig: &mut Rig, scale: u32) {
    rig.size.pixels = [64 * scale, 32 * scale];
    let at = |x: u32, y: u32| [x * scale, y * scale];
    let edge = || halves(WHITE, BLACK);

    let picture = through(rig, &[edge(), Effect::Blur { strength: 4.0 }]);
    for (x, sixteenths) in [
        (22, 16.0),
        (26, 15.0),
        (30, 11.0),
        (34, 5.0),
        (38, 1.0),
        (42, 0.0),
    ] {
        assert_shows(&picture, at(x, 9), [sixteenths / 16.0; 3]);
    }

    let picture = through(rig, &[halves(WHITE, [0.1, 0.1, 0.1, 1.0]), bloom(2.0)]);
    for (x, value) in [(9, 1.5), (34, 0.256), (38, 0.131), (44, 0.1)] {
        assert_shows(&picture, at(x, 9), [value; 3]);
    }

    let picture = through(rig, &[edge(), Effect::Pixelate { size: 12.0 }]);
    assert_shows(&picture, at(35, 9), [1.0; 3]);
    assert_shows(&picture, at(36, 9), [0.0; 3]);

    let warp = Effect::Warp {
        waves: 1.0,
        strength: 10.0,
    };
    let picture = through(rig, &[edge(), warp]);
    for (x, y, value) in [(20, 8, 1.0), (23, 8, 0.0), (40, 24, 1.0), (43, 24, 0.0)] {
        assert_shows(&picture, at(x, y), [value; 3]);
    }

    let crt = |scanline_strength, curvature, vignette| Effect::Crt {
        scanline_strength,
        curvature,
        chromatic: 3.0,
        vignette,
    };
    let picture = through(rig, &[edge(), crt(0.5, 0.0, 0.0)]);
    assert_shows(&picture, at(9, 8), [0.5; 3]);
    assert_shows(&picture, at(9, 9), [1.0; 3]);
    assert_shows(&picture, at(30, 9), [0.0, 1.0, 1.0]);
    assert_shows(&picture, at(33, 9), [0.0, 0.0, 1.0]);
    let picture = through(rig, &[fill([0.3; 3]), crt(0.0, 0.15, 1.0)]);
    assert_shows(&picture, at(1, 1), [0.0; 3]);
    assert_shows(&picture, at(32, 16), [0.3; 3]);
    assert!(picture[(8 * scale, 4 * scale)][0] < picture[(32 * scale, 16 * scale)][0] - 10);

    let retro = |dither_strength| Effect::PixelArt {
        virtual_height: 8,
        color_levels: 3,
        dither_strength,
    };
    let picture = through(rig, &[fill([0.2, 0.3, 0.8]), retro(0.0)]);
    assert_shows(&picture, at(9, 9), [0.0, 0.5, 1.0]);
    let picture = through(rig, &[fill([0.125; 3]), retro(0.5)]);
    let lit = picture.pixels().filter(|pixel| pixel[0] > 0).count();
    assert_eq!(lit * 4, picture.pixels().len());
    let corner = |it: u32| it - it % (4 * scale);
    let mut pixels = picture.enumerate_pixels();
    assert!(pixels.all(|(x, y, pixel)| *pixel == picture[(corner(x), corner(y))]));
}

#[test]
fn lengths_count_in_logical_pixels() {
    let rig = &mut studio("", &[]);
    check_lengths(rig, 1);
    check_lengths(rig, 2);
    rig.size = [1, 1].into();
    let picture = through(rig, &[fill([1.0; 3]), bloom(2.0)]);
    assert_shows(&picture, [0, 0], [1.5; 3]);
}

#[test]
fn a_scaled_scene_is_enlarged_with_the_texture_filter() {
    let slanted = [custom("paint", &[WHITE, BLACK, [0.3; 4]])];
    let blocky = "render_scale = 0.25\ntexture_filter = \"nearest\"";
    let picture = through(&mut studio(blocky, &[]), &slanted);
    assert_eq!(picture.dimensions(), (64, 32));
    assert_ne!(picture[(0, 0)], picture[(63, 0)]);
    let mut pixels = picture.enumerate_pixels();
    assert!(pixels.all(|(x, y, pixel)| *pixel == picture[(x & !3, y & !3)]));

    let rig = &mut studio("render_scale = 0.5\nanti_alias = \"smaa\"", &[]);
    let picture = through(rig, &[halves(WHITE, BLACK)]);
    assert!([30, 31, 32, 33].is_sorted_by(|&a, &b| picture[(a, 9)][0] > picture[(b, 9)][0]));
    let picture = through(rig, &[halves(WHITE, BLACK), Effect::Blur { strength: 4.0 }]);
    assert_shows(&picture, [34, 9], [5.0 / 16.0; 3]);
}

#[test]
fn a_wide_glow_falls_off_without_steps() {
    let picture = through(&mut studio("", &[]), &[halves(WHITE, BLACK), bloom(8.0)]);
    let glow = Vec::from_iter((34..60).step_by(4).map(|x| picture[(x, 9)][0]));
    assert!(glow.is_sorted_by(|a, b| a > b), "{glow:?}");
}
