//! Which state may run in a parallel lane.

use perro_ids as ids;
use perro_input as input;
use perro_math as math;
use perro_navigation as navigation;
use perro_nodes as nodes;
use perro_world as world;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::marker::PhantomData;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

/// Data through which no two script instances can affect one another.
///
/// The glue generator implements it for the project's own types whose fields are all plain.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not plain data, so a `#[parallel]` hook cannot own it",
    label = "this hook runs on many threads",
    note = "the state may hold numbers, text, collections, maths types, IDs and the project's own types \
            made of those, but no `Rc`, `Cell`, `Mutex`, atomic or type of another crate"
)]
pub trait Plain: Send + Sync {}

/// Compiles only if `T` is [`Plain`].
pub const fn assert_plain<T: Plain>() {}

/// Exists only if `T` is [`Plain`].
pub struct PlainProof<T>(PhantomData<fn(T) -> T>);

/// Finds out whether a concrete `T` is [`Plain`]: if it is, `proof` is the inherent function, and
/// otherwise that of [`NotPlain`].
pub struct Probe<T>(PhantomData<T>);

impl<T: Plain> Probe<T> {
    /// The proof.
    pub fn proof() -> Option<PlainProof<T>> {
        Some(PlainProof(PhantomData))
    }
}

/// The fallback of [`Probe`].
pub trait NotPlain<T> {
    /// No proof.
    fn proof() -> Option<PlainProof<T>> {
        None
    }
}

impl<T> NotPlain<T> for Probe<T> {}

macro_rules! plain {
    ($($type:ty),* $(,)?) => { $(#[doc(hidden)] impl Plain for $type {})* };
}

macro_rules! plain_if {
    ($([$($generics:tt)*] $type:ty),* $(,)?) => { $(#[doc(hidden)] impl<$($generics)*> Plain for $type {})* };
}

macro_rules! plain_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Plain, $($rest: Plain),*> Plain for ($first, $($rest,)*) {}
        plain_tuples!($($rest)*);
    };
}

plain! {
    (), bool, char, f32, f64, str, String,
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize,
    std::time::Duration, std::time::Instant, std::time::SystemTime, std::path::PathBuf,
    math::Vector2, math::Vector3, math::Vector4, math::Quaternion,
    math::IVector2, math::IVector3, math::IVector4, math::UVector2, math::UVector3, math::UVector4,
    math::Unit, math::SignedUnit, math::UnitVector2, math::UnitVector3, math::UnitVector4,
    math::SignedUnitVector2, math::Transform2D, math::Transform3D, math::Color, math::BitMask,
    math::Matrix2, math::Matrix3, math::Matrix4, math::random::SeededRng,
    ids::NodeID, ids::TextureID, ids::MaterialID, ids::MeshID, ids::AnimationID,
    ids::AnimationTreeID, ids::NavMeshID, ids::LightID, ids::WebcamID, ids::PreloadedSceneID,
    ids::SignalID, ids::TimerID, ids::TagID, ids::AudioBusID, ids::SoundFontID, ids::TileSetID,
    ids::ParticleProfileID, ids::ScriptMemberID, ids::NodeTag, ids::ResPath, ids::ResPathBuf,
    ids::TileSetRef, ids::ParticleProfileRef,
    crate::TweenID, crate::TaskID, crate::Ease,
    perro_variant::Variant, Cow<'static, str>, perro_tables::Locale,
    input::KeyCode, input::MouseButton, input::MouseMode, input::GamepadButton, input::GamepadAxis,
    input::JoyConButton, input::JoyConSide, input::InputBinding, input::PlayerBinding,
    input::JoyConMouseSensor, input::RebindResult, input::KeyboardState, input::MouseState,
    input::GamepadState, input::JoyConState, input::PlayerState,
    nodes::NodeType, nodes::Node2D, nodes::Node3D, nodes::NodeModulate, nodes::Shape2D,
    nodes::Shape3D, nodes::CameraProjection, nodes::CollisionPolicy,
    navigation::NavMesh3D, navigation::NavMeshTriangle3D, navigation::NavMeshResource3D,
    navigation::NavMeshLink3D, navigation::NavMeshPathOptions, navigation::NavMeshQueryOptions,
    navigation::NavMeshAreaCost, navigation::NavMeshObstacle3D, navigation::NavMeshPathStatus,
    navigation::NavMeshPath3D,
    world::NodeQuery, world::PhysicsQueryFilter, world::PhysicsCharacterSettings,
    world::PhysicsRayHit2D, world::PhysicsRayHit3D, world::PhysicsContact2D, world::PhysicsContact3D,
}

plain_if! {
    [T: Plain + ?Sized] &T, [T: Plain + ?Sized] Box<T>, [T: Plain + ?Sized] Arc<T>,
    [T: Plain] [T], [T: Plain, const N: usize] [T; N],
    [T: Plain] Option<T>, [T: Plain, E: Plain] Result<T, E>, [T: Plain] PhantomData<T>,
    [T: Plain] Vec<T>, [T: Plain] VecDeque<T>, [T: Plain] BinaryHeap<T>,
    [T: Plain] BTreeSet<T>, [T: Plain] HashSet<T>,
    [K: Plain, V: Plain] BTreeMap<K, V>, [K: Plain, V: Plain] HashMap<K, V>,
    [T: Plain] Range<T>, [T: Plain] RangeInclusive<T>,
    [T: Plain] std::num::Wrapping<T>, [T: Plain] std::cmp::Reverse<T>,
    [const R: usize, const C: usize, T: Plain] math::Matrix<R, C, T>,
}

plain_tuples!(A B C D E F G H I J K L);
