//! Writes a step's poses and velocities to the nodes. A local scale is never written, so it
//! cannot drift.

use perro_ids::NodeID;
use perro_world::{Nodes, Space};

use super::Solver;
use super::dim::*;
use crate::limits::{SIGNED, within};

/// The buffers of the write-back.
#[derive(Default)]
pub struct Results {
    awake: Vec<RigidBodyHandle>,
    awake_before: Vec<RigidBodyHandle>,
    listed: Vec<NodeID>,
    carried: Vec<NodeID>,
}

impl Results {
    /// The solver must have heard of every edit before the step.
    pub fn write(&mut self, solver: &mut Solver, nodes: &mut Nodes) {
        std::mem::swap(&mut self.awake, &mut self.awake_before);
        self.awake.clear();
        self.awake.extend(solver.world.islands.active_bodies());
        for &body in &self.awake {
            solver.write_body(nodes, body);
        }
        if self.awake != self.awake_before {
            // Falling asleep zeroes a velocity, which the node must learn.
            for &body in &self.awake_before {
                if solver
                    .world
                    .bodies
                    .get(body)
                    .is_some_and(|it| it.is_sleeping())
                {
                    solver.write_body(nodes, body);
                }
            }
        }
        self.follow_up(solver, nodes);
    }

    /// Deals with the nodes under those just written. A rigid body among them goes back to where
    /// the solver has it; the rest are carried along. Each round lists only nodes deeper than the
    /// round before.
    fn follow_up(&mut self, solver: &mut Solver, nodes: &mut Nodes) {
        loop {
            nodes.take_changes(READER, &mut self.listed);
            if self.listed.is_empty() {
                return solver.apply_changes(nodes, &mut self.carried);
            }
            for &id in &self.listed {
                let bodies = &solver.world.bodies;
                let is_rigid = |&body: &_| bodies.get(body).is_some_and(|it| it.is_dynamic());
                match solver.body(id).filter(is_rigid) {
                    Some(body) => solver.write_body(nodes, body),
                    None => self.carried.push(id),
                }
            }
        }
    }
}

impl Solver {
    #[inline]
    fn write_body(&mut self, nodes: &mut Nodes, handle: RigidBodyHandle) {
        let copy = self.body_copy(handle);
        let (id, scale) = (copy.node(), copy.placed.scale);
        let body = &self.world.bodies[handle];
        if !body.is_dynamic() {
            return;
        }
        // Rapier disables a body whose numbers stop being finite.
        if !body.is_enabled() || !within(body.translation(), SIGNED) {
            let fault =
                format_args!("has left the world, {SIGNED:?}, and stops until it is edited");
            self.warnings.about_node(nodes, id, fault);
            nodes.watch_world::<Placement>(READER, id);
            return self.remove_body(handle);
        }

        let world = Placement {
            position: node_vector(body.translation()),
            rotation: node_rotation(*body.rotation()),
            scale,
        };
        let frame = nodes.anchor(id).and_then(|anchor| nodes.world(anchor));
        let local = frame.map_or(world, |frame| Space::inverse_compose(frame, world));
        nodes.write_back::<Placement>(READER, id, |nodes| {
            nodes.with_mut(id, |node: &mut RigidNode| {
                node.position = local.position;
                node.rotation = local.rotation;
                node.linear_velocity = node_vector(body.linvel());
                node.angular_velocity = node_spin(body.angvel());
            });
        });
        if frame.is_none() {
            // The node holds these very numbers, and reading back what was just stored stalls.
            nodes.watch(READER, id);
            let placed = &mut self.body_copy(handle).placed;
            (placed.position, placed.rotation) = (world.position, world.rotation);
        } else if let Some(placed) = nodes.watch_world(READER, id) {
            self.body_copy(handle).placed = placed;
        }
    }
}
