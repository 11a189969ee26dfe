//! Streams frames to `ffmpeg`.

use crate::Plan;
use crate::error::{CaptureError, Result};
use crate::names::Named;
use perro_screen::capture::{OutputFormat, OutputSpec};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Converts as HD video does, and says so: players guess otherwise, and shift the colours.
const COLOURS: &str = "-vf scale=out_color_matrix=bt709:out_range=tv -color_range tv \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
/// No random ID, version or count of cores gets into the file.
const REPEATABLE: &str = "-threads 8 -fflags +bitexact -flags:v +bitexact -map_metadata -1";

/// The encoder of a format that needs `ffmpeg`.
pub(crate) fn codec(format: OutputFormat) -> Option<&'static str> {
    match format {
        OutputFormat::PngSequence | OutputFormat::Gif => None,
        OutputFormat::Mp4 => Some("libx264"),
        OutputFormat::WebM => Some("libvpx-vp9"),
        OutputFormat::AnimatedWebP => Some("libwebp_anim"),
    }
}

pub(crate) fn is_odd(size: [u32; 2]) -> bool {
    size.iter().any(|side| side % 2 == 1)
}

fn options(plan: &Plan, format: OutputFormat) -> String {
    let ([width, height], fps) = (plan.layout.output, plan.config.fps);
    let pixels = match format {
        OutputFormat::AnimatedWebP => "bgra",
        OutputFormat::Mp4 if is_odd(plan.layout.output) => "yuv444p",
        OutputFormat::WebM if plan.config.transparent => "yuva420p",
        _ => "yuv420p",
    };
    let quality = match format {
        OutputFormat::Mp4 => format!("-crf 17 -movflags +faststart {COLOURS}"),
        OutputFormat::WebM => format!("-crf 20 -b:v 0 -cpu-used 4 -row-mt 1 {COLOURS}"),
        _ => "-lossless 1 -loop 0".to_owned(),
    };
    format!(
        "-hide_banner -loglevel error -f rawvideo -pix_fmt rgba -video_size {width}x{height} \
         -framerate {}/{} -i pipe:0 -c:v {} -pix_fmt {pixels} {quality} {REPEATABLE} -f {}",
        fps.numerator,
        fps.denominator,
        codec(format).unwrap_or_default(),
        format.name(),
    )
}

/// With the prefix, nothing in the path can be taken for an option or a protocol.
pub(crate) fn as_file(path: &Path) -> OsString {
    OsString::from_iter(["file:".as_ref(), path.as_os_str()])
}

fn program(output: &OutputSpec) -> &Path {
    output.ffmpeg.as_deref().unwrap_or(Path::new("ffmpeg"))
}

fn absent(output: &OutputSpec) -> impl FnOnce(std::io::Error) -> CaptureError {
    let program = program(output).to_owned();
    |source| CaptureError::NoFfmpeg { program, source }
}

fn failure(status: ExitStatus, said: &[u8]) -> CaptureError {
    let said = String::from_utf8_lossy(&said[said.len().saturating_sub(2000)..]);
    let said = Some(said.trim()).filter(|it| !it.is_empty());
    CaptureError::Ffmpeg(status, said.unwrap_or("it gave no reason").to_owned())
}

/// Whether the program that `output` needs, if any, runs and has the codec.
pub(crate) fn check(output: &OutputSpec) -> Result<()> {
    let Some(codec) = codec(output.format) else {
        return Ok(());
    };
    let mut ffmpeg = Command::new(program(output));
    let answer = ffmpeg.args(["-hide_banner", "-encoders"]).output();
    let answer = answer.map_err(absent(output))?;
    if !answer.status.success() {
        return Err(failure(answer.status, &answer.stderr));
    }
    let list = String::from_utf8_lossy(&answer.stdout);
    match list.contains("Encoders:") && !list.split_whitespace().any(|word| word == codec) {
        true => Err(CaptureError::NoCodec(codec)),
        false => Ok(()),
    }
}

/// A running `ffmpeg`, which another thread can end while the writer waits for it.
#[derive(Clone, Default)]
pub(crate) struct Process(Arc<Mutex<Option<Child>>>);

impl Process {
    fn child(&self) -> MutexGuard<'_, Option<Child>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn kill(&self) {
        if let Some(mut child) = self.child().take() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }

    fn wait(&self) -> Result<ExitStatus> {
        loop {
            let status = self.child().as_mut().and_then(|it| it.try_wait().ok());
            match status.ok_or(CaptureError::Abandoned)? {
                Some(status) => return Ok(status),
                None => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }
}

pub(crate) struct Video {
    process: Process,
    input: Option<ChildStdin>,
    /// Takes its messages. A pipe could fill up while frames are being written.
    log: PathBuf,
}

impl Video {
    /// Starts to write `file`, whose path is absolute.
    pub(crate) fn start(
        plan: &Plan,
        output: &OutputSpec,
        file: &Path,
        process: Process,
    ) -> Result<Self> {
        let options = options(plan, output.format);
        Self::run(
            options.split_whitespace().map(Into::into),
            output,
            file,
            process,
        )
    }

    /// The same with any options.
    pub(crate) fn run(
        options: impl Iterator<Item = OsString>,
        output: &OutputSpec,
        file: &Path,
        process: Process,
    ) -> Result<Self> {
        let log = file.with_extension("log");
        let mut ffmpeg = Command::new(program(output));
        ffmpeg.args(options);
        ffmpeg
            .arg(as_file(file))
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        ffmpeg.stderr(File::create(&log).map_err(CaptureError::file("write", &log))?);
        // Ctrl+C is for the game, which then ends `ffmpeg` itself.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut ffmpeg, 0);
        let mut child = ffmpeg.spawn().map_err(absent(output))?;
        let input = child.stdin.take();
        *process.child() = Some(child);
        Ok(Self {
            process,
            input,
            log,
        })
    }

    pub(crate) fn write(&mut self, rgba: &[u8]) -> Result<()> {
        match self.input.as_mut().map(|input| input.write_all(rgba)) {
            Some(Ok(())) => Ok(()),
            _ => Err(self
                .close()
                .map_or_else(|error| error, |it| self.failure(it))),
        }
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        let status = self.close()?;
        status
            .success()
            .then_some(())
            .ok_or_else(|| self.failure(status))
    }

    fn close(&mut self) -> Result<ExitStatus> {
        self.input = None;
        self.process.wait()
    }

    fn failure(&self, status: ExitStatus) -> CaptureError {
        failure(status, &fs::read(&self.log).unwrap_or_default())
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        self.process.kill();
    }
}
