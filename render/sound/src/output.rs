//! Who drives the mixer: a device, or the game's time.

use crate::RATE;
use crate::mixer::{BLOCK, Feeder, NewMixer, Queues};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, StreamConfig};
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};
use std::any::Any;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The seconds between attempts to find a device again.
const RETRY: f32 = 3.0;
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

/// What a device's thread shares with the game.
pub(crate) struct Line {
    desk: Mutex<Mixing>,
    is_muted: AtomicBool,
    pub(crate) is_lost: AtomicBool,
}

struct Mixing {
    renderer: Renderer,
    rate: u32,
    /// Pairs of samples. It has no capacity unless they are wanted.
    recorded: Vec<f32>,
}

impl Line {
    fn lock(&self) -> MutexGuard<'_, Mixing> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What a device calls. The game holds the lock only to take a recording.
    pub(crate) fn play(&self, out: &mut [f32], channels: u16) {
        if self.is_muted.load(Relaxed) {
            return out.fill(0.0);
        }
        let Mixing {
            renderer, recorded, ..
        } = &mut *self.lock();
        renderer.on_start_processing();
        renderer.process(out, channels);
        let room = (recorded.capacity() - recorded.len()) / 2;
        for frame in out.chunks_exact(channels.into()).take(room) {
            recorded.extend([frame[0], frame[1.min(frame.len() - 1)]]);
        }
    }

    fn set_rate(&self, rate: u32) {
        let mixing = &mut *self.lock();
        mixing.rate = rate;
        mixing.renderer.on_change_sample_rate(rate);
    }
}

/// Has a device play a line for as long as the result is kept.
pub(crate) type Connect = fn(&Arc<Line>) -> Result<Box<dyn Any>, String>;

pub(crate) fn default_device(line: &Arc<Line>) -> Result<Box<dyn Any>, String> {
    // ALSA would print a page about each device that is not there.
    #[cfg(target_os = "linux")]
    let _said = alsa::Output::local_error_handler();
    let device = cpal::default_host()
        .default_output_device()
        .ok_or("there is none")?;
    let usual = device
        .default_output_config()
        .map_err(|it| it.to_string())?
        .config();
    let open = |config: StreamConfig| {
        let (played, watched, channels) = (line.clone(), line.clone(), config.channels);
        line.set_rate(config.sample_rate);
        let watch = move |error: cpal::Error| {
            let goes_on = matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            );
            watched.is_lost.fetch_or(!goes_on, Relaxed);
        };
        let stream = device.build_output_stream(
            config,
            move |out: &mut [f32], _| played.play(out, channels),
            watch,
            None,
        )?;
        stream.play().map(|()| stream)
    };
    let stream = open(StreamConfig {
        sample_rate: RATE,
        ..usual
    })
    .or_else(|_| open(usual));
    Ok(Box::new(stream.map_err(|it| it.to_string())?))
}

/// A browser lets a page make sound only after a click or a key.
fn may_play() -> bool {
    #[cfg(target_family = "wasm")]
    return web_sys::window().is_some_and(|it| it.navigator().user_activation().has_been_active());
    #[cfg(not(target_family = "wasm"))]
    true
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
    has_warned: bool,
    line: Arc<Line>,
    pub(crate) queues: Queues,
    pub(crate) feeder: Feeder,
    /// The frames that the game's time is ahead of the mix.
    owed: f64,
    _manager: AudioManager<Handover>,
}

impl Output {
    pub(crate) fn new(connect: Option<Connect>) -> Option<Self> {
        let settings = AudioManagerSettings {
            internal_buffer_size: BLOCK,
            ..Default::default()
        };
        let mut manager = AudioManager::<Handover>::new(settings).ok()?;
        let mixing = Mixing {
            renderer: manager.backend_mut().0.take()?,
            rate: RATE,
            recorded: Vec::new(),
        };
        Some(Self {
            device: None,
            connect,
            retry_in: 0.0,
            has_warned: false,
            line: Arc::new(Line {
                desk: Mutex::new(mixing),
                is_muted: false.into(),
                is_lost: false.into(),
            }),
            queues: manager.play(NewMixer).ok()?,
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
            let heard = &mut self.line.lock().recorded;
            recorded.append(heard);
            heard.reserve(8 * RATE as usize);
        }
        warning.filter(|_| !std::mem::replace(&mut self.has_warned, true))
    }

    /// Holds every sound where it is, until the game's time passes again.
    pub(crate) fn hush(&self) {
        self.line.is_muted.store(true, Relaxed);
    }

    /// Frames a second.
    pub(crate) fn rate(&self) -> u32 {
        self.line.lock().rate
    }

    /// Forgets what a device has played since the last recording.
    pub(crate) fn rewind(&mut self) {
        self.line.lock().recorded = Vec::new();
    }

    fn keep_connected(&mut self, seconds: f32) -> Option<String> {
        if self.line.is_lost.swap(false, Relaxed) && self.device.take().is_some() {
            return Some(
                "the sound device is gone; the game goes on, and looks for another".into(),
            );
        }
        self.retry_in -= seconds;
        let connect = self
            .connect
            .filter(|_| self.device.is_none() && self.retry_in <= 0.0 && may_play())?;
        let connected = connect(&self.line).map(|device| self.device = Some(device));
        // Asking takes some milliseconds, so a machine that never had a device is asked once.
        let never_had_one = connected.is_err() && !self.has_warned;
        self.retry_in = if never_had_one { f32::INFINITY } else { RETRY };
        Some(format!(
            "cannot open a sound device, so the game is silent: {}",
            connected.err()?
        ))
    }

    fn mix(&mut self, seconds: f32, mut take: impl FnMut(&[f32])) {
        let (mixing, mut samples) = (&mut *self.line.lock(), [0.0; 8 * BLOCK]);
        self.owed += f64::from(seconds) * f64::from(mixing.rate);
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
