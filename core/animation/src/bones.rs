//! Gives skeleton nodes their bones, and finds the bone that another node means.

use perro_assets::Assets;
use perro_ids::NodeID;
use perro_math::{Transform2D, Transform3D, Vector2};
use perro_nodes::{Bone2D, Bone3D, Skeleton2D, Skeleton3D};
use perro_source::nearest;
use perro_world::Nodes;

use crate::sample::quaternion;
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
                        let hint = hint(&name, node.bones.iter().map(|bone| &*bone.name));
                        warn(format!("`bones` names `{name}`, which is not a bone{hint}"));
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
            let missing = || format!("its skeleton has no bone `{name}`{}", hint(name, all));
            names
                .position(|it| it == name)
                .map(Some)
                .ok_or_else(missing)
        }
    }
}

/// What to add to a message about a bone that is not among `names`.
fn hint<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> String {
    nearest(name, names).map_or_else(String::new, |near| format!("; did you mean `{near}`?"))
}

/// The warning that a node does nothing.
pub(crate) fn idle(nodes: &Nodes, id: NodeID, cause: &str) -> String {
    format!(
        "`{}` does nothing: {cause}",
        nodes.name(id).map_or("", |name| name)
    )
}
