//! Bends bones after the clips have posed them: first towards IK targets, then as chains that swing.
//!
//! Both work in world space and in 3D, where the 2D world is the plane Z = 0. Skeletons are bent side by side,
//! each on a copy of its bones. A bend is taken back before the next, unless a clip or a script has posed that
//! bone since, so it never adds up.

mod colliders;
mod limb;
mod reach;
mod swing;

use perro_ids::NodeID;
use perro_jobs::Pacer;
use perro_nodes::{
    IKTarget2D, IKTarget3D, PhysicsBoneChain2D, PhysicsBoneChain3D, Skeleton2D, Skeleton3D,
};
use perro_world::{Nodes, Time};
use rustc_hash::FxHashMap;

use crate::bones::{find_bone, idle};
use crate::sample::{Numbers, quaternion};
use colliders::Colliders;
use limb::{Joint, Limb, Pose};
use reach::{Goal, Reach};
use swing::{Material, Swing};

#[derive(Default)]
pub(crate) struct Bending {
    /// Each bender with its skeleton, as of this frame and as `groups` has them.
    wanted: [Vec<(NodeID, NodeID)>; 2],
    groups: Vec<Group>,
    colliders: Colliders,
    pacer: Pacer,
}

/// One skeleton, and all that bends it.
#[derive(Default)]
struct Group {
    skeleton: NodeID,
    benders: Vec<Bender>,
    joints: Vec<Joint>,
    /// For each bone that is bent: its rotation before and after, as the node holds them.
    bent: Vec<(usize, Numbers, Numbers)>,
    /// The rotations that the node has yet to get.
    writes: Vec<(usize, Numbers)>,
    limb: Limb,
    warnings: Vec<String>,
}

#[derive(Default)]
struct Bender {
    id: NodeID,
    is_held: bool,
    reach: Reach,
    swing: Swing,
}

/// Gives `$work` for whichever of the types the node is.
macro_rules! either {
    ($nodes:ident, $id:expr, $($Type:ident)|+, |$it:ident| $work:expr) => {
        None$(.or_else(|| $nodes.with($id, |$it: &$Type| $work)))+
    };
}

impl Bending {
    /// Sorts the nodes in `benders` by their skeletons.
    pub(crate) fn list(
        &mut self,
        nodes: &Nodes,
        benders: &[Vec<NodeID>],
        is_held: &dyn Fn(NodeID) -> bool,
    ) {
        let [wanted, known] = &mut self.wanted;
        wanted.clear();
        wanted.extend(benders.iter().flatten().filter_map(|&id| {
            let skeleton = either!(nodes, id, IKTarget2D | IKTarget3D, |it| it.params.skeleton);
            Some((
                id,
                skeleton.or_else(|| {
                    either!(nodes, id, PhysicsBoneChain2D | PhysicsBoneChain3D, |it| it
                        .skeleton)
                })?,
            ))
        }));
        if wanted != known {
            known.clone_from(wanted);
            let old = self
                .groups
                .iter_mut()
                .flat_map(|group| group.benders.drain(..));
            let mut old = FxHashMap::from_iter(old.map(|it| (it.id, it)));
            let mut places =
                FxHashMap::from_iter(self.groups.iter().map(|it| it.skeleton).zip(0..));
            for &(id, skeleton) in &*wanted {
                let place = *places.entry(skeleton).or_insert_with(|| {
                    self.groups.push(Group {
                        skeleton,
                        ..Group::default()
                    });
                    self.groups.len() - 1
                });
                self.groups[place]
                    .benders
                    .push(old.remove(&id).unwrap_or(Bender {
                        id,
                        ..Bender::default()
                    }));
            }
        }
        for bender in self.groups.iter_mut().flat_map(|group| &mut group.benders) {
            bender.is_held = is_held(bender.id);
        }
    }

