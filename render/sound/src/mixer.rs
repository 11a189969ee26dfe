//! The one effect of kira's main track, which holds every voice. A sound would not be told the device's rate.
//!
//! A track for each voice, which kira's sends would need, costs several times what the voice does.

mod supply;
mod voice;

pub(crate) use supply::{Cursor, Feeder, Supply};
pub(crate) use voice::{Controls, Tuning, Voice};

use crate::RATE;
use kira::effect::{Effect, EffectBuilder, delay::DelayBuilder, reverb::ReverbBuilder};
use kira::info::Info;
use kira::{Frame, Mix};
use perro_audio::MOST_VOICES;
use rtrb::{Consumer, Producer, RingBuffer};
use std::time::Duration;

/// The most frames that are mixed in one go. A change of level is spread over one such block.
pub(crate) const BLOCK: usize = 128;
/// How long an effect rings on after the last sound that was sent to it.
const TAIL_SECONDS: f64 = 6.0;
/// Voices that fade out are no longer on the desk.
const ROOM: usize = 2 * MOST_VOICES;

/// An effect that all voices share.
struct Send {
    effect: Box<dyn Effect>,
    input: [Frame; BLOCK],
    tail: f64,
}

pub(crate) struct Mixer {
    #[expect(
        clippy::vec_box,
        reason = "a voice is moved on the audio thread, and is large"
    )]
    voices: Vec<Box<Voice>>,
    arriving: Consumer<Box<Voice>>,
    leaving: Producer<Box<Voice>>,
    /// Reverb, echo and early reflections.
    sends: [Send; 3],
    scratch: voice::Scratch,
}

/// The game's end of the mixer's queues.
pub(crate) struct Queues {
    pub(crate) arriving: Producer<Box<Voice>>,
    /// The voices that have ended, so that they are freed on this side.
    pub(crate) leaving: Consumer<Box<Voice>>,
}

pub(crate) fn built(effect: impl EffectBuilder) -> Box<dyn Effect> {
    let mut effect = effect.build().0;
    effect.init(RATE, BLOCK);
    effect
}

impl Mixer {
    pub(crate) fn new() -> (Self, Queues) {
        let delay = |ms, feedback: f32| {
            built(
                DelayBuilder::new()
                    .delay_time(Duration::from_millis(ms))
                    .feedback(feedback)
                    .mix(Mix::WET),
            )
        };
        let reverb = built(
            ReverbBuilder::new()
                .feedback(0.82)
                .damping(0.3)
                .mix(Mix::WET),
        );
        let ((send, arriving), (leaving, take)) =
            (RingBuffer::new(ROOM), RingBuffer::new(2 * ROOM));
        let mixer = Self {
            voices: Vec::with_capacity(ROOM),
            arriving,
            leaving,
            sends: [reverb, delay(240, -7.0), delay(31, -8.0)].map(|effect| Send {
                effect,
                input: [Frame::ZERO; BLOCK],
                tail: 0.0,
            }),
            scratch: voice::Scratch::new(),
        };
        let queues = Queues {
            arriving: send,
            leaving: take,
        };
        (mixer, queues)
    }
}

impl Effect for Mixer {
    fn on_change_sample_rate(&mut self, rate: u32) {
        (self.sends.iter_mut()).for_each(|send| send.effect.on_change_sample_rate(rate));
    }

    fn on_start_processing(&mut self) {
        for voice in self
            .voices
            .extract_if(.., |voice| voice.controls.has_ended())
        {
            let _ = self.leaving.push(voice);
        }
        while self.voices.len() < ROOM
            && let Ok(voice) = self.arriving.pop()
        {
            self.voices.push(voice);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        out.fill(Frame::ZERO);
        for voice in &mut self.voices {
            let Some((frames, shares)) = voice.play(&mut self.scratch, out.len(), dt, info) else {
                continue;
            };
            (out.iter_mut().zip(frames)).for_each(|(sum, &frame)| *sum += frame);
            for (send, share) in self.sends.iter_mut().zip(shares).filter(|it| it.1 > 0.0) {
                (send.input.iter_mut().zip(frames)).for_each(|(sum, &frame)| *sum += frame * share);
                send.tail = TAIL_SECONDS;
            }
        }
        for send in self.sends.iter_mut().filter(|send| send.tail > 0.0) {
            let wet = &mut send.input[..out.len()];
            // An effect that decays to nothing would end in denormal numbers, which are slow.
            wet.iter_mut()
                .for_each(|frame| *frame += Frame::from_mono(1e-20));
            send.effect.process(wet, dt, info);
            (out.iter_mut().zip(wet)).for_each(|(sum, frame)| *sum += std::mem::take(frame));
            send.tail -= dt * out.len() as f64;
        }
    }
}
