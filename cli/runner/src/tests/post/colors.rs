//! The effects that change each colour by itself.

use super::{Effect, assert_shows, fill, halves, studio, through, transparent_through};
use crate::tests::rig::{Rig, png};
use image::{Rgba, RgbaImage};
use perro_variant::{ColorBlindFilter, ColorBlindSetting};

const RUST: [f32; 3] = [0.4, 0.2, 0.1];
const RUST_LUMA: f32 = 0.2353;

#[track_caller]
fn assert_turns(rig: &mut Rig, from: [f32; 3], effects: &[Effect], to: [f32; 3]) {
    let picture = through(rig, &[&[fill(from)], effects].concat());
    assert_shows(&picture, [32, 16], to);
}

fn grade(hue_shift: f32, vibrance: f32, lift: f32) -> Effect {
    Effect::ColorGrade {
        exposure: 0.0,
        contrast: 1.0,
        brightness: lift,
        saturation: 1.0,
        gamma: 1.0,
        temperature: 0.0,
        tint: lift,
        hue_shift,
        vibrance,
        lift: [lift; 3],
        gain: [1.0 + 10.0 * lift; 3],
        offset: [-lift; 3],
    }
}

#[test]
fn filters_and_grades_change_colours_in_their_order() {
    let rig = &mut studio("", &[]);
    let tint = |strength| Effect::ColorFilter {
        color: [0.0, 1.0, 3.0],
        strength,
    };
    assert_turns(rig, RUST, &[tint(0.5)], [0.2, 0.2, 0.2]);
    let grey = |amount| Effect::BlackWhite { amount };
    assert_turns(rig, RUST, &[grey(1.0)], [RUST_LUMA; 3]);
    let tinted_grey = [0.0, RUST_LUMA, 3.0 * RUST_LUMA];
    assert_turns(rig, RUST, &[grey(1.0), tint(1.0)], tinted_grey);
    let vivid = |amount| RUST.map(|it| RUST_LUMA + amount * (it - RUST_LUMA));
    assert_turns(rig, RUST, &[Effect::Saturate { amount: 1.5 }], vivid(1.5));
    assert_turns(rig, RUST, &vec![grey(0.005); 100], vivid(0.606));

    let keep = |color| Effect::ReverseFilter {
        color,
        strength: 1.0,
        softness: 0.2,
    };
    assert_turns(rig, RUST, &[keep([1.0, 0.5, 0.2])], RUST);
    assert_turns(rig, RUST, &[keep([0.0, 0.0, 1.0])], [RUST_LUMA; 3]);

    assert_turns(rig, RUST, &[grade(1.0 / 3.0, 0.0, 0.0)], [0.1, 0.4, 0.2]);
    assert_turns(rig, RUST, &[grade(0.0, 0.5, 0.0)], vivid(1.35));
    assert_turns(rig, RUST, &[grade(0.0, 0.0, 0.1)], [1.1, 0.72, 0.5]);

    let vignette = Effect::Vignette {
        strength: 0.75,
        radius: 0.2,
        softness: 0.3,
    };
    let picture = through(rig, &[fill([0.4; 3]), vignette]);
    assert_shows(&picture, [32, 16], [0.4; 3]);
    assert_shows(&picture, [0, 0], [0.1; 3]);

    use ColorBlindFilter::{Achroma, Deuteran, Protan, Tritan};
    for (filter, strength, to) in [
        (Achroma, 1.0, [RUST_LUMA; 3]),
        (Achroma, 0.5, vivid(0.5)),
        (Protan, 1.0, [0.4, 0.291, 0.210]),
        (Deuteran, 1.0, [0.4, 0.221, 0.172]),
        (Tritan, 1.0, [0.281, 0.179, 0.1]),
        (Tritan, f32::NAN, RUST),
    ] {
        rig.wishes.color_blind = Some(ColorBlindSetting { filter, strength });
        assert_turns(rig, RUST, &[], to);
        assert_turns(rig, [0.3; 3], &[], [0.3; 3]);
    }
}

#[test]
fn tables_map_colours_from_a_row_or_a_column_of_tiles() {
    // Red becomes green, green blue, and blue red.
    let entry = |red: u32, green, blue| Rgba([blue, red, green, 3].map(|it| it as u8 * 85));
    let row = png(&RgbaImage::from_fn(16, 4, |x, y| entry(x % 4, y, x / 4)));
    let column = png(&RgbaImage::from_fn(4, 16, |x, y| entry(x, y % 4, y / 4)));
    let square = png(&RgbaImage::new(4, 4));
    let files = [
        ("row.png", &row),
        ("column.png", &column),
        ("square.png", &square),
    ];
    let rig = &mut studio("", &files.map(|(name, bytes)| (name, &bytes[..])));
    let flat = |name: &str, size, strength| Effect::Lut2D {
        texture_path: format!("res://{name}.png").into(),
        size,
        strength,
    };
    let deep = Effect::Lut3D {
        texture_path: "res://column.png".into(),
        size: 4,
        strength: 1.0,
    };
    assert_turns(rig, RUST, &[flat("row", 0, 1.0)], [0.1, 0.4, 0.2]);
    assert_turns(rig, RUST, &[flat("row", 4, 0.5)], [0.25, 0.3, 0.15]);
    assert_turns(rig, RUST, &[flat("row", 0, 1.0), deep], [0.2, 0.1, 0.4]);
    let faulty = [("square", 0), ("row", u32::MAX), ("row", 1), ("missing", 0)];
    let faulty = faulty.map(|(name, size)| flat(name, size, 1.0));
    assert_turns(rig, RUST, &faulty, RUST);
}

#[test]
fn exposure_comes_last_and_follows_the_picture_from_the_first_frame() {
    let rig = &mut studio("", &[]);
    let exposure = |exposure, auto_exposure| Effect::Exposure {
        exposure,
        auto_exposure,
        min_exposure: -8.0,
        max_exposure: 3.0,
        speed_up: 60.0,
        speed_down: 6.0,
        target_luminance: 0.2,
    };
    let picture = through(rig, &[exposure(1.0, false), fill(RUST)]);
    assert_shows(&picture, [9, 9], [0.8, 0.4, 0.2]);

    let auto = [exposure(0.0, true)];
    assert_turns(rig, [0.8; 3], &auto, [0.2; 3]);
    let eased = |from: f32, to: f32, rate: f32| to + (from - to) * libm::expf(-rate / 60.0);
    let risen = eased(-2.0, 1.0, 60.0);
    assert_turns(rig, [0.1; 3], &auto, [0.1 * libm::exp2f(risen); 3]);
    let fallen = eased(risen, -2.0, 6.0);
    assert_turns(rig, [0.8; 3], &auto, [0.8 * libm::exp2f(fallen); 3]);

    // Without the effect, what it had adapted to is forgotten.
    assert_turns(rig, RUST, &[], RUST);
    assert_turns(rig, [0.01; 3], &[exposure(1.0, true)], [0.16; 3]);
    assert_turns(rig, RUST, &[], RUST);
    let half = halves([0.8, 0.8, 0.8, 0.5], [0.0; 4]);
    let picture = transparent_through(rig, &[half, exposure(0.0, true)]);
    assert_shows(&picture, [9, 9], [0.2; 3]);
}
