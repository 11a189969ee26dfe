//! Random values from seeds. There is no global state, and games save their seeds, so the value
//! that a seed gives never changes.
//!
//! ```
//! use perro_math::random::SeededRng;
//!
//! let mut dice = SeededRng::new(2024);
//! assert!((1..7).contains(&dice.next_range(1, 7)));
//! ```

mod hashes;
mod seeded;
mod values;

pub use hashes::*;
pub use seeded::{SeededRng, shuffle};
pub use values::*;

/// 2^32 divided by the golden ratio. It is odd, so stepping by it visits every seed.
const GOLDEN_STEP: u32 = 0x9e37_79b9;
