//! Resources that a scene holds inline, and the files that it names.

use perro_assets::Kind;

use crate::{import, own_keys};

#[test]
fn equal_inline_resources_share_one_part_of_the_scene() {
    let text = r#"[A] [MeshInstance3D] material = { color = (1, 0, 0) } [/MeshInstance3D] [/A]
[B] parent = @A [MeshInstance3D]
surfaces = [{ material = { type = "toon" } }, { material = { color = (1, 0, 0) } }]
[/MeshInstance3D] [/B]
[C] parent = @A [ParticleEmitter3D] profile = { size = 2 } [/ParticleEmitter3D] [/C]"#;
    let imported = import(&[("main.scn", text)]).unwrap();
    let parts = imported.parts.iter().map(|part| (&*part.suffix, part.kind));
    let expected = [
        ("", Kind::Scene),
        (":mat[0]", Kind::Material),
        (":mat[1]", Kind::Material),
        (":profile[0]", Kind::ParticleProfile),
    ];
    assert_eq!(parts.collect::<Vec<_>>(), expected);
    assert_eq!(
        own_keys(&imported)
            .concat()
            .matches("res://main.scn:mat[0]")
            .count(),
        2
    );
}

#[test]
fn a_fault_in_an_inline_material_is_shown_in_the_scene() {
    let text = "[A] [MeshInstance3D]\nmaterial = { color = (1, 0, 0), ruoghness_factor = 1 }\n[/MeshInstance3D] [/A]";
    let warnings = import(&[("main.scn", text)]).unwrap().warnings;
    let shown = warnings[0].to_string();
    assert!(
        shown.contains("res/main.scn:2:33") && shown.contains("`roughness_factor`"),
        "{shown}"
    );
}

#[test]
fn a_path_is_checked_in_any_field_but_prose() {
    let text = r#"[A] [TileMap2D] tileset = "res://a.ptileset" [/TileMap2D] [/A]
[B] parent = @A [UiLabel] text = "res://no.txt" font = "res://b.ttf" [/UiLabel] [/B]
[C] parent = @A [Skeleton3D] skeleton = "res://c.glb:skeleton[1]" [/Skeleton3D] [/C]"#;
    let mentions = import(&[("main.scn", text)]).unwrap().mentions;
    let mentions: Vec<_> = mentions.iter().map(|it| (&*it.path, it.kind)).collect();
    let expected = [
        ("res://a.ptileset", Kind::TileSet),
        ("res://b.ttf", Kind::File),
        ("res://c.glb:skeleton[1]", Kind::Skeleton),
    ];
    assert_eq!(mentions, expected);
}
