//! Keeps Rapier in step with the node columns.
//!
//! The nodes are the truth and the solver is a copy. Only nodes that changed are read, and only
//! bodies that are awake are written, so what stands still costs nothing.
//!
//! The logic is in `space/`, which is compiled twice: under `two` and under `three`, each of which
//! supplies its own names (`dim`) and shapes (`geometry`).
//!
//! ```
//! use perro_jobs::{GraphBuilder, Resources};
//! use perro_nodes::RigidBody3D;
//! use perro_physics::{PhysicsWorlds, Solvers};
//! use perro_world::{Nodes, Time};
//!
//! let mut nodes = Nodes::new();
//! let mut resources = Resources::new();
//! let (settings, assets) = (&perro_baked::Settings::DEFAULT, Default::default());
//! resources.insert(PhysicsWorlds::new(settings, &mut nodes, &assets, Solvers::BOTH));
//! let stone = nodes.create(RigidBody3D::default());
//! resources.insert(nodes);
//! resources.insert(Time { fixed_delta: 0.1, ..Time::default() });
//!
//! let mut fixed_step = GraphBuilder::new();
//! PhysicsWorlds::add_jobs(&mut fixed_step);
//! fixed_step.compile(&resources)?.run(&mut resources);
//!
//! let nodes = resources.get::<Nodes>().unwrap();
//! assert!(nodes.with(stone, |stone: &RigidBody3D| stone.position.y).unwrap() < 0.0);
//! # Ok::<(), perro_jobs::GraphError>(())
//! ```

mod absent;
mod dimension;
mod label;
mod limits;
mod three;
mod two;
mod warnings;
mod worlds;

pub use dimension::{MakeSolver, SOLVER_2D, SOLVER_3D, Solvers};
pub use worlds::PhysicsWorlds;

#[cfg(test)]
mod tests;
