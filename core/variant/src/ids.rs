//! IDs inside a `Variant`. Each keeps its type, so a texture is never taken for a node.

use std::fmt;

use perro_ids::{
    AnimationID, AnimationTreeID, AssetKind, AudioBusID, LightID, MaterialID, MeshID, NavMeshID,
    NodeID, PreloadedSceneID, ResPath, SignalID, SoundFontID, TagID, TextureID,
};

use crate::codec::codec;
use crate::value::{accessors, conversions};
use crate::{Origin, Variant};

/// `$other` reads the raw ID from a value that is not already one.
macro_rules! ids {
    ($($case:ident $ty:ident $accessor:ident $other:expr;)*) => {
        /// An ID with its type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum IDs {
            $(#[doc = concat!("Holds a [`", stringify!($ty), "`].")] $case($ty),)*
        }

        impl IDs {
            /// The raw ID.
            #[inline]
            pub const fn as_u64(self) -> u64 {
                match self {
                    $(Self::$case(id) => id.0,)*
                }
            }
        }

        impl fmt::Display for IDs {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$case(id) => write!(f, "{}({id})", stringify!($case)),)*
                }
            }
        }

        accessors! {$(
            #[doc = concat!("The ID, if its type is [`", stringify!($ty), "`].")]
            $accessor(&Self) -> $ty { Self::ID(IDs::$case(id)) => *id }
        )*}

        conversions! { $(id: $ty => Self::ID(IDs::$case(id));)* }

        $(codec! {
            [] $ty,
            |id| Variant::from(*id),
            |value, origin| value.$accessor().or_else(|| $other(value, origin).map(Self)),
        })*
    };
}

ids! {
    Node NodeID as_node spelled_node;
    Texture TextureID as_texture loaded(AssetKind::Texture);
    Material MaterialID as_material loaded(AssetKind::Material);
    Mesh MeshID as_mesh loaded(AssetKind::Mesh);
    Animation AnimationID as_animation loaded(AssetKind::Animation);
    AnimationTree AnimationTreeID as_animation_tree loaded(AssetKind::AnimationTree);
    NavMesh NavMeshID as_nav_mesh loaded(AssetKind::NavMesh);
    SoundFont SoundFontID as_sound_font loaded(AssetKind::SoundFont);
    Light LightID as_light nothing;
    Signal SignalID as_signal nothing;
    AudioBus AudioBusID as_audio_bus nothing;
    Tag TagID as_tag nothing;
    PreloadedScene PreloadedSceneID as_preloaded_scene nothing;
}

/// An integer or hex text. In a scene, text is a node key that was not found, even `Face`.
fn spelled_node(value: &Variant, origin: Origin<'_>) -> Option<u64> {
    match value {
        Variant::Number(number) => number.as_u64_lossy(),
        Variant::String(text) if !origin.is_scene() => text.parse().ok().map(NodeID::as_u64),
        _ => None,
    }
}

#[inline]
fn loaded(kind: AssetKind) -> impl Fn(&Variant, Origin<'_>) -> Option<u64> {
    move |value, origin| {
        let Origin::Scene(assets) = origin else {
            return None;
        };
        let path = ResPath::try_new(value.as_str()?).ok()?;
        Some(assets.load(kind, path.as_str()))
    }
}

#[inline]
fn nothing(_: &Variant, _: Origin<'_>) -> Option<u64> {
    None
}

impl Variant {
    /// The node's ID, or nil if this is anything else.
    #[inline]
    pub fn as_node_or_nil(&self) -> NodeID {
        self.as_node().unwrap_or_default()
    }
}
