//! `Variant`, IDs, paths and the maths types.

use crate::any;
use perro_api::prelude::*;
use perro_api::variant::{EngineStruct, IDs, Number};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::num::NonZeroU8;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::time::{Duration, SystemTime};

/// Checks that each type goes into a `Variant`, and comes out by `parse` and by its accessors.
macro_rules! carried {
    ($($Type:ty: $($accessor:ident)*;)*) => {$(
        gives! { Result<$Type, VariantParseError>: variant!(any::<$Type>()).parse(); }
        $(gives! { Option<$Type>: Variant::Null.$accessor(); })*
    )*};
}

macro_rules! parsed {
    ($($Type:ty),*) => { $(gives! { Option<$Type>: Variant::Null.as_type(); })* };
}

fn variants(mut value: Variant, number: Number) {
    carried! {
        bool: as_bool; i8: as_i8; i16: as_i16; i32: as_i32; i64: as_i64; i128: as_i128; f32: as_f32; f64: as_f64;
        u8: as_u8; u16: as_u16; u32: as_u32; u64: as_u64; u128: as_u128; String:; Arc<str>:; ResPathBuf:; Color:;
        NodeID: as_node; TextureID: as_texture; MaterialID: as_material; MeshID: as_mesh; AnimationID: as_animation;
        AnimationTreeID: as_animation_tree; NavMeshID: as_nav_mesh; SoundFontID: as_sound_font; LightID: as_light;
        SignalID: as_signal; AudioBusID: as_audio_bus; TagID: as_tag; PreloadedSceneID: as_preloaded_scene;
        Vector2: as_vec2; Vector3: as_vec3; Vector4: as_vec4; IVector2: as_ivec2; IVector3: as_ivec3; IVector4: as_ivec4;
        UVector2: as_uvec2; UVector3: as_uvec3; UVector4: as_uvec4; UnitVector2: as_unit_vec2; UnitVector3: as_unit_vec3;
        UnitVector4: as_unit_vec4; Quaternion: as_quat; Transform2D: as_transform2d as_transform2;
        Transform3D: as_transform3d as_transform3; Matrix2: as_matrix2; Matrix3: as_matrix3; Matrix4: as_matrix4;
        Matrix<2, 2>: as_matrix2x2; Matrix<3, 3>: as_matrix3x3; Matrix<4, 4>: as_matrix4x4;
        PostProcessSet:; VisualAccessibilitySettings: as_visual_accessibility_settings;
    }
    parsed! {
        Option<u8>, Vec<u8>, VecDeque<u8>, BTreeSet<u8>, HashSet<u8>, [u8; 2], (u8, bool), BTreeMap<String, u8>,
        HashMap<Arc<str>, u8>, Box<u8>, Rc<u8>, Arc<u8>, Cell<u8>, RefCell<u8>, AtomicU32, NonZeroU8, Result<u8, String>,
        char, PathBuf, Range<u8>, RangeInclusive<u8>, SystemTime, Duration, BitMask, usize, isize
    }
    gives! {
        Variant:
            Variant::Bool(true), Variant::Number(Number::I8(1)), Variant::String("a".into()), Variant::Bytes([1].into()),
            Variant::ID(IDs::Node(NodeID::ROOT)), Variant::EngineStruct(EngineStruct::Vector2(Vector2::ONE)),
            Variant::Array(params![1].to_vec()), Variant::null(), Variant::string("a"), Variant::bytes([1]), Variant::array(),
            Variant::object(), variant!("a"), variant!(any::<&[u8]>()), variant!(vec![1_u8]), variant!(any::<Vec<Variant>>()),
            variant!(any::<BTreeMap<Arc<str>, Variant>>()), variant!(res_path!("res://a")), 1.to_variant(), 1.into_variant();
        VariantKind: value.kind(), VariantKind::EngineStruct;
        VariantParseError: VariantParseError { target: "a", actual: value.kind_name() };
        bool: value.is_null(), value.is_type::<u8>(), value.matrix_shape().is_some(), number.is_int(), number.is_float();
        Option<&str>: value.as_str();
        Option<&[u8]>: value.as_bytes();
        Option<Number>: value.as_number();
        Option<IDs>: value.as_id();
        Option<&PostProcessSet>: value.as_post_process_set();
        NodeID: value.as_node_or_nil();
        Option<i64>: number.as_i64_lossy(), i64::from_variant(&value), value.clone().into_type(), value.clone().into_parse().ok();
        Option<u64>: number.as_u64_lossy();
        Option<f64>: number.as_f64_lossy();
        Option<&[Variant]>: value.as_array();
        Option<&mut Vec<Variant>>: value.as_array_mut();
        Option<&BTreeMap<Arc<str>, Variant>>: value.as_object();
        Option<&mut BTreeMap<Arc<str>, Variant>>: value.as_object_mut();
    }
}

