//! What holds for any input.

use perro_nodes::{AnimationPlaybackType as Mode, Node2D, Sprite2D};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::formats::SAMPLES;
use super::*;

const SCRAPS: &[&str] = &[
    "",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "\"",
    "'",
    "\\",
    "=",
    "=>",
    "@",
    "#",
    "//",
    "\n",
    ",",
    ".",
    "|",
    "é",
    "-",
    "1e99",
    "0",
    "[/",
    "[Frame3]",
    "bone[",
    "@Top",
    "[Objects]",
    "[bone",
    "?",
];

proptest! {
    #![proptest_config(Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn edited_text_imports_or_names_its_file(edits in vec((any::<Index>(), 0..9usize, select(SCRAPS)), 1..4)) {
        for (importer, path, text) in SAMPLES {
            let mut text: Vec<char> = text.chars().collect();
            for (at, length, scrap) in &edits {
                let at = at.index(text.len());
                text.splice(at..text.len().min(at + length), scrap.chars());
            }
            if let Err(error) = import(importer, path, &String::from_iter(text)) {
                prop_assert!(error.contains(&path[6..]) && !error.contains("not valid"), "{error}");
            }
        }
    }

    #[test]
    fn damaged_bytes_are_refused_or_play(at in any::<Index>(), byte in any::<u8>()) {
        let mut bytes = baked::<Clip>(import_clip, SAMPLES[0].1, SAMPLES[0].2).bytes().to_vec();
        *at.get_mut(&mut bytes) = byte;
        if let Ok(clip) = Baked::<Clip>::read(perro_assets::Bytes::copied(&bytes)) {
            let mut stage = Stage::new();
            let (node, player) = stage.play::<Sprite2D>(clip);
            stage.edit(player, |it: &mut AnimationPlayer| it.set_binding("Lamp", node));
            prop_assert!(stage.run(0.4).len() + stage.run(0.4).len() < 10_000);
        }
    }

    #[test]
    fn one_long_step_fires_what_many_short_ones_do(
        mode in select(&[Mode::Loop, Mode::Once, Mode::Boomerang][..]),
        last in 1..5u32,
        moves in vec(-40..40i32, 1..4),
    ) {
        let names = ["a", "b", "c", "d", "e"].map(|it| format!("emit_signal = {{ name = {it} }}"));
        let clip = clip("Node2D", &Vec::from_iter((0..=last).zip(names.iter().map(|it| &**it))));
        let [long, short] = [false, true].map(|short| {
            let mut stage = Stage::new();
            let (_, player) = stage.play::<Node2D>(clip.clone());
            stage.edit(player, |it: &mut AnimationPlayer| it.playback_type = mode);
            let mut heard = stage.run(0.0);
            for &quarters in &moves {
                let steps = if short { quarters.abs() } else { 1 };
                heard.extend((0..steps).map(|_| stage.run(quarters as f32 / 4.0 / steps as f32)));
            }
            (heard, stage.edit(player, |it: &mut AnimationPlayer| it.current_frame))
        });
        prop_assert_eq!(long, short);
    }
}
