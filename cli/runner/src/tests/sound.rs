//! What the offline mix holds.

use super::rig::{Game, scene};
use perro_audio::*;
use perro_ids::AudioBusID;
use perro_math::{BitMask, Vector3};
use perro_nodes::{AudioEffectZone3D, AudioPortal3D, Node3D, StaticBody3D};
use perro_sound::Recording;
use std::f32::consts::TAU;

const RATE: f32 = 48_000.0;
/// The tones' amplitude.
const LEVEL: f32 = 0.25;

/// A second of some tones together.
fn wav(hertz: &[f32]) -> Vec<u8> {
    let sample = |at: u32| {
        hertz
            .iter()
            .map(|it| libm::sinf(TAU * (it * at as f32 / 44_100.0).fract()))
            .sum::<f32>()
    };
    let samples = (0..44_100).flat_map(|at| ((sample(at) * LEVEL * 32_768.0) as i16).to_le_bytes());
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xac\0\0\x88\x58\x01\0\x02\0\x10\0data";
    [
        b"RIFF",
        &88_236_u32.to_le_bytes()[..],
        format,
        &88_200_u32.to_le_bytes(),
        &Vec::from_iter(samples),
    ]
    .concat()
}

fn game(nodes: &[(&str, &str, &str)], more: &[(&str, &[u8])]) -> Game {
    let (main, tone, chord) = (scene(nodes), wav(&[440.0]), wav(&[440.0, 6000.0]));
    let mut game = Game::new(
        "",
        &[
            &[
                ("main.scn", &main[..]),
                ("tone.wav", &tone),
                ("chord.wav", &chord),
            ],
            more,
        ]
        .concat(),
    );
    game.engine.speaker().unwrap().record(Recording::Offline);
    game
}

/// The two channels.
struct Mix([Vec<f32>; 2]);

impl Mix {
    /// The amplitude at a frequency, left and right.
    fn at(&self, hertz: f32) -> [f32; 2] {
        self.0.each_ref().map(|samples| {
            let part = |wave: fn(f32) -> f32| {
                (0..)
                    .zip(samples)
                    .map(|(at, it)| it * wave(TAU * (hertz * at as f32 / RATE).fract()))
                    .sum()
            };
            2.0 * libm::hypotf(part(libm::sinf), part(libm::cosf)) / samples.len() as f32
        })
    }

    fn peak(&self) -> f32 {
        self.0
            .iter()
            .flatten()
            .fold(0.0, |most, it| it.abs().max(most))
    }

    /// The tone's amplitude is these shares of its file's.
    #[track_caller]
    fn holds(&self, hertz: f32, shares: [f32; 2]) {
        let found = self.at(hertz).map(|it| it / LEVEL);
        assert!(
            (0..2).all(|side| (found[side] - shares[side]).abs() < 0.01),
            "{found:?}, not {shares:?}"
        );
    }
}

impl Game {
    fn listen(&mut self, frames: usize) -> Mix {
        (0..frames).for_each(|_| self.simulate());
        let samples = self.engine.speaker().unwrap().take_recorded().0;
        Mix([0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().collect()))
    }

    /// A quarter of a second, once a change has settled.
    fn settled(&mut self) -> Mix {
        self.listen(6);
        self.listen(15)
    }

    /// Plays a looped file, and nothing else.
    fn solo(&mut self, name: &str, change: impl FnOnce(&mut Voice)) -> Mix {
        let audio = Audio {
            looped: true,
            ..Audio::new(name)
        };
        let mut voice = Voice::of_audio(
            &audio,
            self.assets().get_path(&format!("res://{name}")).unwrap(),
        );
        change(&mut voice);
        self.only(voice);
        self.settled()
    }

    fn only(&mut self, voice: Voice) {
        let mut desk = self.wiring.desk.lock();
        desk.stop(|_| true);
        desk.play(voice);
    }
}

fn place(x: f32, z: f32) -> Option<Place> {
    let (spot, direction) = (Spot::At(Vector3::new(x, 0.0, z)), AudioDirection::Omni);
    Some(Place {
        is_flat: false,
        spot,
        range: 40.0,
        layers: BitMask::ALL,
        propagates: true,
        direction,
    })
}

