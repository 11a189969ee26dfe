//! Draws bodies between their last two fixed steps, so that they move evenly at any frame rate.
//! Here a body is any node that [glides](Nodes::glides).

use perro_ids::NodeID;
use perro_math::{Transform2D, Transform3D};
use perro_nodes::NodeType;
use perro_world::{Nodes, Reader, Space};

/// A step is a teleport if it is this many times as long as the one before, and not a short one.
const JUMP: f32 = 4.0;
/// The longest short step, in pixels and in metres.
const SHORT_2D: f32 = 24.0;
const SHORT_3D: f32 = 0.4;

/// One body's last step, with poses in their packed form.
#[derive(Clone, Copy, Default)]
struct Glide {
    body: NodeID,
    from: Transform3D,
    to: Transform3D,
    /// The length of the last step that was no teleport, or of two teleports in a row.
    pace: f32,
    teleported: bool,
    /// The last step whose start it knows.
    begun: u64,
}

#[derive(Default)]
pub(crate) struct Glides {
    /// By slot.
    steps: Vec<Glide>,
    /// How many have begun.
    begun: u64,
    pub(crate) blend: f32,
}

/// Sets `pose` to the packed world transform of a node of either dimension, and tells whether that
/// changed it. A pose that was handed back would be copied, and wait for the stores that made it.
#[inline(never)]
fn follow(nodes: &Nodes, id: NodeID, pose: &mut Transform3D) -> bool {
    let mut set = |now: Transform3D| std::mem::replace(pose, now) != now;
    match nodes.peek_world::<Transform2D>(id) {
        Some(flat) => set(flat.pack()),
        None => nodes.peek_world(id).is_some_and(set),
    }
}

fn world(nodes: &Nodes, id: NodeID) -> Transform3D {
    let mut pose = Transform3D::IDENTITY;
    follow(nodes, id, &mut pose);
    pose
}

fn is_flat(nodes: &Nodes, id: NodeID) -> bool {
    nodes.kind(id).is_some_and(|it| it.is_a(NodeType::Node2D))
}

/// Those that may have moved since they were last drawn.
fn bodies(nodes: &Nodes) -> impl Iterator<Item = (NodeID, Transform3D)> {
    let stirred = nodes
        .gliders()
        .filter(|&id| !nodes.is_watched(Reader::Drawing, id));
    stirred.map(|id| (id, world(nodes, id)))
}

impl Glides {
    pub(crate) fn before_step(&mut self, nodes: &Nodes) {
        self.begun += 1;
        for (body, pose) in bodies(nodes) {
            self.begin(body, pose);
        }
    }

    fn begin(&mut self, body: NodeID, pose: Transform3D) {
        let slot = body.index() as usize;
        if self.steps.len() <= slot {
            self.steps.resize(slot + 1, Glide::default());
        }
        let step = &mut self.steps[slot];
        if step.body != body {
            *step = Glide::default();
        }
        (step.body, step.from, step.to, step.begun) = (body, pose, pose, self.begun);
    }

    /// `drawn` gives the place in which a body was last drawn. One that rested began the step there.
    pub(crate) fn after_step(
        &mut self,
        nodes: &Nodes,
        drawn: impl Fn(NodeID) -> Option<Transform3D>,
    ) {
        for (body, pose) in bodies(nodes) {
            let slot = body.index() as usize;
            let known = self.steps.get(slot).map(|it| (it.body, it.begun));
            if known != Some((body, self.begun)) {
                self.begin(body, drawn(body).unwrap_or(pose));
            }
            let step = &mut self.steps[slot];
            let length = (pose.position - step.from.position).length();
            let short = if is_flat(nodes, body) {
                SHORT_2D
            } else {
                SHORT_3D
            };
            let teleported = length > short.max(JUMP * step.pace);
            if !teleported || step.teleported {
                step.pace = length;
            }
            if teleported {
                step.from = pose;
            }
            (step.to, step.teleported) = (pose, teleported);
        }
    }

    /// Sets `pose` to where `id` is drawn, unless that has no place. Tells whether it may have moved, and
    /// whether it follows the blend. `carrier` is the slot of its body.
    #[inline]
    pub(crate) fn place(
        &self,
        nodes: &Nodes,
        id: NodeID,
        carrier: u32,
        pose: &mut Transform3D,
    ) -> (bool, bool) {
        let moved = follow(nodes, id, pose);
        let step = self
            .steps
            .get(carrier as usize)
            .filter(|it| it.begun == self.begun && it.from != it.to);
        let gliding = step.is_some_and(|it| self.take_back(nodes, id, it, pose));
        (moved || gliding, gliding)
    }

    /// A body that a script has moved since the step is drawn where the script put it. One that was
    /// only turned or scaled, as by a mouse, still glides along its way.
    fn take_back(&self, nodes: &Nodes, id: NodeID, step: &Glide, pose: &mut Transform3D) -> bool {
        let now = world(nodes, step.body);
        if nodes.kind(step.body).is_none() || now.position != step.to.position {
            return false;
        }
        if now != step.to {
            pose.position += (step.from.position - now.position) * (1.0 - self.blend);
        } else if is_flat(nodes, id) {
            *pose = step.carry(*pose, |from, to| lerp_2d(from, to, self.blend));
        } else {
            *pose = step.carry(*pose, |from, to| Transform3D::lerped(from, to, self.blend));
        }
        true
    }
}

/// Turns the short way round.
fn lerp_2d(from: Transform2D, to: Transform2D, blend: f32) -> Transform2D {
    let turn = libm::remainderf(to.rotation - from.rotation, std::f32::consts::TAU);
    Transform2D {
        rotation: from.rotation + turn * blend,
        ..from.lerped(to, blend)
    }
}

impl Glide {
    /// Takes `pose` back with the body, from the step's end to where `between` puts that.
    fn carry<S: Space>(&self, pose: Transform3D, between: impl Fn(S, S) -> S) -> Transform3D {
        let to = S::unpack(self.to);
        let body = between(S::unpack(self.from), to);
        if pose == self.to {
            return body.pack();
        }
        S::compose(body, S::inverse_compose(to, S::unpack(pose))).pack()
    }
}
