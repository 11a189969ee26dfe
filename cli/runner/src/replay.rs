//! Plays a recording back, and compares the game with it.

use crate::digests::Part;
use crate::error::RunError;
use crate::run::say;
use perro_journal::Journal;
use perro_recording::{Ending, Frame, Header, Reader, shortened};
use std::path::Path;

pub(crate) struct Replay {
    reader: Reader,
    pub(crate) journal: &'static Journal,
    pub(crate) verifies: bool,
    /// The frame to play, whose answers the journal has.
    pub(crate) next: Option<Frame>,
    /// What ended the reading. It is told once the frames before it are played.
    fault: Option<perro_recording::Error>,
    /// For each of the game's parts, its place among the recording's.
    places: Vec<Option<usize>>,
    played: u64,
    has_warned: bool,
}

impl Replay {
    pub(crate) fn open(path: &Path, verifies: bool, game: &str) -> Result<Self, RunError> {
        let reader = Reader::open(path)?;
        if reader.header.game != game {
            say(&format!(
                "warning: the recording is of `{}`, and this game is `{game}`",
                reader.header.game
            ));
        }
        let journal = Box::leak(Box::new(Journal::new(true)));
        let (next, fault, places) = (None, None, Vec::new());
        let mut replay = Self {
            reader,
            journal,
            verifies,
            next,
            fault,
            places,
            played: 0,
            has_warned: false,
        };
        replay.read_ahead();
        match replay.fault.take() {
            Some(fault) => Err(fault.into()),
            None => Ok(replay),
        }
    }

    pub(crate) fn header(&self) -> &Header {
        &self.reader.header
    }

    fn read_ahead(&mut self) {
        let mut answers = Vec::new();
        let read = self.reader.next_frame(&mut answers);
        self.next = read
            .map_err(|fault| self.fault = Some(fault))
            .ok()
            .flatten();
        self.journal.supply(answers);
        if self.next.as_ref().is_none_or(|it| it.digests.is_none()) {
            self.journal.end();
        }
    }

    /// Call this once the frame is simulated. `parts` are needed only to verify.
    pub(crate) fn end_frame(&mut self, parts: &[Part]) -> Result<(), RunError> {
        let unasked = self.journal.take_miss();
        if let Some(recorded) = self.next.take().and_then(|it| it.digests) {
            let mut differences = if self.verifies {
                self.differences(parts, recorded)
            } else {
                Vec::new()
            };
            differences
                .extend(unasked.map(|it| format!("its calls (the recorded game did not {it})")));
            if !differences.is_empty() {
                self.differs(&format!("in {}", differences.join(", ")))?;
            }
            self.played += 1;
        }
        self.read_ahead();
        Ok(())
    }

    fn differences(&mut self, parts: &[Part], mut recorded: Vec<u32>) -> Vec<String> {
        let names = &self.reader.header.parts;
        if self.places.is_empty() {
            self.places.extend(
                parts
                    .iter()
                    .map(Part::name)
                    .map(|own| names.iter().position(|it| *it == own)),
            );
        }
        let mut differences = Vec::new();
        for (part, place) in parts.iter().zip(&self.places) {
            if shortened(part.digest) != place.map_or(0, |at| std::mem::take(&mut recorded[at])) {
                differences.push(part.name());
            }
        }
        let gone = names.iter().zip(recorded).filter(|it| it.1 != 0);
        differences.extend(gone.map(|it| it.0.clone()));
        differences
    }

    fn differs(&mut self, how: &str) -> Result<(), RunError> {
        let (frame, engine) = (self.played, &self.reader.header.engine);
        let mut message = format!("frame {frame} differs from the recording {how}");
        if engine != env!("CARGO_PKG_VERSION") {
            message += &format!("; that was made by Perro {engine}");
        }
        if self.verifies {
            return Err(RunError::Replay(message));
        }
        if !std::mem::replace(&mut self.has_warned, true) {
            say(&format!("warning: {message}"));
        }
        Ok(())
    }

    /// The game has stopped: by a script if it `has_quit`, or by the user if it `is_interrupted`.
    pub(crate) fn finish(mut self, has_quit: bool, is_interrupted: bool) -> Result<(), RunError> {
        let played = self.played;
        match (self.fault.take(), &self.next) {
            (Some(fault), _) => return Err(fault.into()),
            (_, Some(_)) if has_quit => self.differs("in that the game has quit before it")?,
            (_, Some(_)) if is_interrupted && self.verifies => {
                return Err(RunError::Replay(format!(
                    "stopped after {played} frames, so the rest is not verified"
                )));
            }
            (_, None) if self.reader.ending() == Ending::Sudden => {
                say(
                    "warning: the recording ends suddenly: its game crashed, was killed or still runs",
                );
            }
            _ => {}
        }
        let verb = if self.verifies {
            "Verified"
        } else {
            "Replayed"
        };
        let rest = if self.next.is_some() {
            "; the recording has more"
        } else {
            ""
        };
        say(&format!(
            "{verb:>12} {played} frame{}{rest}",
            if played == 1 { "" } else { "s" }
        ));
        Ok(())
    }
}
