//! What a script can ask of the window, and learn about the cost of frames.

use crate::Scripts;
use std::time::Duration;

/// How the window covers the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindowMode {
    /// An ordinary window, with a frame.
    #[default]
    Windowed,
    /// A window without a frame that fills its monitor.
    BorderlessFullscreen,
}

/// The most frames that a game draws per second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameRateCap {
    /// As many as it can.
    Unlimited,
    /// This many.
    Fps(f32),
    /// One for each refresh of the monitor.
    RefreshRate,
}

macro_rules! snapshot {
    ($($(#[$doc:meta])* $($field:ident)+: $type:ty;)*) => {
        snapshot!(@ $([$(#[$doc])*] $($field)+: $type;)*);
    };
    (@ $($docs:tt $($field:ident)+: $type:ty;)*) => {
        snapshot!(= $($($docs $field: $type;)+)*);
    };
    (= $([$($doc:tt)*] $field:ident: $type:ty;)*) => {
        /// What the previous frame cost. With nothing to draw, every figure about drawing is zero.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct ProfilingSnapshot {
            $($($doc)* pub $field: $type,)*
        }
    };
}

snapshot! {
    /// Frames per second, averaged over recent frames.
    fps: f32;
    /// The time spent on scripts, physics and the rest of the simulation.
    simulation_time: Duration;
    /// The time spent on drawing.
    graphics_time: Duration;
    /// Both together, without the wait for the next frame.
    frame_time: Duration;
    /// The time spent getting 3D drawing ready, or on the named stage of that.
    draw_gpu_prepare_3d draw_gpu_prepare_3d_frustum draw_gpu_prepare_3d_hiz
    draw_gpu_prepare_3d_indirect draw_gpu_prepare_3d_cull_inputs: Duration;
    /// How often getting 3D drawing ready, or the named stage of that, was skipped.
    skip_prepare_3d skip_prepare_3d_frustum skip_prepare_3d_hiz skip_prepare_3d_indirect
    skip_prepare_3d_cull_inputs: u32;
    /// How many of these the renderer made.
    draw_calls_2d draw_calls_3d draw_calls_total sprite_batches_2d sprite_bind_group_switches_2d
    draw_batches_3d pipeline_switches_3d texture_bind_group_switches_3d draw_instances_3d
    draw_material_refs_3d: u32;
}

impl Scripts {
    /// Tells the scripts how long the frame that has just ended took to simulate.
    pub fn record_frame(&mut self, simulation_time: Duration) {
        self.timers.simulation_time = simulation_time;
    }
}
