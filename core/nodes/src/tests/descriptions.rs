//! The descriptions of keys agree with what the keys do.

use perro_math::Transform3D;

use super::*;
use crate::declare::declare;
use crate::keys::{describe, set_key};
use crate::*;

#[test]
fn a_key_is_described_from_its_declaration() {
    let key = NodeType::MeshInstance3D.key("blend_size").unwrap();
    assert_eq!(
        (key.name.as_str(), key.target.as_deref()),
        ("blend_distance", Some("blend.distance"))
    );
    assert_eq!(
        (key.expected, &key.default),
        (Expected::Number, &Some(number(0.6)))
    );
    assert_eq!(
        (key.doc, key.in_columns),
        ("The width of the seam, in world units.", false)
    );

    let surfaces = NodeType::MeshInstance3D.key("surfaces").unwrap();
    assert_eq!(surfaces.members[0].aliases, ["source"]);
    assert!(NodeType::RigidBody3D.key("physics_handle").is_none());
    assert!(NodeType::Node.keys().is_empty());
}

#[test]
fn only_a_base_has_keys_in_the_columns() {
    let in_columns = |kind: NodeType| kind.key("position").unwrap().in_columns;
    assert!(in_columns(NodeType::Node2D) && in_columns(NodeType::Camera3D));
    assert!(!in_columns(NodeType::AmbientLight3D));
}

/// Tries every spelling of every key with every kind of value.
#[test]
fn every_described_key_is_known_and_touches_only_its_own_side() {
    #[derive(Clone, Copy)]
    struct Check;
    impl NodeVisitor for Check {
        type Output = ();
        fn visit<T: NodeData>(self) {
            let columns = |node: T| {
                let mut columns = (Transform3D::IDENTITY, Look::DEFAULT);
                node.split().0.to_columns(&mut columns.0, &mut columns.1);
                columns
            };
            let mut values = vec![
                Value::Bool(true),
                Value::Bool(false),
                Value::Node(1),
                text("a"),
            ];
            values.extend([0.0, -1.0, 2.5, f32::MAX, f32::NAN].map(number));
            values.extend((0..5).map(|count| tuple(&[0.5; 4][..count])));
            values.extend([Value::Mask(1), word("a"), array([number(1.0)]), object([])]);

            // The keys of a family are one record's, so a sample of them will do.
            let keys = T::TYPE.keys().iter().enumerate();
            for (_, key) in keys.filter(|(index, key)| key.prefix.is_empty() || index % 16 == 0) {
                let mut moved_columns = false;
                for (name, value) in key
                    .spellings()
                    .flat_map(|n| values.iter().map(move |v| (n, v)))
                {
                    let mut node = T::scene_default();
                    if let Err(error) = node.set_key(name, value, &FakeLinks) {
                        assert!(
                            !matches!(error.problems[0].fault, Fault::UnknownKey { .. }),
                            "{error}"
                        );
                    }
                    moved_columns |= columns(node) != columns(T::scene_default());
                }
                assert_eq!(moved_columns, key.in_columns, "{:?} {}", T::TYPE, key.name);
            }
        }
    }
    for_each_type(Check);
}

#[test]
fn writing_the_described_defaults_changes_nothing() {
    let keys = NodeType::MeshInstance3D.keys().iter();
    let defaults: Vec<_> = keys
        .filter_map(|key| Some((key.name.as_str(), key.default.clone()?)))
        .collect();
    assert!(defaults.len() > 25);
    assert_eq!(load::<MeshInstance3D>(&defaults), MeshInstance3D::new());
}

declare! {
    /// Has a key that hides one of an inner record's, and an inert key.
    record Label: Copy {
        /// Hides the first spelling of the tints' own key.
        modulate: f32;
        /// Does nothing.
        inert pivot | origin;
        /// The inner record.
        script tints: NodeModulate;
        flat "" => tints;
    }
}

#[test]
fn an_earlier_row_hides_a_spelling_from_later_ones() {
    let mut label = Label::new();
    set_key(&mut label, "modulate", &number(2.0), &FakeLinks).unwrap();
    assert_eq!(
        label,
        Label {
            modulate: 2.0,
            ..Label::new()
        }
    );
    let names: Vec<_> = describe(&mut label)
        .into_iter()
        .map(|key| key.name)
        .collect();
    assert_eq!(
        names,
        [
            "modulate",
            "pivot",
            "tint",
            "self_modulate",
            "children_modulate"
        ]
    );
}

#[test]
fn an_inert_key_says_that_it_does_nothing() {
    let error = set_key(&mut Label::new(), "origin", &number(1.0), &FakeLinks).unwrap_err();
    assert_eq!(
        (error.outcome, error.to_string().as_str()),
        (Outcome::Skipped, "`origin` has no effect")
    );
}
