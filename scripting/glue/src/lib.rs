//! Turns the `.rs` files under a project's `res/` folder into one crate.
//!
//! Each file is copied with its lines and columns in place. Below it go the declarations of its
//! child modules, the `Plain` impls of its types and, for a script, its `Behaviour`, which carries
//! the lane that each update hook runs in. Equal sources give equal text.

mod condition;
mod definitions;
mod editor;
mod emit;
mod file;
mod generate;
mod hidden;
mod includes;
mod lanes;
mod modules;
mod names;
mod nesting;
mod paths;
mod plain;
mod scopes;
mod script;
pub mod survey;
#[cfg(test)]
mod tests;

pub use generate::{Generated, ScriptInfo, generate, generate_profiled};
pub use lanes::{HookInfo, Lane, Reason};
pub use scopes::{Detail, ScopeInfo};
