//! The device's side. What the mix sounds like is tested in the runner, with real files and physics.

use crate::output::Line;
use crate::{Options, Reader, Speaker};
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
    fn new(connect: crate::output::Connect) -> Self {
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