const ROOT_2: f32 = std::f32::consts::SQRT_2;

#[test]
fn a_tone_has_its_pitch_level_and_pan_and_follows_its_bus() {
    let (mut game, bus) = (game(&[], &[]), Some(AudioBusID::from_string("music")));
    let mix = game.solo("tone.wav", |_| {});
    mix.holds(440.0, [1.0; 2]);
    assert!(mix.at(444.0)[0] < 0.01 * LEVEL && mix.peak() < 1.01 * LEVEL);
    game.solo("tone.wav", |it| (it.volume, it.pan.x) = (0.5, -1.0))
        .holds(440.0, [0.5, 0.0]);
    game.solo("tone.wav", |it| (it.effects.speed, it.bus) = (2.0, bus))
        .holds(880.0, [1.0; 2]);
    *game.wiring.desk.lock().bus_mut(bus) = Bus {
        volume: 0.5,
        speed: 0.25,
        is_paused: false,
    };
    game.wiring.desk.lock().bus_mut(None).volume = 0.5;
    game.settled().holds(220.0, [0.25; 2]);
    game.wiring.desk.lock().bus_mut(bus).is_paused = true;
    assert_eq!(game.settled().peak(), 0.0);
    game.wiring.desk.lock().bus_mut(bus).is_paused = false;
    game.settled().holds(220.0, [0.25; 2]);
}

#[test]
fn each_effect_does_what_it_is_named_for() {
    let mut game = game(&[], &[]);
    let mut bands = |change: fn(&mut AudioEffects)| {
        let mix = game.solo("chord.wav", |it| change(&mut it.effects));
        [440.0, 6000.0].map(|hertz| mix.at(hertz)[0] / LEVEL)
    };
    assert!(matches!(
        bands(|it| it.low_pass = 0.5),
        [0.9..1.0, 0.05..0.15]
    ));
    assert!(matches!(bands(|it| it.occlusion = 1.0), [0.1..0.3, ..0.01]));
    assert!(matches!(
        bands(|it| it.eq.high_gain = 2.0),
        [0.99..1.01, 1.6..2.0]
    ));
    assert!(matches!(
        bands(|it| (it.compression.threshold, it.compression.ratio) = (0.05, 8.0)),
        [0.1..0.3, 0.1..0.3]
    ));
    for send in [
        |it: &mut AudioEffects| it.reverb_send = 1.0,
        |it: &mut AudioEffects| it.echo = 1.0,
        |it: &mut AudioEffects| it.reflection = 1.0,
    ] {
        let mut game = self::game(&[], &[]);
        game.solo("tone.wav", |it| send(&mut it.effects));
        game.wiring.desk.lock().stop(|_| true);
        game.listen(2);
        assert!(game.listen(3).peak() > 0.05 * LEVEL);
    }
}

#[test]
fn a_sound_in_the_world_falls_off_and_is_heard_as_the_camera_faces() {
    let mut game = game(
        &[
            ("Ear", "Camera3D", "active = true"),
            ("Bird", "Node3D", "position = (10, 0, 0)"),
        ],
        &[],
    );
    game.solo("tone.wav", |it| it.place = place(0.0, -10.0))
        .holds(440.0, [0.75; 2]);
    game.solo("tone.wav", |it| it.place = place(0.0, -41.0))
        .holds(440.0, [0.0; 2]);
    game.solo("tone.wav", |it| {
        it.place = place(0.0, -10.0).map(|it| Place { range: -1.0, ..it })
    })
    .holds(440.0, [0.0; 2]);
    let away = AudioDirection::Directional(Vector3::new(1.0, 0.0, 0.0));
    game.solo("tone.wav", |it| {
        it.place = place(0.0, -20.0).map(|it| Place {
            direction: away,
            ..it
        })
    })
    .holds(440.0, [0.25; 2]);
    game.solo("tone.wav", |it| {
        it.place = place(-10.0, 0.0).map(|it| Place {
            is_flat: true,
            ..it
        })
    })
    .holds(440.0, [0.75, 0.75 / ROOT_2]);

    let bird = game.find("Bird");
    game.solo("tone.wav", |it| {
        it.place = place(0.0, 0.0).map(|it| Place {
            spot: Spot::On(bird),
            ..it
        })
    })
    .holds(440.0, [0.0, 0.75]);
    game.edit("Bird", |it: &mut Node3D| it.position.x = -30.0);
    game.settled().holds(440.0, [0.25, 0.0]);
    game.nodes().remove(bird);
    assert!(game.settled().peak() == 0.0 && game.wiring.desk.lock().voices.is_empty());
}

