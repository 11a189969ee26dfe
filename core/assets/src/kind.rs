//! The kinds of asset, and the IDs that name them.

use perro_ids::{
    AnimationID, AnimationTreeID, AssetKind, MaterialID, MeshID, NavMeshID, SoundFontID, TextureID,
};

macro_rules! kinds {
    ($($Kind:ident $noun:literal,)*) => {
        /// What the bytes of an entry are. Archives store the position, so new kinds go last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(rkyv::Archive, rkyv::Serialize)]
        pub enum Kind {
            $(#[doc = concat!("Holds ", $noun, ".")] $Kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$Kind),*];

            /// The kind in words, with its article.
            pub fn noun(self) -> &'static str {
                match self {
                    $(Self::$Kind => $noun,)*
                }
            }
        }

        impl From<&ArchivedKind> for Kind {
            fn from(kind: &ArchivedKind) -> Self {
                match kind {
                    $(ArchivedKind::$Kind => Self::$Kind,)*
                }
            }
        }
    };
}

kinds! {
    File "a plain file",
    Scene "a scene",
    Image "an image",
    Sound "a sound",
    Model "a model",
    Mesh "a mesh",
    Material "a material",
    Skeleton "a skeleton",
    Clip "an animation clip",
    BlendTree "an animation tree",
    NavMesh "a navigation mesh",
    TileSet "a tile set",
    ParticleProfile "a particle profile",
    Shader "a shader",
    Table "a table",
}

/// What a shader is for.
#[derive(rkyv::Archive, rkyv::Serialize, Clone, Copy, Debug, PartialEq, Eq)]
#[rkyv(compare(PartialEq), derive(Clone, Copy, Debug, PartialEq, Eq))]
pub enum ShaderKind {
    /// A custom material.
    Material,
    /// A pass of a sky.
    Sky,
    /// A custom post effect.
    Post,
}

impl ShaderKind {
    /// The function that makes a file such a shader.
    pub fn entry(self) -> &'static str {
        match self {
            Self::Material => "shade_material",
            Self::Sky => "sky_shader",
            Self::Post => "post_process",
        }
    }
}

impl From<&ArchivedShaderKind> for ShaderKind {
    fn from(kind: &ArchivedShaderKind) -> Self {
        match kind {
            ArchivedShaderKind::Material => Self::Material,
            ArchivedShaderKind::Sky => Self::Sky,
            ArchivedShaderKind::Post => Self::Post,
        }
    }
}

impl From<AssetKind> for Kind {
    fn from(kind: AssetKind) -> Self {
        match kind {
            AssetKind::Texture => Self::Image,
            AssetKind::Mesh => Self::Mesh,
            AssetKind::Material => Self::Material,
            AssetKind::Animation => Self::Clip,
            AssetKind::AnimationTree => Self::BlendTree,
            AssetKind::NavMesh => Self::NavMesh,
            AssetKind::SoundFont => Self::File,
        }
    }
}

/// The ID of an asset in the store. Its bits are 0 for none.
pub trait AssetId: Copy {
    /// The ID with these bits.
    fn from_bits(bits: u64) -> Self;
    /// Its bits.
    fn bits(self) -> u64;
}

/// The ID of an asset of a kind that scripts name by path alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u64);

macro_rules! asset_ids {
    ($($Id:ident),*) => {$(
        impl AssetId for $Id {
            fn from_bits(bits: u64) -> Self {
                Self(bits)
            }

            fn bits(self) -> u64 {
                self.0
            }
        }
    )*};
}

asset_ids!(
    FileId,
    TextureID,
    MeshID,
    MaterialID,
    AnimationID,
    AnimationTreeID,
    NavMeshID,
    SoundFontID
);
