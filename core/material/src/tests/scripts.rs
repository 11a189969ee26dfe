use super::{FULL, clean};
use crate::*;

#[test]
fn a_material_loses_nothing_on_its_way_through_a_script() {
    let presets = [
        "pbr",
        "unlit",
        "toon ramp_texture = \"res://ramp.png\"",
        "drawn",
        "pixel",
    ];
    let presets = presets.map(|it| format!("type = {it} base_color_texture = \"res://a.png\""));
    for text in presets.iter().map(String::as_str).chain([FULL]) {
        let mut material = clean(text);
        material.linear_factors = true;
        material.base_color_texture.sampler.wrap[1] = Wrap::Clamp;
        assert_eq!(
            Material::try_from(&Material3D::from(material.clone())),
            Ok(material)
        );
    }
    assert_eq!(Material3D::from(Material::default()), Material3D::default());
    assert_eq!(ToonMaterial3D::default().band_count, 4);
}

#[test]
fn an_index_picks_another_texture_of_the_same_model() {
    let texture = |index| TextureSlot {
        path: format!("res://a.glb:tex[{index}]"),
        index,
        ..TextureSlot::NONE
    };
    let material = Material {
        base_color_texture: texture(0),
        ..Material::default()
    };
    let Material3D::Standard(mut seen) = material.into() else {
        panic!()
    };
    (seen.base_color_texture, seen.emissive_texture) = (MATERIAL_TEXTURE_NONE, 3);
    let expected = Material {
        emissive_texture: texture(3),
        ..Material::default()
    };
    assert_eq!(
        Material::try_from(&Material3D::Standard(seen)),
        Ok(expected)
    );
}

#[test]
fn an_unknown_alpha_mode_is_refused() {
    let material = Material3D::Unlit(UnlitMaterial3D {
        alpha_mode: 3,
        ..Default::default()
    });
    assert_eq!(
        Material::try_from(&material),
        Err(MaterialError::AlphaMode(3))
    );
}
