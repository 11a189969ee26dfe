use super::*;
use perro_nodes::{MaterialParamOverride, MaterialParamOverrideValue, SpotLight3D};
use std::collections::BTreeSet;

/// One shape for each material, 3 apart from x = -14 on, named `M0`, `M1` and so on.
pub(super) fn row_of(name: &str, mesh: &str, materials: &[impl AsRef<str>]) -> File {
    let place = |(index, keys): (i32, &str)| {
        (
            format!("M{index}"),
            shape(mesh, [3 * index - 14, 0, 0], keys),
        )
    };
    let materials = materials.iter().map(AsRef::as_ref);
    set(name, &Vec::from_iter((0..).zip(materials).map(place)))
}

/// How many colours the shape at this place of a row has. Neighbouring ones count once, since GPUs round apart.
fn shades(picture: &RgbaImage, index: i32) -> usize {
    let patch = patch(picture, 3 * index - 14, 0);
    let colors = Vec::from_iter(BTreeSet::from_iter(patch.pixels().map(|it| it.0)));
    let is_apart = |pair: &&[[u8; 4]]| (0..3).any(|at| pair[0][at].abs_diff(pair[1][at]) > 1);
    colors.windows(2).filter(is_apart).count()
}

const KINDS: [&str; 10] = [
    "type = \"standard\", roughness_factor = 1",
    "type = \"unlit\", color = (1, 0, 0), emissive_factor = (0, 0, 1)",
    "type = \"toon\", band_count = 1",
    "type = \"toon\", band_count = 2",
    "type = \"toon\", color = (0, 0, 0), rim_strength = 4",
    "type = \"toon\", ramp_texture = \"res://red_green.png\"",
    "type = \"hand_drawn\", band_count = 1, hatch_scale = 0, grain_strength = 0.3",
    "type = \"pixel_surface\", color = (0.6, 0.6, 0.6), color_levels = 2, dither_strength = 0",
    "type = \"pixel_surface\", color = (0.6, 0.6, 0.6), color_levels = 2, dither_strength = 1",
    "type = \"standard\", roughness_factor = 1, flat_shading = true",
];

fn each_kind_has_its_look_and_needs_no_new_pipeline(studio: &mut Studio) {
    let pipelines = studio.rig.count(Count::Pipelines);
    studio.show("panes");
    (1..100).for_each(|_| studio.rig.frame(None, Vec::new()));
    let mut spot = SpotLight3D::default();
    (spot.position, spot.intensity) = (Vector3::new(-14.0, 0.0, 4.0), 30.0);
    let spot = studio.rig.nodes().create(spot);
    let spotted = studio.show("kinds");
    assert_eq!(studio.rig.count(Count::Pipelines), pipelines);
    studio.rig.nodes().remove(spot);

    let picture = studio.rig.picture();
    assert!(color(&spotted, -14.0, 0.0)[0] > color(&picture, -14.0, 0.0)[0] + 10);
    // The sun gives just under 3, so there are three steps for each band.
    let counts = [1, 2, 3, 7, 8].map(|index| shades(&picture, index));
    assert_eq!(counts, [1, 3, 6, 2, 2]);
    assert!(shades(&picture, 0) > 8 && shades(&picture, 6) > 8);
    assert_eq!(hues(&picture, [-14.0, 0.0], 6), "WMWWKG");
    assert_eq!(hue(&picture, -1.15, 0.0), 'W');
    let white = |x| {
        patch(&picture, x, 0)
            .pixels()
            .filter(|it| it[0] > 140)
            .count()
    };
    assert!(white(10).abs_diff(white(7)) > 10);

    // Flat faces are lit from outside, and an override picks the shading.
    let flat = patch(&picture, 13, 0);
    assert_eq!(hue(&picture, 13.0, 0.0), 'W');
    for (name, is_flat) in [("shade_smooth", false), ("flatShading", true)] {
        let (name, value) = (name.into(), MaterialParamOverrideValue::Bool(true));
        let add = |it: &mut MeshInstance3D| {
            (it.surfaces[0].overrides).push(MaterialParamOverride { name, value });
        };
        studio.rig.edit("M9", add);
        assert_eq!(patch(&studio.rig.picture(), 13, 0) == flat, is_flat);
    }
}

const MAPS: [&str; 10] = [
    "type = \"unlit\", base_color_texture = \"res://red_green.png\"",
    "color = (0, 0, 0), emissive_factor = (1, 1, 0), emissive_texture = \"res://red_green.png\"",
    "roughness_factor = 1, normal_texture = \"res://bumps.png\"",
    "roughness_factor = 1, normal_texture = \"res://bumps.png\", normal_scale = 0",
    "roughness_factor = 1, metallic_factor = 1, metallic_roughness_texture = \"res://metal.png\"",
    "roughness_factor = 1, occlusion_texture = \"res://red_green.png\"",
    "roughness_factor = 1, occlusion_texture = \"res://red_green.png\", occlusion_strength = 0",
    "type = \"pixel_surface\", base_color_texture = \"res://red_green.png\", pixel_count = 1",
    "type = \"unlit\", base_color_texture = \"res://fading.png\", alpha_mode = \"MASK\"",
    "type = \"unlit\", base_color_texture = \"res://fading.png\", alpha_mode = \"MASK\", alpha_cutoff = 0.2",
];

