//! What the derive encodes and accepts.

use std::fmt::Debug;

use perro_derive::{DeriveVariant, Variant};
use perro_ids::NodeID;
use perro_variant::{DeriveVariant, Variant, params, variant};

use crate::{list, object};

#[derive(Variant, Debug, PartialEq)]
struct Packed {
    id: u32,
    label: String,
}

#[derive(Variant, Debug, PartialEq)]
#[variant(mode = "object")]
struct Keyed {
    id: u32,
    extra: Option<bool>,
}

#[derive(DeriveVariant, Debug, PartialEq)]
#[variant(mode = "object")]
struct Couple(i32, bool);

#[derive(Variant, Debug, Default, PartialEq)]
enum Order {
    Stop,
    #[default]
    Wait,
    Go(i32, i32),
    Say {
        text: String,
    },
}

#[derive(Variant, Debug, PartialEq)]
#[variant(tag = "string")]
enum Named {
    Off,
    Level(u8),
}

#[derive(Variant, Debug, PartialEq)]
enum Sparse {
    Low = 10,
    High = 20,
}

#[track_caller]
pub fn round_trip<T: DeriveVariant + Debug + PartialEq>(value: T, encoded: Variant) {
    assert_eq!(value.to_variant(), encoded);
    assert_eq!(encoded.as_type::<T>().as_ref(), Some(&value));
    assert_eq!(value.into_variant(), encoded);
}

#[test]
fn structs_encode_as_arrays_unless_asked_for_objects() {
    round_trip(
        Packed {
            id: 1,
            label: "a".into(),
        },
        list(params![1_u32, "a"]),
    );
    round_trip(
        Keyed { id: 2, extra: None },
        object! {"id": 2_u32, "extra": Variant::Null},
    );
    round_trip(Couple(3, true), object! {"0": 3, "1": true});
    assert_eq!(variant!(Couple(3, true)), Couple(3, true).to_variant());
}

#[test]
fn an_array_struct_needs_the_exact_length_and_kinds() {
    for wrong in [
        list(params![1_u32]),
        list(params![1_u32, "a", 0]),
        list(params![1_i32, "a"]),
        object! {"id": 1_u32, "label": "a"},
    ] {
        assert_eq!(wrong.as_type::<Packed>(), None, "{wrong}");
    }
}

#[test]
fn an_object_struct_needs_every_field_and_ignores_other_keys() {
    let full = object! {"id": 2_u32, "extra": true, "more": 0};
    assert_eq!(
        full.as_type(),
        Some(Keyed {
            id: 2,
            extra: Some(true)
        })
    );
    assert_eq!(object! {"id": 2_u32}.as_type::<Keyed>(), None);
}

#[test]
fn cases_are_tagged_by_position_or_name() {
    round_trip(Order::Wait, variant!(1_u16));
    round_trip(Order::Go(4, 5), list(params![2_u16, 4, 5]));
    round_trip(Order::Say { text: "hi".into() }, list(params![3_u16, "hi"]));
    round_trip(Named::Off, variant!("Off"));
    round_trip(Named::Level(6), list(params!["Level", 6_u8]));
    round_trip(Sparse::Low, variant!(0_u16));
    round_trip(Sparse::High, variant!(1_u16));
}

#[test]
fn cases_have_other_spellings() {
    for (value, case) in [
        (list(params![0_u16]), Order::Stop),
        (variant!("Stop"), Order::Stop),
        (Variant::Null, Order::Wait),
        (object! {"__variant": 0_u16}, Order::Stop),
        (
            object! {"__variant": 2_u16, "__data": list(params![4, 5])},
            Order::Go(4, 5),
        ),
        (
            object! {"__variant": 3_u16, "__data": object! {"text": "hi"}},
            Order::Say { text: "hi".into() },
        ),
    ] {
        assert_eq!(value.as_type(), Some(case), "{value}");
    }
}

#[test]
fn a_wrong_tag_or_field_count_is_no_case() {
    for wrong in [
        variant!(0_i32),
        variant!(9_u16),
        variant!(2_u16),
        variant!("stop"),
        list(params![]),
        list(params![0_u16, 1]),
        list(params![2_u16, 4]),
        object! {"__variant": 0_u16, "__data": 1},
    ] {
        assert_eq!(wrong.as_type::<Order>(), None, "{wrong}");
    }
    assert_eq!(Variant::Null.as_type::<Named>(), None);
    assert_eq!(variant!(0_u16).as_type::<Named>(), None);
}

#[test]
fn generic_and_recursive_types_derive() {
    #[derive(Variant, Debug, PartialEq)]
    struct Boxed<T> {
        inner: T,
    }
    #[derive(Variant, Debug, PartialEq)]
    struct Row<'a, T: Copy = u8, const N: usize = 1>([T; N], std::borrow::Cow<'a, str>)
    where
        T: Debug;
    #[derive(Variant, Debug, PartialEq)]
    enum Tree<T> {
        Leaf(T),
        Fork(Vec<Self>),
    }
    #[derive(Variant, Debug, PartialEq)]
    struct Chain(Option<Box<Chain>>);

    round_trip(
        Boxed { inner: vec![1, 2] },
        list(params![list(params![1, 2])]),
    );
    round_trip(
        Row([7_u8], "a".into()),
        list(params![list(params![7_u8]), "a"]),
    );
    let leaf = list(params![0_u16, true]);
    round_trip(
        Tree::Fork(vec![Tree::Leaf(true)]),
        list(params![1_u16, list(params![leaf])]),
    );
    round_trip(
        Chain(Some(Box::new(Chain(None)))),
        list(params![list(params![Variant::Null])]),
    );
}

#[test]
fn empty_types_derive() {
    #[derive(Variant, Debug, PartialEq)]
    struct Marker;
    #[derive(Variant, Debug, PartialEq)]
    enum Never {}
    #[derive(Variant, Debug, PartialEq)]
    enum Hollow {
        Round(),
        Curly {},
    }

    round_trip(Marker, Variant::array());
    round_trip(Hollow::Round(), list(params![0_u16]));
    round_trip(Hollow::Curly {}, list(params![1_u16]));
    assert_eq!(variant!(0_u16).as_type::<Never>(), None);
}

#[test]
fn the_authors_names_never_clash_with_the_expansion() {
    #[derive(Variant, Debug, PartialEq)]
    enum Option {
        Some { value: u8, origin: u8 },
        None,
    }
    #[derive(Variant, Debug, PartialEq)]
    #[variant(mode = "object")]
    struct Result {
        r#type: Option,
        #[node_ref(Node2D, Node3D)]
        path: NodeID,
    }

    round_trip(
        Option::Some {
            value: 1,
            origin: 2,
        },
        list(params![0_u16, 1_u8, 2_u8]),
    );
    let path = NodeID::new(4);
    round_trip(
        Result {
            r#type: Option::None,
            path,
        },
        object! {"type": 1_u16, "path": path},
    );
}
