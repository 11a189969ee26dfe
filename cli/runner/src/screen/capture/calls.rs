//! What `ctx.run.Capture()` does.

use super::source::Source;
use super::take::Take;
use super::{Capturer, Fault};
use perro_capture::{Action, CaptureError, Picture};
use perro_modules::file::resolve_path_string;
use perro_screen::capture::{
    CaptureConfig, CaptureSource, CaptureState, FinalizedCapture, OutputSpec,
};
use perro_scripting::calls::capture::{CaptureStatus, Recorder};
use perro_world::Nodes;
use std::time::Duration;

pub(super) const NO_OUTPUT: &str =
    "the capture has no output; set `config.output`, or end it with `request_stop`";

/// With `user://`, and in dev a relative path, led to the disk.
pub(super) fn resolved(output: OutputSpec) -> OutputSpec {
    let path = output.path.to_str().filter(|path| !path.is_empty());
    let path = path
        .map(resolve_path_string)
        .map_or(output.path, Into::into);
    OutputSpec { path, ..output }
}

fn text(fault: impl Into<Fault>) -> String {
    fault.into().to_string()
}

impl Capturer {
    fn open_alone(&mut self, config: CaptureConfig, source: Source) -> Result<(), String> {
        if self.take.is_some() || self.is_ordered {
            return Err("a capture is running already".to_owned());
        }
        self.open(config, source).map_err(text)
    }

    fn recording(&mut self) -> Result<&mut Take, String> {
        let take = self.take.as_mut().filter(|it| it.session.is_recording());
        take.ok_or_else(|| "no capture is recording".to_owned())
    }

    fn raw(&mut self) -> Result<&mut Take, String> {
        let take = Some(self.recording()?).filter(|it| it.source.subject.is_none());
        take.ok_or_else(|| "the capture was not started with `start_raw`".to_owned())
    }

    /// The capture's failure, if it has failed by now.
    fn check(&mut self, waits: bool) -> Result<(), String> {
        // `end_frame` finds the failure of an order, which must end the game.
        if !self.is_ordered {
            self.settle(waits).map_err(text)?;
        }
        self.last.error.clone().map_or(Ok(()), Err)
    }
}

impl Recorder for Capturer {
    fn start(&mut self, config: CaptureConfig, nodes: &Nodes) -> Result<(), String> {
        if config.duration.is_some() && config.output.is_none() {
            return Err("a capture with a duration needs `config.output`".to_owned());
        }
        let source =
            Source::find(&config.source, nodes, self.window, &self.pictures).map_err(text)?;
        self.open_alone(config, source)
    }

    fn start_raw(&mut self, config: CaptureConfig, size: [u32; 2]) -> Result<(), String> {
        let (source, subject) = (CaptureSource::Main, None);
        self.open_alone(CaptureConfig { source, ..config }, Source { subject, size })
    }

    fn submit(&mut self, size: [u32; 2], rgba: &[u8]) -> Result<(), String> {
        let ([width, height], quit) = (size.map(u128::from), self.quit.clone());
        if rgba.is_empty() || rgba.len() as u128 != width * height * 4 {
            return Err(format!(
                "{} bytes are no frame of {width}x{height}",
                rgba.len()
            ));
        }
        let session = &mut self.raw()?.session;
        if session.progress().total == Some(session.progress().submitted) {
            return Err("the capture has all the frames of its duration".to_owned());
        }
        if !session.wait_for_room(&|| quit.is_asked()) {
            return Err(text(CaptureError::Abandoned));
        }
        let rgba = rgba.to_vec();
        session.next_frame().deliver(Picture { size, rgba });
        self.check(false)
    }

    fn drain(&mut self) -> Result<(), String> {
        self.recording()?.session.drain();
        self.check(false)
    }

    fn finish_raw(&mut self, output: OutputSpec) -> Result<FinalizedCapture, String> {
        let output = resolved(output);
        self.raw()?.session.check_ending(&output).map_err(text)?;
        self.close(Some(output)).map_err(text)?;
        self.check(true)?;
        let done = self.last.output.clone().filter(|_| self.take.is_none());
        done.ok_or_else(|| text(CaptureError::Abandoned))
    }

    fn record(
        &mut self,
        mut at: Duration,
        name: String,
        value: Option<String>,
    ) -> Result<(), String> {
        if self.order.is_none()
            && let take = self.recording()?
            && take.is_offline()
            && let schedule = take.session.plan().schedule
            && schedule.frame_from(at) < take.begun
        {
            // It is too late for its frame. The metadata tells when it is played.
            at = schedule.time(take.begun);
        }
        self.timeline.add(Action { at, name, value }).map_err(text)
    }

    fn stop(&mut self, output: Option<OutputSpec>) -> Result<(), String> {
        let take = self.recording()?;
        let output = output.map(resolved);
        let checked = output.as_ref().map(|it| take.session.check_ending(it));
        checked.transpose().map_err(text)?;
        take.stop = Some(output.or_else(|| take.output()).ok_or(NO_OUTPUT)?);
        Ok(())
    }

    fn status(&self) -> CaptureStatus {
        let mut status = self
            .take
            .as_ref()
            .map_or_else(|| self.last.clone(), Take::status);
        status.output.clone_from(&self.last.output);
        status.state = status
            .state
            .or(self.order.as_ref().map(|_| CaptureState::Recording));
        status
    }
}
