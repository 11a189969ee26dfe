//! The 3D physics world: its three jobs, and what scripts may ask of it.
//! Between steps, every simulated body's node holds the solver's pose and velocity.

mod bodies;
mod colliders;
mod convert;
mod geometry;
mod rays;
mod results;
mod solver;

use perro_baked::Settings;
use perro_ids::NodeID;
use perro_jobs::GraphBuilder;
use perro_math::Vector3;
use perro_world::{
    Nodes, Physics, PhysicsControls, PhysicsQueryFilter, PhysicsRayHit3D, Push, Time,
};

use crate::limits::{SIGNED, STEP};
use crate::roster::{Mirror, Roster};
use crate::warnings::Topic;
use results::Results;
use solver::Solver;

/// Static and rigid bodies in 3D, simulated by Rapier.
///
/// A number that cannot be simulated is reported once, with its node, on standard error. A body
/// with such a transform, or a shape with such a size, is left out until it is mended.
pub struct Physics3D {
    pub(crate) solver: Solver,
    roster: Roster<Solver>,
    controls: PhysicsControls,
    pushes: Vec<(NodeID, Push)>,
    changed: Vec<NodeID>,
    results: Results,
    /// A step was taken whose results the nodes do not have yet.
    stepped: bool,
}

impl Physics3D {
    /// An empty world, which takes in the bodies and shapes that `nodes` gains from now on.
    pub fn new(settings: &Settings, nodes: &mut Nodes) -> Self {
        let defaults = Settings::DEFAULT.physics;
        let mut physics = Self {
            solver: Solver::new(defaults.gravity * defaults.coef),
            roster: Roster::new(nodes),
            controls: PhysicsControls {
                gravity: defaults.gravity,
                coefficient: defaults.coef,
                paused: false,
            },
            pushes: Vec::new(),
            changed: Vec::new(),
            results: Results::default(),
            stepped: false,
        };
        physics.set_controls(PhysicsControls {
            gravity: settings.physics.gravity,
            coefficient: settings.physics.coef,
            paused: false,
        });
        physics
    }

    /// Adds one fixed step to `graph`, whose resources must hold a `Physics3D`, [`Nodes`] and
    /// [`Time`]. The long job in the middle leaves the nodes free.
    pub fn add_jobs(graph: &mut GraphBuilder) {
        graph.job("physics 3D: pull", Self::pull);
        graph.job("physics 3D: step", Self::step);
        graph.job("physics 3D: push", Self::push);
    }

    /// Takes in the nodes' edits and the queued forces and impulses.
    pub(crate) fn pull(&mut self, nodes: &mut Nodes, time: &Time) {
        self.take_edits(nodes);
        let Some(seconds) = self.step_length(time) else {
            // No step will empty the list of displaced colliders.
            self.solver.displaced.index(&self.solver.world.colliders);
            // Saved up, a steady force would land as one blow when time goes on.
            return self.pushes.retain(|(_, it)| matches!(it, Push::Impulse(_)));
        };
        let strength = self.controls.coefficient;
        for (id, push) in self.pushes.drain(..) {
            if let Some(body) = self.roster.body(id) {
                self.solver.apply_push(nodes, body, push, strength, seconds);
            }
        }
    }

    pub(crate) fn step(&mut self, time: &Time) {
        if let Some(seconds) = self.step_length(time) {
            self.stepped = self.solver.step(seconds);
        }
    }

    /// Gives the nodes their new poses and velocities.
    pub(crate) fn push(&mut self, nodes: &mut Nodes) {
        if std::mem::take(&mut self.stepped) {
            self.results
                .write(&mut self.solver, &mut self.roster, nodes);
        }
    }

    fn take_edits(&mut self, nodes: &mut Nodes) {
        nodes.take_changes(Solver::READER, &mut self.changed);
        if !self.changed.is_empty() {
            self.roster
                .apply(&mut self.solver, nodes, &mut self.changed);
        }
    }

    /// How many seconds to simulate, unless time stands still.
    fn step_length(&mut self, time: &Time) -> Option<f32> {
        let seconds = time.fixed_delta;
        if self.controls.paused {
            return None;
        }
        if !STEP.contains(&seconds) {
            let fault = format_args!("a step of {seconds:?} s is outside {STEP:?}; nothing moves");
            self.solver.warnings.about(Topic::StepLength, fault);
            return None;
        }
        Some(seconds)
    }
}

impl Physics for Physics3D {
    fn controls(&self) -> PhysicsControls {
        self.controls
    }

    fn set_controls(&mut self, controls: PhysicsControls) {
        let (gravity, coefficient) = (controls.gravity, controls.coefficient);
        let numbers = [gravity, coefficient, gravity * coefficient];
        if numbers.iter().all(|number| SIGNED.contains(number)) {
            self.controls = controls;
            self.solver.set_gravity(gravity * coefficient);
        } else {
            self.controls.paused = controls.paused;
            let fault = format_args!(
                "gravity {gravity:?} with coefficient {coefficient:?} is outside {SIGNED:?}; \
                 both stay as they were"
            );
            self.solver.warnings.about(Topic::Controls, fault);
        }
    }

    fn push_3d(&mut self, body: NodeID, push: Push) {
        self.pushes.push((body, push));
    }

    fn settle(&mut self, nodes: &mut Nodes) {
        self.take_edits(nodes);
        self.solver.displaced.index(&self.solver.world.colliders);
    }

    fn raycast_3d(
        &self,
        origin: Vector3,
        direction: Vector3,
        max_distance: f32,
        filter: &PhysicsQueryFilter,
    ) -> Option<PhysicsRayHit3D> {
        self.solver.raycast(origin, direction, max_distance, filter)
    }
}
