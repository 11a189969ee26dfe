use super::*;
use crate::tests::rig::png;
use image::Rgba;
use perro_nodes::{Decal3D, RayLight3D};

#[test]
fn decals_paint_colour_bumps_and_glow_in_order() {
    let decal = |x: i32, keys: &str| {
        format!("position = ({x}, 0, 0) rotation_deg = (-90, 0, 0) size = (4, 4, 1) {keys}")
    };
    let [top, under, glow, bumps, faded] = [
        decal(-10, "color = (1, 0, 0) priority = 1"),
        decal(-8, "color = (0, 0, 1)"),
        decal(0, r#"albedo_mix = 0 emission_texture = "res://glow.png""#),
        decal(5, r#"albedo_mix = 0 normal_texture = "res://bumps.png""#),
        decal(10, "color = (0, 0, 0) distance_fade_begin = 10"),
    ];
    let nodes = [
        ABOVE,
        NO_AMBIENT,
        (
            "Sun",
            "RayLight3D",
            "rotation_deg = (-30, 90, 0) cast_shadows = false",
        ),
        ("Top", "Decal3D", &top),
        ("Under", "Decal3D", &under),
        ("Glow", "Decal3D", &glow),
        ("Bumps", "Decal3D", &bumps),
        ("Faded", "Decal3D", &faded),
    ];
    let glow = RgbaImage::from_fn(8, 8, |_, y| Rgba([0, if y < 4 { 255 } else { 0 }, 0, 255]));
    // The left third leans away from the sun, and the right third toward it.
    let bumps = RgbaImage::from_fn(96, 4, |x, _| {
        Rgba([[64, 128, 192][x as usize / 32], 128, 240, 255])
    });
    let mut rig = on_a_floor(
        "",
        &nodes,
        &[("glow.png", &png(&glow)), ("bumps.png", &png(&bumps))],
    );
    let picture = rig.picture();
    let plain = grey(&picture, 0.0, 6.0);
    assert!(matches!(
        color(&picture, -9.0, 0.0),
        [100..=255, ..30, ..30]
    ));
    assert!(matches!(
        color(&picture, -7.0, 0.0),
        [..30, ..30, 100..=255]
    ));
    let [away, level, toward] = [3.6, 5.0, 6.4].map(|x| grey(&picture, x, 0.0));
    assert!(away < plain - 30 && level.abs_diff(plain) <= 2 && toward > plain + 15);
    assert_eq!(grey(&picture, 10.0, 0.0), plain);

    rig.edit("Under", |it: &mut Decal3D| it.sort_priority = 2);
    rig.edit("Faded", |it: &mut Decal3D| it.distance_fade.begin = 40.0);
    rig.edit("Bumps", |it: &mut Decal3D| it.size.z = 0.0);
    let picture = rig.picture();
    assert!(matches!(
        color(&picture, -9.0, 0.0),
        [..30, ..30, 100..=255]
    ));
    assert!(grey(&picture, 10.0, 0.0) < 30 && grey(&picture, 3.6, 0.0) == plain);

    rig.edit("Sun", |it: &mut RayLight3D| it.active = false);
    let picture = rig.picture();
    assert!(matches!(
        [-1.0, 1.0].map(|z| color(&picture, 0.0, z)),
        [[0, 200..=255, 0], [0, 0, 0]]
    ));
}

#[test]
fn a_decal_keeps_its_colour_on_a_toon_with_a_ramp() {
    let slab = r#"mesh = "__cube__" scale = (8, 0.5, 8) material = { type = "toon", ramp_texture = "res://ramp.png" }"#;
    let spot = "rotation_deg = (-90, 0, 0) size = (4, 4, 1) color = (1, 0, 0)";
    let nodes = [
        ABOVE,
        ("Slab", "MeshInstance3D", slab),
        ("Spot", "Decal3D", spot),
    ];
    let ramp = png(&RgbaImage::from_pixel(2, 1, Rgba([255; 4])));
    let picture = on_a_floor("", &nodes, &[("ramp.png", &ramp)]).picture();
    assert!(matches!(color(&picture, 0.0, 0.0), [150..=255, ..40, ..40]));
    assert!(grey(&picture, 3.0, 0.0) > 150);
}
