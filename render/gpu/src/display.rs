//! Where finished frames go.

use crate::{Gpu, GpuError, Request};

/// A window, or nothing at all.
pub trait Display: Send {
    /// Opens a GPU that can draw here. It is called again when that one is lost, and then first
    /// lets go of all that it made on it.
    fn open_gpu(&mut self, request: &Request) -> Result<Gpu, GpuError>;

    /// Is called on the main thread before each frame, while none is being shown.
    fn prepare(&mut self) {}

    /// The brightest white that it shows, over the ordinary one.
    fn headroom(&self) -> f32 {
        1.0
    }

    /// Shows a finished [`COLOR`](crate::COLOR) picture, on the render thread. It waits while too
    /// many frames are in flight.
    fn show(&mut self, gpu: &Gpu, picture: &wgpu::TextureView);
}
