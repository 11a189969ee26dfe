//! The two physics worlds, the settings that they share, and their three jobs.

use std::collections::VecDeque;
use std::sync::Arc;

use perro_assets::Assets;
use perro_baked::Settings;
use perro_ids::NodeID;
use perro_jobs::{GraphBuilder, Pacer};
use perro_math::{Vector2, Vector3};
use perro_nodes::NodeType;
use perro_world::{Nodes, Physics, PhysicsControls, PhysicsSignal, PhysicsSpace, Push, Time};

use crate::absent::Absent;
use crate::dimension::{Dimension, Solvers};
use crate::limits::{SIGNED, STEP, within};
use crate::warnings::{Topic, Warnings};
use crate::{three, two};

/// Runs `$work` for the 2D solver and then for the 3D one.
macro_rules! for_both {
    ($worlds:ident, |$solver:ident| $work:expr) => {{
        let $solver = &mut $worlds.two;
        $work;
        let $solver = &mut $worlds.three;
        $work;
    }};
}

/// Bodies, areas, water, joints and force emitters in 2D and in 3D, simulated by Rapier.
///
/// A number that cannot be simulated is reported once, with its node, on standard error. A body
/// with such a transform, or a shape with such a size, is left out until it is mended.
pub struct PhysicsWorlds {
    pub(crate) two: Box<dyn Dimension<Vector2>>,
    pub(crate) three: Box<dyn Dimension<Vector3>>,
    pub(crate) warnings: Warnings,
    controls: PhysicsControls,
    held: bool,
    pushes: Vec<(NodeID, Push)>,
    /// The length of the step that is under way; `None` while time stands still.
    seconds: Option<f32>,
    signals: VecDeque<PhysicsSignal>,
    pacer: Pacer,
}

impl PhysicsWorlds {
    /// Two empty worlds, which take in the physics nodes that `nodes` gains from now on.
    pub fn new(
        settings: &Settings,
        nodes: &mut Nodes,
        assets: &Arc<Assets>,
        solvers: Solvers,
    ) -> Self {
        let defaults = Settings::DEFAULT.physics;
        let mut physics = Self {
            two: match solvers.two {
                Some(make) => make.0(nodes, assets.clone()),
                None => {
                    let bodies = [
                        two::BODY_TYPES,
                        &[NodeType::TileMap2D, NodeType::WaterBody2D],
                    ]
                    .concat();
                    Box::new(Absent::new(nodes, two::READER, &bodies, "physics_2d"))
                }
            },
            three: match solvers.three {
                Some(make) => make.0(nodes, assets.clone()),
                None => Box::new(Absent::new(
                    nodes,
                    three::READER,
                    &[three::BODY_TYPES, &[NodeType::WaterBody3D]].concat(),
                    "physics_3d",
                )),
            },
            warnings: Warnings::default(),
            controls: PhysicsControls {
                gravity: defaults.gravity,
                coefficient: defaults.coef,
                paused: false,
            },
            held: false,
            pushes: Vec::new(),
            seconds: None,
            signals: VecDeque::new(),
            pacer: Pacer::default(),
        };
        for_both!(physics, |solver| solver
            .set_gravity(defaults.gravity * defaults.coef));
        physics.two.set_length_unit(settings.physics.length_unit_2d);
        physics.set_controls(PhysicsControls {
            gravity: settings.physics.gravity,
            coefficient: settings.physics.coef,
            paused: false,
        });
        physics
    }

    /// Adds one fixed step to `graph`, whose resources must hold a `PhysicsWorlds`, [`Nodes`] and
    /// [`Time`]. The long job in the middle leaves the nodes free. The step's signals are then
    /// ready to be taken, until the next step.
    pub fn add_jobs(graph: &mut GraphBuilder) {
        graph.job("physics: pull", Self::pull);
        graph.job("physics: step", Self::step);
        graph.job("physics: write", Self::write);
    }

    /// A hash of the pose, the velocity and the sleep of every body that moves, in 2D or in 3D.
    pub fn digest(&self, is_flat: bool) -> u64 {
        if is_flat {
            self.two.digest()
        } else {
            self.three.digest()
        }
    }

    /// The state of each body of water, for drawing.
    pub fn stirs(&self) -> Vec<perro_water::Stir> {
        self.two
            .waters()
            .iter()
            .chain(self.three.waters())
            .map(|it| it.stir.clone())
            .collect()
    }

