//! Bones, and the nodes that follow, bend and swing them.

use std::borrow::Cow;

use perro_baked::Value;
use perro_ids::NodeID;
use perro_math::{Matrix4, Transform2D, Transform3D, Vector2, Vector3};

use super::{Node2D, Node3D};
use crate::declare::{both, declare, words};
use crate::keys::{Expected, Fault, Read, Reader, readers};

const POSES: &str =
    "bone names with their poses, as `{ Jaw = { position = .. rotation_deg = .. } }`";

#[derive(Default)]
struct Named<T>(Vec<(String, T)>);

mod poses {
    use perro_math::{Quaternion, Vector2, Vector3};

    use crate::declare::declare;

    declare! {
        /// The parts of a bone's starting pose that a scene replaces.
        record Pose2D: Copy {
            /// The offset from the parent bone.
            position: Option<Vector2>;
            /// The turn, in radians.
            rotation: Option<f32>;
            /// The turn, in degrees.
            key rotation_deg => |pose, degrees: f32| pose.rotation = Some(degrees.to_radians());
            /// The stretch along each axis.
            scale: Option<Vector2>;
        }
    }

    declare! {
        /// The parts of a bone's starting pose that a scene replaces.
        record Pose3D: Copy {
            /// The offset from the parent bone.
            position: Option<Vector3>;
            /// A quaternion, or Euler angles in radians.
            rotation: Option<Quaternion>;
            /// Euler angles in degrees.
            key rotation_deg => |pose, degrees: Vector3| {
                let [x, y, z] = [degrees.x, degrees.y, degrees.z].map(f32::to_radians);
                pose.rotation = Some(Quaternion::from_euler_xyz(x, y, z));
            };
            /// The stretch along each axis.
            scale: Option<Vector3>;
        }
    }
}

macro_rules! skeleton {
    ($Skeleton:ident: $Base:ident, $Bone:ident, $Transform:ident, $Pose:ident { $($rows:tt)* }) => {
        declare! {
            /// A tree of bones.
            node $Skeleton: $Base {
                /// The file that the bones come from.
                script source: Cow<'static, str>;
                /// The file that the bones come from.
                key skeleton => source;
                /// The bones.
                script bones: Vec<$Bone>;
                /// What the scene's `bones` key says, until the scene's load applies it.
                hidden starting_poses: Vec<(String, poses::$Pose)>;
                /// The starting pose of single bones, by name.
                key bones => |own, poses: Named<poses::$Pose>| own.starting_poses = poses.0;
                $($rows)*
            }
        }

        readers! {
            Named<poses::$Pose>: Expected::Other(POSES), |reader| {
                Value::Object(entries) => {
                    let mut poses = Vec::new();
                    for (bone, pose) in entries {
                        reader.at(format_args!(".{bone}"), |reader| {
                            poses.push((bone.clone(), reader.new_value(pose)?));
                            Ok(())
                        });
                    }
                    Some(Self(poses))
                },
            };
        }

        declare! {
            /// One bone of a skeleton.
            record $Bone {
                /// What clips and scripts call it.
                name: Cow<'static, str>;
                /// The index of its parent, or -1.
                parent: i32 = -1;
                /// Its place at rest, relative to its parent.
                script rest: $Transform;
                /// Its place now, relative to its parent.
                script pose: $Transform;
                /// Takes the mesh's space into the bone's.
                script inv_bind: $Transform;
            }
        }

        impl $Skeleton {
            /// The index of the first bone of this name.
            pub fn bone_index(&self, name: &str) -> Option<usize> {
                self.bones.iter().position(|bone| bone.name == name)
            }

            /// The name of a bone.
            pub fn bone_name(&self, index: usize) -> Option<&str> {
                self.bones.get(index).map(|bone| &*bone.name)
            }
        }
    };
}

skeleton!(Skeleton2D: Node2D, Bone2D, Transform2D, Pose2D {});
skeleton!(Skeleton3D: Node3D, Bone3D, Transform3D, Pose3D {
    /// Each bone's `inv_bind`, as of the last `refresh_inv_bind_cache`.
    hidden inv_bind_cache: Vec<Matrix4>;
});

impl Skeleton3D {
    /// Brings [`inv_bind_mats`](Self::inv_bind_mats) up to date with `bones`.
    pub fn refresh_inv_bind_cache(&mut self) {
        self.inv_bind_cache.clear();
        let matrices = self
            .bones
            .iter()
            .map(|bone| Matrix4(bone.inv_bind.to_mat4()));
        self.inv_bind_cache.extend(matrices);
    }

