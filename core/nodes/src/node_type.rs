//! The list of node types, and what can be asked of one at run time.

use std::sync::OnceLock;

use crate::data::Declared;
use crate::keys::describe;
use crate::types::*;
use crate::{KeyInfo, NodeVisitor};

macro_rules! node_types {
    ($($Type:ident,)*) => {
        /// The type of a node. The numbers are not stable: store a type by its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum NodeType {
            /// A node with no data, for grouping nodes and holding a script.
            Node,
            $(#[doc = concat!("See [`", stringify!($Type), "`].")] $Type,)*
        }

        impl NodeType {
            /// Every type. A type's number is its index here.
            #[doc(hidden)]
            pub const ALL: &[Self] = &[Self::Node, $(Self::$Type),*];

            /// The name that scenes and scripts use.
            pub const fn name(self) -> &'static str {
                ["Node", $(stringify!($Type)),*][self as usize]
            }

            /// The type that this one derives from. `Node` is not the base of any type.
            #[inline]
            pub const fn base(self) -> Option<Self> {
                (const { &[None, $($Type::BASE),*] })[self as usize]
            }

            /// Where the `UiNode` of a UI type lies in its row, in bytes. Other types have none.
            #[inline]
            #[doc(hidden)]
            pub const fn ui_offset(self) -> Option<usize> {
                (const { &[None, $($Type::UI_OFFSET),*] })[self as usize]
            }

            /// What a game would miss because nothing simulates the type yet, as a clause.
            #[doc(hidden)]
            pub const fn lacks(self) -> Option<&'static str> {
                (const { &[None, $($Type::LACKS),*] })[self as usize]
            }

            /// What the type is for.
            #[doc(hidden)]
            pub const fn doc(self) -> &'static str {
                let node = "A node with no data, for grouping nodes and holding a script.";
                [node, $($Type::DOC),*][self as usize].trim_ascii()
            }

            /// Runs `visitor` for this type's struct. `Node` has none.
            #[inline]
            #[doc(hidden)]
            pub fn visit<V: NodeVisitor>(self, visitor: V) -> Option<V::Output> {
                match self {
                    Self::Node => None,
                    $(Self::$Type => Some(visitor.visit::<$Type>()),)*
                }
            }

            fn describe(self) -> Vec<KeyInfo> {
                match self {
                    Self::Node => Vec::new(),
                    $(Self::$Type => describe(&mut $Type::new()),)*
                }
            }
        }
    };
}

node_types! {
    Node2D,
    Node3D,
    Sprite2D,
    Camera2D,
    Camera3D,
    MeshInstance3D,
    RayLight3D,
    AmbientLight3D,
    StaticBody3D,
    RigidBody3D,
    CollisionShape3D,
    CharacterBody3D,
    Area3D,
    PhysicsForceEmitter3D,
    BallJoint3D,
    HingeJoint3D,
    FixedJoint3D,
    StaticBody2D,
    RigidBody2D,
    CollisionShape2D,
    CharacterBody2D,
    Area2D,
    PhysicsForceEmitter2D,
    PinJoint2D,
    DistanceJoint2D,
    FixedJoint2D,
    TileMap2D,
    UiNode,
    UiPanel,
    UiShape,
    UiProgressBar,
    UiLabel,
    UiImage,
    UiAnimatedImage,
    UiNineSlice,
    UiButton,
    UiImageButton,
    UiNineSliceButton,
    UiCheckbox,
    UiDropdown,
    UiColorPicker,
    UiLayout,
    UiHLayout,
    UiVLayout,
    UiGrid,
    UiScrollContainer,
    UiTreeList,
    UiTextBox,
    UiTextBlock,
    AmbientLight2D,
    Sky3D,
    AnimationPlayer,
    AnimationTree,
    Webcam,
    AnimatedSprite2D,
    Label2D,
    NineSlice2D,
    Button2D,
    ImageButton2D,
    NineSliceButton2D,
    VideoPlayer2D,
    CameraStream2D,
    SubView2D,
    ParticleEmitter2D,
    WaterBody2D,
    RayLight2D,
    PointLight2D,
    SpotLight2D,
    Skeleton2D,
    BoneAttachment2D,
    IKTarget2D,
    PhysicsBoneChain2D,
    BoneCollider2D,
    AudioMask2D,
    AudioEffectZone2D,
    AudioPortal2D,
    MultiMeshInstance3D,
    Sprite3D,
    Label3D,
    Decal3D,
    VideoPlayer3D,
    CameraStream3D,
    SubView3D,
    ParticleEmitter3D,
    WaterBody3D,
    PointLight3D,
    SpotLight3D,
    Skeleton3D,
    BoneAttachment3D,
    IKTarget3D,
    PhysicsBoneChain3D,
    BoneCollider3D,
    AudioMask3D,
    AudioEffectZone3D,
    AudioPortal3D,
    UiCameraStream,
    UiSubView,
    UiVideoPlayer,
    Polygon2D,
}

impl NodeType {
    /// The number of types.
    #[doc(hidden)]
    pub const COUNT: usize = Self::ALL.len();

    /// Other spellings of type names in scenes, each with the name that it stands for.
    #[doc(hidden)]
    pub const ALIASES: &[(&str, &str)] = &[
        ("UiDropDown", "UiDropdown"),
        ("UiHBox", "UiHLayout"),
        ("UiScroll", "UiScrollContainer"),
        ("UiVBox", "UiVLayout"),
        ("UiViewport", "UiSubView"),
    ];

    /// The name that `name` stands for if it is an alias, or else `name`.
    #[doc(hidden)]
    pub fn canonical_name(name: &str) -> &str {
        let alias = Self::ALIASES.iter().find(|(alias, _)| *alias == name);
        alias.map_or(name, |(_, canonical)| canonical)
    }

    /// The type with this name or alias.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = Self::canonical_name(name);
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// Whether this is `base` or derives from it.
    #[inline]
    pub const fn is_a(self, base: Self) -> bool {
        // Bases have no base of their own.
        self as u8 == base as u8 || matches!(self.base(), Some(own) if own as u8 == base as u8)
    }

    /// Every scene key of the type, its own before its base's. No two share a spelling.
    #[doc(hidden)]
    pub fn keys(self) -> &'static [KeyInfo] {
        static KEYS: [OnceLock<Vec<KeyInfo>>; NodeType::COUNT] =
            [const { OnceLock::new() }; NodeType::COUNT];
        KEYS[self as usize].get_or_init(|| {
            let mut keys = self.describe();
            if matches!(self, Self::Node2D | Self::Node3D) {
                keys.iter_mut().for_each(|key| key.in_columns = true);
            }
            keys
        })
    }

    /// The scene key with this name or alias.
    #[doc(hidden)]
    pub fn key(self, spelling: &str) -> Option<&'static KeyInfo> {
        self.keys()
            .iter()
            .find(|key| key.spellings().any(|own| own == spelling))
    }
}
