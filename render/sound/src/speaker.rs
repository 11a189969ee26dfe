//! The game's side of the mixer.

use crate::acoustics::{Acoustics, Path};
use crate::device::{Connect, default_device};
use crate::mixer::{self, Controls, Tuning};
use crate::output::{Output, Recording};
use crate::voices::Maker;
use crate::{Open, RATE};
use glam::Vec2;
use perro_assets::Assets;
use perro_audio::{AudioPan, Desk, SharedDesk, Spot, Voice};
use perro_baked::Settings;
use perro_math::Vector2;
use perro_screen::Shape;
use perro_world::{Nodes, Physics};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// How a [`Speaker`] is made.
pub struct Options {
    /// What it plays.
    pub desk: &'static SharedDesk,
    /// Reads the sounds.
    pub open: Open,
    /// Whether to use a device at all.
    pub is_audible: bool,
}

/// A voice that the mixer has, or is about to get.
pub(crate) struct Live {
    number: u64,
    controls: Arc<Controls>,
    /// It waits here until it is tuned.
    unsent: Option<Box<mixer::Voice>>,
    pub(crate) place: Option<perro_audio::Place>,
    pub(crate) path: Option<Path>,
}

impl Drop for Live {
    fn drop(&mut self) {
        self.controls.is_stopped.store(true, Relaxed);
    }
}

/// The sound of a game. It opens no device and mixes nothing until the first voice.
pub struct Speaker {
    desk: &'static SharedDesk,
    pub(crate) connect: Option<Connect>,
    output: Option<Output>,
    maker: Maker,
    /// After [`Self::follow`], one for each voice of the desk.
    live: Vec<Live>,
    /// Empty between frames, and kept for its room.
    spare: Vec<Live>,
    acoustics: Acoustics,
    recording: Recording,
    recorded: Vec<f32>,
    /// The frames of silence that are owed to a recording.
    silence: f64,
}

impl Speaker {
    /// From now on scripts can play sounds.
    pub fn new(settings: &Settings, options: Options) -> Self {
        let desk = &mut *options.desk.lock();
        (desk.is_live, desk.debug_rays) = (true, settings.audio.debug_rays);
        Self {
            desk: options.desk,
            connect: options.is_audible.then_some(default_device),
            output: None,
            maker: Maker::new(options.open),
            live: Vec::new(),
            spare: Vec::new(),
            acoustics: Acoustics::new(settings),
            recording: Recording::Off,
            recorded: Vec::new(),
            silence: 0.0,
        }
    }

    /// Says what becomes of the mix from the next frame on.
    pub fn record(&mut self, recording: Recording) {
        if std::mem::replace(&mut self.recording, recording) != recording {
            self.recorded.clear();
            self.output.iter_mut().for_each(Output::rewind);
        }
    }

    /// Takes what was recorded since the last call, as pairs of samples, with its frames a second.
    pub fn take_recorded(&mut self) -> (Vec<f32>, u32) {
        (
            std::mem::take(&mut self.recorded),
            self.output.as_ref().map_or(RATE, Output::rate),
        )
    }

    /// Lets the frame's seconds pass for what was playing, and then catches up with the desk.
    pub fn follow(&mut self, nodes: &Nodes, assets: &Assets, seconds: f32) {
        let desk = &mut *self.desk.lock();
        self.pass(assets, seconds);
        if self.output.is_none() && !desk.voices.is_empty() {
            self.output = Output::new(self.connect);
            self.pass(assets, 0.0);
        }
        let Some(output) = &mut self.output else {
            return;
        };
        std::mem::swap(&mut self.live, &mut self.spare);
        let mut old = self.spare.drain(..).peekable();
        let mut queued = Vec::<(Arc<str>, Arc<Controls>)>::new();
        desk.voices.retain(|voice| {
            while old.next_if(|it| it.number < voice.number).is_some() {}
            let live = old.next_if(|it| it.number == voice.number).or_else(|| {
                let (supply, rate) = self.maker.supply(voice, assets, &mut output.feeder)?;
                let leader = queued
                    .iter()
                    .rfind(|it| voice.queues && it.0 == voice.source);
                let mut new =
                    mixer::Voice::new(supply, rate, &voice.effects, leader.map(|it| it.1.clone()));
                new.is_mono = voice.place.is_some();
                Some(Live {
                    number: voice.number,
                    controls: new.controls.clone(),
                    unsent: Some(Box::new(new)),
                    place: voice.place,
                    path: None,
                })
            });
            let is_orphan = voice
                .place
                .is_some_and(|it| matches!(it.spot, Spot::On(node) if !nodes.contains(node)));
            let live = live.filter(|it| !it.controls.has_ended() && !is_orphan);
            queued.extend(
                live.iter()
                    .filter(|_| voice.queues)
                    .map(|it| (voice.source.clone(), it.controls.clone())),
            );
            live.map(|live| self.live.push(live)).is_some()
        });
        if let Some(name) = self
            .acoustics
            .take_shapeless()
            .and_then(|it| nodes.name(it))
        {
            assets.warn(&format!("warning: `{name}` does nothing to sound, since it has no collision shape as a child, or only a triangle mesh"));
        }
        self.acoustics.tick(seconds, &self.live);
    }

