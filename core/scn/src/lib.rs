//! Reads `.scn` files and expands their `root_of` instances. Node types are only names here.
//!
//! ```
//! use perro_source::{Source, Warnings};
//!
//! let read = |path: &str| {
//!     Ok(Source::new(path, match path {
//!         "res://lamp.scn" => "$root = @Lamp [Lamp] [/Lamp] [Bulb] parent = $root [/Bulb]",
//!         _ => r#"[Porch] root_of = "res://lamp.scn" [/Porch]"#,
//!     }))
//! };
//! let scene = perro_scn::load("res://house.scn", &read, &mut Warnings::new(&mut Vec::new()))?;
//! let names: Vec<&str> = scene.nodes.iter().map(|node| &*node.name).collect();
//! assert_eq!(names, ["Bulb", "Porch"]);
//! # Ok::<(), perro_source::Diagnostic>(())
//! ```

mod aliases;
mod document;
mod edition;
mod expand;
mod format;
mod lexer;
mod limits;
mod link;
mod literal;
mod merge;
mod parser;
mod scene;

pub use document::check;
pub use expand::{load, load_edition};
pub use format::{format, format_lines, with_line_ends_of};
pub use limits::{MAX_INSTANCE_DEPTH, MAX_NESTING};
pub use link::ReadFile;
pub use parser::read_object;
pub use scene::{Block, Entry, Kind, Name, Node, Scene, Value};