#[test]
fn picture_settings_pass_through_a_variant_but_not_through_json() {
    let set = PostProcessSet::from_effects(vec![PostProcessEffect::Blur { strength: 2.0 }]);
    let settings =
        VisualAccessibilitySettings::new().with_color_blind(ColorBlindFilter::Tritan, 0.5);
    let (chain, filters) = (variant!(set.clone()), variant!(settings));
    assert_eq!((chain.parse(), filters.parse()), (Ok(set), Ok(settings)));
    assert_eq!(
        (
            filters.as_post_process_set(),
            chain.as_visual_accessibility_settings()
        ),
        (None, None)
    );
    assert!(
        JSONMod::stringify(&chain)
            .unwrap_err()
            .to_string()
            .contains("no JSON form")
    );
}

macro_rules! ids {
    ($($Id:ident)*; $($Named:ident)*) => {
        $(gives! {
            $Id:
                const { $Id::nil() }, $Id(1), $Id::new(1), $Id::from_u32(1), $Id::from_parts(1, 1), $Id::from_u64(1),
                $Id::default(), "1f".parse().unwrap();
            (bool, u32, u32, u64): ($Id(1).is_nil(), $Id(1).index(), $Id(1).generation(), $Id(1).as_u64());
        })*
        $(gives! { $Named: const { $Named::from_string("a") }; })*
    };
}

fn names(name: &str, path: ResPathBuf) {
    ids! {
        NodeID TextureID MaterialID MeshID AnimationID AnimationTreeID NavMeshID LightID WebcamID PreloadedSceneID
        SignalID TimerID TagID AudioBusID SoundFontID TileSetID ParticleProfileID;
        SignalID TimerID TagID AudioBusID SoundFontID TileSetID ParticleProfileID ScriptMemberID
    }
    gives! {
        SignalID: const { signal!("a") }, signal!(name);
        TimerID: const { timer!("a") }, timer!(name);
        TagID: const { tag!("a") }, tag!(name), tags!["a"][0].id;
        ScriptMemberID: const { var!("a") }, func!(name), method!("a"), smid!("a"), sid!("a");
        u64: hash_str!("a"), perro_api::ids::string_to_u64(name);
        &[NodeTag]: tags!["a", "b"];
        TileSetID: any::<TileSetRef>().id;
        &str: &any::<ParticleProfileRef>().source, path.as_str(), res_path!("user://a").as_str();
        &'static ResPath: const { res_path!("dlc://a/b") };
        ResPathBuf: res_path_buf!("res://a");
        Result<&ResPath, ResPathError>: ResPath::try_new(name);
        Result<ResPathBuf, perro_api::res_path::ResPathError>: ResPathBuf::try_new(name);
        ResPathKind: path.kind(), res_path!("res://a").kind();
    }
}

macro_rules! vectors {
    ($($V:ident $Tuple:ty: $($to_int:ident $to_unsigned:ident)*;)*) => {$(
        let mut v = $V::ZERO;
        v += $V::HALF * 2.0 / 2.0 - -$V::ONE * v / v;
        gives! {
            $V: v.normalized(), v.min(v), v.max(v), v.clamp(v, v), v.negated(), v.to_array().into(), v.to_tuple().into();
            f32: v.dot(v), v.length(), v.length_squared();
            $Tuple: v.to_tuple();
            &mut $V: v.negate();
        }
        $(let _ = (v.$to_int(), v.$to_unsigned());)*
    )*};
}

macro_rules! whole_vectors {
    ($($V:ident $Wide:ty: $to_float:ident $($signed:ident)*;)*) => {$(
        let v = $V::ZERO + $V::ONE * $V::ONE - $V::ONE / $V::ONE;
        gives! { $V: v.min(v), v.max(v), v.clamp(v, v) $(, v.$signed())*; $Wide: v.dot(v), v.length_squared(); }
        let _ = (v.to_array(), v.to_tuple(), v.$to_float());
    )*};
}