    pub(crate) fn bend(&mut self, nodes: &mut Nodes, time: &Time, warnings: &mut Vec<String>) {
        if self.groups.is_empty() {
            return;
        }
        self.colliders.gather(nodes, warnings);
        let (frozen, colliders) = (&*nodes, &self.colliders);
        (self.pacer).for_each_mut(self.wanted[0].len(), &mut self.groups, |_, it| {
            it.solve(frozen, colliders, time)
        });
        for group in &mut self.groups {
            warnings.append(&mut group.warnings);
            let writes = &mut group.writes;
            if !writes.is_empty() {
                nodes.with_mut(group.skeleton, |own: &mut Skeleton3D| {
                    writes
                        .drain(..)
                        .for_each(|(bone, it)| own.bones[bone].pose.rotation = quaternion(it));
                });
                nodes.with_mut(group.skeleton, |own: &mut Skeleton2D| {
                    writes
                        .drain(..)
                        .for_each(|(bone, [angle, ..])| own.bones[bone].pose.rotation = angle);
                });
            }
        }
        self.groups.retain(|group| !group.benders.is_empty());
    }
}

impl Group {
    fn solve(&mut self, nodes: &Nodes, colliders: &Colliders, time: &Time) {
        let (skeleton, joints) = (self.skeleton, &mut self.joints);
        joints.clear();
        either!(nodes, skeleton, Skeleton3D | Skeleton2D, |own| {
            joints.extend(
                own.bones
                    .iter()
                    .map(|bone| Joint::new(bone.parent, bone.pose)),
            );
        });
        let is_flat = nodes.kind(skeleton) == Some(perro_nodes::NodeType::Skeleton2D);
        for (bone, before, after) in self.bent.drain(..) {
            if let Some(joint) = joints.get_mut(bone).filter(|it| it.found == after) {
                joint.take_back(before, is_flat);
            }
        }
        for bender in &mut self.benders {
            if let Err(cause) =
                bender.bend(nodes, skeleton, joints, &mut self.limb, colliders, time)
            {
                self.warnings.push(idle(nodes, bender.id, &cause));
            }
        }
        for (bone, joint) in joints.iter().enumerate() {
            let after = joint.result(is_flat);
            self.bent
                .extend((after != joint.unbent).then_some((bone, joint.unbent, after)));
            self.writes
                .extend((after != joint.found).then_some((bone, after)));
        }
    }
}

impl Bender {
    fn bend(
        &mut self,
        nodes: &Nodes,
        skeleton: NodeID,
        joints: &mut [Joint],
        limb: &mut Limb,
        colliders: &Colliders,
        time: &Time,
    ) -> Result<(), String> {
        let id = self.id;
        let Some((own, is_flat)) = Pose::of(nodes, id).filter(|_| !skeleton.is_nil()) else {
            return Ok(());
        };
        let mut find = |index, name: &str, links| {
            let root = Pose::of(nodes, skeleton).filter(|it| it.1 == is_flat);
            let end = either!(nodes, skeleton, Skeleton3D | Skeleton2D, |own| {
                find_bone(index, name, own.bones.iter().map(|bone| &*bone.name))
            });
            match root.zip(end) {
                Some(((root, _), end)) => {
                    Ok(end?.is_some_and(|end| limb.find(joints, root, end, links, is_flat)))
                }
                None if nodes.contains(skeleton) => {
                    Err("its `skeleton` is not a skeleton of its dimension".to_owned())
                }
                None => Ok(false),
            }
        };
        let target = either!(nodes, id, IKTarget2D | IKTarget3D, |it| {
            let pole = Pose::of(nodes, it.pole).map(|pole| pole.0.position);
            let goal = Goal {
                pose: own,
                pole,
                params: it.params,
            };
            Ok::<_, String>(
                find(it.params.bone_index, &it.bone_name, it.params.chain_length)?.then_some(goal),
            )
        });
        let chain = either!(nodes, id, PhysicsBoneChain2D | PhysicsBoneChain3D, |it| {
            let material = Material {
                gravity: perro_world::PhysicsVector::widen(it.gravity).into(),
                damping: it.damping,
                stiffness: it.stiffness,
                radius: it.collisions.then_some(it.radius),
                iterations: it.iterations,
            };
            Ok::<_, String>(
                (it.enabled && find(it.bone_index, &it.bone_name, it.chain_length)?)
                    .then_some(material),
            )
        });
        match (target.transpose()?.flatten(), chain.transpose()?.flatten()) {
            (Some(goal), _) => self.reach.solve(limb, &goal),
            (_, Some(material)) => {
                let steps = if self.is_held { 0 } else { time.steps };
                self.swing
                    .advance(limb, &material, colliders, steps, time.fixed_delta);
            }
            (None, None) => {
                self.swing.rest();
                return Ok(());
            }
        }
        limb.store(joints);
        Ok(())
    }
}
