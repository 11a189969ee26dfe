//! Clips, blend trees and skeletons, and playing them.

mod attachments;
mod bend;
mod bones;
mod clip;
mod panim;
mod panimtree;
mod play;
mod property;
mod pskel;
mod retarget;
mod sample;
mod skeleton;
mod sprites;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub use bones::{bones_2d, bones_3d, load_bones};
pub use clip::*;
pub use panim::{import_clip, retarget_panim, to_panim};
pub use panimtree::import_tree;
pub use play::{Animator, Cue, Cues, Due, name_slots};
pub use property::Property;
pub use pskel::import_skeleton;
pub use retarget::import_retarget;
pub use skeleton::*;
pub use tree::*;
