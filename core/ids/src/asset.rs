//! References to assets by path, and the seam through which a path becomes an ID.

use crate::{ParticleProfileID, ResPath, ResPathBuf, TileSetID};
use std::borrow::Cow;

/// The kinds of asset that a field can hold by ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AssetKind {
    /// Named by a [`TextureID`](crate::TextureID).
    Texture,
    /// Named by a [`MeshID`](crate::MeshID).
    Mesh,
    /// Named by a [`MaterialID`](crate::MaterialID).
    Material,
    /// Named by an [`AnimationID`](crate::AnimationID).
    Animation,
    /// Named by an [`AnimationTreeID`](crate::AnimationTreeID).
    AnimationTree,
    /// Named by a [`NavMeshID`](crate::NavMeshID).
    NavMesh,
    /// Named by a [`SoundFontID`](crate::SoundFontID).
    SoundFont,
}

/// The meshes that need no file.
pub const BUILT_IN_MESHES: [&str; 10] = [
    "__capsule__",
    "__cone__",
    "__cube__",
    "__cylinder__",
    "__plane__",
    "__quad__",
    "__sphere__",
    "__sq_pyr__",
    "__tri_prism__",
    "__tri_pyr__",
];
/// What `:name[N]` can pick out of a model.
pub const SELECTORS: [&str; 8] = [
    "mesh", "mat", "material", "skeleton", "anim", "tex", "texture", "img",
];

/// Turns the asset paths in a scene into IDs.
pub trait LoadAsset {
    /// The bits of the ID for the asset of this `kind` at `path`.
    fn load(&self, kind: AssetKind, path: &str) -> u64;
}

macro_rules! asset_ref {
    ($(#[$doc:meta])* $Ref:ident, $Id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $Ref {
            /// The hash of the source; nil if that is empty.
            pub id: $Id,
            /// The text that the asset comes from.
            pub source: Cow<'static, str>,
        }

        impl $Ref {
            /// A reference to `source`.
            pub fn new(source: impl Into<Cow<'static, str>>) -> Self {
                let source = source.into();
                let id = if source.is_empty() { $Id::nil() } else { $Id::from_string(&source) };
                Self { id, source }
            }

            /// Whether this refers to nothing, as the default does.
            pub fn is_empty(&self) -> bool {
                self.source.is_empty()
            }
        }

        impl AsRef<str> for $Ref {
            fn as_ref(&self) -> &str {
                &self.source
            }
        }

        asset_ref!(@from $Ref: &str, String, &String, &ResPath, ResPathBuf);
    };
    (@from $Ref:ident: $($Text:ty),*) => {$(
        impl From<$Text> for $Ref {
            fn from(source: $Text) -> Self {
                Self::new(String::from(source))
            }
        }
    )*};
}

asset_ref! {
    /// A tile set, by the path of its `.ptileset` file.
    TileSetRef, TileSetID
}

asset_ref! {
    /// A particle profile, by the path of its `.ppart` file or as inline text.
    ParticleProfileRef, ParticleProfileID
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_hashes_its_source_unless_empty() {
        let tiles = TileSetRef::from("res://a.ptileset");
        assert_eq!(tiles.id, TileSetID::from_string("res://a.ptileset"));
        assert_eq!(
            ParticleProfileRef::from(String::new()),
            ParticleProfileRef::default()
        );
    }
}