fn maps_and_masks_act(studio: &mut Studio) {
    let picture = studio.show("maps");
    let sides = [-14.5, -13.5].map(|x| hues(&picture, [x, 0.0], 10));
    assert_eq!(sides, ["RRWWWWWYWW", "GGKWKWWY.W"]);
    let both = |picture: &RgbaImage, x: f32| [x - 0.5, x + 0.5].map(|x| color(picture, x, 0.0)[0]);

    // No seam shows between two triangles.
    assert!((82..98).all(|y| (12..18).all(|x| picture[(x, y)] == picture[(15, 90)])));
    // What passes the cutoff is opaque.
    assert_eq!(color(&picture, 13.5, 0.0), color(&picture, 12.5, 0.0));

    studio
        .rig
        .edit("Sun", |it: &mut RayLight3D| it.active = false);
    let picture = studio.with("Ambient", |it: &mut perro_nodes::AmbientLight3D| {
        it.intensity = 1.0
    });
    let [occluded, open] = [1.0, 4.0].map(|x| both(&picture, x).map(|it| it > 140));
    assert_eq!([occluded, open], [[true, false], [true, true]]);
}

fn panes() -> File {
    let pane = |name, place, color: &str| {
        shape(
            name,
            place,
            &format!("{}, alpha_mode = \"BLEND\"", unlit(color)),
        )
    };
    let behind = " rotation_deg = (0, 180, 0)";
    let meshes = [
        ("Red", pane("quad", [0, 0, 2], "1, 0, 0, 0.9")),
        ("Green", pane("sphere", [0, 0, -2], "0, 1, 0, 0.9")),
        ("Blue", pane("quad", [0, 0, 0], "0, 0, 1, 0.9")),
        ("Wall", shape("cube", [3, 0, 0], &unlit("1, 1, 1, 0"))),
        ("Sheet", pane("quad", [6, 0, 0], "1, 1, 1, 0.2")),
        ("Box", pane("cube", [9, 0, 0], "1, 1, 1, 0.2")),
        (
            "Hollow",
            shape(
                "cube",
                [12, 0, 0],
                &(unlit("1, 1, 1, 0.2") + ", alpha_mode = \"BLEND\", double_sided = true"),
            ),
        ),
        (
            "Back",
            shape("quad", [-3, 0, 0], "double_sided = true") + behind,
        ),
    ];
    set("panes", &meshes)
}

fn blended_surfaces_are_sorted(studio: &mut Studio) {
    let picture = studio.show("panes");
    assert_eq!(hues(&picture, [-3.0, 0.0], 3), "WRW");
    let [red, green, blue] = color(&picture, 0.0, 0.0);
    assert!(red > blue && blue > green);
    let [sheet, one_side, two_sides] = [6.0, 9.0, 12.0].map(|x| color(&picture, x, 0.0)[0]);
    assert!(sheet == one_side && two_sides > one_side + 15);
    let steps: [(&str, Edit, char); 5] = [
        ("Red", |it| it.position.z = -5.0, 'B'),
        ("Green", |it| it.position.z = 5.0, 'G'),
        ("Green", |it| it.modulate.modulate = Color::TRANSPARENT, 'B'),
        ("Wall", |it| it.position = Vector3::new(0.0, 0.0, 2.0), 'W'),
        ("Red", |it| it.position.z = 4.0, 'R'),
    ];
    for (name, edit, wanted) in steps {
        assert_eq!(hue(&studio.with(name, edit), 0.0, 0.0), wanted, "{name}");
    }
}

#[test]
fn every_built_in_material_acts() {
    let studio = &mut Studio::new(&[
        row_of("kinds", "sphere", &KINDS),
        row_of("maps", "quad", &MAPS),
        panes(),
        halves("red_green.png", [[255, 0, 0, 255], [0, 255, 0, 255]]),
        halves("bumps.png", [[128, 128, 255, 255], [255, 128, 128, 255]]),
        halves("metal.png", [[0, 255, 0, 255], [0, 255, 255, 255]]),
        halves("fading.png", [[255; 4], [255, 255, 255, 90]]),
    ]);
    each_kind_has_its_look_and_needs_no_new_pipeline(studio);
    blended_surfaces_are_sorted(studio);
    maps_and_masks_act(studio);
}
