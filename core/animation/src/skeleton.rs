//! The baked form of a skeleton.

use perro_assets::{Asset, FileId, Kind, require};
use rkyv::{Archive, Serialize};

/// The bones of a `.pskel` file, or of a glTF skin.
#[derive(Clone, Debug, Default, PartialEq, Archive, Serialize)]
pub struct Skeleton {
    /// Whether it is for a `Skeleton2D`.
    pub is_2d: bool,
    /// A bone's index is its place here.
    pub bones: Vec<Bone>,
}

/// One bone of a [`Skeleton`].
#[derive(Clone, Debug, PartialEq, Archive, Serialize)]
pub struct Bone {
    /// What clips and scripts call it.
    pub name: String,
    /// The index of its parent, before or after it, or -1. Readers must expect cycles.
    pub parent: i32,
    /// Its place at rest, relative to its parent.
    pub rest: Place,
    /// Takes the mesh's space into the bone's.
    pub inv_bind: Place,
}

/// A transform. A 2D one uses x and y, and has its angle in `rotation[0]`.
#[derive(Clone, Copy, Debug, PartialEq, Archive, Serialize)]
pub struct Place {
    /// The translation.
    pub position: [f32; 3],
    /// A quaternion, as x, y, z, w.
    pub rotation: [f32; 4],
    /// The scale.
    pub scale: [f32; 3],
}

impl Place {
    /// No change, in 2D as in 3D.
    pub const IDENTITY: Self = Self {
        position: [0.0; 3],
        rotation: [0.0, 0.0, 0.0, 1.0],
        scale: [1.0; 3],
    };
}

impl Asset for Skeleton {
    const KIND: Kind = Kind::Skeleton;
    type Id = FileId;

    fn check(skeleton: &ArchivedSkeleton) -> Result<(), &'static str> {
        let known = -1..skeleton.bones.len() as i64;
        let mut parents = skeleton.bones.iter().map(|it| it.parent.to_native());
        let are_known = parents.all(|parent| known.contains(&parent.into()));
        require(are_known, "a bone's parent does not exist")
    }
}
