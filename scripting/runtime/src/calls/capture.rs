//! Recording the game. The runner does the work, so that no encoder is linked into scripts.

use crate::lanes::Access;
use perro_modules::log::not_available;
use perro_screen::capture::{
    CaptureConfig, CaptureProgress, CaptureSource, CaptureSourceRoute, CaptureState,
    FinalizedCapture, OutputSize, OutputSpec,
};
use perro_world::Nodes;
use std::time::Duration;

/// What scripts can read of the current capture, or else of the last.
#[derive(Clone, Debug, Default)]
pub struct CaptureStatus {
    /// `None` before the first, and after a failure.
    pub state: Option<CaptureState>,
    /// Its frames.
    pub progress: Option<CaptureProgress>,
    /// What it records.
    pub route: Option<CaptureSourceRoute>,
    /// The size of its frames before supersampling is resolved.
    pub render_size: Option<OutputSize>,
    /// The last capture that was put in place.
    pub output: Option<FinalizedCapture>,
    /// Why it failed.
    pub error: Option<String>,
}

/// Records a game. [`CaptureModule`] describes the calls; an error is a message for people.
pub trait Recorder {
    /// Starts to record `config`'s source among `nodes`.
    fn start(&mut self, config: CaptureConfig, nodes: &Nodes) -> Result<(), String>;
    /// Starts to take frames from a script, whose source has this size.
    fn start_raw(&mut self, config: CaptureConfig, size: [u32; 2]) -> Result<(), String>;
    /// Takes one of those.
    fn submit(&mut self, size: [u32; 2], rgba: &[u8]) -> Result<(), String>;
    /// Waits until the frames so far are written.
    fn drain(&mut self) -> Result<(), String>;
    /// Ends a capture of a script's frames, and waits for it.
    fn finish_raw(&mut self, output: OutputSpec) -> Result<FinalizedCapture, String>;
    /// Adds an action to the timeline.
    fn record(&mut self, at: Duration, name: String, value: Option<String>) -> Result<(), String>;
    /// Ends the capture with this frame.
    fn stop(&mut self, output: Option<OutputSpec>) -> Result<(), String>;
    /// How things stand.
    fn status(&self) -> CaptureStatus;
}

super::modules! {
    /// Recording the game to pictures or a video.
    Capture -> CaptureModule;
}

impl<RT: Access> CaptureModule<'_, RT> {
    fn ask<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Recorder, &Nodes) -> Result<T, String>,
    ) -> Result<T, String> {
        let game = self.0.game("using `Capture()`");
        let Some(recorder) = &game.scripts.recorder else {
            not_available("capturing in a headless game");
            return Err("a headless game has no picture to capture".to_owned());
        };
        call(&mut *recorder.borrow_mut(), game.nodes)
    }

    fn status(&mut self) -> CaptureStatus {
        let recorder = self.0.game("using `Capture()`").scripts.recorder.as_ref();
        recorder.map(|it| it.borrow().status()).unwrap_or_default()
    }

    /// Starts a capture, whose first frame is the game's next. There is one at a time.
    pub fn start(&mut self, config: CaptureConfig) -> Result<(), String> {
        self.ask(|recorder, nodes| recorder.start(config, nodes))
    }

    /// Adds an action to the metadata. An offline capture also plays it, before its first frame
    /// that is not before `at`: `input:key_down`, `input:key_up`, `input:mouse_down`,
    /// `input:mouse_up`, `input:text` or `signal:NAME`. A name of another kind is only a marker.
    pub fn record_action(
        &mut self,
        at: Duration,
        name: impl Into<String>,
        value: Option<String>,
    ) -> Result<(), String> {
        let name = name.into();
        self.ask(|recorder, _| recorder.record(at, name, value))
    }

    /// Ends the capture with this frame, or with its first, and writes it to the config's output.
    pub fn stop(&mut self) -> Result<(), String> {
        self.ask(|recorder, _| recorder.stop(None))
    }

    /// The same, to another output. A capture that began as a video keeps its format.
    pub fn request_stop(&mut self, output: OutputSpec) -> Result<(), String> {
        self.ask(|recorder, _| recorder.stop(Some(output)))
    }

    /// Starts a capture of frames that the script supplies, from a source of this size.
    pub fn start_raw(
        &mut self,
        config: CaptureConfig,
        width: u32,
        height: u32,
    ) -> Result<(), String> {
        self.ask(|recorder, _| recorder.start_raw(config, [width, height]))
    }

    /// Supplies the next frame: rows of sRGB and alpha, at any size. It waits while the queue is full.
    pub fn submit_rgba(&mut self, width: u32, height: u32, rgba: &[u8]) -> Result<(), String> {
        self.ask(|recorder, _| recorder.submit([width, height], rgba))
    }

    /// Waits until the frames so far are written.
    pub fn drain(&mut self) -> Result<(), String> {
        self.ask(|recorder, _| recorder.drain())
    }

    /// Ends what [`Self::start_raw`] began, and waits until `output` is in place.
    pub fn finish_raw(&mut self, output: OutputSpec) -> Result<FinalizedCapture, String> {
        self.ask(|recorder, _| recorder.finish_raw(output))
    }

    /// How far the capture has come. `None` before the first, and after a failure.
    pub fn state(&mut self) -> Option<CaptureState> {
        self.status().state
    }

    /// Its frames, counted.
    pub fn progress(&mut self) -> Option<CaptureProgress> {
        self.status().progress
    }

    /// How many of them are written.
    pub fn completed_frames(&mut self) -> u64 {
        self.progress().map_or(0, |progress| progress.completed)
    }

    /// What it records.
    pub fn source(&mut self) -> Option<CaptureSource> {
        self.source_route().map(|route| route.source)
    }

    /// The same, with its node and size.
    pub fn source_route(&mut self) -> Option<CaptureSourceRoute> {
        self.status().route
    }

    /// The size of its frames before supersampling is resolved.
    pub fn render_size(&mut self) -> Option<OutputSize> {
        self.status().render_size
    }

    /// The last capture whose files were put in place.
    pub fn last_output(&mut self) -> Option<FinalizedCapture> {
        self.status().output
    }

    /// Why the capture failed after it had started. That is also reported.
    pub fn last_error(&mut self) -> Option<String> {
        self.status().error
    }
}
