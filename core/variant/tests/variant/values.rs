//! `Variant`'s own accessors and text, and the built-in conversions.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::time::{Duration, UNIX_EPOCH};

use perro_ids::{NodeID, TextureID, res_path, res_path_buf};
use perro_math::{
    BitMask, Color, IVector2, Matrix, Matrix2, Matrix4, Quaternion, Transform2D, Vector2, Vector3,
    Vector4,
};
use perro_variant::{DeriveVariant, Variant, params, variant};

use crate::allocations::allocations_during;
use crate::shapes::round_trip;
use crate::{list, object};

#[test]
fn numbers_keep_their_exact_type() {
    let number = variant!(7_i64);
    assert_eq!(
        (number.as_i32(), number.as_i64(), number.as_f32()),
        (None, Some(7), None)
    );
    assert_ne!(variant!(7_i32), number);
    assert_eq!(params![1, 1.5], &[variant!(1_i32), variant!(1.5_f64)]);
    round_trip(6_usize, variant!(6_u64));
    round_trip(-6_isize, variant!(-6_i64));
}

#[test]
fn lossy_readers_refuse_floats_and_overflow() {
    let lossy = |value: Variant| {
        let n = value.as_number().unwrap();
        (
            n.is_int(),
            n.as_i64_lossy(),
            n.as_u64_lossy(),
            n.as_f64_lossy(),
        )
    };
    assert_eq!(lossy(variant!(7_i64)), (true, Some(7), Some(7), Some(7.0)));
    assert_eq!(lossy(variant!(-1_i8)), (true, Some(-1), None, Some(-1.0)));
    assert_eq!(lossy(variant!(2.0_f32)), (false, None, None, Some(2.0)));
    assert_eq!(
        lossy(variant!(u128::MAX)),
        (true, None, None, Some(u128::MAX as f64))
    );
}

#[test]
fn every_kind_has_a_name_and_a_text() {
    let mixed = list(params![
        Variant::Null,
        true,
        2,
        0.5,
        "s",
        vec![1_u8, 2],
        object! {"k": 1}
    ]);
    assert_eq!(
        mixed.to_string(),
        r#"[null, true, 2, 0.5, "s", <bytes:2>, {"k": 1}]"#
    );
    let kinds: Vec<_> = mixed
        .as_array()
        .unwrap()
        .iter()
        .map(Variant::kind_name)
        .collect();
    assert_eq!(
        kinds,
        [
            "Null", "Bool", "Number", "Number", "String", "Bytes", "Object"
        ]
    );
    assert_eq!(variant!(NodeID::new(7)).to_string(), "Node(7:0)");
}

#[test]
fn a_parse_error_names_both_sides() {
    let error = variant!("7").into_parse::<i32>().unwrap_err();
    assert_eq!((error.target, error.actual), ("i32", "String"));
}

#[test]
fn argument_lists_of_any_length_are_slices_that_outlive_their_statement() {
    let calls: [(&str, &[Variant]); 3] = [
        ("none", params![]),
        ("one", params!["sea"]),
        ("two", params![2, 3,]),
    ];
    let kept = params![String::from("kept")];
    assert_eq!(calls.map(|(_, arguments)| arguments.len()), [0, 1, 2]);
    assert_eq!(
        (calls[1].1[0].as_str(), kept[0].as_str()),
        (Some("sea"), Some("kept"))
    );
}

#[test]
fn arguments_that_own_memory_release_it() {
    let text: Arc<str> = "shared".into();
    assert_eq!(
        params![1, text.clone(), list(params![text.clone()])].len(),
        3
    );
    variant!(text.clone()).discard();
    assert_eq!(Arc::strong_count(&text), 1);
}

#[test]
fn scalar_arguments_do_not_allocate() {
    let call = || assert_eq!(params![1, Vector3::ONE, NodeID::new(1)][0].parse(), Ok(1));
    assert_eq!(allocations_during(call), 0);
}

#[test]
fn containers_round_trip() {
    round_trip((1, "x".to_string()), list(params![1, "x"]));
    round_trip(
        BTreeMap::from([("b".to_string(), 2), ("a".into(), 1)]),
        object! {"a": 1, "b": 2},
    );
    round_trip(
        HashMap::from([(Arc::<str>::from("a"), 1)]),
        object! {"a": 1},
    );
    round_trip(BTreeSet::from([2, 1]), list(params![1, 2]));
    round_trip([1, 2], list(params![1, 2]));
    round_trip(1..3, list(params![1, 3]));
    round_trip(1..=3, list(params![1, 3]));
    round_trip(Ok::<i32, String>(7), list(params!["Ok", 7]));
    round_trip(Err::<i32, bool>(true), list(params!["Err", true]));
    assert_eq!(list(params![1, 2, 3]).as_type::<[i32; 2]>(), None);
    assert_eq!(variant!(vec![1_u8, 2]).as_type(), Some(vec![1_u8, 2]));
}

#[test]
fn wrappers_are_their_inner_value() {
    round_trip(None::<i32>, Variant::Null);
    round_trip(
        Some(Box::new(Rc::new(RefCell::new(Cell::new(5))))),
        variant!(5),
    );
    round_trip(NonZeroU8::MIN, variant!(1_u8));
    assert!(!variant!(0_u8).is_type::<NonZeroU8>());
    assert_eq!(AtomicU32::new(3).to_variant(), variant!(3_u32));
}

