//! Values as a scene file gives them: every number an `f32`, every asset a path.

use std::collections::BTreeMap;
use std::time::Duration;

use perro_derive::Variant;
use perro_ids::{AssetKind, LoadAsset, MaterialID, MeshID, NodeID, TextureID};
use perro_math::{BitMask, Color, IVector2, Quaternion, UVector2, Vector2, Vector3, Vector4};
use perro_variant::{DeriveVariant, Origin, Variant, params, set_member, variant};

use crate::{list, object};

struct Assets;

impl LoadAsset for Assets {
    fn load(&self, kind: AssetKind, path: &str) -> u64 {
        match (kind, path) {
            (AssetKind::Texture, "res://dot.svg") => 1,
            (AssetKind::Material, "res://skin.pmat") => 2,
            (AssetKind::Mesh, "res://ship.glb:mesh[1]") => 3,
            _ => panic!("unexpected load of {path}"),
        }
    }
}

fn write<T: DeriveVariant>(mut field: T, new: impl Into<Variant>) -> Option<T> {
    let written = set_member(&mut field, 1, 1, &new.into(), Origin::Scene(&Assets));
    written.ok().map(|()| field)
}

fn fit<T: DeriveVariant + Default>(new: impl Into<Variant>) -> Option<T> {
    write(T::default(), new)
}

#[derive(Variant, Debug, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    Angry,
    Counting(u8),
}

#[derive(Variant, Debug, PartialEq)]
#[variant(mode = "object")]
struct Grip {
    firm: bool,
    wrap: String,
}

#[derive(Variant, Debug, PartialEq)]
struct Gear {
    weight: f32,
    label: String,
    grip: Grip,
}

fn gear(weight: f32, firm: bool, wrap: &str) -> Gear {
    Gear {
        weight,
        label: "stick".into(),
        grip: Grip {
            firm,
            wrap: wrap.into(),
        },
    }
}

#[test]
fn a_number_fits_any_integer_that_can_hold_it() {
    assert_eq!(fit(4.0_f32), Some(4_usize));
    assert_eq!(fit(-2.9_f32), Some(-2_i32));
    assert_eq!(fit(255.9_f32), Some(255_u8));
    assert_eq!(fit(-128.5_f32), Some(i8::MIN));
    assert_eq!(fit(i64::MIN as f32), Some(i64::MIN));
    assert_eq!(fit(f32::MAX), Some(f32::MAX as u128));
    for wrong in [256.0, -0.5, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(fit::<u8>(wrong), None, "{wrong}");
    }
    assert_eq!(fit::<i32>(2_147_483_648.0_f32), None);
    assert_eq!(fit::<u64>(u64::MAX as f32), None);
}

#[test]
fn a_number_fits_f64_as_it_was_written() {
    assert_eq!(fit(0.1_f32), Some(0.1_f64));
    assert_eq!(fit(0.25_f32), Some(Duration::from_millis(250)));
}

#[test]
fn tuples_fit_vectors_colors_and_quaternions() {
    let four = || list(params![1.0_f32, 0.0_f32, 0.0_f32, 1.0_f32]);
    assert_eq!(fit(four()), Some(Vector4::new(1.0, 0.0, 0.0, 1.0)));
    assert_eq!(fit(four()), Some(Quaternion::new(1.0, 0.0, 0.0, 1.0)));
    assert_eq!(fit(four()), Some(Color::RED));
    assert_eq!(fit(four()), Some([1_u8, 0, 0, 1]));
    assert_eq!(fit(Vector2::new(1.0, -2.0)), Some(IVector2::new(1, -2)));
    assert_eq!(fit::<UVector2>(Vector2::new(1.0, -2.0)), None);
    assert_eq!(fit::<Vector2>(Vector3::ONE), None);
    assert_eq!(fit::<Color>(Vector3::ONE), None);
}

#[test]
fn words_fit_cases_and_hex_colors() {
    assert_eq!(fit("Angry"), Some(Mood::Angry));
    assert_eq!(
        fit(list(params!["Counting", 3.0_f32])),
        Some(Mood::Counting(3))
    );
    assert_eq!(fit::<Mood>("Sleepy"), None);
    assert_eq!(
        fit::<Color>("#00ff0080").unwrap().to_hex_rgba(),
        "#00FF0080"
    );
    assert_eq!(fit::<Color>("red"), None);
}

#[test]
fn other_kinds_stay_unfit() {
    assert_eq!(fit::<f32>("fast"), None);
    assert_eq!(fit::<bool>(0.0_f32), None);
    assert_eq!(fit::<String>(3.0_f32), None);
    assert_eq!(fit::<Vector3>(1.0_f32), None);
    assert_eq!(fit::<Vec<f32>>(list(params![1.0_f32, "two"])), None);
}

#[test]
fn an_unknown_node_key_is_no_node_even_if_it_looks_like_hex() {
    assert_eq!(fit(NodeID::new(2)), Some(Some(NodeID::new(2))));
    assert_eq!(fit::<NodeID>("Nobody"), None);
    assert_eq!(fit::<NodeID>("Face"), None);
}

#[test]
fn masks_take_bits_or_layers() {
    assert_eq!(fit(3.0_f32), Some(BitMask::from_bits(3)));
    assert_eq!(fit(list(params![3.0_f32])), Some(BitMask::from_bits(4)));
}

#[test]
fn paths_load_at_any_depth_and_only_from_scenes() {
    assert_eq!(fit("res://skin.pmat"), Some(MaterialID(2)));
    assert_eq!(fit("res://ship.glb:mesh[1]"), Some(MeshID(3)));
    let deep = object! {"hat": list(params![list(params!["res://dot.svg", 2.0_f32])])};
    let expected = BTreeMap::from([("hat".to_string(), vec![(Some(TextureID(1)), 2_u32)])]);
    assert_eq!(fit(deep), Some(expected));
    assert_eq!(fit::<MeshID>("__cube__"), None);
    assert_eq!(variant!("res://dot.svg").as_type::<TextureID>(), None);
}

#[test]
fn a_variant_field_takes_the_value_as_it_is() {
    let mixed = list(params![
        0.5_f32,
        Vector2::ONE,
        "res://dot.svg",
        list(params![false])
    ]);
    assert_eq!(write(Variant::Null, mixed.clone()), Some(mixed));
}

#[test]
fn an_object_is_partial_at_the_top_level_only() {
    let starter = || gear(1.0, false, "cloth");
    assert_eq!(
        write(starter(), object! {"weight": 9.0_f32}),
        Some(gear(9.0, false, "cloth"))
    );
    let whole = object! {"weight": 4.0_f32, "grip": object! {"firm": true, "wrap": "hide"}};
    assert_eq!(write(starter(), whole), Some(gear(4.0, true, "hide")));
    let partial = object! {"weight": 4.0_f32, "grip": object! {"firm": true}};
    assert_eq!(write(starter(), partial), None);
}
