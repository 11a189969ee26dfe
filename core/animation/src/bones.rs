//! Gives skeleton nodes their bones, and moves the nodes that follow one.

use perro_assets::Assets;
use perro_ids::NodeID;
use perro_math::{Transform2D, Transform3D, Vector2};
use perro_nodes::{Bone2D, Bone3D, BoneAttachment2D, BoneAttachment3D, Skeleton2D, Skeleton3D};
use perro_source::nearest;
use perro_world::Nodes;

use crate::text::quaternion;
use crate::{ArchivedPlace, ArchivedSkeleton, Skeleton};

impl From<&ArchivedPlace> for Transform2D {
    fn from(place: &ArchivedPlace) -> Self {
        let flat = |[x, y, _]: [f32; 3]| Vector2::new(x, y);
        let [position, scale] = [place.position, place.scale].map(|it| flat(it.map(f32::from)));
        Self::new(position, place.rotation[0].to_native(), scale)
    }
}

impl From<&ArchivedPlace> for Transform3D {
    fn from(place: &ArchivedPlace) -> Self {
        let [position, scale] = [place.position, place.scale].map(|it| it.map(f32::from).into());
        Self::new(position, quaternion(place.rotation.map(f32::from)), scale)
    }
}

macro_rules! bones {
    ($($name:ident: $Bone:ident, $is_2d:literal, $fault:literal;)*) => {$(
        /// A skeleton's bones, at rest. The error says that it is of the other dimension.
        pub fn $name(skeleton: &ArchivedSkeleton) -> Result<Vec<$Bone>, &'static str> {
            let bones = skeleton.bones.iter().map(|bone| $Bone {
                name: bone.name.to_string().into(),
                parent: bone.parent.to_native(),
                rest: (&bone.rest).into(),
                pose: (&bone.rest).into(),
                inv_bind: (&bone.inv_bind).into(),
            });
            (skeleton.is_2d == $is_2d).then(|| bones.collect()).ok_or($fault)
        }
    )*};
}

bones! {
    bones_2d: Bone2D, true, "holds 3D bones, but 2D ones are wanted";
    bones_3d: Bone3D, false, "holds 2D bones, but 3D ones are wanted";
}

/// Gives a new skeleton node the bones of its file, in the scene's starting pose.
pub fn load_bones(nodes: &mut Nodes, id: NodeID, assets: &Assets, mut warn: impl FnMut(String)) {
    macro_rules! load {
        ($Skeleton:ty, $bones:ident) => {
            nodes.with_mut(id, |node: &mut $Skeleton| {
                let poses = std::mem::take(&mut node.starting_poses);
                match assets
                    .get_path::<Skeleton>(&node.source)
                    .map(|file| $bones(&file))
                {
                    Some(Ok(bones)) => node.bones = bones,
                    Some(Err(fault)) => return warn(format!("`{}` {fault}", node.source)),
                    // The store has said why.
                    None if !node.source.is_empty() => return,
                    None => {}
                }
                for (name, given) in poses {
                    let Some(index) = node.bone_index(&name) else {
                        let near = nearest(&name, node.bones.iter().map(|bone| &*bone.name));
                        let hint = near.map(|near| format!("; did you mean `{near}`?"));
                        warn(format!(
                            "`bones` names `{name}`, which is not a bone{}",
                            hint.unwrap_or_default()
                        ));
                        continue;
                    };
                    let pose = &mut node.bones[index].pose;
                    pose.position = given.position.unwrap_or(pose.position);
                    pose.rotation = given.rotation.unwrap_or(pose.rotation);
                    pose.scale = given.scale.unwrap_or(pose.scale);
                }
            })
        };
    }
    load!(Skeleton2D, bones_2d);
    load!(Skeleton3D, bones_3d);
    nodes.with_mut(id, Skeleton3D::refresh_inv_bind_cache);
}

/// Changes when a script gives a skeleton another list of bones, or one of another length.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(usize, usize);

impl Stamp {
    pub(crate) fn of(nodes: &Nodes, id: NodeID) -> Option<Self> {
        (nodes.with(id, |it: &Skeleton3D| {
            Self(it.bones.as_ptr().addr(), it.bones.len())
        }))
        .or_else(|| {
            nodes.with(id, |it: &Skeleton2D| {
                Self(it.bones.as_ptr().addr(), it.bones.len())
            })
        })
    }
}

/// The bone that a node means among those of these `names`. An error says why there is none.
pub(crate) fn find_bone<'a>(
    index: i32,
    name: &str,
    mut names: impl ExactSizeIterator<Item = &'a str> + Clone,
) -> Result<Option<usize>, String> {
    match usize::try_from(index) {
        Ok(index) if index < names.len() => Ok(Some(index)),
        Err(_) if name.is_empty() => Ok(None),
        Ok(_) => Err(format!("its skeleton has no bone {index}")),
        Err(_) => {
            let all = names.clone();
            names.position(|it| it == name).map(Some).ok_or_else(|| {
                let hint = nearest(name, all).map(|near| format!("; did you mean `{near}`?"));
                format!(
                    "its skeleton has no bone `{name}`{}",
                    hint.unwrap_or_default()
                )
            })
        }
    }
}

/// The warning that a node does nothing.
pub(crate) fn idle(nodes: &Nodes, id: NodeID, cause: &str) -> String {
    format!(
        "`{}` does nothing: {cause}",
        nodes.name(id).map_or("", |name| name)
    )
}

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