#[test]
fn text_types_are_strings() {
    round_trip('é', variant!("é"));
    round_trip(PathBuf::from("a/b"), variant!("a/b"));
    round_trip(
        res_path_buf!("res://a.png"),
        variant!(res_path!("res://a.png")),
    );
    assert!(!variant!("ab").is_type::<char>());
}

#[test]
fn time_round_trips_and_never_overflows() {
    let span = Duration::from_millis(1500);
    let encoded = object! {"secs": 1_u64, "nanos": 500_000_000_u32};
    round_trip(span, encoded.clone());
    round_trip(UNIX_EPOCH + span, encoded.clone());
    round_trip(UNIX_EPOCH - span, object! {"before_epoch": encoded});
    assert_eq!(variant!(0.25).as_type(), Some(Duration::from_millis(250)));
    assert_eq!(variant!(2_u64).as_type(), Some(Duration::from_secs(2)));
    for wrong in [
        variant!(-1.0),
        variant!(f64::NAN),
        object! {"secs": u64::MAX, "nanos": u32::MAX},
    ] {
        assert_eq!(wrong.as_type::<Duration>(), None, "{wrong}");
    }
}

#[test]
fn ids_keep_their_type_and_nodes_read_numbers() {
    assert!(variant!(TextureID::new(1)).as_node_or_nil().is_nil());
    assert_eq!(variant!(TextureID::new(1)).as_type::<NodeID>(), None);
    assert_eq!(variant!(26).as_type(), Some(NodeID::new(26)));
    assert_eq!(variant!("1a").as_type(), Some(NodeID::new(26)));
    assert_eq!(variant!(-1).as_type::<NodeID>(), None);
}

#[test]
fn math_types_read_objects() {
    let at = object! {"x": 1.0_f32, "y": 2.0_f32};
    assert_eq!(at.as_type(), Some(Vector2::new(1.0, 2.0)));
    assert_eq!(at.as_type(), Some(IVector2::new(1, 2)));
    assert_eq!(at.as_type::<Vector3>(), None);
    let pose = object! {"position": at, "rotation": 0.5_f32, "scale": Vector2::ONE};
    assert_eq!(
        pose.as_type(),
        Some(Transform2D::new(Vector2::new(1.0, 2.0), 0.5, Vector2::ONE))
    );

    let four = list(params![0.0_f32, 0.0_f32, 0.0_f32, 1.0_f32]);
    assert_eq!(four.as_type(), Some(Vector4::new(0.0, 0.0, 0.0, 1.0)));
    assert_eq!(four.as_type::<Quaternion>(), None);
    let named = object! {"x": 0.0_f32, "y": 0.0_f32, "z": 0.0_f32, "w": 1.0_f32};
    assert_eq!(named.as_type(), Some(Quaternion::IDENTITY));
}

#[test]
fn colors_are_four_units_with_other_spellings() {
    assert_eq!(
        variant!(Color::RED).as_unit_vec4().unwrap().to_u8(),
        [255, 0, 0, 255]
    );
    assert_eq!(
        variant!("#336699")
            .as_type::<Color>()
            .unwrap()
            .to_hex_rgba(),
        "#336699FF"
    );
    for red in [
        variant!(Color::RED),
        list(params![1.0_f32, 0.0_f32, 0.0_f32]),
        object! {"r": 1.0_f32, "g": 0.0_f32, "b": 0.0_f32},
    ] {
        assert_eq!(red.as_type(), Some(Color::RED), "{red}");
    }
    assert_eq!([1.0_f32; 5].to_variant().as_type::<Color>(), None);
}

#[test]
fn masks_are_bits_or_layer_lists() {
    round_trip(BitMask::from_bits(5), variant!(5_u32));
    assert_eq!(
        list(params![1, 3_u8]).as_type(),
        Some(BitMask::from_bits(5))
    );
    for layer in [0, 33, 257, -1] {
        assert_eq!(list(params![layer]).as_type::<BitMask>(), None, "{layer}");
    }
}

#[test]
fn matrices_keep_their_rows() {
    let grid = Matrix([[1, 2, 3], [4, 5, 6]]);
    round_trip(
        grid,
        list(params![list(params![1, 2, 3]), list(params![4, 5, 6])]),
    );
    assert_eq!(variant!(grid).matrix_shape(), Some((2, 3)));
    assert_eq!(
        list(params![list(params![1]), list(params![1, 2])]).matrix_shape(),
        None
    );

    let square = Matrix([[1.0_f32, 2.0], [3.0, 4.0]]);
    round_trip(square, variant!(Matrix2::from(square)));
    assert_eq!(variant!(square).as_matrix2x2(), Some(square));
    assert_eq!(square.0.to_variant().as_type(), Some(Matrix2::from(square)));

    let large = Matrix4::from(Matrix([[0.5_f32; 4]; 4]));
    assert_eq!(variant!(large).as_matrix4(), Some(large));
    assert_eq!(variant!(large).matrix_shape(), Some((4, 4)));
}
