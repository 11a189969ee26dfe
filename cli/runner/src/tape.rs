//! What stands between the world outside and a frame: nothing, a recorder or a replay; and the trace of digests.

use crate::clock::Tick;
use crate::digests::{Digests, Part, Trace};
use crate::engine::Engine;
use crate::environment::Environment;
use crate::error::RunError;
use crate::replay::Replay;
use perro_input::{Input, InputEvent};
use perro_journal::Journal;
use perro_math::Vector2;
use perro_recording::{Header, Writer};
use perro_scripting::{Scripts, WindowRequest};

#[derive(Default)]
pub(crate) struct Tape {
    pub(crate) journal: Option<&'static Journal>,
    pub(crate) replay: Option<Replay>,
    writer: Option<Writer>,
    trace: Option<Trace>,
    digests: Option<Digests>,
}

impl Tape {
    /// Call this before any script runs.
    pub(crate) fn open(environment: &Environment, game: &str) -> Result<Self, RunError> {
        let replay = environment.replay.as_ref();
        let replay = replay
            .map(|it| Replay::open(it.as_ref(), environment.verifies, game))
            .transpose()?;
        let own = environment
            .record
            .as_ref()
            .map(|_| &*Box::leak(Box::new(Journal::new(false))));
        let journal = replay.as_ref().map(|it| it.journal).or(own);
        journal.into_iter().for_each(perro_journal::install);
        let trace = environment
            .trace_digest
            .as_deref()
            .map(Trace::create)
            .transpose()?;
        Ok(Self {
            journal,
            replay,
            trace,
            ..Self::default()
        })
    }

    /// Call this once the window is open. It gives the scene to start in, which is `scene` unless this is a replay.
    pub(crate) fn start(
        &mut self,
        engine: &mut Engine,
        environment: &Environment,
        game: &str,
        scene: String,
    ) -> Result<String, RunError> {
        let needs_digests =
            self.trace.is_some() || environment.verifies || environment.record.is_some();
        self.digests = needs_digests.then(|| Digests::new(engine));
        if let Some(Header {
            scene,
            viewport: [width, height],
            ..
        }) = self.replay.as_ref().map(Replay::header)
        {
            let resized = [InputEvent::Resized(Vector2::new(*width, *height))];
            engine.part::<Input>().begin_frame(&resized);
            fit_window(engine, &resized);
            return Ok(scene.clone());
        }
        if let (Some(path), Some(journal), Some(digests)) =
            (&environment.record, self.journal, &self.digests)
        {
            let header = Header {
                game: game.into(),
                engine: env!("CARGO_PKG_VERSION").into(),
                scene: scene.clone(),
                viewport: engine.part::<Input>().mouse().viewport_size().to_array(),
                parts: digests.parts.iter().map(Part::name).collect(),
            };
            self.writer = Some(Writer::create(path.as_ref(), &header, journal)?);
        }
        Ok(scene)
    }

    /// Records what the frame is given, or puts the recorded events in place of the player's.
    pub(crate) fn begin_frame(
        &mut self,
        engine: &mut Engine,
        tick: Tick,
        events: &mut Vec<InputEvent>,
    ) {
        if let Some(frame) = self.replay.as_mut().and_then(|it| it.next.as_mut()) {
            std::mem::swap(events, &mut frame.events);
            fit_window(engine, events);
        }
        if let Some(writer) = &mut self.writer {
            writer.begin_frame(tick, events);
        }
    }

    /// Call this once the frame is simulated, and before it is drawn.
    pub(crate) fn end_frame(&mut self, engine: &mut Engine, frame: u64) -> Result<(), RunError> {
        let mut parts = &[][..];
        if let Some(digests) = &mut self.digests {
            digests.update(engine);
            self.trace
                .iter_mut()
                .try_for_each(|it| it.add(frame, digests))?;
            parts = &digests.parts;
        }
        if let Some(writer) = &mut self.writer {
            writer.end_frame(parts.iter().map(|it| it.digest));
        }
        self.replay
            .iter_mut()
            .try_for_each(|it| it.end_frame(parts))
    }

    /// Call this last, whether or not the game `is_whole`: has ended in order.
    pub(crate) fn close(self, is_whole: bool) -> Result<(), RunError> {
        Ok(self.writer.map_or(Ok(()), |it| it.finish(is_whole))?)
    }
}

/// Asks a replay's window to take the size that the player's had.
fn fit_window(engine: &mut Engine, events: &[InputEvent]) {
    for event in events {
        if let (InputEvent::Resized(size), Some(link)) =
            (event, &mut engine.part::<Scripts>().window)
        {
            link.requests
                .push(WindowRequest::Size([size.x as u32, size.y as u32]));
        }
    }
}
