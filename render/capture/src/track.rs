//! The sound of a capture. It is kept beside the frames, and laid under a video at the end.

use crate::error::{CaptureError, Result};
use crate::names::Named;
use crate::output::carry;
use crate::video::{Process, Video, as_file};
use perro_screen::capture::{OutputFormat, OutputSpec};
use std::ffi::OsString;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Default)]
pub(crate) struct Track {
    /// It is made at the first sound, and has its frames a second.
    file: Option<(File, PathBuf, u32)>,
    bytes: u64,
}

impl Track {
    /// Its file is named after `clip`.
    pub(crate) fn add(&mut self, clip: &Path, samples: &[f32], rate: u32) -> Result<()> {
        let (start, path) = (self.bytes, clip.with_extension("pcm"));
        self.bytes += size_of_val(samples) as u64;
        if samples.iter().all(|it| it.abs() < 1e-6) {
            return Ok(());
        }
        let mut write = || {
            let (file, ..) = match &mut self.file {
                Some(open) => open,
                none => none.insert((File::create(&path)?, path.clone(), rate)),
            };
            file.seek(SeekFrom::Start(start))?;
            file.write_all(&Vec::from_iter(
                samples.iter().flat_map(|it| it.to_le_bytes()),
            ))
        };
        write().map_err(CaptureError::file("write", &path))
    }

    /// Gives the video `clip` this sound, if there is any and its format can hold it.
    pub(crate) fn lay_under(
        &mut self,
        clip: &Path,
        output: &OutputSpec,
        length: Duration,
        process: Process,
    ) -> Result<()> {
        let (codec, (_, samples, rate)) = match (output.format, self.file.take()) {
            (OutputFormat::Mp4, Some(file)) => ("aac -movflags +faststart", file),
            (OutputFormat::WebM, Some(file)) => ("libopus -ar 48000", file),
            _ => return Ok(()),
        };
        let silent = clip.with_extension("silent");
        carry(clip, &silent)?;
        let words = |text: String| Vec::from_iter(text.split_whitespace().map(OsString::from));
        let options = [
            words(format!(
                "-hide_banner -loglevel error -nostdin -f f32le -ac 2 -ar {rate} -i"
            )),
            vec![as_file(&samples), "-i".into(), as_file(&silent)],
            words(format!(
                "-c:v copy -af apad=whole_dur={0},atrim=end={0} -c:a {codec} -b:a 192k -fflags +bitexact -flags:a +bitexact -f {1}",
                length.as_secs_f64(),
                output.format.name(),
            )),
        ];
        Video::run(options.into_iter().flatten(), output, clip, process)?.finish()
    }
}
