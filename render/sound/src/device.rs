//! The sound device, and what its thread shares with the game.

use crate::RATE;
use crate::mixer::BLOCK;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SizedSample, StreamConfig};
use kira::backend::Renderer;
use rtrb::Producer;
use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What a device's thread shares with the game.
pub(crate) struct Line {
    /// The game locks it only while no device mixes, so a device never waits.
    mixing: Mutex<Mixing>,
    rate: AtomicU32,
    pub(crate) is_muted: AtomicBool,
    pub(crate) is_recorded: AtomicBool,
    /// Whether a device has asked for sound since the game last looked.
    pub(crate) was_asked: AtomicBool,
    pub(crate) is_lost: AtomicBool,
}

pub(crate) struct Mixing {
    pub(crate) renderer: Renderer,
    recorded: Producer<[f32; 2]>,
}

impl Line {
    /// What a device plays goes to `recorded` too, while that is wanted and has room.
    pub(crate) fn new(renderer: Renderer, recorded: Producer<[f32; 2]>) -> Self {
        Self {
            mixing: Mutex::new(Mixing { renderer, recorded }),
            rate: RATE.into(),
            is_muted: false.into(),
            is_recorded: false.into(),
            was_asked: false.into(),
            is_lost: false.into(),
        }
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Mixing> {
        self.mixing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What a device calls, in the format of its samples.
    pub(crate) fn player<T: FromSample<f32>>(
        self: Arc<Self>,
        channels: u16,
    ) -> impl FnMut(&mut [T]) {
        let mut mixed = vec![0.0; 4 * BLOCK * usize::from(channels)];
        move |out| {
            for part in out.chunks_mut(mixed.len()) {
                self.play(&mut mixed[..part.len()], channels);
                (part.iter_mut().zip(&mixed)).for_each(|(to, &it)| *to = T::from_sample_(it));
            }
        }
    }

    pub(crate) fn play(&self, out: &mut [f32], channels: u16) {
        self.was_asked.store(true, Relaxed);
        if self.is_muted.load(Relaxed) {
            return out.fill(0.0);
        }
        let Mixing { renderer, recorded } = &mut *self.lock();
        renderer.on_start_processing();
        renderer.process(out, channels);
        if self.is_recorded.load(Relaxed) {
            for frame in out.chunks_exact(channels.into()) {
                let _ = recorded.push([frame[0], frame[1.min(frame.len() - 1)]]);
            }
        }
    }

    /// Frames a second.
    pub(crate) fn rate(&self) -> u32 {
        self.rate.load(Relaxed)
    }

    pub(crate) fn set_rate(&self, rate: u32) {
        if self.rate.swap(rate, Relaxed) != rate {
            self.lock().renderer.on_change_sample_rate(rate);
        }
    }
}

/// Has a device play a line for as long as the result is kept.
pub(crate) type Connect = fn(&Arc<Line>) -> Result<Box<dyn Any>, String>;

pub(crate) fn default_device(line: &Arc<Line>) -> Result<Box<dyn Any>, String> {
    // ALSA would print a page about each device that is not there.
    #[cfg(target_os = "linux")]
    let _said = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or("there is none")?;
    let usual = device.default_output_config();
    let usual = usual.map_err(|it| it.to_string())?.config();
    let own = StreamConfig {
        sample_rate: RATE,
        ..usual
    };
    // cpal converts neither rates nor samples, and some devices take only whole numbers.
    let stream = open::<f32>(&device, own, line).or_else(|first| {
        (open::<f32>(&device, usual, line))
            .or_else(|_| open::<i32>(&device, usual, line))
            .or_else(|_| open::<i16>(&device, usual, line))
            .map_err(|_| first.to_string())
    });
    Ok(Box::new(stream?))
}

fn open<T: SizedSample + FromSample<f32> + 'static>(
    device: &cpal::Device,
    config: StreamConfig,
    line: &Arc<Line>,
) -> Result<cpal::Stream, cpal::Error> {
    line.set_rate(config.sample_rate);
    let (mut play, watched) = (line.clone().player::<T>(config.channels), line.clone());
    let watch = move |error: cpal::Error| {
        let goes_on = matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        );
        watched.is_lost.fetch_or(!goes_on, Relaxed);
    };
    let stream =
        device.build_output_stream(config, move |out: &mut [T], _| play(out), watch, None)?;
    stream.play().map(|()| stream)
}

/// A browser lets a page make sound only after a click or a key.
pub(crate) fn may_play() -> bool {
    #[cfg(target_family = "wasm")]
    return web_sys::window().is_some_and(|it| it.navigator().user_activation().has_been_active());
    #[cfg(not(target_family = "wasm"))]
    true
}
