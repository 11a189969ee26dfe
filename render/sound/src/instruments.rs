//! The built-in instruments, as a sound font: one for each General MIDI family, and a drum kit.

use std::f32::consts::TAU;

/// The levels of the first harmonics, and the seconds of attack, decay and release. With no decay a
/// tone lasts. No harmonics mean noise.
type Tone = (&'static [f32], [f32; 3]);

const SAW: &[f32] = &[1.0, 0.5, 0.33, 0.25, 0.2, 0.16, 0.14, 0.12];
const FAMILIES: [Tone; 16] = [
    (&[1.0, 0.45, 0.25, 0.12, 0.07, 0.03], [0.004, 7.0, 0.35]),
    (
        &[1.0, 0.0, 0.0, 0.35, 0.0, 0.0, 0.0, 0.08],
        [0.002, 3.5, 0.9],
    ),
    (
        &[1.0, 0.8, 0.6, 0.4, 0.0, 0.25, 0.0, 0.2],
        [0.008, 0.0, 0.08],
    ),
    (&[1.0, 0.7, 0.45, 0.2, 0.15, 0.1], [0.003, 4.5, 0.25]),
    (&[1.0, 0.5, 0.15], [0.005, 6.0, 0.15]),
    (SAW, [0.07, 0.0, 0.35]),
    (SAW, [0.18, 0.0, 0.7]),
    (&[0.8, 1.0, 0.75, 0.55, 0.4, 0.25, 0.15], [0.035, 0.0, 0.2]),
    (&[1.0, 0.15, 0.6, 0.1, 0.35, 0.05, 0.15], [0.03, 0.0, 0.15]),
    (&[1.0, 0.15, 0.05], [0.05, 0.0, 0.2]),
    (&[1.0, 0.0, 0.33, 0.0, 0.2, 0.0, 0.14], [0.004, 0.0, 0.1]),
    (&[1.0, 0.4, 0.2, 0.1], [0.45, 0.0, 1.5]),
    (&[1.0, 0.1, 0.4, 0.0, 0.0, 0.3], [0.2, 12.0, 1.5]),
    (&[0.7, 1.0, 0.8, 0.5, 0.5, 0.3, 0.2], [0.002, 3.0, 0.3]),
    (&[1.0, 0.0, 0.3], [0.001, 1.0, 0.5]),
    (&[], [0.1, 0.0, 0.6]),
];
/// The first key of each drum, whether it is noise, its pitch in semitones from 440 Hz, and its decay.
const DRUMS: [(u8, bool, i16, f32); 12] = [
    (0, false, -34, 0.7),
    (37, true, -10, 0.5),
    (41, false, -27, 0.9),
    (42, true, 12, 0.2),
    (43, false, -24, 0.9),
    (44, true, 12, 0.2),
    (45, false, -20, 0.8),
    (46, true, 12, 1.0),
    (47, false, -15, 0.7),
    (49, true, 6, 2.5),
    (60, false, -5, 0.4),
    (69, true, 9, 0.3),
];
/// The samples of one cycle, which at 44,000 a second is 440 Hz.
const CYCLE: usize = 100;

/// The format's numbers for the settings of a zone.
const ATTACK: u16 = 34;
const DECAY: u16 = 36;
const SUSTAIN: u16 = 37;
const RELEASE: u16 = 38;
const INSTRUMENT: u16 = 41;
const KEYS: u16 = 43;
const TRANSPOSE: u16 = 51;
const SAMPLE: u16 = 53;
const LOOPS: u16 = 54;
const KEY_TRACKING: u16 = 56;

fn chunk(name: &str, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [name.as_bytes(), &(body.len() as u32).to_le_bytes(), &body].concat()
}

fn words(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

/// A record that starts with an empty name.
fn named(rest: &[u16]) -> impl Iterator<Item = u16> + use<> {
    [&[0; 10], rest].concat().into_iter()
}

fn wave(harmonics: &[f32]) -> Vec<u16> {
    let norm = 16_000.0 / harmonics.iter().map(|it| it * it).sum::<f32>().sqrt();
    let sample = |at: usize| {
        let partials = (1..)
            .zip(harmonics)
            .map(|(number, level)| level * libm::sinf(TAU * (number * at) as f32 / CYCLE as f32));
        (norm * partials.sum::<f32>()) as i16 as u16
    };
    let noise = |at: usize| {
        (perro_math::random::hash64_bytes(&(at as u32).to_le_bytes()) as i16 / 2) as u16
    };
    if harmonics.is_empty() {
        (0..160 * CYCLE).map(noise).collect()
    } else {
        (0..2 * CYCLE).map(sample).collect()
    }
}

fn zone(sample: usize, [attack, decay, release]: [f32; 3]) -> Vec<u16> {
    let time = |seconds: f32| (1200.0 * libm::log2f(seconds.max(0.001))) as i16 as u16;
    let sustain = if decay > 0.0 { 1000 } else { 0 };
    vec![
        ATTACK,
        time(attack),
        DECAY,
        time(decay),
        SUSTAIN,
        sustain,
        RELEASE,
        time(release),
        LOOPS,
        1,
        SAMPLE,
        sample as u16,
    ]
}

/// The bytes of an SF2 file.
pub(crate) fn sound_font() -> Vec<u8> {
    let (mut samples, mut headers) = (Vec::new(), Vec::new());
    for (harmonics, _) in FAMILIES {
        let (start, wave) = (samples.len() as u16, wave(harmonics));
        let end = start + wave.len() as u16;
        headers.extend(named(&[
            start, 0, end, 0, start, 0, end, 0, 44_000, 0, 69, 0, 1,
        ]));
        // The format wants silence after each.
        samples.extend(wave.into_iter().chain([0; 46]));
    }
    let ends = DRUMS.iter().skip(1).map(|it| it.0 - 1).chain([127]);
    let drums = DRUMS
        .iter()
        .zip(ends)
        .map(|(&(first, is_noise, pitch, decay), last)| {
            let keys = vec![
                KEYS,
                u16::from_le_bytes([first, last]),
                KEY_TRACKING,
                0,
                TRANSPOSE,
                pitch as u16,
            ];
            [
                keys,
                zone(if is_noise { 15 } else { 9 }, [0.001, decay, decay]),
            ]
            .concat()
        });
    let zones = Vec::from_iter(
        FAMILIES
            .iter()
            .enumerate()
            .map(|(index, it)| zone(index, it.1))
            .chain(drums),
    );
    let starts = (0..=zones.len()).flat_map(|count| [zones[..count].concat().len() as u16 / 2, 0]);
    // The kit is the instrument after the families, and the preset after the programs. Each list ends in a dummy.
    let presets = (0..130).flat_map(|at| named(&[at % 128, at / 128 * 128, at, 0, 0, 0, 0, 0, 0]));
    let lists = [
        chunk("phdr", &[&words(presets)]),
        chunk("pbag", &[&words((0..130).flat_map(|at| [at, 0]))]),
        chunk(
            "pgen",
            &[&words((0..130).flat_map(|at| [INSTRUMENT, at / 8]))],
        ),
        chunk(
            "inst",
            &[&words(
                (0..17)
                    .chain([zones.len() as u16])
                    .flat_map(|first| named(&[first])),
            )],
        ),
        chunk("ibag", &[&words(starts)]),
        chunk("igen", &[&words(zones.concat()), &[0; 4]]),
        chunk("shdr", &[&words(headers), &[0; 46]]),
    ];
    let parts = [
        chunk("LIST", &[b"INFO", &chunk("ifil", &[&words([2, 1])])]),
        chunk("LIST", &[b"sdta", &chunk("smpl", &[&words(samples)])]),
        chunk("LIST", &[b"pdta", &lists.concat()]),
    ];
    chunk("RIFF", &[b"sfbk", &parts.concat()])
}
