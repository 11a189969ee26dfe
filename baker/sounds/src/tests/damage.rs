use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

const NAMES: &[&str] = &[
    "tone.ogg",
    "tone.mp3",
    "tone.m4a",
    "short.flac",
    "short_alac.m4a",
    "short_ms.wav",
    "short_ima.wav",
];

#[test]
fn a_file_that_is_cut_short_never_passes_in_silence() {
    for name in NAMES {
        let file = sample(name);
        let said = try_import(&file[..file.len() * 3 / 4]).map_or_else(|error| error, |it| it.1);
        assert!(said.contains("damaged"), "{name}: {said}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_files_give_an_error_or_a_sound_that_plays(
        name in select(NAMES),
        flips: [(Index, u8); 2],
        cut: Option<Index>,
    ) {
        let mut file = sample(name);
        // One of them hits the headers.
        *flips[0].0.get_mut(&mut file[..100]) ^= 1 << (flips[0].1 % 8);
        *flips[1].0.get_mut(&mut file) ^= 1 << (flips[1].1 % 8);
        file.truncate(cut.map_or(usize::MAX, |cut| cut.index(file.len())));
        match try_import(&file) {
            Ok((sound, _)) => prop_assert!(samples(&sound).iter().all(|it| it.is_finite())),
            Err(error) => prop_assert!(error.contains("res/a.wav"), "{error}"),
        }
    }
}
