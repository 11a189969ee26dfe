//! Node types, each declared once.
//!
//! A declaration in [`types`] gives the struct that scripts see, the row that the world stores,
//! the scene keys and their descriptions. To add a type, declare it there and name it in the
//! list in `node_type.rs`; `declare.rs` has the grammar.
//!
//! ```
//! use perro_nodes::{NodeData, NodeType, Sprite2D};
//!
//! let mut sprite = Sprite2D::new();
//! sprite.position.x = 4.0;
//! let (base, row) = sprite.split();
//! assert_eq!((base.transform.position.x, row.flip_x), (4.0, false));
//! assert_eq!(NodeType::Sprite2D.key("mirror_x").unwrap().name, "flip_x");
//! ```

mod columns;
mod data;
mod declare;
mod digests;
mod keys;
mod node_type;
#[cfg(test)]
mod tests;
pub mod types;

pub use columns::{Look, NodeBase};
pub use data::{Links, NodeData, NodeVisitor};
pub use keys::{Expected, Fault, KeyError, KeyInfo, Outcome, Problem, UI_BASE_PREFIX};
pub use node_type::NodeType;
pub use types::*;

/// The name of the light that a 3D scene gets if it has none.
pub const DEFAULT_LIGHT: &str = "__perro_default_ray_light";
