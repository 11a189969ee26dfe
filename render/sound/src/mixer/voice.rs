//! One voice in the mixer: its speed, its filters and its levels.

use super::{BLOCK, Supply, built};
use kira::effect::Effect;
use kira::effect::compressor::CompressorBuilder;
use kira::effect::eq_filter::{EqFilterBuilder, EqFilterKind};
use kira::info::Info;
use kira::{Frame, interpolate_frame};
use perro_audio::AudioEffects;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

/// The most frames of a sound that make one of the mix.
const FASTEST: f64 = 32.0;
/// The frames around a position that interpolation reads.
const KEPT: usize = 4;
const PLAYING: u32 = u32::MAX;

/// How a voice should sound now.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tuning {
    pub(crate) levels: [f32; 2],
    /// At 0 it is held.
    pub(crate) speed: f32,
    /// From 0 to 1.
    pub(crate) muffle: f32,
    /// The shares for the reverb, the echo and early reflections.
    pub(crate) sends: [f32; 3],
}

/// What the game and the mixer tell each other of a voice.
pub(crate) struct Controls {
    tuning: [AtomicU32; 7],
    pub(crate) is_released: AtomicBool,
    pub(crate) is_stopped: AtomicBool,
    /// How many frames of its last block it filled.
    end: AtomicU32,
}

impl Controls {
    pub(crate) fn new() -> Self {
        Self {
            tuning: Default::default(),
            is_released: false.into(),
            is_stopped: false.into(),
            end: PLAYING.into(),
        }
    }

    pub(crate) fn tune(
        &self,
        Tuning {
            levels,
            speed,
            muffle,
            sends,
        }: Tuning,
    ) {
        let values = [
            levels[0], levels[1], speed, muffle, sends[0], sends[1], sends[2],
        ];
        for (cell, value) in self.tuning.iter().zip(values) {
            // One value that is not a number would silence the whole mix.
            cell.store(value.max(0.0).min(1e3).to_bits(), Relaxed);
        }
    }

    fn tuning(&self) -> Tuning {
        let [left, right, speed, muffle, sends @ ..] = self
            .tuning
            .each_ref()
            .map(|it| f32::from_bits(it.load(Relaxed)));
        Tuning {
            levels: [left, right],
            speed,
            muffle,
            sends,
        }
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.end.load(Relaxed) != PLAYING
    }
}

/// The buffers of whichever voice is being mixed.
pub(super) struct Scratch {
    source: Vec<Frame>,
    samples: Vec<f32>,
    frames: [Frame; BLOCK],
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self {
            source: vec![Frame::ZERO; FASTEST as usize * BLOCK + 2 * KEPT],
            samples: vec![0.0; 1024],
            frames: [Frame::ZERO; BLOCK],
        }
    }
}

pub(crate) struct Voice {
    /// Whether both channels come from one point.
    pub(crate) is_mono: bool,
    pub(crate) controls: Arc<Controls>,
    /// The voice that it waits for, and whether it still does.
    leader: Option<(Arc<Controls>, bool)>,
    supply: Supply,
    rate: f64,
    /// The position lies `fraction` past the second of these. `None` before the first block.
    kept: Option<[Frame; KEPT]>,
    fraction: f64,
    /// Once the supply has ended, how many of the kept frames are real.
    real: Option<usize>,
    effects: Vec<Box<dyn Effect>>,
    filters: [Frame; 2],
    /// Those of the last block, and its speed.
    levels: Option<[f32; 2]>,
    speed: f32,
}

fn effects(
    AudioEffects {
        eq, compression, ..
    }: &AudioEffects,
) -> Vec<Box<dyn Effect>> {
    let decibels = |gain: f32| (20.0 * libm::log10f(gain)).max(-59.0).min(24.0);
    let bands = [
        (EqFilterKind::LowShelf, 250.0, eq.low_gain),
        (EqFilterKind::Bell, 1000.0, eq.mid_gain),
        (EqFilterKind::HighShelf, 4000.0, eq.high_gain),
    ];
    let bands = bands.into_iter().filter(|band| band.2 != 1.0);
    let mut effects =
        Vec::from_iter(bands.map(|(kind, hertz, gain)| {
            built(EqFilterBuilder::new(kind, hertz, decibels(gain), 0.7))
        }));
    if compression.ratio > 1.0 {
        let time = |seconds: f32| Duration::from_secs_f32(seconds.max(1e-4).min(60.0));
        let compressor = CompressorBuilder::new()
            .threshold(f64::from(decibels(compression.threshold)))
            .ratio(f64::from(compression.ratio));
        effects.push(built(
            compressor
                .attack_duration(time(compression.attack))
                .release_duration(time(compression.release)),
        ));
    }
    effects
}

impl Voice {
    pub(crate) fn new(
        supply: Supply,
        rate: u32,
        wanted: &AudioEffects,
        leader: Option<Arc<Controls>>,
    ) -> Self {
        Self {
            controls: Arc::new(Controls::new()),
            leader: leader.map(|it| (it, true)),
            supply,
            rate: rate.into(),
            kept: None,
            fraction: 0.0,
            real: None,
            effects: effects(wanted),
            filters: [Frame::ZERO; 2],
            levels: None,
            speed: 0.0,
            is_mono: false,
        }
    }

