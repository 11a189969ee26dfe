//! The clock as the simulation sees it.

use std::time::Duration;

/// The times of the current frame. The runner writes it; every other job reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Time {
    /// Seconds since the previous frame. During fixed steps it still holds the previous frame's.
    pub delta: f32,
    /// Seconds that one fixed step lasts.
    pub fixed_delta: f32,
    /// How many of those this frame takes.
    pub steps: u32,
    /// Where the frame is between the last two of them, from 0 to 1.
    pub step_fraction: f32,
    /// Time from the start of the game to this frame.
    pub elapsed: Duration,
    /// Frames per second, averaged over recent frames.
    pub fps: f32,
}
