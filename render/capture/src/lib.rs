//! Turns drawn frames into picture and video files. It knows nothing of the GPU.
//!
//! A [`Plan`] is a checked request. A [`Session`] carries it out: workers frame and encode the
//! pictures, and a writer stores them, in order, in a hidden folder beside the output. Only a whole
//! capture is moved out of that folder.

mod error;
mod flags;
mod gif;
mod layout;
mod metadata;
mod names;
mod output;
mod plan;
mod resample;
mod schedule;
mod session;
mod stills;
#[cfg(test)]
mod tests;
mod track;
mod video;
mod writer;

pub use error::CaptureError;
pub use flags::Order;
pub use layout::Layout;
pub use metadata::Action;
pub use plan::{Plan, check_output};
pub use resample::Picture;
pub use schedule::{Schedule, Steps};
pub use session::{Session, Ticket};
pub use stills::encode_png;