    /// Its next frames, and the shares of them that go to each send. `None` if it is silent.
    pub(super) fn play<'a>(
        &mut self,
        scratch: &'a mut Scratch,
        count: usize,
        dt: f64,
        info: &Info,
    ) -> Option<(&'a [Frame], [f32; 3])> {
        let (tuning, is_stopped) = (
            self.controls.tuning(),
            self.controls.is_stopped.load(Relaxed),
        );
        let is_fading = is_stopped || tuning.speed == 0.0;
        if self.controls.has_ended() || (is_fading && self.levels.is_none_or(|it| it == [0.0; 2])) {
            return is_stopped
                .then(|| self.controls.end.store(0, Relaxed))
                .and(None);
        }
        let mut first = 0;
        if let Some((leader, waits @ true)) = &mut self.leader {
            first = Some(leader.end.load(Relaxed)).filter(|&end| end != PLAYING)? as usize;
            (first, *waits) = (first.min(count), false);
        }
        let goal = if is_fading { [0.0; 2] } else { tuning.levels };
        self.speed = if is_fading { self.speed } else { tuning.speed };
        scratch.frames[..first].fill(Frame::ZERO);
        let made = self.resample(
            scratch,
            first..count,
            (self.rate * dt * f64::from(self.speed)).min(FASTEST),
        );
        if first + made < count {
            self.controls.end.store((first + made) as u32, Relaxed);
        }
        let (frames, start) = (
            &mut scratch.frames[..first + made],
            self.levels.replace(goal).unwrap_or(goal),
        );
        if start == [0.0; 2] && goal == start {
            return None;
        }
        if self.is_mono {
            frames.iter_mut().for_each(|it| *it = it.as_mono());
        }
        self.effects
            .iter_mut()
            .for_each(|effect| effect.process(frames, dt, info));
        self.muffle(frames, tuning.muffle.min(1.0), dt as f32);
        let slope = [0, 1].map(|side| (goal[side] - start[side]) / count as f32);
        for (step, frame) in (1..=BLOCK as i32).zip(&mut *frames) {
            frame.left *= start[0] + slope[0] * step as f32;
            frame.right *= start[1] + slope[1] * step as f32;
        }
        Some((frames, tuning.sends))
    }

    /// Fills some of the scratch's frames, and gives how many. They are fewer only at the end.
    fn resample(
        &mut self,
        scratch: &mut Scratch,
        frames: std::ops::Range<usize>,
        step: f64,
    ) -> usize {
        let (out, is_released) = (
            &mut scratch.frames[frames],
            self.controls.is_released.load(Relaxed),
        );
        let end = self.fraction + step * out.len() as f64;
        let (source, known) = (
            &mut scratch.source[..KEPT + end as usize],
            if self.kept.is_some() { KEPT } else { 1 },
        );
        source[..KEPT].copy_from_slice(&self.kept.unwrap_or_default());
        let real = self.real.unwrap_or_else(|| {
            known
                + self
                    .supply
                    .fill(&mut source[known..], &mut scratch.samples, is_released)
        });
        source[real..].fill(Frame::ZERO);
        let mut made = out.len();
        if real < source.len() || self.real.is_some() {
            made = made.min(((real as f64 - 1.0 - self.fraction) / step).ceil() as usize);
            self.real = Some(real.saturating_sub(end as usize));
        }
        if step == 1.0 && self.fraction == 0.0 {
            out.copy_from_slice(&source[1..=out.len()]);
        } else {
            // With 32 bits for the fraction.
            let [mut position, step] =
                [self.fraction, step].map(|it| (it * 4_294_967_296.0) as u64);
            for frame in out {
                let (at, past) = (
                    (position >> 32) as usize,
                    (position as u32 >> 8) as f32 / 16_777_216.0,
                );
                if let [a, b, c, d, ..] = source[at..] {
                    *frame = interpolate_frame(a, b, c, d, past);
                }
                position += step;
            }
        }
        (self.kept, self.fraction) = (source.last_chunk().copied(), end.fract());
        made
    }

    /// Cuts 12 dB an octave, from 20 kHz on for a little and from 200 Hz on for 1.
    fn muffle(&mut self, frames: &mut [Frame], amount: f32, dt: f32) {
        if amount == 0.0 {
            return self.filters = [frames.last().copied().unwrap_or_default(); 2];
        }
        let hertz = 20_000.0 * libm::powf(0.01, amount);
        let (share, [mut first, mut second]) = (
            1.0 - libm::expf(-std::f32::consts::TAU * hertz * dt),
            self.filters,
        );
        for frame in frames {
            first = first * (1.0 - share) + (*frame + Frame::from_mono(1e-20)) * share;
            second = second * (1.0 - share) + first * share;
            *frame = second;
        }
        self.filters = [first, second];
    }
}
