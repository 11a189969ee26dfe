use rkyv::util::AlignedVec;

use crate::*;

/// Uses every table and every kind of value. Node 1's parent comes after it.
fn sample() -> Scene {
    let values = Value::Object(vec![
        ("flag".into(), Value::Bool(true)),
        ("a name too long to be inline".into(), Value::Number(0.5)),
        (
            "list".into(),
            Value::Array(vec![
                Value::Text("res://art/crate.png".into()),
                Value::Word("looping".into()),
                Value::Tuple(vec![1.0, 2.0, 3.0]),
                Value::Mask(0b101),
                Value::Node(2),
            ]),
        ),
    ]);
    let hidden = Look {
        z_index: -3,
        render_layers: 6,
        modulate: [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]],
        visible: false,
        top_level: true,
    };
    Scene {
        root: 2,
        type_names: vec!["Node".into(), "Sprite2D".into()],
        types: vec![0, 1, 0],
        parents: vec![0, 2, 0],
        names: vec!["Game Root".into(), "Crate".into(), "Level".into()],
        positions: vec![[0.0; 3], [4.0, 5.0, 0.0], [0.0; 3]],
        rotations: vec![
            [0.0, 0.0, 0.0, 1.0],
            [1.5, 0.0, 0.0, 0.0],
            [0.0, 0.0, 0.0, 1.0],
        ],
        scales: vec![[1.0; 3], [2.0, 3.0, 1.0], [1.0; 3]],
        looks: vec![Look::default(), hidden, Look::default()],
        tag_names: vec!["solid".into()],
        tags: vec![Tagged { node: 1, tag: 0 }],
        fields: vec![Fields {
            node: 1,
            entries: vec![("flip_x".into(), Value::Bool(true))],
        }],
        scripts: vec![SceneScript {
            node: 2,
            path: "res://level.rs".into(),
            at: "res/level.scn:3:1".into(),
            vars: vec![ScriptVar {
                name: "all".into(),
                value: values,
                at: "res/level.scn:4:17".into(),
            }],
        }],
    }
}

fn aligned(bytes: &[u8]) -> AlignedVec {
    let mut copy = AlignedVec::new();
    copy.extend_from_slice(bytes);
    copy
}

fn fault(edit: impl FnOnce(&mut Scene)) -> Option<SceneError> {
    let mut scene = sample();
    edit(&mut scene);
    ArchivedScene::read(&scene.to_bytes().unwrap()).err()
}

/// Built games and caches hold this format, so a change that fails here makes them unreadable.
#[test]
fn the_stored_sample_stays_readable() {
    let stored = aligned(include_bytes!("../samples/scene.bin"));
    let scene = ArchivedScene::read(&stored).unwrap();
    assert_eq!(scene.names[1], "Crate");
    assert_eq!(scene.looks[1].z_index, -3);
    assert_eq!(
        scene.scripts[0].vars[0].value.to_value(),
        sample().scripts[0].vars[0].value
    );
    assert_eq!(stored[..], sample().to_bytes().unwrap()[..]);
}

#[test]
fn a_short_column_is_refused() {
    let edits: [fn(&mut Scene); 6] = [
        |scene| scene.parents.truncate(2),
        |scene| scene.names.truncate(2),
        |scene| scene.positions.truncate(2),
        |scene| scene.rotations.truncate(2),
        |scene| scene.scales.truncate(2),
        |scene| scene.looks.truncate(2),
    ];
    for edit in edits {
        assert!(matches!(
            fault(edit),
            Some(SceneError::ColumnLength {
                rows: 2,
                nodes: 3,
                ..
            })
        ));
    }
}

#[test]
fn every_index_is_checked() {
    let edits: [fn(&mut Scene); 10] = [
        |scene| *scene = Scene::default(),
        |scene| scene.root = 3,
        |scene| scene.types[1] = 2,
        |scene| scene.parents[1] = 3,
        |scene| scene.tags[0].node = 3,
        |scene| scene.tags[0].tag = 1,
        |scene| scene.fields[0].node = 3,
        |scene| scene.fields[0].entries[0].1 = Value::Array(vec![Value::Node(3)]),
        |scene| scene.scripts[0].node = 3,
        |scene| scene.scripts[0].vars[0].value = Value::Object(vec![("a".into(), Value::Node(3))]),
    ];
    for (case, edit) in edits.into_iter().enumerate() {
        assert!(
            matches!(fault(edit), Some(SceneError::Index { .. })),
            "case {case}"
        );
    }
}

#[test]
fn nodes_must_form_one_tree_under_the_wrapper() {
    assert_eq!(fault(|scene| scene.root = 0), Some(SceneError::Root));
    assert_eq!(fault(|scene| scene.root = 1), Some(SceneError::Root));
    assert_eq!(fault(|scene| scene.parents[0] = 2), Some(SceneError::Root));
    assert_eq!(
        fault(|scene| scene.parents[1] = 1),
        Some(SceneError::Cycle(1))
    );
}

#[test]
fn a_node_has_one_set_of_fields_and_one_script() {
    assert_eq!(
        fault(|scene| scene.fields.extend_from_within(..)),
        Some(SceneError::FieldOrder(1))
    );
    assert_eq!(
        fault(|scene| scene.scripts.extend_from_within(..)),
        Some(SceneError::SecondScript(2))
    );
}

#[test]
fn values_nest_up_to_the_limit_and_no_further() {
    let nested = |depth| {
        let leaf = Value::Text("long enough to need a pointer".into());
        let value = (0..depth).fold(leaf, |inner, _| Value::Object(vec![("a".into(), inner)]));
        fault(|scene| scene.scripts[0].vars[0].value = value)
    };
    assert_eq!(nested(Value::MAX_DEPTH), None);
    assert_eq!(nested(Value::MAX_DEPTH + 1), Some(SceneError::TooDeep));
    assert!(matches!(
        nested(Value::MAX_DEPTH + 20),
        Some(SceneError::Malformed(_))
    ));
}

#[test]
fn damaged_bytes_never_panic() {
    let bytes = sample().to_bytes().unwrap();
    for at in 0..bytes.len() {
        assert!(ArchivedScene::read(&bytes[..at]).is_err(), "cut at {at}");
        for bits in [0x01, 0x10, 0x80, 0xff] {
            let mut damaged = bytes.clone();
            damaged[at] ^= bits;
            if let Ok(scene) = ArchivedScene::read(&damaged) {
                assert!(scene.parents.iter().all(|parent| *parent < 3));
            }
        }
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_scene_beyond_the_reach_of_its_offsets_is_an_error() {
    // Zeros take no memory until they are copied, and it does not come to that.
    let types = vec![0; 1 << 30];
    let scene = Scene { types, ..sample() };
    assert_eq!(scene.to_bytes().err(), Some(SceneError::TooLarge));
}
