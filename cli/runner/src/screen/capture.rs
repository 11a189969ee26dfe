//! Records a game, for `perro capture` or for a script.
//!
//! An offline capture puts ticks of its own in place of the clock's. The first lasts no time, so
//! frame `k` shows the game `k` periods after the start. A replay keeps its recorded ticks, and each frame of
//! its capture shows the nearest of those.

mod actions;
mod calls;
mod source;
mod stills;
mod take;
mod time;

pub(super) use stills::Stills;

use crate::clock::Tick;
use crate::engine::Engine;
use crate::error::RunError;
use crate::run::{Setup, say};
use crate::system::Quit;
use actions::Timeline;
use perro_capture::{CaptureError, Order, Plan, Session};
use perro_ids::NodeID;
use perro_input::InputEvent;
use perro_nodes::NodeType;
use perro_render::{Gpu, Shot, Size};
use perro_screen::capture::{CaptureConfig, CaptureMode, CaptureState};
use perro_scripting::Scripts;
use perro_scripting::calls::capture::CaptureStatus;
use perro_sound::Recording;
use perro_ui::Ui;
use perro_world::Nodes;
use source::{Source, SourceError};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;
use take::Take;
use time::GameTime;

/// How long a frame of an offline capture waits for the jobs of the one before.
const JOBS: Duration = Duration::from_secs(10);

