//! Stores a capture's frames in order, and makes the output of them.

use crate::error::{CaptureError, Result};
use crate::metadata::{self, Record};
use crate::output::{Destination, Staging, carry};
use crate::track::Track;
use crate::video::{self, Process, Video};
use crate::{Plan, gif, stills};
use perro_screen::capture::{FinalizedCapture, OutputFormat, OutputSpec};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Gives a capture up, from any thread.
#[derive(Clone, Default)]
pub(crate) struct Brake {
    pulled: Arc<AtomicBool>,
    ffmpeg: Process,
}

impl Brake {
    pub(crate) fn pull(&self) {
        self.pulled.store(true, Relaxed);
        self.ffmpeg.kill();
    }

    fn check(&self) -> Result<()> {
        match self.pulled.load(Relaxed) {
            true => Err(CaptureError::Abandoned),
            false => Ok(()),
        }
    }
}

/// Video is streamed. All else is kept as PNG files, of which any format can be made at the end.
pub(crate) struct Writer {
    /// It ends before its folder goes.
    video: Option<Video>,
    staging: Staging,
    plan: Plan,
    brake: Brake,
    written: u64,
    track: Track,
}

impl Writer {
    pub(crate) fn new(plan: Plan, brake: Brake) -> Result<Self> {
        let output = plan.config.output.as_ref();
        let staging = Staging::inside(&match output {
            Some(output) => Destination::of(output)?.folder,
            None => std::env::temp_dir(),
        })?;
        let start = |output| Video::start(&plan, output, &staging.clip(), brake.ffmpeg.clone());
        let streamed = output.filter(|it| video::codec(it.format).is_some());
        Ok(Self {
            video: streamed.map(start).transpose()?,
            staging,
            plan,
            brake,
            written: 0,
            track: Track::default(),
        })
    }

    /// Whether a frame is given as bare pixels, and not as a PNG file.
    pub(crate) fn is_streaming(&self) -> bool {
        self.video.is_some()
    }

    pub(crate) fn written(&self) -> u64 {
        self.written
    }

    pub(crate) fn write(&mut self, frame: &[u8]) -> Result<()> {
        self.brake.check()?;
        let file = self.staging.picture(self.written);
        match &mut self.video {
            Some(video) => video.write(frame)?,
            None => std::fs::write(&file, frame).map_err(CaptureError::file("write", &file))?,
        }
        self.written += 1;
        Ok(())
    }

    pub(crate) fn hear(&mut self, samples: &[f32], rate: u32) -> Result<()> {
        self.track.add(&self.staging.clip(), samples, rate)
    }

    pub(crate) fn finish(
        mut self,
        output: &OutputSpec,
        record: &Record,
    ) -> Result<FinalizedCapture> {
        let destination = Destination::of(output)?;
        let mut last = Staging::inside(&destination.folder)?;
        match self.video.take() {
            Some(video) => video
                .finish()
                .and_then(|()| carry(&self.staging.clip(), &last.clip()))?,
            None => self.convert(output, &last)?,
        }
        let seconds = self.plan.schedule.time(self.written);
        self.track
            .lay_under(&last.clip(), output, seconds, self.brake.ffmpeg.clone())?;
        let metadata = metadata::text(&self.plan, output.format, record);
        self.brake.check()?;
        last.commit(&destination, self.written, &metadata)?;
        Ok(FinalizedCapture {
            output_path: destination.file.unwrap_or(destination.folder),
            metadata_path: destination.metadata,
            frame_count: self.written,
            output_size: self.plan.layout.output.into(),
            render_size: self.plan.layout.render.into(),
        })
    }

    /// Makes `output` of the stored pictures, in `last`.
    fn convert(&self, output: &OutputSpec, last: &Staging) -> Result<()> {
        let (mut frames, stored) = (0..self.written, |frame| self.staging.picture(frame));
        let read = |frame| {
            self.brake
                .check()
                .and_then(|()| stills::read(&stored(frame)))
        };
        match output.format {
            OutputFormat::PngSequence => {
                frames.try_for_each(|it| carry(&stored(it), &last.picture(it)))
            }
            OutputFormat::Gif => gif::write(&last.clip(), &self.plan, self.written, read),
            _ => {
                let process = self.brake.ffmpeg.clone();
                let mut video = Video::start(&self.plan, output, &last.clip(), process)?;
                frames.try_for_each(|frame| video.write(&read(frame)?))?;
                video.finish()
            }
        }
    }
}
