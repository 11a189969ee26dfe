use std::f32::consts::FRAC_1_SQRT_2 as HALF;

use glam::{Mat4, Vec3};
use perro_animation::{ArchivedCurve, ArchivedTarget, Clip, Skeleton};
use perro_assets::Import;
use perro_model::animation_to_panim;
use proptest::prelude::*;
use serde_json::json;

use super::{File, PATH, assert_near};

/// A skin whose two joints have another node between them, a sword in its hand, and a clip.
pub(super) fn knight() -> File {
    let mut file = File::quad(json!({
        "nodes": [
            { "name": "Armature", "children": [1, 4], "scale": [2, 2, 2] },
            { "name": "Hip", "children": [2], "translation": [0, 1, 0] },
            { "children": [3], "translation": [0, 1, 0] },
            { "name": "Hand", "children": [5], "rotation": [0, 0, HALF, HALF] },
            { "name": "Body", "mesh": 0, "skin": 0, "translation": [9, 9, 9] },
            { "name": "Sword", "mesh": 0 },
        ],
        "scenes": [{ "nodes": [0] }],
    }));
    let joints = file.accessor("VEC4", 5121, &[[0_u8; 4]; 4]);
    file.primitive()["attributes"]["JOINTS_0"] = joints.into();
    file.attribute("WEIGHTS_0", "VEC4", &[[1_f32, 0.0, 0.0, 0.0]; 4]);
    file.primitive()["targets"] = json!([{ "POSITION": 0 }, { "POSITION": 0 }]);
    let binds = [-2.0, -1.0].map(|y| Mat4::from_translation(Vec3::Y * y).to_cols_array());
    let binds = file.floats("MAT4", &binds);
    file.push(
        "skins",
        json!({ "joints": [3, 1], "inverseBindMatrices": binds }),
    );

    let times = file.floats("SCALAR", &[0_f32, 2.0]);
    let turns = file.accessor("VEC4", 5120, &[[0_i8, 0, 90, 90], [0, 0, 127, 0]]);
    let moves = file.floats(
        "VEC3",
        &[[0_f32; 3], [0.; 3], [0.; 3], [0.; 3], [50.; 3], [0.; 3]],
    );
    let weights = file.floats("SCALAR", &[0_f32, 1.0, 1.0, 0.0]);
    let tracks = [
        (3, "rotation", turns, "LINEAR"),
        (5, "translation", moves, "CUBICSPLINE"),
        (4, "weights", weights, "STEP"),
    ];
    let samplers =
        tracks.map(|it| json!({ "input": times, "output": it.2, "interpolation": it.3 }));
    let channel = |it: usize| json!({ "sampler": it, "target": { "node": tracks[it].0, "path": tracks[it].1 } });
    let channels = [0, 1, 2].map(channel);
    file.push(
        "animations",
        json!({ "name": "Swing", "samplers": samplers, "channels": channels }),
    );
    file
}

#[test]
fn joints_keep_their_order_and_nodes_between_them_follow() {
    let skeleton = knight().import().part::<Skeleton>(":skeleton[0]").unwrap();
    let bones = skeleton
        .bones
        .iter()
        .map(|it| (&*it.name, it.parent.to_native()));
    assert_eq!(
        Vec::from_iter(bones),
        [("Hand", 2), ("Hip", -1), ("Node2", 1)]
    );
    assert_near(skeleton.bones[0].inv_bind.position, [0.0, -2.0, 0.0]);
    assert_near(skeleton.bones[1].rest.position, [0.0, 1.0, 0.0]);
}

#[test]
fn a_clip_keeps_its_keys_and_curves() {
    use ArchivedCurve::{Cubic, Linear, Step};
    let clip = knight().import().part::<Clip>(":anim[0]").unwrap();
    let objects = clip.objects.iter().map(|it| [&*it.name, &*it.node_type]);
    let wanted = [
        ["Rig", "Skeleton3D"],
        ["Sword", "Node3D"],
        ["Body", "MeshInstance3D"],
    ];
    assert_eq!(Vec::from_iter(objects), wanted);
    assert_eq!(*clip.curves, [Linear, Linear, Cubic, Cubic, Step, Step]);
    assert_eq!(
        Vec::from_iter(clip.tracks.iter().map(|it| it.stride())),
        [4, 9, 2]
    );
    assert!(matches!(&clip.tracks[0].channel.target, ArchivedTarget::BoneName(it) if it == "Hand"));
    assert_near(*clip.values.first_chunk().unwrap(), [0.0, 0.0, HALF, HALF]);
}

fn converted(file: &File, object: &str) -> perro_assets::Baked<Clip> {
    let text = animation_to_panim(&file.assets(), PATH, 1.0, 0, object).unwrap();
    let read = Import::alone(
        perro_animation::import_clip,
        "res://a.panim",
        text.as_bytes(),
    );
    let read = read.unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(read.warnings.is_empty(), "{:?}\n{text}", read.warnings);
    read.part("").unwrap()
}

#[test]
fn panim_text_counts_a_bone_from_its_rest() {
    let clip = converted(&knight(), "Hero");
    assert_eq!(
        Vec::from_iter(clip.objects.iter().map(|it| &*it.name)),
        ["Hero", "Sword"]
    );
    let values = |track: usize| &clip.values[clip.tracks[track].first_value.to_native() as usize..];
    let bone = usize::from(clip.tracks[0].stride() == 3);
    assert_near(*values(bone).first_chunk().unwrap(), [0.0, 0.0, 0.0, 1.0]);
    assert_near(*values(1 - bone)[3..].first_chunk().unwrap(), [25.0; 3]);
}

proptest! {
    #![proptest_config(super::faults::seeded(200))]

    #[test]
    fn panim_text_reads_back_whatever_the_names(
        names in proptest::array::uniform4(r#"[]\[a1 "'\\#/=@{}\n\r.,:(|é²]{0,6}"#),
    ) {
        let mut file = knight();
        file.json["nodes"][3]["name"] = names[0].clone().into();
        file.json["nodes"][5]["name"] = names[1].clone().into();
        file.json["animations"][0]["name"] = names[2].clone().into();
        let clip = converted(&file, &names[3]);
        prop_assert_eq!((clip.objects.len(), clip.tracks.len()), (2, 2));
        let bones = file.import().part::<Skeleton>(":skeleton[0]").unwrap();
        for track in clip.tracks.iter() {
            match &track.channel.target {
                ArchivedTarget::BoneName(name) => prop_assert_eq!(name, &bones.bones[0].name),
                ArchivedTarget::BoneIndex(index) => prop_assert_eq!(index, &0),
                ArchivedTarget::Node => {}
            }
        }
    }
}
