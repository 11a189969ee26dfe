//! A skin becomes a skeleton whose first bones are its joints, in the order that meshes count.

use glam::Mat4;
use gltf_json::Root;
use perro_animation::{Bone, Place, Skeleton};

use crate::accessor::Reader;
use crate::buffers::Data;
use crate::error::Result;
use crate::names::{self, Unique};
use crate::tree::{Rig, Tree, Trs};

/// The name of each bone. No two are the same, since clips find bones by name.
pub(crate) fn bone_names(root: &Root, rig: &Rig) -> Vec<String> {
    let mut unique = Unique::default();
    let name = |&node: &usize| unique.take(names::of_node(root, node), node);
    rig.bones.iter().map(name).collect()
}

/// The skeleton of a skin, and whether a bind matrix had a shear, which a bone cannot hold.
pub(crate) fn build(data: &Data<'_>, tree: &Tree, index: usize) -> Result<(Skeleton, bool)> {
    let (skin, rig) = (&data.root.skins[index], &tree.rigs[index]);
    let joints = Vec::from_iter(0..skin.joints.len() as u32);
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) => Reader::new(data, accessor, &[16])?.finite(Some(&joints))?,
        None => Vec::new(),
    };
    let (mut skeleton, mut sheared) = (Skeleton::default(), false);
    for (bone, name) in bone_names(data.root, rig).into_iter().enumerate() {
        let node = rig.bones[bone];
        let matrix = (matrices.get(bone)).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
        let inv_bind = Trs::of(matrix).finite()?;
        let tolerance = inv_bind.scale.abs().max_element() * 0.01;
        sheared |= !inv_bind.matrix().abs_diff_eq(matrix, tolerance);
        let parent = tree.parents[node].and_then(|parent| rig.bone_of.get(&parent));
        skeleton.bones.push(Bone {
            name,
            parent: parent.map_or(-1, |&parent| parent as i32),
            rest: place(tree.transforms[node]),
            inv_bind: place(inv_bind),
        });
    }
    Ok((skeleton, sheared))
}

fn place(transform: Trs) -> Place {
    Place {
        position: transform.position.into(),
        rotation: transform.rotation.into(),
        scale: transform.scale.into(),
    }
}
