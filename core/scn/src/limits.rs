//! Bounds on what a scene may ask for. Sizes are added up before anything is copied, so a scene
//! that is too large is refused in time proportional to its text.

use perro_source::{Diagnostic, Location};

/// How deep arrays and objects may nest, variables included; also how deep type blocks may nest.
pub const MAX_NESTING: usize = 128;

/// How many files a chain of `root_of` may pass through.
pub const MAX_INSTANCE_DEPTH: usize = 256;

/// How large a scene may be with its variables and instances expanded. A node counts as 256
/// bytes, each name and value as 64, and text by its length.
const MAX_EXPANDED_BYTES: u64 = 1 << 30;

pub(crate) const NODE_BYTES: u64 = 256;
pub(crate) const ITEM_BYTES: u64 = 64;

/// Adds `more` to `size`, blaming `at` if that passes the limit.
pub(crate) fn grow(size: &mut u64, more: u64, at: &Location) -> Result<(), Diagnostic> {
    *size += more;
    if *size <= MAX_EXPANDED_BYTES {
        return Ok(());
    }
    let limit = MAX_EXPANDED_BYTES >> 20;
    Err(at
        .error(format!("the scene expands past the limit of {limit} MiB"))
        .help("every use of a variable and every `root_of` counts as a full copy"))
}
