//! What a script or `perro capture` asks to have recorded, and what came of it.

use std::path::PathBuf;
use std::time::Duration;

/// How to record a game.
#[derive(Clone, Debug, PartialEq)]
pub struct CaptureConfig {
    /// Where the result goes. Without it, the call that ends the capture must say.
    pub output: Option<OutputSpec>,
    /// What is recorded.
    pub source: CaptureSource,
    /// Which clock the game follows meanwhile.
    pub mode: CaptureMode,
    /// The output's width in pixels. Without it, it follows from the height and the aspect.
    pub width: Option<u32>,
    /// Its height. Without either, that is the source's.
    pub height: Option<u32>,
    /// Its shape, as width and height. Without it, that is the source's.
    pub aspect: Option<[u32; 2]>,
    /// Frames per second.
    pub fps: FrameRate,
    /// How long it lasts. Without it, until it is stopped.
    pub duration: Option<Duration>,
    /// Each output pixel is the mean of this many drawn pixels along each axis.
    pub supersample: u32,
    /// How the source fills an output of another shape.
    pub framing: Framing,
    /// Whether the background and the sky are left out.
    pub transparent: bool,
}

impl Default for CaptureConfig {
    fn default() -> Self {
        Self {
            output: None,
            source: CaptureSource::Main,
            mode: CaptureMode::Offline,
            width: None,
            height: None,
            aspect: None,
            fps: 60.into(),
            duration: None,
            supersample: 2,
            framing: Framing::Fit,
            transparent: false,
        }
    }
}

/// What a capture records. A node is given by its name, or by its ID as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CaptureSource {
    /// What the window shows.
    Main,
    /// What a `Camera2D` sees, active or not.
    Camera2D(String),
    /// What a `Camera3D` sees, active or not.
    Camera3D(String),
    /// The picture of a `UiSubView`.
    UiSubView(String),
    /// The picture that a camera stream or a sub-view has drawn.
    RenderTarget(String),
}

/// The clock of a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureMode {
    /// Each frame of the game is one of the output, however long it takes to draw.
    Offline,
    /// The game keeps its pace, and a frame that comes too late is replaced by the one before.
    Realtime,
}

/// How a source fills an output of another shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// All of it is seen, between bars.
    Fit,
    /// It fills the output, and its edges are cut off.
    Crop,
    /// A camera sees more in place of the bars.
    Expand,
    /// It is distorted.
    Stretch,
}

/// Frames per second, as an exact fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRate {
    /// This many frames
    pub numerator: u32,
    /// last this many seconds.
    pub denominator: u32,
}

impl FrameRate {
    /// `numerator` frames in `denominator` seconds.
    pub const fn new(numerator: u32, denominator: u32) -> Self {
        Self {
            numerator,
            denominator,
        }
    }
}

impl From<u32> for FrameRate {
    fn from(frames: u32) -> Self {
        Self::new(frames, 1)
    }
}

/// The kind of file that a capture writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// A folder of numbered pictures.
    PngSequence,
    /// An animated GIF with one palette.
    Gif,
    /// VP9 video, through `ffmpeg`.
    WebM,
    /// H.264 video, through `ffmpeg`. It has no alpha.
    Mp4,
    /// A lossless animated WebP, through `ffmpeg`.
    AnimatedWebP,
}

/// Where a capture goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputSpec {
    /// The file, or the folder of a PNG sequence.
    pub path: PathBuf,
    /// Its kind.
    pub format: OutputFormat,
    /// The program that encodes video. Without it, `ffmpeg` on `PATH`.
    pub ffmpeg: Option<PathBuf>,
}

impl OutputSpec {
    /// An output of `format` at `path`.
    pub fn new(path: impl Into<PathBuf>, format: OutputFormat) -> Self {
        Self {
            path: path.into(),
            format,
            ffmpeg: None,
        }
    }

    /// The same, encoded by this program.
    pub fn with_ffmpeg(self, program: impl Into<PathBuf>) -> Self {
        let ffmpeg = Some(program.into());
        Self { ffmpeg, ..self }
    }
}

/// The size of a picture in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputSize {
    /// Across.
    pub width: u32,
    /// Down.
    pub height: u32,
}

impl From<[u32; 2]> for OutputSize {
    fn from([width, height]: [u32; 2]) -> Self {
        Self { width, height }
    }
}

/// How far a capture has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CaptureState {
    /// It takes frames.
    Recording,
    /// It takes no more, and is writing those it has.
    Draining,
    /// Its files are in place.
    Finalized,
}

/// A capture's frames, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CaptureProgress {
    /// Those that were taken.
    pub submitted: u64,
    /// Those that were written.
    pub completed: u64,
    /// Those that it will have, if it has a duration.
    pub total: Option<u64>,
}

/// The node that a [`CaptureSource`] was found to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaptureSourceRoute {
    /// What was asked for.
    pub source: CaptureSource,
    /// `None` for the window, and for frames that a script supplies.
    pub node: Option<perro_ids::NodeID>,
    /// The size of the window that it stands for, or of its own picture.
    pub size: OutputSize,
}

/// A capture whose files are in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinalizedCapture {
    /// The file, or the folder of a PNG sequence.
    pub output_path: PathBuf,
    /// The JSON file that describes it.
    pub metadata_path: PathBuf,
    /// How many frames it holds.
    pub frame_count: u64,
    /// Their size.
    pub output_size: OutputSize,
    /// Their size before supersampling was resolved.
    pub render_size: OutputSize,
}