const SLAB: &str = "shape = { type = cube, size = (200, 200, 1) }";
const BALL: &str = "shape = { type = sphere, radius = 1 }";

#[test]
fn a_wall_muffles_and_a_portal_or_a_bounce_leads_round_it() {
    let through = |game: &mut Game| {
        let mix = game.solo("chord.wav", |it| it.place = place(0.0, -10.0));
        [440.0, 6000.0].map(|hertz| mix.at(hertz).map(|it| it / LEVEL))
    };
    for kind in ["AudioMask3D", "StaticBody3D"] {
        let mut game = game(
            &[
                ("Wall", kind, "position = (0, 0, -5)"),
                ("Wall/Shape", "CollisionShape3D", SLAB),
            ],
            &[],
        );
        let heard = through(&mut game);
        assert!(
            matches!(heard, [[0.09..0.13, _], [0.005..0.02, _]]),
            "{kind}: {heard:?}"
        );
        game.solo("chord.wav", |it| {
            it.place = place(0.0, -10.0).map(|it| Place {
                propagates: false,
                ..it
            })
        })
        .holds(6000.0, [0.75; 2]);
        if kind == "StaticBody3D" {
            game.edit("Wall", |it: &mut StaticBody3D| it.audio_interaction = None);
            assert!(matches!(
                through(&mut game),
                [[0.74..0.76, _], [0.73..0.76, _]]
            ));
        }
    }
    let mut portals = game(
        &[
            ("Wall", "AudioMask3D", "position = (0, 0, -5)"),
            ("Wall/Shape", "CollisionShape3D", SLAB),
            ("Out", "AudioPortal3D", "position = (8, 0, 0)"),
            ("Out/OutShape", "CollisionShape3D", BALL),
            (
                "In",
                "AudioPortal3D",
                "position = (0, 0, -12) targets = [@Out] strength = 0.8",
            ),
            ("In/InShape", "CollisionShape3D", BALL),
        ],
        &[],
    );
    let heard = through(&mut portals);
    assert!(
        matches!(heard, [[..0.01, 0.5..0.7], [..0.01, 0.5..0.7]]),
        "{heard:?}"
    );
    portals.edit("In", |it: &mut AudioPortal3D| it.active = false);
    assert!(through(&mut portals)[0][1] < 0.13);

    let doorway = through(&mut game(
        &[
            ("Wall", "AudioMask3D", "position = (0, 0, -5)"),
            ("Wall/Shape", "CollisionShape3D", SLAB),
            ("Out", "AudioPortal3D", "position = (0, 0, -4.6)"),
            ("Out/OutShape", "CollisionShape3D", BALL),
            (
                "In",
                "AudioPortal3D",
                "position = (0, 0, -5.4) targets = [@Out]",
            ),
            ("In/InShape", "CollisionShape3D", BALL),
        ],
        &[],
    ));
    assert!(doorway[1][0] > 0.7, "{doorway:?}");

    let screen = "shape = { type = cube, size = (2, 2, 1) }";
    let heard = through(&mut game(
        &[
            ("Screen", "AudioMask3D", "position = (0, 0, -5)"),
            ("Screen/Shape", "CollisionShape3D", screen),
            (
                "Side",
                "StaticBody3D",
                "position = (6, 0, 0) rotation_deg = (0, 90, 0)",
            ),
            ("Side/SideShape", "CollisionShape3D", SLAB),
        ],
        &[],
    ));
    assert!(
        heard[0][1] > 0.25 && heard[0][1] > 2.0 * heard[0][0],
        "{heard:?}"
    );
}

