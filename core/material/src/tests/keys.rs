use perro_assets::{Import, Kind};
use perro_source::{Source, Warnings};

use super::{FULL, clean, imported, read};
use crate::VertexAxis3D::{X, Y, Z};
use crate::*;

#[test]
fn each_type_has_its_names_and_defaults() {
    for (names, shading, shade) in [
        ("standard pbr Standard PBR", Shading::Standard, 0.85),
        ("unlit Unlit", Shading::Unlit, 1.0),
        ("toon cel Toon Cel", Shading::TOON, 1.0),
        (
            "hand_drawn hand-drawn drawn HandDrawn",
            Shading::HAND_DRAWN,
            1.0,
        ),
        (
            "pixel_surface pixel-surface pixel PixelSurface",
            Shading::PIXEL_SURFACE,
            1.0,
        ),
    ] {
        for text in names
            .split(' ')
            .flat_map(|name| [format!("type = {name}"), format!("{{ type: \"{name}\" }}")])
        {
            let material = clean(text);
            assert_eq!(
                (&material.shading, material.base_color_factor[0]),
                (&shading, shade)
            );
        }
    }
}

#[test]
fn every_key_reaches_its_field() {
    let standard = clean(
        "emissiveFactor = (2, 1, 0, 9) alphaMode = blend alpha_cutoff = 0.25 doubleSided = true
        flat_shading = true occlusionStrength = 0.5 normal_scale = 3
        pbrMetallicRoughness = { baseColorFactor = \"#ff000033\", metallicFactor = 1, roughness_factor = 0 }",
    );
    let expected = Material {
        base_color_factor: [1.0, 0.0, 0.0, 0.2],
        emissive_factor: [2.0, 1.0, 0.0],
        alpha_mode: AlphaMode::Blend,
        alpha_cutoff: 0.25,
        double_sided: true,
        flat_shading: true,
        occlusion_strength: 0.5,
        normal_scale: 3.0,
        metallic_factor: 1.0,
        roughness_factor: 0.0,
        ..Material::default()
    };
    assert_eq!(standard, expected);
    for (text, shading) in [
        (
            "type = toon bandCount = 2 rimStrength = 3 outlineWidth = 4",
            Shading::Toon {
                band_count: 2,
                rim_strength: 3.0,
                outline_width: 4.0,
            },
        ),
        (
            "type = drawn band_count = 2 hatch_scale = 3 grain_strength = 4",
            Shading::HandDrawn {
                band_count: 2,
                hatch_scale: 3.0,
                grain_strength: 4.0,
            },
        ),
        (
            "type = pixel pixel_count = 2 color_levels = 3 dither_strength = 4",
            Shading::PixelSurface {
                pixel_count: 2,
                color_levels: 3,
                dither_strength: 4.0,
            },
        ),
    ] {
        assert_eq!(clean(text).shading, shading);
    }
}

#[test]
fn a_custom_material_keeps_its_order_and_names_its_files() {
    let Shading::Custom(custom) = clean(FULL).shading else {
        panic!()
    };
    let values: Vec<_> = custom.params.iter().map(|it| it.value).collect();
    assert_eq!(
        values[..3],
        [
            ParamValue::F32(2.0),
            ParamValue::Bool(true),
            ParamValue::Vec2([1.0, 2.0])
        ]
    );
    assert_eq!((custom.is_final, custom.bake_resolution), (true, [64, 32]));
    let mentions = imported(FULL).unwrap().mentions;
    let mentions: Vec<_> = mentions
        .iter()
        .map(|it| (&*it.path, it.kind, it.at.as_ref().unwrap().line()))
        .collect();
    let expected = [
        ("res://glow.wgsl", Kind::Shader, 2),
        ("res://noise.png", Kind::Image, 4),
        ("res://bumps.png:linear", Kind::Image, 7),
        ("res://ship.glb:tex[2]", Kind::Image, 8),
    ];
    assert_eq!(mentions, expected);

    let short =
        "type = custom shader = \"res://a.wgsl\" lit = false params = 3 textures = \"res://a.png\"";
    let Shading::Custom(custom) = clean(short).shading else {
        panic!()
    };
    assert_eq!(
        (custom.is_final, custom.params.len(), custom.images.len()),
        (true, 1, 1)
    );
}

#[test]
fn modifiers_have_their_defaults_and_masks() {
    let mask = |axis, end| VertexMask3D {
        axis,
        start: 0.0,
        end,
    };
    let expected = [
        VertexModifier3D::Wind {
            direction: [1.0, 0.0, 0.0],
            strength: 0.2,
            speed: 1.0,
            frequency: 1.0,
            mask: mask(Y, 1.0),
        },
        VertexModifier3D::Wave {
            axis: X,
            direction: [0.0, 1.0, 0.0],
            amplitude: 0.1,
            speed: 1.0,
            frequency: 1.0,
            phase: 0.0,
            mask: Some(mask(Z, 3.0)),
        },
        VertexModifier3D::Bend {
            along_axis: Y,
            bend_axis: Z,
            angle_radians: 20f32.to_radians(),
            start: 0.0,
            end: 1.0,
        },
        VertexModifier3D::Twist {
            axis: Y,
            angle_radians: 2.0,
            start: 0.0,
            end: 1.0,
        },
        VertexModifier3D::Inflate {
            amount: 0.1,
            mask: Some(mask(X, 1.0)),
        },
        VertexModifier3D::Jitter {
            amount: 0.02,
            scale: 8.0,
            rate: 8.0,
            seed: 0.0,
            mask: None,
        },
        VertexModifier3D::PixelSnap {
            virtual_height: 180,
            strength: 1.0,
        },
    ];
    assert_eq!(clean(FULL).vertex_modifiers, expected);
}

#[test]
fn each_mistake_is_one_warning_on_its_line() {
    let custom = "type = custom shader = \"res://a.wgsl\"";
    let many_images = format!("images = [{}]", "\"res://a.png\",".repeat(10));
    let many_modifiers = format!("vertex_modifiers = [{}]", "{ type = wind },".repeat(18));
    for (first, second, words) in [
        (
            "type = pbr",
            "roughnes_factor = 1",
            "did you mean `roughness_factor`",
        ),
        (
            "type = unlit",
            "band_count = 3",
            "belongs to `type = \"toon\"`",
        ),
        ("type = pbr", "metallic_factor = true", "must be a number"),
        ("type = pbr", "color = \"reddish\"", "or a colour"),
        ("type = toon", "band_count = 0", "from 1 up"),
        (
            "type = pbr",
            "alpha_mode = \"BLENT\"",
            "did you mean `BLEND`",
        ),
        (
            "type = pbr",
            "pbr_metallic_roughness = 1",
            "must be an object",
        ),
        (
            "color = (1, 1, 1)",
            "base_color_factor = (0, 0, 0)",
            "replaces an earlier",
        ),
        ("", "type = tooon", "did you mean `toon`"),
        ("color = (1, 1, 1)", "type = toon", "not the first key"),
        ("type = toon", "type = unlit", "only the first `type`"),
        (
            "type = pbr",
            "normal_texture = { slot = 2 }",
            "names no image",
        ),
        ("type = pbr", "normal_texture = true", "path of an image"),
        ("", "type = custom", "needs a `shader_path`"),
        (custom, "params = { a = \"b\" }", "a param must be"),
        (custom, &many_images, "first 8 images"),
        (custom, "bake_size = (0, 9000)", "from 1 to 8192"),
        ("", &format!("{custom} bake_mode = auto"), "not baked"),
        (
            "type = pbr",
            "vertex_modifiers = [{ type = twsit }]",
            "did you mean `twist`",
        ),
        (
            "type = pbr",
            "vertex_modifiers = [{ amount = 1 }]",
            "with a `type`",
        ),
        (
            "type = pbr",
            "vertex_modifiers = [{ type = wind, sped = 1 }]",
            "did you mean `speed`",
        ),
        (
            "type = pbr",
            "vertex_modifiers = [{ type = wave, mask_end = 1 }]",
            "without `mask_axis`",
        ),
        ("type = pbr", &many_modifiers, "first 16"),
        ("type = pbr", "just words", "not `key = value`"),
    ] {
        let (_, warnings) = read(format!("{first}\n{second}"));
        let is_it = |it: &String| it.contains(words) && it.contains("res/a.pmat:2:");
        assert!(
            matches!(&warnings[..], [only] if is_it(only)),
            "{second}: {warnings:#?}"
        );
    }
}

#[test]
fn what_is_around_a_mistake_still_counts() {
    let (material, _) =
        read("band_count = 7 type = toon ramp_texture = 3 vertex_modifiers = [1, { type = bend }]");
    assert!(matches!(
        material.shading,
        Shading::Toon { band_count: 7, .. }
    ));
    assert_eq!(
        (material.ramp_texture.index, material.vertex_modifiers.len()),
        (3, 1)
    );
}

#[test]
fn an_inline_material_reads_as_a_file_does_but_is_never_refused_for_its_keys() {
    let inline = |text: &str| {
        let (source, none) = (
            Source::new("a.scn", text),
            std::collections::BTreeMap::new(),
        );
        let value = perro_scn::read_object(&source, &mut Warnings::new(&mut Vec::new())).unwrap();
        let mut import = Import::new("res://a.scn", &[], &none);
        (
            from_value(&value, &mut import).unwrap(),
            import.out.warnings.len(),
            import.out.mentions.len(),
        )
    };
    assert_eq!(inline(FULL), (clean(FULL), 0, 4));
    assert_eq!(inline("{}"), (Material::default(), 1, 0));
    assert_eq!(inline("{ colour = 1 }"), (Material::default(), 1, 0));
}
