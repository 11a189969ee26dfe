//! Makes what the mixer plays of what the desk says.

use crate::mixer::{Cursor, Feeder, Supply};
use crate::{Open, RATE, instruments};
use perro_assets::{Assets, Bytes};
use perro_audio::{Content, MidiSound, Voice};
use perro_media::ArchivedSamples;
use rustc_hash::FxHashMap;
use rustysynth::{MidiFile, MidiFileSequencer, SoundFont, Synthesizer, SynthesizerSettings};
use std::sync::Arc;

/// Parsed files by their paths, each with the count of reloads at which it was read.
type Parsed<T> = FxHashMap<Arc<str>, (u64, Option<Arc<T>>)>;

pub(crate) struct Maker {
    open: Open,
    built_in: Option<Arc<SoundFont>>,
    fonts: Parsed<SoundFont>,
    songs: Parsed<MidiFile>,
}

/// A failure is reported once.
fn parsed<T, E: ToString>(
    known: &mut Parsed<T>,
    assets: &Assets,
    path: &Arc<str>,
    parse: impl FnOnce(&mut &[u8]) -> Result<T, E>,
) -> Option<Arc<T>> {
    if known.get(path).is_none_or(|it| it.0 != assets.reloads()) {
        let read = |bytes: Bytes| match perro_jobs::catch(|| parse(&mut &*bytes)) {
            Ok(result) => result.map_err(|cause| cause.to_string()),
            Err(_) => Err("it is damaged".into()),
        };
        let warn = |cause: &String| assets.warn(&format!("warning: cannot play `{path}`: {cause}"));
        let file = assets
            .file(path)
            .and_then(read)
            .inspect_err(warn)
            .ok()
            .map(Arc::new);
        known.insert(path.clone(), (assets.reloads(), file));
    }
    known[path].1.clone()
}

impl Maker {
    pub(crate) fn new(open: Open) -> Self {
        Self {
            open,
            built_in: None,
            fonts: Parsed::default(),
            songs: Parsed::default(),
        }
    }

    /// With its frames a second. `None` after a warning.
    pub(crate) fn supply(
        &mut self,
        voice: &Voice,
        assets: &Assets,
        feeder: &mut Feeder,
    ) -> Option<(Supply, u32)> {
        match voice.content {
            Content::Sound { ref sound, trim } => {
                let (rate, frames) = (sound.rate.to_native(), sound.frames.to_native());
                let [start, cut] = trim.map(|seconds| {
                    ((f64::from(seconds) * f64::from(rate)).round() as u32).min(frames)
                });
                let warn = |cause: &String| {
                    assets.warn(&format!("warning: cannot play `{}`: {cause}", voice.source))
                };
                let cursor = Cursor {
                    reader: (self.open)(sound.clone()).inspect_err(warn).ok()?,
                    channels: sound.channels.to_native().into(),
                    part: start..(frames - cut).max(start),
                    position: start,
                    is_looped: voice.looped,
                };
                let is_compressed = matches!(sound.samples, ArchivedSamples::Compressed(_));
                Some((
                    if is_compressed {
                        feeder.stream(cursor)
                    } else {
                        Supply::Direct(cursor)
                    },
                    rate,
                ))
            }
            Content::Note {
                key,
                velocity,
                channel,
                program,
                seconds,
                font,
            } => {
                let mut synthesiser = self.synthesiser(assets, font, false)?;
                synthesiser.process_midi_message(channel.into(), 0xc0, program.into(), 0);
                synthesiser.note_on(channel.into(), key.into(), velocity.into());
                Some((
                    Supply::Note(Box::new(synthesiser), f64::from(seconds) * f64::from(RATE)),
                    RATE,
                ))
            }
            Content::Song(font) => {
                let song = parsed(&mut self.songs, assets, &voice.source, |bytes| {
                    let ticks = bytes
                        .get(12..14)
                        .map(|it| i16::from_be_bytes([it[0], it[1]]));
                    let song = MidiFile::new(bytes).map_err(|it| it.to_string())?;
                    (ticks > Some(0))
                        .then_some(song)
                        .ok_or("its time is not counted in beats".to_owned())
                })?;
                let mut sequencer = MidiFileSequencer::new(self.synthesiser(assets, font, true)?);
                sequencer.play(&song, voice.looped);
                Some((
                    Supply::Song(Box::new(sequencer), (!voice.looped).then_some(0)),
                    RATE,
                ))
            }
        }
    }

    /// Each note has one of its own, so that it has its own place and bus. That leaves out the costly reverb.
    fn synthesiser(
        &mut self,
        assets: &Assets,
        font: MidiSound,
        is_for_song: bool,
    ) -> Option<Synthesizer> {
        let font = match font {
            MidiSound::BuiltIn if self.built_in.is_none() => {
                self.built_in = SoundFont::new(&mut &*instruments::sound_font())
                    .ok()
                    .map(Arc::new);
                self.built_in.clone()
            }
            MidiSound::BuiltIn => self.built_in.clone(),
            MidiSound::SoundFont(id) => {
                parsed(&mut self.fonts, assets, &assets.file_path(id)?, |bytes| {
                    SoundFont::new(bytes)
                })
            }
        }?;
        let mut settings = SynthesizerSettings::new(RATE as i32);
        (
            settings.maximum_polyphony,
            settings.enable_reverb_and_chorus,
        ) = (if is_for_song { 64 } else { 8 }, is_for_song);
        Synthesizer::new(&font, &settings).ok()
    }
}