#[test]
fn a_zone_colours_what_crosses_it_unless_it_ignores_the_layer() {
    let zone = (
        "Fog",
        "AudioEffectZone3D",
        "position = (0, 0, -5) reverb = 0 dampening = 0.5",
    );
    let mut game = game(&[zone, ("Fog/Shape", "CollisionShape3D", BALL)], &[]);
    assert!(
        game.solo("chord.wav", |it| it.place = place(0.0, -10.0))
            .at(6000.0)[0]
            < 0.15 * LEVEL
    );
    game.edit("Fog", |it: &mut AudioEffectZone3D| {
        it.audio_mask = BitMask::ALL
    });
    game.settled().holds(6000.0, [0.75; 2]);
}

#[test]
fn a_second_of_vorbis_or_mp3_loops_without_a_seam_and_clips_queue_without_one() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tone.wav"), wav(&[440.0])).unwrap();
    for name in ["loop.ogg", "loop.mp3"] {
        let mut ffmpeg = std::process::Command::new("ffmpeg");
        let made = ffmpeg
            .args(["-v", "error", "-i", "tone.wav", "-q:a", "5", name])
            .current_dir(&folder)
            .status();
        assert!(made.unwrap().success());
        let mut game = game(
            &[],
            &[(name, &std::fs::read(folder.path().join(name)).unwrap())],
        );
        let sound = game.assets().get_path(&format!("res://{name}")).unwrap();
        let once = Voice {
            queues: true,
            ..Voice::of_audio(&Audio::new(name), sound)
        };
        for voices in [
            vec![Voice {
                looped: true,
                ..once.clone()
            }],
            vec![once; 3],
        ] {
            let is_looped = voices.len() == 1;
            game.wiring.desk.lock().stop(|_| true);
            voices
                .into_iter()
                .for_each(|it| _ = game.wiring.desk.lock().play(it));
            game.listen(1);
            // One frame too many or too few at a seam would turn the phase, and lower the level.
            let mix = game.listen(180);
            let steps = mix.0[0]
                .windows(2)
                .skip(200)
                .map(|it| (it[1] - it[0]).abs());
            let (level, steepest) = (mix.at(440.0)[0] / LEVEL, steps.fold(0.0, f32::max));
            assert!(
                level > 0.94 && steepest < 0.03,
                "{name}: {level} {steepest}"
            );
            game.listen(1);
            assert_eq!(game.listen(1).peak() > 0.0, is_looped);
        }
    }
}

#[test]
fn notes_and_songs_sound_at_their_pitch_and_end() {
    // Half a second of A4 on an organ.
    let song = b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0f\0\xc0\x10\0\x90\x45\x64\x60\x80\x45\0\0\xff\x2f\0";
    let mut game = game(&[], &[("a.mid", song), ("cut.mid", &song[..20])]);
    let is_over = |game: &mut Game| (game.listen(330), game.wiring.desk.lock().voices.is_empty()).1;
    let options = MidiNoteOptions {
        program: program::Pipe::Flute,
        ..Default::default()
    };
    for voice in [
        Voice::of_song(&MidiSong::new("res://a.mid")),
        Voice::of_note(Note::A4, options, true),
    ] {
        game.only(voice);
        let mix = game.settled();
        assert!(
            mix.at(440.0)[0] > 0.02 && mix.at(415.0)[0] < 0.1 * mix.at(440.0)[0],
            "{:?}",
            mix.at(440.0)
        );
        game.wiring.desk.lock().voices[0].is_released = true;
        assert!(is_over(&mut game));
    }
    game.only(Voice::of_note(
        Note::D2,
        MidiNoteOptions {
            channel: MidiChannel::DRUMS,
            ..options
        },
        false,
    ));
    assert!(game.listen(9).peak() > 0.02);
    game.only(Voice::of_song(&MidiSong::new("res://cut.mid")));
    game.listen(1);
    assert!(game.wiring.desk.lock().voices.is_empty());
}
