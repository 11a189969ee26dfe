//! Clips, blend trees and skeletons.

mod cues;
mod players;

pub(crate) use cues::Rigged;
pub use players::{AnimPlayerModule, AnimTreeModule};

use super::assets::{asset_module, create, from_text, path_with_hash};
use perro_animation::{
    ArchivedSkeleton, BlendTree, Clip, Skeleton, bones_2d, bones_3d, import_clip, import_skeleton,
    import_tree,
};
use perro_assets::Baked;
use perro_ids::{AnimationID, AnimationTreeID};
use perro_nodes::{Bone2D, Bone3D};
use std::sync::Arc;

asset_module! {
    /// Animation clips.
    Animations -> AnimationsModule: Clip, AnimationID
}

asset_module! {
    /// Blend trees.
    AnimationTrees -> AnimationTreesModule: BlendTree, AnimationTreeID
}

/// What a script can learn of a clip.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationClip {
    /// Its own name.
    pub name: String,
    /// Frames a second.
    pub fps: f32,
    /// The highest frame, plus one.
    pub total_frames: u32,
    /// The names that bindings tie to nodes.
    pub objects: Vec<String>,
}

impl AnimationClip {
    /// The highest frame, plus one.
    pub fn frame_count(&self) -> u32 {
        self.total_frames
    }
}

/// What a script can learn of a blend tree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnimationTreeAsset {
    /// Its own name.
    pub name: String,
    /// The names of its slots, in order.
    pub slots: Vec<String>,
}

impl AnimationsModule<'_> {
    /// Adds a clip from the text of a `.panim` file. Nil, after a warning, if that is not valid.
    pub fn create_from_bytes(&self, bytes: &[u8]) -> AnimationID {
        create::<Clip>(self.0, from_text(self.0, import_clip, "bytes.panim", bytes))
    }

    /// A description of the clip.
    pub fn get(&self, id: AnimationID) -> Option<Arc<AnimationClip>> {
        self.0.loaded::<Clip>(id)?;
        self.0.derived(id, |clip: Baked<Clip>| AnimationClip {
            name: clip.name.to_string(),
            fps: clip.fps.to_native(),
            total_frames: (clip.last_frame.to_native() as u32).saturating_add(1),
            objects: clip.objects.iter().map(|it| it.name.to_string()).collect(),
        })
    }
}

impl AnimationTreesModule<'_> {
    /// Adds a tree from the text of a `.panimtree` file. Nil, after a warning, if that is not valid.
    pub fn create_from_bytes(&self, bytes: &[u8]) -> AnimationTreeID {
        let tree = from_text(self.0, import_tree, "bytes.panimtree", bytes);
        create::<BlendTree>(self.0, tree)
    }

    /// A description of the tree.
    pub fn get(&self, id: AnimationTreeID) -> Option<Arc<AnimationTreeAsset>> {
        self.0.loaded::<BlendTree>(id)?;
        self.0
            .derived(id, |tree: Baked<BlendTree>| AnimationTreeAsset {
                name: tree.name.to_string(),
                slots: tree.slots.iter().map(|it| it.name.to_string()).collect(),
            })
    }
}

crate::calls::resource_modules! {
    /// The bones in skeleton files. After a failure, which is reported, the list is empty.
    Skeletons -> SkeletonsModule, "loading bones";
}

type Convert<B> = fn(&ArchivedSkeleton) -> Result<Vec<B>, &'static str>;

macro_rules! loads {
    ($($load:ident, $hashed:ident -> $Bone:ty: $convert:ident;)*) => {$(
        /// The bones of a skeleton file or of a glTF skin, at rest.
        pub fn $load(&self, path: impl AsRef<str>) -> Vec<$Bone> {
            self.load(path.as_ref(), $convert)
        }

        /// The same, by the hash of the path.
        pub fn $hashed(&self, hash: u64) -> Vec<$Bone> {
            self.$load(path_with_hash(self.0, hash))
        }
    )*};
}

impl SkeletonsModule<'_> {
    loads! {
        load_bones, load_bones_hashed -> Bone3D: bones_3d;
        load_bones_2d, load_bones_2d_hashed -> Bone2D: bones_2d;
        load_bones_3d, load_bones_3d_hashed -> Bone3D: bones_3d;
    }

    /// The bones in the text of a `.pskel2d` file.
    pub fn load_bones_2d_from_bytes(&self, bytes: &[u8]) -> Vec<Bone2D> {
        self.parse("bytes.pskel2d", bytes, bones_2d)
    }

    /// The bones in the text of a `.pskel3d` file.
    pub fn load_bones_3d_from_bytes(&self, bytes: &[u8]) -> Vec<Bone3D> {
        self.parse("bytes.pskel3d", bytes, bones_3d)
    }

    fn load<B>(&self, path: &str, convert: Convert<B>) -> Vec<B> {
        let file = self.0.get_path::<Skeleton>(path);
        let bones = file.map_or(Ok(Vec::new()), |file| convert(&file));
        self.or_none(bones.map_err(|fault| format!("`{path}` {fault}")))
    }

    fn parse<B>(&self, name: &str, bytes: &[u8], convert: Convert<B>) -> Vec<B> {
        let file = from_text::<Skeleton>(self.0, import_skeleton, name, bytes);
        self.or_none(file.and_then(|file| Ok(convert(&file)?)))
    }

    fn or_none<B>(&self, bones: Result<Vec<B>, String>) -> Vec<B> {
        bones.unwrap_or_else(|cause| {
            let cause = cause.trim_start_matches("error: ");
            self.0.warn(&format!("warning: cannot load bones: {cause}"));
            Vec::new()
        })
    }
}
