//! Local and global transforms, in 2D and 3D.

use super::NodesModule;
use crate::lanes::Access;
use perro_ids::NodeID;
use perro_math::{Quaternion, Transform2D, Transform3D, Vector2, Vector3};
use perro_world::{Fit, Space};

impl<RT: Access> NodesModule<'_, RT> {
    #[inline(always)]
    fn local<S: Space>(&mut self, id: NodeID) -> Option<S> {
        self.0.read_node(id, Fit::Base, |node: &S::Node| **node)
    }

    #[inline(always)]
    fn edit_local<S: Space>(&mut self, id: NodeID, edit: impl FnOnce(&mut S)) -> bool {
        let edit = |node: &mut S::Node| edit(node);
        self.0.edit_node(id, Fit::Base, edit).is_some()
    }

    /// Sets one part of the global transform. The local transform's other parts keep their bits.
    #[inline(always)]
    fn set_global<S: Space, P: Copy>(
        &mut self,
        id: NodeID,
        value: P,
        part: fn(&mut S) -> &mut P,
    ) -> bool {
        let anchor = self.0.view("setting a global transform").nodes.anchor(id);
        let value = match anchor.and_then(|anchor| self.0.world::<S>(anchor)) {
            None => value,
            Some(frame) => {
                let mut world = frame;
                *part(&mut world) = value;
                *part(&mut S::inverse_compose(frame, world))
            }
        };
        self.edit_local(id, |local| *part(local) = value)
    }

    /// Turns a 3D node so that its -Z points at `target`, a point in the world.
    pub fn look_at_3d(&mut self, id: NodeID, target: Vector3, up: Vector3) -> bool {
        self.get_global_pos_3d(id)
            .is_some_and(|eye| self.set_global_rot_3d(id, Quaternion::looking_at(target - eye, up)))
    }
}

macro_rules! transform_calls {
    (
        $S:ty, $Vector:ty;
        $($get_local:ident $set_local:ident $get_global:ident $set_global:ident: $Part:ty = [$($field:tt)*];)*
        => $to_global_point:ident $to_local_point:ident $to_global:ident $to_local:ident
    ) => {
        impl<RT: Access> NodesModule<'_, RT> {
            $(
                /// Reads the node's transform relative to its parent.
                #[inline(always)]
                pub fn $get_local(&mut self, id: NodeID) -> Option<$Part> {
                    self.local::<$S>(id).map(|local| local $($field)*)
                }

                /// Writes the node's transform relative to its parent.
                #[inline(always)]
                pub fn $set_local(&mut self, id: NodeID, value: $Part) -> bool {
                    self.edit_local::<$S>(id, |local| (*local) $($field)* = value)
                }

                /// Reads the node's transform in the world.
                #[inline(always)]
                pub fn $get_global(&mut self, id: NodeID) -> Option<$Part> {
                    self.0.world::<$S>(id).map(|world| world $($field)*)
                }

                /// Stores the local value that gives the node this one in the world.
                #[inline]
                pub fn $set_global(&mut self, id: NodeID, value: $Part) -> bool {
                    self.set_global::<$S, $Part>(id, value, |all| &mut (*all) $($field)*)
                }
            )*

            /// Takes a point from the node's space to the world.
            #[inline]
            pub fn $to_global_point(&mut self, id: NodeID, point: $Vector) -> Option<$Vector> {
                Some(self.0.world::<$S>(id)?.transform_point(point))
            }

            /// Takes a point from the world to the node's space.
            #[inline]
            pub fn $to_local_point(&mut self, id: NodeID, point: $Vector) -> Option<$Vector> {
                Some(self.0.world::<$S>(id)?.inverse_transform_point(point))
            }

            /// Takes a transform from the node's space to the world.
            #[inline]
            pub fn $to_global(&mut self, id: NodeID, local: $S) -> Option<$S> {
                Some(<$S>::compose(self.0.world(id)?, local))
            }

            /// Takes a transform from the world to the node's space.
            #[inline]
            pub fn $to_local(&mut self, id: NodeID, global: $S) -> Option<$S> {
                Some(<$S>::inverse_compose(self.0.world(id)?, global))
            }
        }
    };
}

transform_calls! {
    Transform2D, Vector2;
    get_local_pos_2d set_local_pos_2d get_global_pos_2d set_global_pos_2d: Vector2 = [.position];
    get_local_rot_2d set_local_rot_2d get_global_rot_2d set_global_rot_2d: f32 = [.rotation];
    get_local_scale_2d set_local_scale_2d get_global_scale_2d set_global_scale_2d: Vector2 = [.scale];
    get_local_transform_2d set_local_transform_2d get_global_transform_2d set_global_transform_2d: Transform2D = [];
    => to_global_point_2d to_local_point_2d to_global_transform_2d to_local_transform_2d
}

transform_calls! {
    Transform3D, Vector3;
    get_local_pos_3d set_local_pos_3d get_global_pos_3d set_global_pos_3d: Vector3 = [.position];
    get_local_rot_3d set_local_rot_3d get_global_rot_3d set_global_rot_3d: Quaternion = [.rotation];
    get_local_scale_3d set_local_scale_3d get_global_scale_3d set_global_scale_3d: Vector3 = [.scale];
    get_local_transform_3d set_local_transform_3d get_global_transform_3d set_global_transform_3d: Transform3D = [];
    => to_global_point_3d to_local_point_3d to_global_transform_3d to_local_transform_3d
}
