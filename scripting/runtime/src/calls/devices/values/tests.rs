use super::MicClip;
use perro_audio::*;
use perro_math::{BitMask, Color, Vector3};
use perro_screen::DrawShape2D;
use std::time::Duration;

#[test]
fn a_new_sound_plays_once_and_unchanged() {
    let placed = Audio3D::new("res://bell.ogg", Vector3::ONE, 8.0);
    assert_eq!(
        (
            placed.audio_layer,
            placed.enable_propagation,
            placed.direction
        ),
        (BitMask::ALL, true, None)
    );
    let Audio {
        looped,
        volume,
        effects,
        from_start,
        from_end,
        ..
    } = placed.audio;
    assert_eq!(
        (looped, volume, from_start, from_end),
        (false, 1.0, 0.0, 0.0)
    );
    assert_eq!(
        (effects.speed, effects.echo, effects.eq.mid_gain),
        (1.0, 0.0, 1.0)
    );
    let AudioCompression {
        threshold,
        ratio,
        attack,
        release,
    } = effects.compression;
    assert_eq!([threshold, ratio, attack, release], [1.0, 1.0, 0.01, 0.1]);
}

#[test]
fn a_speed_leaves_the_other_effects_alone() {
    let effects = AudioEffects {
        echo: 0.5,
        ..Default::default()
    };
    let audio = Audio::new("a").with_effects(effects).with_speed(2.0);
    assert_eq!(
        audio.effects,
        AudioEffects {
            speed: 2.0,
            ..effects
        }
    );
}

#[test]
fn notes_and_programs_have_their_midi_numbers() {
    let notes = [
        Note::C0,
        Note::C4,
        Note::Cs4,
        Note::E4,
        Note::G4,
        Note::A4,
        Note::G9,
    ];
    assert_eq!(notes.map(Note::midi_key), [12, 60, 61, 64, 67, 69, 127]);
    assert_eq!(Note::from_midi(200), Note::G9);
    let programs = [
        program::Piano::Electric1,
        program::Pipe::Flute,
        program::SoundFx::Gunshot,
    ];
    assert_eq!(programs, [4, 73, 127].map(MidiProgram::new));
    let options = MidiNoteOptions::default();
    assert_eq!(
        (
            options.velocity,
            options.sustain.as_millis(),
            options.sound,
            options.bus_id
        ),
        (100, 250, MidiSound::BuiltIn, None)
    );
}

#[test]
fn a_packed_clip_has_a_fixed_layout_and_damage_is_an_error() {
    let clip = MicClip::new(vec![1, -2, 3, 4], 8000, 2);
    let packed = clip.pack();
    assert_eq!(packed, b"PCM1\x40\x1f\0\0\x02\0\x01\0\xfe\xff\x03\0\x04\0");
    assert_eq!(clip.duration(), Duration::from_micros(250));
    assert_eq!(MicClip::unpack(&packed), Ok(clip));
    for length in (0..10).chain([11]) {
        assert!(MicClip::unpack(&packed[..length]).is_err(), "{length}");
    }
    let no_rate = MicClip::unpack(b"PCM1\0\0\0\0\0\0").unwrap();
    assert_eq!(no_rate.duration(), Duration::ZERO);
}

#[test]
fn a_clip_becomes_a_wav_file() {
    let wav = MicClip::new(vec![1, -2], 8000, 1).to_wav().unwrap();
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0";
    assert_eq!(
        wav,
        [
            &b"RIFF\x28\0\0\0"[..],
            format,
            b"data\x04\0\0\0\x01\0\xfe\xff"
        ]
        .concat()
    );
    assert_eq!(MicClip::new(vec![], u32::MAX, 2).to_wav(), None);
}

#[test]
fn shapes_are_equal_only_in_kind_and_values() {
    let line = DrawShape2D::polyline(vec![], Color::RED, 1.0);
    assert_eq!(line, DrawShape2D::polyline(vec![], Color::RED, 1.0));
    assert_ne!(line, DrawShape2D::polyline(vec![], Color::RED, 2.0));
    assert_ne!(line, DrawShape2D::polygon(vec![], Color::RED, 1.0));
}
