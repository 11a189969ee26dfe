//! What a script can ask of the window, and learn about the cost of frames.

use crate::Scripts;
use perro_ids::NodeID;
use perro_nodes::CursorIcon;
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

impl FrameRateCap {
    /// As in `project.toml`, a rate that is not above zero means no cap.
    pub(crate) fn checked(self) -> perro_baked::FrameRateCap {
        match self {
            Self::Fps(fps) if fps > 0.0 && fps.is_finite() => {
                perro_baked::FrameRateCap::Fps(f64::from(fps).clamp(1e-3, 1e6))
            }
            Self::Fps(_) | Self::Unlimited => perro_baked::FrameRateCap::Unlimited,
            Self::RefreshRate => perro_baked::FrameRateCap::RefreshRate,
        }
    }
}

/// Something that a script has asked of the window.
#[derive(Clone, Debug, PartialEq)]
pub enum WindowRequest {
    /// A title.
    Title(String),
    /// A size in pixels.
    Size([u32; 2]),
    /// A mode.
    Mode(WindowMode),
    /// A cap on the frame rate.
    Cap(perro_baked::FrameRateCap),
    /// A shape of the cursor.
    Cursor(CursorIcon),
}

/// What passes between scripts and the window.
#[derive(Debug, Default)]
pub struct WindowLink {
    /// Those that the runner has yet to take, in order.
    pub requests: Vec<WindowRequest>,
    /// That of the window's monitor in hertz, if it is known.
    pub refresh_rate: Option<f32>,
}

/// The focus of the user interface.
#[derive(Debug, Default)]
pub struct Focus {
    /// Who had it when the frame began.
    pub now: NodeID,
    /// Who is to get it. The runner takes this.
    pub wish: Option<NodeID>,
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
        #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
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
    /// The time spent on drawing, which overlaps the next simulation.
    graphics_time: Duration;
    /// The whole frame, without the wait for the next.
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
        let cost = self.cost_mut();
        (cost.simulation_time, cost.frame_time) = (simulation_time, simulation_time);
    }

    /// What scripts read as the cost of that frame.
    pub fn cost_mut(&mut self) -> &mut ProfilingSnapshot {
        &mut self.timers.cost
    }
}