fn geometry(
    mut a: Vector2,
    mut b: Vector3,
    mut q: Quaternion,
    flat: Transform2D,
    deep: Transform3D,
) {
    vectors! {
        Vector2 (f32, f32):
            as_ivector2_floor as_uvector2_floor as_ivector2_round as_uvector2_round
            as_ivector2_ceil as_uvector2_ceil as_ivector2_saturating as_uvector2_saturating;
        Vector3 (f32, f32, f32):
            as_ivector3_floor as_uvector3_floor as_ivector3_round as_uvector3_round
            as_ivector3_ceil as_uvector3_ceil as_ivector3_saturating as_uvector3_saturating;
        Vector4 (f32, f32, f32, f32): as_ivector4_saturating as_uvector4_saturating;
    }
    whole_vectors! {
        IVector2 i64: as_vector2 abs signum; IVector3 i64: as_vector3 abs signum; IVector4 i64: as_vector4;
        UVector2 u64: as_vector2; UVector3 u64: as_vector3; UVector4 u64: as_vector4;
    }
    gives! {
        f32:
            a.cross(a), Vector2::distance(a, a), a.distance_to(a), a.angle_to(a),
            Vector3::distance(b, b), b.distance_to(b), b.angle_to(b), q.dot(q);
        Vector2: const { Vector2::new(0.0, 0.0) }, a.direction_to(a), a.lerped(a, 0.5), a.slerped(a, 0.5);
        Vector3:
            b.cross(b), b.direction_to(b), b.lerped(b, 0.5), b.slerped(b, 0.5), b.project_on(b), q.rotate_vector3(b), q * b,
            deep.forward(), deep.right(), deep.up();
        &mut Vector2: a.lerp(Vector2::ONE, 0.5).slerp(Vector2::ONE, 0.5);
        &mut Vector3: b.lerp(Vector3::ONE, 0.5).slerp(Vector3::ONE, 0.5);
        IVector2: IVector2::NEG_ONE.stepped(IVector2::new(1, 1), 1_u32), *any::<IVector2>().step(any(), 1);
        UVector3: UVector3::ONE.stepped(UVector3::new(1, 1, 1), 1_u32);
        Quaternion:
            Quaternion::IDENTITY, Quaternion::from_euler_xyz(0.0, 0.0, 0.0), Quaternion::from_euler(b), Quaternion::looking_at(b, b),
            q.normalized(), q.inverse(), q.mul_quat(q), q.negated(), q.slerped(q, 0.5), q.nlerped(q, 0.5),
            Quaternion::from_quat(q.to_quat()), (q * q + q - Quaternion::new(0.0, 0.0, 0.0, 1.0)) / q * 2.0, Vector4::ONE.as_quaternion();
        &mut Quaternion:
            q.rotate_x(1.0).rotate_y(1.0).rotate_z(1.0).rotate_xyz(1.0, 1.0, 1.0).set_euler_xyz(1.0, 1.0, 1.0),
            q.look_at(b, b).normalize().negate().slerp(any(), 0.5).nlerp(any(), 0.5);
        Transform2D:
            Transform2D::IDENTITY, Transform2D::new(a, 0.0, a), flat.lerped(flat, 0.5), Transform2D::compose(flat, flat),
            Transform2D::inverse_compose(flat, flat), Transform2D::from_mat3(flat.to_mat3()), Transform2D::from_matrix3(flat.to_matrix3());
        Transform3D:
            Transform3D::IDENTITY, Transform3D::new(b, q, b), deep.lerped(deep, 0.5), Transform3D::compose(deep, deep),
            Transform3D::inverse_compose(deep, deep), Transform3D::from_mat4(deep.to_mat4()), Transform3D::from_matrix4(deep.to_matrix4()),
            Transform3D::looking_at(b, b, b);
    }
}

