//! Sounds.

use super::midi::{MidiModule, RuntimeMidiModule};
use super::voices::{Playable, change_desk, desk, live_desk, place_on, play};
use super::{AudioClip, MicClip};
use crate::calls::assets::path_with_hash;
use crate::lanes::Access;
use perro_assets::{Assets, Kind};
use perro_audio::{
    Audio, Audio2D, Audio3D, AudioPan, Bus, PannedAudio, RuntimeAudio, SpatialAudioOptions, Voice,
};
use perro_ids::{AudioBusID, NodeID};
use perro_journal::observe;
use perro_media::Sound;

fn stop(is_meant: impl Fn(&Voice) -> bool) -> bool {
    change_desk(|desk| desk.stop(is_meant))
}

fn set(bus: Option<AudioBusID>, change: impl FnOnce(&mut Bus)) -> bool {
    change_desk(|desk| {
        change(desk.bus_mut(bus));
        true
    })
}

crate::calls::resource_modules! {
    /// Sounds, by path.
    Audio -> AudioModule, "using sound";
}

impl<'a> AudioModule<'a> {
    /// Reads a sound now. False, after a warning, if there is none at `path`.
    pub fn load_source(&self, path: impl AsRef<str>) -> bool {
        let is_there = self.0.get_path::<Sound>(path.as_ref()).is_some();
        if is_there {
            desk().loaded.insert(path.as_ref().into());
        }
        is_there
    }

    /// [`Self::load_source`], by the hash of the path.
    pub fn load_source_hashed(&self, hash: u64) -> bool {
        self.load_source(path_with_hash(self.0, hash))
    }

    /// [`Self::load_source`]: a sound stays until it is dropped, reserved or not.
    pub fn reserve_source(&self, path: impl AsRef<str>) -> bool {
        self.load_source(path)
    }

    /// [`Self::reserve_source`], by the hash of the path.
    pub fn reserve_source_hashed(&self, hash: u64) -> bool {
        self.load_source_hashed(hash)
    }

    /// Frees a sound. False if it was not loaded.
    pub fn drop_source(&self, path: impl AsRef<str>) -> bool {
        let was_loaded = desk().loaded.remove(path.as_ref());
        let is_freed = was_loaded
            && self
                .0
                .release::<Sound>(self.0.request::<Sound>(path.as_ref()));
        if path.as_ref().starts_with("memory://") {
            self.0.forget(path.as_ref());
        }
        observe("drop a sound", is_freed)
    }

    /// Whether a sound was loaded, and not dropped since.
    pub fn is_loaded(&self, path: impl AsRef<str>) -> bool {
        observe("look for a sound", desk().loaded.contains(path.as_ref()))
    }

    /// Loads the content of a sound file, and gives a path that stands for it.
    pub fn create_source_from_bytes(&self, bytes: &[u8]) -> Option<String> {
        let path = format!(
            "memory://sound/{:016x}",
            perro_math::random::hash64_bytes(bytes)
        );
        match self.0.import(Kind::Sound, &path, bytes) {
            Ok(imported) => self.0.add(&path, &imported),
            Err(cause) => {
                let cause = cause.trim_start_matches("error: ");
                self.0
                    .warn(&format!("warning: cannot make a sound: {cause}"));
                return None;
            }
        }
        self.load_source(&path).then_some(path)
    }

    /// How long a sound lasts.
    pub fn source_length_seconds(&self, path: impl AsRef<str>) -> Option<f32> {
        let (frames, rate) = self.length(path.as_ref())?;
        Some((frames as f64 / rate as f64) as f32)
    }

    /// The same, rounded down to milliseconds.
    pub fn source_length_millis(&self, path: impl AsRef<str>) -> Option<u64> {
        let (frames, rate) = self.length(path.as_ref())?;
        Some(frames * 1000 / rate)
    }

    fn length(&self, path: &str) -> Option<(u64, u64)> {
        let sound = self.0.get_path::<Sound>(path)?;
        Some((
            sound.frames.to_native().into(),
            sound.rate.to_native().into(),
        ))
    }

