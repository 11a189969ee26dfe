//! The world of one dimension as a trait object. Only the constant that makes a solver names its
//! type, so the linker leaves out the Rapier of a game that does not use that constant.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;

use perro_assets::Assets;
use perro_ids::NodeID;
use perro_math::{Vector2, Vector3};
use perro_world::{Nodes, PhysicsSignal, PhysicsSpace, PhysicsVector, Push};

use crate::{three, two};

/// Makes the world of one dimension: [`SOLVER_2D`] or [`SOLVER_3D`].
#[derive(Clone, Copy)]
pub struct MakeSolver<V: PhysicsVector>(pub(crate) Make<V>);

type Make<V> = fn(&mut Nodes, Arc<Assets>) -> Box<dyn Dimension<V>>;

/// 2D physics. To name it is to link `rapier2d`.
pub const SOLVER_2D: MakeSolver<Vector2> =
    MakeSolver(|nodes, assets| Box::new(two::Solver::new(nodes, assets)));

/// 3D physics. To name it is to link `rapier3d`.
pub const SOLVER_3D: MakeSolver<Vector3> =
    MakeSolver(|nodes, assets| Box::new(three::Solver::new(nodes, assets)));

/// The dimensions that a game simulates. In one without a solver, nothing moves or is found.
#[derive(Clone, Copy)]
pub struct Solvers {
    /// [`SOLVER_2D`], or none.
    pub two: Option<MakeSolver<Vector2>>,
    /// [`SOLVER_3D`], or none.
    pub three: Option<MakeSolver<Vector3>>,
}

impl Solvers {
    /// 2D and 3D.
    pub const BOTH: Self = Self {
        two: Some(SOLVER_2D),
        three: Some(SOLVER_3D),
    };
}

/// The stages of a step, each for all bodies at once. The defaults are those of an empty world.
pub trait Dimension<V: PhysicsVector>: PhysicsSpace<V> + Any + Send + Sync {
    /// Takes in the nodes' edits and shows them to queries.
    fn settle(&mut self, nodes: &mut Nodes);

    /// A hash of the bodies that move.
    fn digest(&self) -> u64 {
        0
    }

    fn waters(&self) -> &[perro_water::Water] {
        &[]
    }

    /// Takes in the nodes' edits in a step that is not taken.
    fn stand_still(&mut self, nodes: &mut Nodes) {
        self.settle(nodes);
    }

    /// Takes in the nodes' edits, and applies pushes and emitters `strength` times over.
    fn pull(
        &mut self,
        nodes: &mut Nodes,
        _pushes: &[(NodeID, Push)],
        _strength: f32,
        _seconds: f32,
    ) {
        self.settle(nodes);
    }

    fn set_gravity(&mut self, _gravity: f32) {}

    /// Scales the tolerances to bodies of this size.
    fn set_length_unit(&mut self, _unit: f32) {}

    /// Whether a step could change anything.
    fn is_busy(&self) -> bool {
        false
    }

    fn step(&mut self, _seconds: f32) {}

    /// Gives the nodes their new poses and velocities, and says whether there are signals.
    fn write(&mut self, _nodes: &mut Nodes) -> bool {
        false
    }

    fn collision_signals(&mut self, _out: &mut VecDeque<PhysicsSignal>) {}

    fn area_signals(&mut self, _out: &mut VecDeque<PhysicsSignal>) {}
}