    /// Holds every sound where it is, until the next frame.
    pub fn hush(&self) {
        self.output.iter().for_each(Output::hush);
    }

    fn pass(&mut self, assets: &Assets, seconds: f32) {
        match &mut self.output {
            Some(output) => {
                let warning = output.advance(seconds, self.recording, &mut self.recorded);
                warning
                    .iter()
                    .for_each(|it| assets.warn(&format!("warning: {it}")));
            }
            None if self.recording != Recording::Off => {
                self.silence += f64::from(seconds) * f64::from(RATE);
                self.recorded
                    .resize(self.recorded.len() + 2 * self.silence.round() as usize, 0.0);
                self.silence -= self.silence.round();
            }
            None => {}
        }
    }

    /// Works out how each voice reaches the listener, and tells the mixer.
    pub fn propagate(&mut self, nodes: &Nodes, physics: &dyn Physics) {
        if !self.live.is_empty() {
            self.acoustics.trace(nodes, physics, &mut self.live);
            self.tune(nodes);
        }
    }

    pub(crate) fn tune(&mut self, nodes: &Nodes) {
        let Some(output) = &mut self.output else {
            return;
        };
        let desk = self.desk.lock();
        for (voice, live) in desk.voices.iter().zip(&mut self.live) {
            live.controls
                .tune(tuning(&desk, voice, &self.acoustics, nodes, live));
            live.controls.is_released.store(voice.is_released, Relaxed);
            // With no room in the queue, it waits for the next frame.
            if output.queues.arriving.slots() > 0
                && let Some(new) = live.unsent.take()
            {
                let _ = output.queues.arriving.push(new);
            }
        }
    }

    /// Adds the paths of sound as lines, if they are to be drawn.
    pub fn draw_rays(&self, nodes: &Nodes, window: [f32; 2], shapes: &mut Vec<(Shape, Vector2)>) {
        if !self.live.is_empty() && self.desk.lock().debug_rays {
            self.acoustics
                .draw(nodes, Vec2::from(window), &self.live, shapes);
        }
    }
}

fn tuning(desk: &Desk, voice: &Voice, acoustics: &Acoustics, nodes: &Nodes, live: &Live) -> Tuning {
    let (master, bus) = (
        desk.bus(None),
        voice.bus.map(|it| desk.bus(Some(it))).unwrap_or_default(),
    );
    let (mut pan, mut level, effects) = (
        voice.pan,
        voice.volume * bus.volume * master.volume,
        &voice.effects,
    );
    let occlusion = effects.occlusion.clamp(0.0, 1.0);
    let mut clear = (1.0 - effects.low_pass.clamp(0.0, 1.0)) * (1.0 - 0.8 * occlusion);
    let mut sends = [effects.reverb_send, effects.echo, effects.reflection];
    if let Some(place) = &voice.place {
        let heard = acoustics.hear(nodes, place, live.path.as_ref());
        (pan, level) = (
            AudioPan::new(heard.side, 0.0, 0.0),
            level * heard.color.gain,
        );
        clear *= heard.color.clear;
        sends = [0, 1, 2].map(|at| sends[at].max(heard.color.sends[at]));
    }
    // A pan only lowers one side, or a loud sound would clip. What is above, below or behind is a little duller.
    let side = if pan.x.is_nan() {
        0.0
    } else {
        pan.x.clamp(-1.0, 1.0)
    };
    clear *= 1.0 - 0.1 * pan.y.abs().min(1.0) - 0.2 * (-pan.z).clamp(0.0, 1.0);
    Tuning {
        levels: [1.0 - side, 1.0 + side]
            .map(|it| it.sqrt().min(1.0) * level * (1.0 - 0.7 * occlusion)),
        speed: if bus.is_paused {
            0.0
        } else {
            effects.speed * bus.speed
        },
        muffle: 1.0 - clear,
        sends: sends.map(|it| it.min(1.0)),
    }
}
