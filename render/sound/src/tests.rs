//! The device's side. What the mix sounds like is tested in the runner, with real files and physics.

use crate::device::{Connect, Line};
use crate::{Options, Reader, Recording, Speaker};
use perro_assets::{AssetSource, Assets, Baked, Bytes, Imported, Kind};
use perro_audio::{Content, MidiNoteOptions, Note, SharedDesk, Voice};
use perro_baked::Settings;
use perro_media::{Samples, Sound};
use perro_world::Nodes;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

thread_local! {
    /// Allocations and frees.
    static HEAP_CALLS: Cell<usize> = const { Cell::new(0) };
    static DEVICE: RefCell<Option<Arc<Line>>> = const { RefCell::new(None) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        // SAFETY: the caller's promise is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        // SAFETY: the caller's promise is the same.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[derive(Default)]
struct Warnings(Mutex<Vec<String>>);

impl AssetSource for Warnings {
    fn find(&self, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn read(&self, _: Kind, _: &str) -> Result<Bytes, String> {
        Err(String::new())
    }

    fn import(&self, _: Kind, _: &str, _: &[u8]) -> Result<Imported, String> {
        Err(String::new())
    }

    fn paths(&self) -> Vec<String> {
        Vec::new()
    }

    fn warn(&self, message: &str) {
        self.0.lock().unwrap().push(message.into());
    }
}

struct Level;

impl Reader for Level {
    fn read(&mut self, _: u32, out: &mut [f32]) {
        out.fill(0.001);
    }
}

/// A tenth of a second.
fn voice() -> Voice {
    let samples = Samples::Int16(vec![0; 4410]);
    let sound = Baked::new(&Sound {
        channels: 1,
        rate: 44_100,
        frames: 4410,
        samples,
    });
    Voice::new(
        Content::Sound {
            sound: sound.unwrap(),
            trim: [0.0; 2],
        },
        "",
        1.0,
    )
}

struct Game {
    speaker: Speaker,
    desk: &'static SharedDesk,
    warnings: Arc<Warnings>,
}

impl Game {
    fn new(connect: Connect) -> Self {
        let desk = Box::leak(Box::default());
        let mut speaker = Speaker::new(
            &Settings::DEFAULT,
            Options {
                desk,
                open: |_| Ok(Box::new(Level)),
                is_audible: true,
            },
        );
        speaker.connect = Some(connect);
        Self {
            speaker,
            desk,
            warnings: Arc::default(),
        }
    }

    fn frame(&mut self, seconds: f32) {
        let nodes = Nodes::new();
        self.speaker
            .follow(&nodes, &Assets::new(self.warnings.clone()), seconds);
        self.speaker.tune(&nodes);
    }
}

fn plug_in(line: &Arc<Line>) -> Result<Box<dyn std::any::Any>, String> {
    DEVICE.set(Some(line.clone()));
    Ok(Box::new(()))
}

#[test]
fn the_device_thread_neither_allocates_nor_frees_while_256_voices_start_play_and_end() {
    let (mut game, mut out, mut loudest) = (Game::new(plug_in), [0.0; 1024], 0.0_f32);
    for number in 0..250 {
        let mut voice = voice();
        let effects = &mut voice.effects;
        (
            effects.speed,
            effects.low_pass,
            effects.reverb_send,
            effects.echo,
        ) = (1.0 + number as f32 / 99.0, 0.1, 0.5, 0.5);
        if number < 4 {
            (effects.eq.low_gain, effects.compression.ratio) = (0.5, 4.0);
        }
        game.desk.lock().play(voice);
    }
    for key in 60..66 {
        game.desk.lock().play(Voice::of_note(
            Note::from_midi(key),
            MidiNoteOptions::default(),
            false,
        ));
    }
    for _ in 0..120 {
        game.frame(0.01);
        let (line, before) = (
            DEVICE.with_borrow(|it| it.clone().unwrap()),
            HEAP_CALLS.get(),
        );
        line.play(&mut out, 2);
        assert_eq!(HEAP_CALLS.get(), before);
        loudest = out.iter().fold(loudest, |most, it| it.max(most));
    }
    assert!(
        loudest > 0.25 && game.desk.lock().voices.is_empty(),
        "{loudest}"
    );
}

#[test]
fn with_no_device_or_one_that_goes_away_there_is_one_warning_and_sounds_run_their_course() {
    for is_there in [false, true] {
        let mut game = Game::new(if is_there {
            plug_in
        } else {
            |_| Err("unplugged".into())
        });
        for _ in 0..3 {
            game.desk.lock().play(voice());
            game.frame(0.05);
            DEVICE
                .take()
                .inspect(|line| line.is_lost.store(true, Relaxed));
            game.frame(0.05);
            assert_eq!(game.desk.lock().voices.len(), 1);
            game.frame(0.06);
            assert!(game.desk.lock().voices.is_empty());
            game.frame(5.0);
            assert_eq!(
                DEVICE.with_borrow(Option::is_some),
                is_there,
                "it looks for another"
            );
        }
        let warnings = game.warnings.0.lock().unwrap();
        assert!(
            warnings.len() == 1
                && warnings[0].contains(if is_there { "is gone" } else { "unplugged" }),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_device_that_is_plugged_in_late_is_found() {
    thread_local!(static ATTEMPTS: Cell<u32> = const { Cell::new(0) });
    let mut game = Game::new(|line| match ATTEMPTS.replace(ATTEMPTS.get() + 1) {
        0 | 1 => Err("unplugged".into()),
        _ => plug_in(line),
    });
    game.desk.lock().play(voice());
    let attempts = [0.0, 6.0, 6.0, 6.0, 6.0].map(|seconds| {
        game.frame(seconds);
        ATTEMPTS.get()
    });
    assert_eq!(attempts, [1, 1, 2, 2, 3]);
    assert!(DEVICE.take().is_some());
    assert_eq!(game.warnings.0.lock().unwrap().len(), 1);
}

#[test]
fn a_device_of_whole_numbers_at_another_rate_hears_the_echo_on_time_and_is_recorded() {
    let mut game = Game::new(|line| {
        line.set_rate(96_000);
        plug_in(line)
    });
    let mut voice = voice();
    voice.effects.echo = 1.0;
    game.desk.lock().play(voice);
    game.speaker.record(Recording::Live);
    game.frame(0.0);
    let mut out = vec![0_i16; 96 * 300];
    DEVICE.take().unwrap().player(1)(&mut out);
    let [sound, gap, echo] = [50, 170, 290].map(|ms| out[96 * ms]);
    assert!(sound > 30 && gap == 0 && echo > 9, "{sound} {gap} {echo}");
    game.frame(0.0);
    let (recorded, rate) = game.speaker.take_recorded();
    assert_eq!((recorded.len(), rate), (2 * out.len(), 96_000));
}

#[test]
fn a_device_that_stops_without_a_word_is_given_up_and_its_sounds_end() {
    let mut game = Game::new(plug_in);
    game.desk.lock().play(voice());
    let has_ended = (0..100).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        game.frame(0.2);
        game.desk.lock().voices.is_empty()
    });
    assert!(has_ended && game.warnings.0.lock().unwrap()[0].contains("is gone"));
}