fn bytes(c: Color, mut mask: BitMask, four: UnitVector4) {
    gives! {
        Unit: Unit::new(0.5), Unit::MIN, Unit::MAX, Unit::from_u8(c.r.to_u8());
        SignedUnit: SignedUnit::new(0.5), SignedUnit::MIN, SignedUnit::MAX, SignedUnit::from_u8(SignedUnit::ZERO.to_u8());
        f32: c.a.to_f32(), SignedUnit::ZERO.to_f32(), c.r(), c.g(), c.b(), c.a(), UnitVector2::ZERO.to_array()[0];
        Vector2: UnitVector2::new(0.0, 0.0).as_vector2(), SignedUnitVector2::new(0.0, 0.0).as_vector2();
        Vector3: UnitVector3::new(0.0, 0.0, 0.0).as_vector3();
        UnitVector4: UnitVector4::ZERO, UnitVector4::new(four.to_f32()), UnitVector4::from_u8(four.to_u8());
        u32: four.to_le_u32(), mask.bits();
        Color:
            const { Color::new(0.0, 0.0, 0.0, 0.0) }, const { Color::rgb(0.0, 0.0, 0.0).with_alpha(0.5) }, const { color!("#f80") },
            Color::from_rgba(c.to_rgba()), Color::from_rgba_u8(c.to_rgba_u8()), [1.0; 4].into(),
            Color::from_float_slice(c.to_float_slice()), Color::from_unit_vector4(c.to_unit_vector4()),
            Color::WHITE, Color::BLACK, Color::RED, Color::GREEN, Color::LIME, Color::BLUE, Color::YELLOW, Color::CYAN, Color::MAGENTA,
            Color::TRANSPARENT, Color::GRAY, Color::LIGHT_GRAY, Color::DARK_GRAY, Color::GREY, Color::LIGHT_GREY, Color::DARK_GREY,
            Color::MAROON, Color::NAVY, Color::OLIVE, Color::TEAL, Color::PURPLE, Color::ORANGE, Color::CRIMSON, Color::FOREST_GREEN,
            Color::MINT, Color::ROYAL_BLUE, Color::SKY_BLUE, Color::CORNFLOWER_BLUE, Color::INDIGO, Color::VIOLET, Color::TURQUOISE,
            Color::PINK, Color::BROWN, perro_api::structs::Color::GOLD;
        Option<Color>: Color::from_hex("#fff");
        [f32; 3]: c.to_rgb();
        String: c.to_hex_rgb(), c.to_hex_rgba();
        BitMask:
            bitmask!([1, 4]), BitMask::with([1]), BitMask::layer(1), BitMask::from_layers([1, 2]), BitMask::without([1]),
            BitMask::from_bits(1), BitMask::bit(0), BitMask::with_bits([0]), mask.pushed(1), mask.popped(1), mask.without_layers([1]),
            mask.union(mask), mask.intersection(mask);
        Option<BitMask>: BitMask::try_layer(1), BitMask::try_from_layers([1]);
        bool: mask.contains(mask), mask.intersects(mask), mask.is_empty();
    }
    mask.push(1);
    mask.pop(1);
}

fn grids(mut m: SqMatrix<2, f32>) {
    gives! {
        Matrix<2, 2>: Matrix([[0.0; 2]; 2]), Matrix::new(m.0), Matrix::identity(), m.transposed(), (m * m + m - Matrix::identity()) * 2.0 / 2.0;
        Option<Matrix<2, 2>>: m.inverse(), Matrix::from_slice(m.as_slice()), Matrix::from_vec(m.to_vec());
        f32: m[(0, 1)], m.determinant(), m.sum();
        Option<&f32>: m.get(0, 0), m.get_flat(0), m.iter().next();
        Option<&mut f32>: m.get_mut(0, 0);
        bool: m.set(0, 0, 1.0), m.row(0).is_some(), m.col(0).is_some(), m.in_bounds(0, 0);
        usize: m.cells().count(), m.count_neighbors_4(0, 0, |_, _, _| true), m.count_neighbors_8(0, 0, |_, _, _| true);
        (usize, usize): m.shape();
        Option<(usize, usize)>: m.find_cell(|_, _, _| true);
        Matrix<2, 2, bool>: m.map_cells(|_, _, _| true);
        Matrix<3, 3>: m.resize(0.0);
        ():
            m.fill(0.0), m.fill_with(|_, _| 0.0), m.for_each(|_, _, _| ()),
            m.for_neighbors_4(0, 0, |_, _, _| ()), m.for_neighbors_8(0, 0, |_, _, _| ());
        _: any::<Matrix2>().0, any::<Matrix3>().0, any::<Matrix4>().0;
    }
}
