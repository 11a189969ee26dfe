//! One capture, frame by frame.

use super::source::Source;
use crate::clock::Tick;
use crate::system::Quit;
use perro_capture::{Picture, Schedule, Session, Steps};
use perro_render::{Pixels, Shot, Size, Subject};
use perro_screen::capture::{CaptureMode, CaptureSourceRoute, CaptureState, FrameRate, OutputSpec};
use perro_scripting::calls::capture::CaptureStatus;
use perro_sound::Recording;
use std::time::Duration;

pub(super) struct Take {
    pub(super) session: Session,
    pub(super) source: Source,
    /// Where a script's stop sends it.
    pub(super) stop: Option<OutputSpec>,
    /// How many of the game's frames have begun since it started.
    pub(super) begun: u64,
    /// The game's time in its first frame.
    origin: Duration,
    /// Whether the game has reached the end of its duration.
    is_due: bool,
}

/// The tick that leads to `frame` of a capture that began at `origin`.
pub(super) fn offline_tick(
    fps: FrameRate,
    frame: u64,
    step: Option<f64>,
    origin: Duration,
) -> Tick {
    let (schedule, period) = (Schedule(fps), Schedule(fps).period());
    let Steps { count, blend } = schedule.steps(frame, step.unwrap_or(period));
    Tick {
        elapsed: origin + schedule.time(frame),
        delta: if frame == 0 { 0.0 } else { period as f32 },
        fixed_delta: step.unwrap_or(period) as f32,
        steps: if step.is_some() {
            count
        } else {
            frame.min(1) as u32
        },
        fps: period.recip() as f32,
        blend: step.map(|_| blend),
    }
}

impl Take {
    pub(super) fn new(session: Session, source: Source) -> Self {
        Self {
            session,
            source,
            stop: None,
            begun: 0,
            origin: Duration::ZERO,
            is_due: false,
        }
    }

    /// Whether it takes frames, and those are the renderer's.
    fn is_drawn(&self) -> bool {
        self.source.subject.is_some() && self.session.is_recording()
    }

    /// Whether it sets the game's pace.
    pub(super) fn is_offline(&self) -> bool {
        self.is_drawn() && self.session.plan().config.mode == CaptureMode::Offline
    }

    /// Whether the game runs on its ticks.
    fn sets_time(&self) -> bool {
        self.is_offline() && !perro_journal::is_replaying()
    }

    /// What it wants of the mixer.
    pub(super) fn recording(&self) -> Recording {
        match (self.is_offline(), self.is_drawn()) {
            (true, _) => Recording::Offline,
            (_, true) => Recording::Live,
            _ => Recording::Off,
        }
    }

    /// Whether it should take no more frames, though it still does.
    pub(super) fn is_over(&self) -> bool {
        let is_stopped = self.stop.is_some() && (self.begun > 0 || self.source.subject.is_none());
        self.session.is_recording() && (self.is_due || is_stopped)
    }

    pub(super) fn output(&self) -> Option<OutputSpec> {
        (self.stop.clone()).or_else(|| self.session.plan().config.output.clone())
    }

    /// Offline, the number and the tick of the frame that follows the game's time `now`.
    pub(super) fn begin_frame(&mut self, step: Option<f64>, now: Duration) -> Option<(u64, Tick)> {
        let (frame, fps) = (self.begun, self.session.plan().config.fps);
        self.begun += 1;
        if frame == 0 {
            self.origin = now;
        }
        (self.sets_time()).then(|| (frame, offline_tick(fps, frame, step, self.origin)))
    }

    /// The frame of the capture that the game's frame is nearest to.
    fn slot(&mut self, tick: Tick) -> u64 {
        if self.begun == 1 {
            self.origin = tick.elapsed;
        }
        if self.begun == 1 || self.sets_time() {
            return self.begun - 1;
        }
        let schedule = self.session.plan().schedule;
        let lead = Duration::from_secs_f64(schedule.period().min(tick.delta.into()) / 2.0);
        schedule.frame_by(tick.elapsed.saturating_sub(self.origin) + lead)
    }

    pub(super) fn shot(&mut self, tick: Tick, quit: &Quit) -> Option<Shot> {
        let is_running = self.begun > 0 && self.session.is_recording();
        let subject = self.source.subject.filter(|_| is_running)?;
        let (slot, is_offline) = (self.slot(tick), self.is_offline());
        // The last frame lasts until the end, so the game is simulated that far.
        let total = self.session.plan().frames.unwrap_or(u64::MAX);
        self.is_due = slot >= total;
        self.session.repeat_until(slot.min(total));
        let is_wanted = !self.is_due && slot >= self.session.progress().submitted;
        if !is_wanted
            || !self
                .session
                .wait_for_room(&|| !is_offline || quit.is_asked())
        {
            return None;
        }
        let (ticket, plan) = (self.session.next_frame(), self.session.plan());
        let (source, pixels) = (plan.layout.source, plan.layout.drawn);
        let logical = plan.layout.expanded.unwrap_or(Size::from(source).logical);
        Some(Shot {
            subject: match (subject, plan.layout.expanded) {
                (Subject::Camera(camera), Some(_)) => Subject::Around(camera, source),
                _ => subject,
            },
            size: Size { pixels, logical },
            transparent: plan.config.transparent,
            deliver: Box::new(|Pixels { size, rgba }| ticket.deliver(Picture { size, rgba })),
        })
    }

    pub(super) fn status(&self) -> CaptureStatus {
        let plan = self.session.plan();
        CaptureStatus {
            state: Some(match self.session.is_recording() && self.stop.is_none() {
                true => CaptureState::Recording,
                false => CaptureState::Draining,
            }),
            progress: Some(self.session.progress()),
            route: Some(CaptureSourceRoute {
                source: plan.config.source.clone(),
                node: self.source.node(),
                size: self.source.size.into(),
            }),
            render_size: Some(plan.layout.render.into()),
            ..CaptureStatus::default()
        }
    }
}
