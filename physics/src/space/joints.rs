//! Joint nodes into Rapier. A joint holds whenever both its bodies are simulated, in whichever
//! order the three came to be.

use std::collections::BTreeMap;

use perro_ids::NodeID;
use perro_world::Nodes;

use super::dim::*;
use super::queries::unit;
use super::{BODY_TYPES, Solver};
use crate::limits::{AMOUNT, SIGNED, within};

/// What a joint forbids.
#[derive(Clone, Copy, PartialEq)]
pub struct JointKind {
    pub locked: JointAxesMask,
    /// The X axis of the joint's frame, in each body's local space.
    pub axis: Vector,
    /// The least and the greatest distance between the anchors.
    pub range: Option<[f32; 2]>,
}

impl JointKind {
    pub fn locking(locked: JointAxesMask) -> Self {
        Self {
            locked,
            axis: Vector::X,
            range: None,
        }
    }
}

/// All that a joint is made from.
#[derive(Clone, Copy, PartialEq)]
pub struct JointCopy {
    pub kind: JointKind,
    pub bodies: [NodeID; 2],
    pub anchors: [Vector; 2],
    pub collide: bool,
}

/// Reads a joint node, if it is enabled.
macro_rules! read_joint {
    ($nodes:ident, $id:ident, |$node:ident: $Node:ty| $kind:expr) => {
        $nodes.with($id, |$node: &$Node| {
            $node.enabled.then(|| JointCopy {
                kind: $kind,
                bodies: [$node.body_a, $node.body_b],
                anchors: [$node.anchor_a, $node.anchor_b].map(vector),
                collide: $node.collide_connected,
            })
        })?
    };
}
pub(crate) use read_joint;

impl JointCopy {
    /// Rapier limits a distance from above only. A strut limits one axis from both sides instead,
    /// and that axis is aimed from anchor to anchor before each step.
    fn is_strut(&self) -> bool {
        self.kind.range.is_some_and(|[least, _]| least > 0.0)
    }

    fn fault(&self, nodes: &Nodes) -> Option<&'static str> {
        let mut kinds = self.bodies.iter().filter_map(|&body| nodes.kind(body));
        let is_range = |range: [f32; 2]| within(range, AMOUNT) && range[0] <= range[1];
        if kinds.any(|kind| !BODY_TYPES.contains(&kind)) {
            Some("names a node that is not a body of its dimension")
        } else if self.bodies[0] == self.bodies[1] && !self.bodies[0].is_nil() {
            Some("names one body twice")
        } else if !self.anchors.iter().all(|&anchor| within(anchor, SIGNED)) {
            Some("has an anchor that is out of range")
        } else if unit(self.kind.axis).is_none() {
            Some("has an axis with no direction")
        } else if !self.kind.range.is_none_or(is_range) {
            Some("needs 0 <= min_distance <= max_distance")
        } else {
            None
        }
    }

    fn build(&self) -> GenericJoint {
        let axis = unit(self.kind.axis).unwrap_or(Vector::X);
        let mut joint = GenericJointBuilder::new(self.kind.locked)
            .local_axis1(axis)
            .local_axis2(axis)
            .local_anchor1(self.anchors[0])
            .local_anchor2(self.anchors[1])
            .contacts_enabled(self.collide);
        if let Some(range) = self.kind.range {
            joint = joint.limits(JointAxis::LinX, range);
            if !self.is_strut() {
                joint = joint.coupled_axes(JointAxesMask::LIN_AXES);
            }
        }
        joint.build()
    }
}

#[derive(Default)]
pub struct Joints {
    /// A handle goes stale when a body is removed.
    all: BTreeMap<NodeID, (JointCopy, ImpulseJointHandle)>,
    struts: Vec<ImpulseJointHandle>,
    /// A body or a joint has arrived since the last step.
    pub may_be_loose: bool,
}

impl Joints {
    pub fn aim_struts(&mut self, world: &mut PhysicsWorld) {
        self.struts.retain(|&handle| {
            let Some(joint) = world.impulse_joints.get(handle) else {
                return false;
            };
            let [a, b] = [joint.body1(), joint.body2()].map(|body| &world.bodies[body]);
            let from = a.position() * joint.data.local_anchor1();
            let along = b.position() * joint.data.local_anchor2() - from;
            if [a, b].iter().any(|it| it.is_dynamic() && !it.is_sleeping())
                && let Some(axis) = unit(a.rotation().inverse() * along)
                && let Some(joint) = world.impulse_joints.get_mut(handle, false)
            {
                joint.data.set_local_axis1(axis);
            }
            true
        });
    }
}

impl Solver {
    /// Notes, updates or removes the joint of the node `id`, which may be dead, and watches it.
    pub(super) fn mirror_joint(&mut self, nodes: &mut Nodes, id: NodeID) {
        nodes.watch(READER, id);
        let mut wanted = joint(nodes, id);
        if let Some(fault) = wanted.and_then(|it| it.fault(nodes)) {
            self.warnings
                .about_node(nodes, id, format_args!("{fault}, so it is left out"));
            wanted = None;
        }
        if self.joints.all.get(&id).map(|(copy, _)| *copy) == wanted {
            return;
        }
        if let Some((_, handle)) = self.joints.all.remove(&id) {
            self.edited |= self.world.remove_impulse_joint(handle).is_some();
        }
        if let Some(copy) = wanted {
            self.joints
                .all
                .insert(id, (copy, ImpulseJointHandle::invalid()));
            self.joints.may_be_loose = true;
        }
    }

    /// Gives Rapier the joints whose bodies are both there now.
    #[inline]
    pub fn fasten_joints(&mut self) {
        if !std::mem::take(&mut self.joints.may_be_loose) {
            return;
        }
        for (copy, handle) in self.joints.all.values_mut() {
            if !self.world.impulse_joints.contains(*handle)
                && let [Some(&a), Some(&b)] = copy.bodies.map(|id| self.roster.bodies.get(&id))
            {
                *handle = self.world.insert_impulse_joint(a, b, copy.build());
                self.joints
                    .struts
                    .extend(copy.is_strut().then_some(*handle));
                self.edited = true;
            }
        }
    }
}