    /// While held, no step is taken, whatever scripts have set in the controls.
    #[inline]
    pub fn hold(&mut self, held: bool) {
        self.held = held;
    }

    /// Takes in the nodes' edits and the queued forces and impulses.
    pub fn pull(&mut self, nodes: &mut Nodes, time: &Time) {
        self.seconds = self.step_length(time);
        let Some(seconds) = self.seconds else {
            for_both!(self, |solver| solver.stand_still(nodes));
            // Saved up, a steady force would land as one blow when time goes on.
            return self.pushes.retain(|(_, it)| matches!(it, Push::Impulse(_)));
        };
        let strength = self.controls.coefficient;
        for_both!(self, |solver| solver.pull(
            nodes,
            &self.pushes,
            strength,
            seconds
        ));
        self.pushes.clear();
    }

    /// Steps the worlds that have anything to do: side by side, if that is both and threads allow.
    pub fn step(&mut self) {
        let Some(seconds) = self.seconds else { return };
        let (two, three) = (&mut self.two, &mut self.three);
        let busy = (two.is_busy(), three.is_busy());
        let _lent = (busy.0 || busy.1).then(perro_jobs::spans::lend_pool);
        match busy {
            (false, false) => {}
            (true, false) => two.step(seconds),
            (false, true) => three.step(seconds),
            // A step of Rapier's blocks its thread until another has run a task for it, so two steps
            // at once need a third thread. Each still spreads its own work.
            (true, true) if perro_jobs::threads() < 3 => {
                two.step(seconds);
                three.step(seconds);
            }
            (true, true) => {
                let mut steps: [&mut (dyn FnMut() + Send); 2] =
                    [&mut || two.step(seconds), &mut || three.step(seconds)];
                self.pacer.for_each_mut(2, &mut steps, |_, step| step());
            }
        }
    }

    /// Gives the nodes their new poses and velocities, and lists the signals.
    pub fn write(&mut self, nodes: &mut Nodes) {
        self.signals.clear();
        let has_signals = self.two.write(nodes) | self.three.write(nodes);
        if has_signals && self.seconds.is_some() {
            for_both!(self, |solver| solver.collision_signals(&mut self.signals));
            for_both!(self, |solver| solver.area_signals(&mut self.signals));
        }
    }

    /// How many seconds to simulate, unless time stands still.
    fn step_length(&mut self, time: &Time) -> Option<f32> {
        let seconds = time.fixed_delta;
        if self.controls.paused || self.held {
            return None;
        }
        if !STEP.contains(&seconds) {
            let fault = format_args!("a step of {seconds:?} s is outside {STEP:?}; nothing moves");
            self.warnings.about(Topic::StepLength, fault);
            return None;
        }
        Some(seconds)
    }
}

impl Physics for PhysicsWorlds {
    fn controls(&self) -> PhysicsControls {
        self.controls
    }

    fn set_controls(&mut self, controls: PhysicsControls) {
        let (gravity, coefficient) = (controls.gravity, controls.coefficient);
        if within([gravity, coefficient, gravity * coefficient], SIGNED) {
            self.controls = controls;
            for_both!(self, |solver| solver.set_gravity(gravity * coefficient));
        } else {
            self.controls.paused = controls.paused;
            let fault = format_args!(
                "gravity {gravity:?} with coefficient {coefficient:?} is outside {SIGNED:?}; \
                 both stay as they were"
            );
            self.warnings.about(Topic::Controls, fault);
        }
    }

    fn push(&mut self, body: NodeID, push: Push) {
        self.pushes.push((body, push));
    }

    fn settle(&mut self, nodes: &mut Nodes) {
        for_both!(self, |solver| solver.settle(nodes));
    }

    fn next_signal(&mut self) -> Option<PhysicsSignal> {
        self.signals.pop_front()
    }

    fn spaces(&self) -> (&dyn PhysicsSpace<Vector2>, &dyn PhysicsSpace<Vector3>) {
        (&*self.two, &*self.three)
    }

    fn space_2d(&mut self) -> &mut dyn PhysicsSpace<Vector2> {
        &mut *self.two
    }

    fn space_3d(&mut self) -> &mut dyn PhysicsSpace<Vector3> {
        &mut *self.three
    }
}
