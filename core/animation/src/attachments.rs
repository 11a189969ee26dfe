//! Moves the nodes that follow a bone.

use perro_ids::NodeID;
use perro_math::{Transform2D, Transform3D};
use perro_nodes::{BoneAttachment2D, BoneAttachment3D, Skeleton2D, Skeleton3D};
use perro_world::Nodes;

use crate::bones::{find_bone, idle};

#[derive(Default)]
pub(crate) struct Attachments {
    pub(crate) ids: Vec<NodeID>,
    /// A bone and its ancestors.
    chain: Vec<usize>,
}

impl Attachments {
    pub(crate) fn follow(&mut self, nodes: &mut Nodes, warnings: &mut Vec<String>) {
        let chain = &mut self.chain;
        macro_rules! follow {
            ($id:ident, $Attachment:ty, $Skeleton:ty, $Space:ty) => {
                let named = |it: &$Attachment| {
                    let bone = nodes.with(it.skeleton, |own: &$Skeleton| {
                        find_bone(
                            it.bone_index,
                            &it.bone_name,
                            own.bones.iter().map(|bone| &*bone.name),
                        )
                    });
                    let warn = |cause: String| warnings.push(idle(nodes, $id, &cause));
                    Some((it.skeleton, bone?.map_err(warn).ok()??))
                };
                if let Some(Some((skeleton, bone))) = nodes.with($id, named)
                    && let Some(top) = nodes.world::<$Space>(skeleton)
                    && let Some(Some(world)) = nodes.with(skeleton, |skeleton: &$Skeleton| {
                        let bones = &skeleton.bones;
                        let known =
                            |bone: i32| usize::try_from(bone).ok().filter(|&it| it < bones.len());
                        let upwards =
                            std::iter::successors(Some(bone), |&it| known(bones[it].parent));
                        chain.clear();
                        // Parents may form a cycle.
                        chain.extend(upwards.take(bones.len()));
                        let poses = chain.iter().rev().map(|&it| bones[it].pose);
                        (!chain.is_empty()).then(|| poses.fold(top, <$Space>::compose))
                    })
                    && nodes.world($id) != Some(world)
                {
                    nodes.set_world($id, world);
                }
            };
        }
        for &id in &self.ids {
            follow!(id, BoneAttachment2D, Skeleton2D, Transform2D);
            follow!(id, BoneAttachment3D, Skeleton3D, Transform3D);
        }
    }
}