    /// Each bone's `inv_bind` as a matrix.
    pub fn inv_bind_mats(&self) -> &[Matrix4] {
        &self.inv_bind_cache
    }
}

/// A bone by its index, or else by its name.
#[derive(Default)]
struct BoneKey(i32, Cow<'static, str>);

readers! {
    BoneKey: Expected::Other("a bone's index or name"), |reader| {
        number @ Value::Number(_) => Some(Self(reader.new_value(number)?, Cow::Borrowed(""))),
        Value::Text(name) | Value::Word(name) => Some(Self(-1, name.clone().into())),
    };
}

both! {
    /// Follows one bone of a skeleton.
    BoneAttachment2D, BoneAttachment3D {
        /// The skeleton.
        skeleton: NodeID, unquoted();
        /// The bone, or -1 for the one that `bone_name` names.
        script bone_index: i32 = -1 => script 0;
        /// The bone, while `bone_index` is -1.
        script bone_name: Cow<'static, str>;
        /// The bone: its index or its name.
        key bone_index | bone => |own, bone: BoneKey| BoneKey(own.bone_index, own.bone_name) = bone;
    }
}

both! {
    /// Bends a chain of bones so that its end reaches this node.
    IKTarget2D, IKTarget3D {
        /// The chain, and how it is solved.
        script params: IKTargetParams;
        /// The bone at the end of the chain, while `params.bone_index` is -1.
        script bone_name: Cow<'static, str>;
        /// The bone at the end of the chain: its index or its name.
        key bone_index | bone => |own, bone: BoneKey| BoneKey(own.params.bone_index, own.bone_name) = bone;
        /// A node that the chain bends towards. With one, a chain of two bones is solved exactly.
        pole: NodeID, unquoted();
        flat "" => params;
    }
}

declare! {
    /// A chain of bones, and how it is bent towards a target.
    record IKTargetParams: Copy {
        /// The skeleton.
        skeleton: NodeID, unquoted();
        /// The bone at the end of the chain, or -1 for none.
        script bone_index: i32 = -1;
        /// How many bones above that one turn.
        chain_length: u32 = 2;
        /// The most passes to make.
        iterations | iters: u32 = 8;
        /// The distance that counts as reached.
        tolerance: f32 = 0.01;
        /// The share of the bend that is used.
        weight: f32 = 1.0, range(0.0, 1.0);
        /// Turns the last bone as the target is turned.
        match_rotation: bool = true;
        /// The method.
        solver: IKTargetSolver;
    }
}

words! {
    /// A method of bending a chain.
    pub enum IKTargetSolver {
        FABRIK = fabrik,
        CCD = ccd,
    }
}

macro_rules! chain {
    ($($table:tt)*) => { declare! { $($table)*
        /// The skeleton.
        skeleton: NodeID, unquoted();
        /// The bone at the end of the chain, or -1 for the one that `bone_name` names.
        script bone_index: i32 = -1;
        /// That bone, while `bone_index` is -1.
        script bone_name: Cow<'static, str>;
        /// The bone at the end of the chain: its index or its name.
        key bone_index | bone => |own, bone: BoneKey| BoneKey(own.bone_index, own.bone_name) = bone;
        /// How many bones above that one swing.
        chain_length: u32 = 4;
        /// Whether the chain swings.
        enabled: bool = true;
        /// The share of speed that each step takes away.
        damping: f32 = 0.08, range(0.0, 1.0);
        /// The pull towards the shape at rest.
        stiffness: f32 = 0.35, range(0.0, 1.0);
        /// The thickness of the chain, for collisions.
        radius: f32 = 0.05;
        /// Whether bone colliders push the chain.
        collisions | collision: bool = true;
        /// The passes that each step makes.
        iterations | iters: u32 = 3;
    } };
}

declare! {
    /// Lets a chain of bones swing from its top.
    node PhysicsBoneChain2D: Node2D {
        /// The pull on the chain.
        gravity: Vector2 = Vector2::new(0.0, -9.81);
        use chain;
    }
}

declare! {
    /// Lets a chain of bones swing from its top.
    node PhysicsBoneChain3D: Node3D {
        /// The pull on the chain.
        gravity: Vector3 = Vector3::new(0.0, -9.81, 0.0);
        use chain;
    }
}

both! {
    /// Pushes bone chains out of its collision shape children, and affects nothing else.
    BoneCollider2D, BoneCollider3D {
        /// Whether it pushes.
        enabled: bool = true;
    }
}
