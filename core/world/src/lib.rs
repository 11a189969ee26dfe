//! The nodes of a running game: columns, the tree, world transforms, tags and queries.
//!
//! ```
//! use perro_math::{Transform3D, Vector3};
//! use perro_nodes::Node3D;
//!
//! let mut nodes = perro_world::Nodes::new();
//! let [ship, turret] = [(); 2].map(|()| nodes.create(Node3D::default()));
//! nodes.reparent(ship, turret);
//! nodes.with_mut(ship, |ship: &mut Node3D| ship.position.x = 10.0);
//! let world = nodes.world::<Transform3D>(turret).unwrap();
//! assert_eq!(world.position, Vector3::new(10.0, 0.0, 0.0));
//! ```

mod bitset;
mod changes;
mod child_arrays;
mod columns;
mod digest;
mod draft;
mod gliders;
mod lend;
mod nodes;
mod own;
mod physics;
mod query;
mod search;
mod settle;
mod space;
mod sub_views;
mod tables;
mod tag_list;
mod tags;
mod template;
#[cfg(test)]
mod tests;
mod time;
mod transform;
mod tree;
mod words;

pub use changes::Reader;
pub use digest::NodeDigests;
pub use draft::{Draft, Edits};
pub use lend::{Fit, Target};
pub use nodes::Nodes;
pub use own::{Marks, OwnRow, Rows, Streak};
pub use physics::*;
pub use query::{NodeQuery, QueryBounds, QueryExpr};
pub use space::Space;
pub use sub_views::SUB_VIEWS;
pub use tag_list::TagList;
pub use template::{Patch, Template, TemplateError, renumbered};
pub use time::Time;