/// Why a capture is refused, or fails.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Capture(#[from] CaptureError),
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Action(#[from] actions::BadAction),
    #[error("{0}")]
    Call(&'static str),
}

/// The screen's side of the recorder. No script runs while it is borrowed.
pub(super) struct Capture(Rc<RefCell<Capturer>>);

struct Capturer {
    /// What `perro capture` wants, until it has started.
    order: Option<CaptureConfig>,
    /// Whether the game ends with the capture, and fails with it.
    is_ordered: bool,
    take: Option<Take>,
    timeline: Timeline,
    /// What is left of the last capture.
    last: CaptureStatus,
    /// The size of the logical window.
    window: [u32; 2],
    /// The size of the picture of each `UiSubView` that has been laid out.
    pictures: Vec<(NodeID, [u32; 2])>,
    longest_side: u32,
    step: Option<f64>,
    time: GameTime,
    quit: Quit,
}

impl Capture {
    pub(super) fn new(
        setup: &Setup<'_>,
        engine: &mut Engine,
        gpu: &Gpu,
        quit: Quit,
    ) -> Result<Self, Fault> {
        let order = (!setup.capture.is_empty()).then(|| Order::parse(setup.capture));
        let (order, actions) = order.transpose()?.map(|it| (it.config, it.actions)).unzip();
        let mut timeline = Timeline::default();
        (actions.into_iter().flatten()).try_for_each(|action| timeline.add(action))?;
        let capturer = Rc::new(RefCell::new(Capturer {
            is_ordered: order.is_some(),
            order,
            take: None,
            timeline,
            last: CaptureStatus::default(),
            window: setup.settings.graphics.aspect_ratio.canvas(),
            pictures: Vec::new(),
            longest_side: gpu.longest_side(),
            step: setup.settings.runtime.fixed_step,
            time: GameTime::default(),
            quit,
        }));
        // In a replay, a script's capture would write among the player's files. A page cannot wait for a picture.
        if !perro_journal::is_replaying() && !perro_jobs::IS_WEB {
            engine.part::<Scripts>().recorder = Some(capturer.clone());
        }
        Ok(Self(capturer))
    }

    /// Hears of the display's size, and gives what to show of the game: nothing, for `perro capture`.
    pub(super) fn follow(&self, display: Option<Size>) -> Option<Size> {
        let capturer = &mut *self.0.borrow_mut();
        if let Some(size) = display {
            capturer.window = size.logical.map(|side| side as u32);
        }
        display.filter(|_| !capturer.is_ordered)
    }

    pub(super) fn window(&self) -> [u32; 2] {
        self.0.borrow().window
    }

    /// Whether frames should follow one another without a wait.
    pub(super) fn is_offline(&self) -> bool {
        self.0.borrow().take.as_ref().is_some_and(Take::is_offline)
    }

    /// Whether `perro capture` has what it came for.
    pub(super) fn is_done(&self) -> bool {
        let capturer = self.0.borrow();
        capturer.is_ordered && capturer.last.output.is_some()
    }

    /// The tick to simulate in place of the `clock`'s. It plays the actions that are due.
    pub(super) fn begin_frame(
        &self,
        engine: &mut Engine,
        clock: Tick,
        events: &mut Vec<InputEvent>,
    ) -> Result<Tick, RunError> {
        let (tick, due) =
            engine.with_ui(|ui, nodes| self.0.borrow_mut().begin_frame(nodes, ui, clock))?;
        let recording = self.0.borrow().wanted_sound();
        engine
            .speaker()
            .into_iter()
            .for_each(|it| it.record(recording));
        due.into_iter()
            .try_for_each(|effect| effect.play(engine, events))?;
        Ok(tick)
    }

    /// Takes the sound of the time that led up to the frame that was just simulated.
    pub(super) fn hear(&self, engine: &mut Engine) {
        if let Some((take, speaker)) = self.0.borrow_mut().take.as_mut().zip(engine.speaker()) {
            let (samples, rate) = speaker.take_recorded();
            if take.begun > 1 {
                take.session.hear(samples, rate);
            }
        }
    }

    /// The picture to take of the frame that was just simulated. It may wait for room in the queue.
    pub(super) fn shot(&self, tick: Tick) -> Option<Shot> {
        let Capturer { take, quit, .. } = &mut *self.0.borrow_mut();
        take.as_mut()?.shot(tick, quit)
    }

    /// Call this once the frame is handed to the renderer.
    pub(super) fn end_frame(&self) -> Result<(), Fault> {
        let capturer = &mut *self.0.borrow_mut();
        let is_offline = capturer.take.as_ref().is_some_and(Take::is_offline);
        if capturer.take.as_ref().is_some_and(Take::is_over) {
            capturer.close(None)?;
        }
        // Offline, scripts see the result in the next frame, however long it took.
        capturer.settle(is_offline)
    }

    /// The game has ended. What was recorded is kept, unless a signal ended it.
    pub(super) fn finish(&self) -> Result<(), Fault> {
        let capturer = &mut *self.0.borrow_mut();
        if let Some(take) = capturer
            .take
            .as_ref()
            .filter(|it| it.session.is_recording())
            && !capturer.quit.is_asked()
        {
            let progress = take.session.progress();
            if let Some(total) = progress.total.filter(|&total| progress.submitted < total) {
                let frames = progress.submitted;
                say(&format!(
                    "warning: the game ended after {frames} of the capture's {total} frames"
                ));
            }
            capturer.close(None)?;
        }
        capturer.settle(true)?;
        match (capturer.take.take(), capturer.order.take()) {
            (None, None) => Ok(()),
            _ if capturer.quit.is_asked() => capturer.fail(CaptureError::Abandoned.into()),
            _ => capturer.fail(CaptureError::Empty.into()),
        }
    }
}

impl Capturer {
    /// What it wants of the mixer, also in the frame for which an order waits.
    fn wanted_sound(&self) -> Recording {
        match (&self.take, &self.order) {
            (Some(take), _) => take.recording(),
            (None, Some(order)) if order.mode == CaptureMode::Offline => Recording::Offline,
            _ => Recording::Off,
        }
    }

    fn open(&mut self, mut config: CaptureConfig, source: Source) -> Result<(), Fault> {
        config.output = config.output.map(calls::resolved);
        let plan = Plan::new(config, source.size, self.longest_side)?;
        plan.notes().inspect(|note| say(note));
        let session = Session::start(plan, perro_jobs::threads())?;
        self.take = Some(Take::new(session, source));
        self.last.error = None;
        Ok(())
    }

    fn begin_frame(
        &mut self,
        nodes: &Nodes,
        ui: &Ui,
        clock: Tick,
    ) -> Result<(Tick, Vec<actions::Effect>), Fault> {
        self.pictures.clear();
        (self.pictures).extend(
            nodes
                .of_type(NodeType::UiSubView)
                .filter_map(|id| Some((id, ui.picture_size(id)?))),
        );
        if let Some(config) = self.order.clone() {
            match Source::find(&config.source, nodes, self.window, &self.pictures) {
                // `on_all_init` may yet make the node, and layout give it a size, so a frame that lasts no time comes first.
                Err(SourceError::Missing { .. } | SourceError::Hidden(_))
                    if !self.time.has_begun() =>
                {
                    let still = take::offline_tick(config.fps, 0, self.step, Duration::ZERO);
                    let own = Some(still).filter(|_| {
                        config.mode == CaptureMode::Offline && !perro_journal::is_replaying()
                    });
                    return Ok((self.time.next(clock, own), Vec::new()));
                }
                source => self.open(config, source?)?,
            }
            self.order = None;
        }
        let (mut own, mut due) = (None, Vec::new());
        if let Some(take) = &mut self.take
            && let Some((frame, tick)) = take.begin_frame(self.step, self.time.now())
        {
            perro_modules::services().background.settle(JOBS);
            (own, due) = (
                Some(tick),
                self.timeline.due(take.session.plan().schedule, frame),
            );
        }
        Ok((self.time.next(clock, own), due))
    }

    /// Takes no more frames, and starts to write the output.
    fn close(&mut self, output: Option<perro_screen::capture::OutputSpec>) -> Result<(), Fault> {
        let Some(take) = &mut self.take else {
            return Ok(());
        };
        let Some(output) = output.or_else(|| take.output()) else {
            return self.fail(Fault::Call(calls::NO_OUTPUT));
        };
        let actions = std::mem::take(&mut self.timeline).into_actions();
        take.session
            .finish(output, take.source.node().map(|it| it.as_u64()), actions);
        Ok(())
    }

    /// Takes note if the capture has ended. With `waits`, one that is closed is waited for.
    fn settle(&mut self, waits: bool) -> Result<(), Fault> {
        let enough = || !waits || self.quit.is_asked();
        match self
            .take
            .as_mut()
            .and_then(|it| it.session.outcome(&enough))
        {
            None => Ok(()),
            Some(Err(error)) => self.fail(error.into()),
            Some(Ok(done)) => {
                if self.is_ordered {
                    let (frames, size, path) = (
                        done.frame_count,
                        done.output_size,
                        done.output_path.display(),
                    );
                    let noun = if frames == 1 { "frame" } else { "frames" };
                    say(&format!(
                        "    Captured {frames} {noun} of {}x{} to {path}",
                        size.width, size.height
                    ));
                }
                self.last = self.take.take().map(|it| it.status()).unwrap_or_default();
                self.last
                    .progress
                    .iter_mut()
                    .for_each(|it| it.completed = done.frame_count);
                (self.last.state, self.last.output) = (Some(CaptureState::Finalized), Some(done));
                Ok(())
            }
        }
    }

    /// Gives the capture up. A script's game goes on.
    fn fail(&mut self, fault: Fault) -> Result<(), Fault> {
        (self.take, self.timeline) = (None, Timeline::default());
        self.last = CaptureStatus {
            error: Some(fault.to_string()),
            output: self.last.output.take(),
            ..CaptureStatus::default()
        };
        if self.is_ordered {
            return Err(fault);
        }
        say(&format!("warning: nothing was captured: {fault}"));
        Ok(())
    }
}
