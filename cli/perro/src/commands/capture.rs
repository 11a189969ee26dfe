//! `perro capture`: checks its options and the encoder, then runs the game as `perro dev` does.

use super::dev::{self, Play};
use super::replay::Recording;
use crate::{Error, args::Place, disk, machine, project};
use clap::Args;
use perro_capture::{CaptureError, Order, Plan, check_output};
use perro_screen::capture::{CaptureMode, CaptureSource};
use std::{ffi::OsString, path::PathBuf, process::ExitCode};

#[derive(Debug, Args)]
#[command(allow_negative_numbers = true)]
pub struct Capture {
    #[command(flatten)]
    place: Place,
    /// The file to write, or the folder for PNG frames
    #[arg(long, value_name = "PATH")]
    output: PathBuf,
    /// png, gif, webm, mp4 or webp; the last three need ffmpeg [default: png]
    #[arg(long)]
    format: Option<String>,
    /// main, camera2d:NODE, camera3d:NODE, ui:NODE or target:NODE [default: main]
    #[arg(long)]
    source: Option<String>,
    /// offline, where the game waits for each frame, or realtime [default: offline]
    #[arg(long)]
    mode: Option<String>,
    /// The output's width; without it, it follows from the height
    #[arg(long, value_name = "PIXELS")]
    width: Option<String>,
    /// Its height; without either, the source's
    #[arg(long, value_name = "PIXELS")]
    height: Option<String>,
    /// Its shape, such as 16:9 [default: preserve]
    #[arg(long, value_name = "W:H")]
    aspect: Option<String>,
    /// How the source fills another shape: fit, crop, expand or stretch [default: fit]
    #[arg(long)]
    framing: Option<String>,
    /// Frames per second, such as 30 or 30000/1001 [default: 60]
    #[arg(long)]
    fps: Option<String>,
    /// How long to record [default: 1, or the whole of a recording]
    #[arg(long, value_name = "SECONDS")]
    duration: Option<String>,
    /// Draw this many times as wide and high, and scale down [default: 2]
    #[arg(long, value_name = "N")]
    supersample: Option<String>,
    /// Leave out the background and the sky
    #[arg(long)]
    transparent: bool,
    /// Play a recording, or the actions in the metadata of an earlier capture
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Start in this scene instead of the main one
    #[arg(long, value_name = "res://PATH.scn")]
    scene: Option<String>,
    /// Imitate a weaker machine, such as `half` or `cores=2`
    #[arg(long, value_name = "SPEC")]
    sim: Option<String>,
}

impl Capture {
    /// The options as the runner reads them. It starts in another folder, so paths are absolute.
    fn words(&self, has_recording: bool) -> Result<Vec<OsString>, Error> {
        let texts = [
            ("format", &self.format),
            ("source", &self.source),
            ("mode", &self.mode),
            ("width", &self.width),
            ("height", &self.height),
            ("aspect", &self.aspect),
            ("framing", &self.framing),
            ("fps", &self.fps),
            ("duration", &self.duration),
            ("supersample", &self.supersample),
            ("transparent", &self.transparent.then(String::new)),
            ("whole", &has_recording.then(String::new)),
        ];
        let texts = texts
            .into_iter()
            .filter_map(|(name, text)| Some([name, text.as_ref()?]));
        let mut words = Vec::from_iter(texts.flatten().map(OsString::from));
        for (name, path) in [
            ("output", Some(&self.output)),
            ("replay", self.replay.as_ref().filter(|_| !has_recording)),
        ] {
            if let Some(path) = path {
                if ["res://", "user://"]
                    .iter()
                    .any(|root| path.to_string_lossy().starts_with(root))
                {
                    let cause =
                        format!("`--{name}` takes a path on disk, not `{}`", path.display());
                    return Err(refusal(CaptureError::Conflict(cause)));
                }
                let path = disk::absolute(path)?;
                words.extend([name.into(), path.into()]);
            }
        }
        Ok(words)
    }
}

/// Options that cannot be used are a mistake on the command line.
fn refusal(error: CaptureError) -> Error {
    let message = match error {
        CaptureError::Value { .. } => error.to_string().replacen('`', "`--", 1),
        CaptureError::Conflict(_) | CaptureError::TooLarge { .. } => error.to_string(),
        _ => return Error::Capture(error),
    };
    Error::usage(&message)
}

/// The size of the logical window.
pub(super) fn window(canvas: [u32; 2]) -> Result<[u32; 2], Error> {
    let name = "PERRO_OFFSCREEN";
    let Some(value) = machine::variable(name) else {
        return Ok(canvas);
    };
    let cause = format!("`{value}` is not a size such as 1280x720");
    perro_screen::parse_size(&value).ok_or(Error::Setting { name, cause })
}

pub fn capture(args: &Capture) -> Result<ExitCode, Error> {
    let recording = args
        .replay
        .as_deref()
        .filter(|it| perro_recording::is_recording(it));
    let recording = recording.map(Recording::open).transpose()?;
    let words = args.words(recording.is_some())?;
    let Order { config, actions } = Order::parse(&words).map_err(refusal)?;
    let is_offline = config.mode == CaptureMode::Offline;
    let conflict = |text: &str| Err(refusal(CaptureError::Conflict(text.into())));
    if !is_offline && (recording.is_some() || !actions.is_empty()) {
        return conflict("`--replay` needs `--mode offline`");
    }
    if recording.is_some() && args.scene.is_some() {
        return conflict("a recording starts in its own scene, so `--scene` cannot go with it");
    }
    let settings = perro_project::load(&project::find(&args.place.path)?, &mut Vec::new())?;
    let [width, height] = window(
        recording
            .as_ref()
            .map_or(settings.graphics.aspect_ratio.canvas(), Recording::window),
    )?;
    let source = match config.source {
        // Only the running game knows its size.
        CaptureSource::RenderTarget(_) | CaptureSource::UiSubView(_) => [1, 1],
        _ => [width, height],
    };
    let plan = Plan::new(config, source, Plan::LONGEST_SIDE).map_err(refusal)?;
    plan.config
        .output
        .iter()
        .try_for_each(check_output)
        .map_err(refusal)?;

    let mut variables = vec![("PERRO_OFFSCREEN", format!("{width}x{height}").into())];
    variables.extend(is_offline.then(|| ("PERRO_CLOCK", "fixed".into())));
    variables.extend(
        recording
            .as_ref()
            .map(|it| ("PERRO_REPLAY", it.path.clone().into())),
    );
    let recorded = recording
        .as_ref()
        .map(|it| (&*it.header.scene, "the recording's first scene"));
    dev::play(&Play {
        place: &args.place,
        scene: recorded.or(args.scene.as_deref().map(|it| (it, "`--scene`"))),
        sim: args.sim.as_deref(),
        effort: crate::workspace::Effort::Quick,
        reloads: false,
        window: true,
        words,
        variables,
        profiler: None,
        variant: Default::default(),
    })
}
