//! Who drives the mixer: a device, or the game's time.

use crate::RATE;
use crate::device::{Connect, Line, may_play};
use crate::mixer::{BLOCK, Feeder, Mixer, Queues};
use kira::backend::{Backend, Renderer};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};
use perro_jobs::Instant;
use rtrb::{Consumer, RingBuffer};
use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// The seconds between attempts to find a device again.
const RETRY: f32 = 3.0;
/// The same on a machine that has had none yet. It may never have one, and asking takes milliseconds.
const FIRST_RETRY: f32 = 10.0;
/// A device that asks for no sound for so many seconds is gone, though it may not have said so.
const PATIENCE: f32 = 3.0;
/// The most of those that one frame counts for. The whole machine may have been asleep.
const LONGEST_LOOK: f32 = 0.25;
/// The most seconds that are mixed for one frame, unless they are recorded.
const LONGEST_FRAME: f32 = 1.0;

/// What becomes of the mix besides being played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Recording {
    /// Nothing.
    #[default]
    Off,
    /// It is kept as it is played.
    Live,
    /// It is kept and not played, and follows the game's time.
    Offline,
}

/// Keeps the renderer that kira hands it.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub(crate) struct Output {
    device: Option<Box<dyn Any>>,
    /// `None` if no device is wanted.
    connect: Option<Connect>,
    retry_in: f32,
    retry_after: f32,
    has_warned: bool,
    /// When the game last looked at the device, and for how many seconds that had asked for nothing.
    looked: (Instant, f32),
    line: Arc<Line>,
    /// What the device has played of a live recording.
    heard: Consumer<[f32; 2]>,
    pub(crate) queues: Queues,
    pub(crate) feeder: Feeder,
    /// The frames that the game's time is ahead of the mix.
    owed: f64,
    _manager: AudioManager<Handover>,
}

impl Output {
    pub(crate) fn new(connect: Option<Connect>) -> Option<Self> {
        let (mixer, queues) = Mixer::new();
        let settings = AudioManagerSettings {
            internal_buffer_size: BLOCK,
            main_track_builder: MainTrackBuilder::new().with_built_effect(Box::new(mixer)),
            ..Default::default()
        };
        let mut manager = AudioManager::<Handover>::new(settings).ok()?;
        let (recorded, heard) = RingBuffer::new(4 * RATE as usize);
        Some(Self {
            device: None,
            connect,
            retry_in: 0.0,
            retry_after: FIRST_RETRY,
            has_warned: false,
            looked: (Instant::now(), 0.0),
            line: Arc::new(Line::new(manager.backend_mut().0.take()?, recorded)),
            heard,
            queues,
            feeder: Feeder::default(),
            owed: 0.0,
            _manager: manager,
        })
    }

    /// Lets some seconds of the game pass, and adds what was recorded of them. Gives a warning, once.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        recording: Recording,
        recorded: &mut Vec<f32>,
    ) -> Option<String> {
        while self.queues.leaving.pop().is_ok() {}
        self.feeder.stand_in();
        let is_offline = recording == Recording::Offline;
        self.line.is_muted.store(is_offline, Relaxed);
        (self.line.is_recorded).store(recording == Recording::Live, Relaxed);
        let warning = if is_offline {
            None
        } else {
            self.keep_connected(seconds)
        };
        if is_offline || self.device.is_none() {
            let seconds = if recording == Recording::Off {
                seconds.min(LONGEST_FRAME)
            } else {
                seconds
            };
            self.mix(seconds, |samples| {
                recorded.extend(samples.iter().filter(|_| recording != Recording::Off))
            });
        } else if recording == Recording::Live {
            recorded.extend(std::iter::from_fn(|| self.heard.pop().ok()).flatten());
        }
        warning.filter(|_| !std::mem::replace(&mut self.has_warned, true))
    }

    /// Holds every sound where it is, until the game's time passes again.
    pub(crate) fn hush(&self) {
        self.line.is_muted.store(true, Relaxed);
    }

    /// Frames a second.
    pub(crate) fn rate(&self) -> u32 {
        self.line.rate()
    }

    /// Forgets what a device has played since the last recording.
    pub(crate) fn rewind(&mut self) {
        while self.heard.pop().is_ok() {}
    }

    fn is_stalled(&mut self) -> bool {
        let (then, before) = self.looked;
        let silent = match self.line.was_asked.swap(false, Relaxed) || self.device.is_none() {
            true => 0.0,
            false => before + then.elapsed().as_secs_f32().min(LONGEST_LOOK),
        };
        self.looked = (Instant::now(), silent);
        silent > PATIENCE
    }

    fn keep_connected(&mut self, seconds: f32) -> Option<String> {
        let is_lost = self.is_stalled() | self.line.is_lost.swap(false, Relaxed);
        if is_lost && self.device.take().is_some() {
            return Some(
                "the sound device is gone; the game goes on, and looks for another".into(),
            );
        }
        self.retry_in -= seconds;
        let connect = self
            .connect
            .filter(|_| self.device.is_none() && self.retry_in <= 0.0 && may_play())?;
        let connected = connect(&self.line).map(|device| {
            (self.device, self.retry_after) = (Some(device), RETRY);
        });
        self.retry_in = self.retry_after;
        Some(format!(
            "cannot open a sound device, so the game is silent: {}",
            connected.err()?
        ))
    }

    fn mix(&mut self, seconds: f32, mut take: impl FnMut(&[f32])) {
        let (mixing, mut samples) = (&mut *self.line.lock(), [0.0; 8 * BLOCK]);
        self.owed += f64::from(seconds) * f64::from(self.line.rate());
        while self.owed >= 0.5 {
            let count = (self.owed.round() as usize).min(samples.len() / 2);
            self.feeder.catch_up();
            mixing.renderer.on_start_processing();
            mixing.renderer.process(&mut samples[..2 * count], 2);
            take(&samples[..2 * count]);
            self.owed -= count as f64;
        }
    }
}