    /// Sounds at points in the 2D world.
    pub fn two_d(&self) -> Audio2DModule<'a> {
        Audio2DModule(self.0)
    }

    /// Sounds at points in the 3D world.
    pub fn three_d(&self) -> Audio3DModule<'a> {
        Audio3DModule(self.0)
    }

    /// Notes and songs.
    pub fn midi(&self) -> MidiModule<'a> {
        MidiModule(self.0)
    }

    fn play_on(&self, bus: Option<AudioBusID>, sound: impl Playable) -> bool {
        play(self.0, || {
            Some(Voice {
                bus,
                ..sound.voice(self.0)?
            })
        })
        .is_some()
    }

    /// Plays a sound on the master bus.
    pub fn play_master(&self, sound: impl Playable) -> bool {
        self.play_on(None, sound)
    }

    /// Plays a sound on a bus.
    pub fn play_bus(&self, bus: AudioBusID, sound: impl Playable) -> bool {
        self.play_on(Some(bus), sound)
    }

    /// The same as [`Self::play_bus`].
    pub fn play(&self, bus: AudioBusID, sound: impl Playable) -> bool {
        self.play_bus(bus, sound)
    }

    /// Plays a sound on a bus, with a pan.
    pub fn play_panned(&self, bus: AudioBusID, audio: Audio<'_>, pan: AudioPan) -> bool {
        self.play_bus(bus, PannedAudio::new(audio, pan))
    }

    /// The same on the master bus.
    pub fn play_master_panned(&self, audio: Audio<'_>, pan: AudioPan) -> bool {
        self.play_master(PannedAudio::new(audio, pan))
    }

    /// Plays a recording on the master bus.
    pub fn play_clip(&self, clip: &MicClip) -> bool {
        self.play_master(clip)
    }

    /// Plays a recording on a bus.
    pub fn play_clip_bus(&self, bus: AudioBusID, clip: &MicClip) -> bool {
        self.play_bus(bus, clip)
    }

    /// The same, at a volume.
    pub fn play_clip_bus_volume(&self, bus: AudioBusID, clip: &MicClip, volume: f32) -> bool {
        self.play_bus(bus, AudioClip::new(clip).with_volume(volume))
    }

    /// The same, straight after the earlier clips of `stream`.
    pub fn play_stream_clip_bus_volume(
        &self,
        bus: AudioBusID,
        stream: &str,
        clip: &MicClip,
        volume: f32,
    ) -> bool {
        let (bus, source) = (Some(bus), stream.into());
        play(self.0, || {
            Some(Voice {
                bus,
                source,
                volume,
                queues: true,
                ..clip.voice(self.0)?
            })
        })
        .is_some()
    }

    /// Stops a file on the master bus. False if it was not playing there.
    pub fn stop_master_audio(&self, audio: Audio<'_>) -> bool {
        stop(|it| it.bus.is_none() && *it.source == *audio.source)
    }

    /// The same on a bus.
    pub fn stop_audio(&self, bus: AudioBusID, audio: Audio<'_>) -> bool {
        stop(|it| it.bus == Some(bus) && *it.source == *audio.source)
    }

    /// Stops a file, or a stream of clips, wherever it plays.
    pub fn stop_source(&self, path: impl AsRef<str>) -> bool {
        stop(|it| *it.source == *path.as_ref() && !it.source.is_empty())
    }

    /// Stops every sound.
    pub fn stop_all(&self) {
        stop(|_| true);
    }

    /// Multiplies the level of everything.
    pub fn set_master_volume(&self, volume: f32) -> bool {
        set(None, |it| it.volume = volume)
    }

    /// Multiplies the level of a bus.
    pub fn set_bus_volume(&self, bus: AudioBusID, volume: f32) -> bool {
        set(Some(bus), |it| it.volume = volume)
    }

    /// Multiplies the speed of a bus.
    pub fn set_bus_speed(&self, bus: AudioBusID, speed: f32) -> bool {
        set(Some(bus), |it| it.speed = speed)
    }

    /// Holds the sounds of a bus, and those that start on it.
    pub fn pause_bus(&self, bus: AudioBusID) -> bool {
        set(Some(bus), |it| it.is_paused = true)
    }

    /// Lets them go on.
    pub fn resume_bus(&self, bus: AudioBusID) -> bool {
        set(Some(bus), |it| it.is_paused = false)
    }

    /// Stops them. False if there were none.
    pub fn stop_bus(&self, bus: AudioBusID) -> bool {
        stop(|it| it.bus == Some(bus))
    }
}

macro_rules! placed {
    ($($Module:ident $Audio:ident),*) => {$(
        /// Sounds at points in the world.
        pub struct $Module<'a>(&'a Assets);

        impl $Module<'_> {
            /// Plays a sound on a bus.
            pub fn play(&self, bus: AudioBusID, audio: $Audio<'_>) -> bool {
                AudioModule(self.0).play_bus(bus, audio)
            }

            /// Plays a sound on the master bus.
            pub fn play_master(&self, audio: $Audio<'_>) -> bool {
                AudioModule(self.0).play_master(audio)
            }
        }
    )*};
}

placed!(Audio2DModule Audio2D, Audio3DModule Audio3D);

crate::calls::modules! {
    /// Sounds that follow nodes.
    Audio -> RuntimeAudioModule;
}

impl<RT: Access> RuntimeAudioModule<'_, RT> {
    /// Notes and songs that follow nodes.
    pub fn midi(&mut self) -> RuntimeMidiModule<'_, RT> {
        RuntimeMidiModule(self.0)
    }

    /// Asks for the rays along which sound spreads to be drawn.
    pub fn set_debug_rays(&mut self, enabled: bool) {
        self.0.game("using sound");
        drop(live_desk());
        desk().debug_rays = enabled;
    }

    /// Whether that was asked for.
    pub fn debug_rays_enabled(&mut self) -> bool {
        self.0.game("using sound");
        desk().debug_rays
    }

    fn attach(
        &mut self,
        bus: Option<AudioBusID>,
        audio: Audio<'_>,
        id: NodeID,
        options: SpatialAudioOptions,
    ) -> bool {
        let game = self.0.game("using sound");
        play(game.assets, || {
            Some(Voice {
                bus,
                place: Some(place_on(game.nodes, id, options)?),
                ..audio.voice(game.assets)?
            })
        })
        .is_some()
    }

    /// Plays a sound at a 2D or 3D node, on the master bus. It ends with the node.
    pub fn play_attached(
        &mut self,
        audio: RuntimeAudio<'_>,
        id: NodeID,
        options: SpatialAudioOptions,
    ) -> bool {
        self.attach(None, audio, id, options)
    }

    /// The same on a bus.
    pub fn play_attached_bus(
        &mut self,
        bus: AudioBusID,
        audio: RuntimeAudio<'_>,
        id: NodeID,
        options: SpatialAudioOptions,
    ) -> bool {
        self.attach(Some(bus), audio, id, options)
    }

    /// Stops a file at a node.
    pub fn stop_attached(&mut self, id: NodeID, source: &str) -> bool {
        self.0.game("using sound");
        stop(|it| it.is_on(id) && *it.source == *source)
    }
}
