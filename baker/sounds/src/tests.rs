mod damage;
mod streams;
mod wavs;

use std::path::Path;

use perro_assets::{Baked, Import};
use perro_media::{ArchivedSamples, Sound};

use crate::Stream;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("samples")
            .join(name),
    )
    .unwrap()
}

/// A file of the corpus, or `None` after a loud skip.
fn corpus(path: &str) -> Option<Vec<u8>> {
    let folder = perro_corpus::find("corpus")?;
    Some(std::fs::read(folder.join(path)).unwrap())
}

/// The sound and its warnings, or the error.
fn try_import(bytes: &[u8]) -> Result<(Baked<Sound>, String), String> {
    let imported =
        Import::alone(crate::import, "res://a.wav", bytes).map_err(|it| it.to_string())?;
    let warnings = imported.warnings.iter().map(ToString::to_string).collect();
    Ok((imported.part("").unwrap(), warnings))
}

fn import(bytes: &[u8]) -> Baked<Sound> {
    let (sound, warnings) = try_import(bytes).unwrap();
    assert_eq!(warnings, "");
    sound
}

fn samples(sound: &Baked<Sound>) -> Vec<f32> {
    let frames = sound.frames.to_native() as usize;
    let mut samples = vec![0.0; frames * usize::from(sound.channels.to_native())];
    assert_eq!(
        Stream::new(sound.clone()).unwrap().read(&mut samples),
        frames
    );
    samples
}

/// The worst distance from the tone of the sample files.
fn distance_from_tone(samples: impl IntoIterator<Item = f32>) -> f32 {
    let tone =
        |at: usize| 0.5 * libm::sin(std::f64::consts::TAU * 440.0 * at as f64 / 44_100.0) as f32;
    let distances = samples
        .into_iter()
        .enumerate()
        .map(|(at, sample)| (sample - tone(at)).abs());
    distances.fold(0.0, f32::max)
}

#[test]
fn every_sound_of_the_corpus_gives_its_figures() {
    let Some(table) = corpus("expected.tsv") else {
        return;
    };
    let table = String::from_utf8(table).unwrap();
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| row[1] == "audio").collect();
    assert_eq!(rows.len(), 22);
    for row in rows {
        let (sound, warnings) = try_import(&corpus(row[0]).unwrap()).expect(row[0]);
        let figures = format!(
            "{} {} {}{warnings}",
            sound.channels, sound.rate, sound.frames
        );
        assert_eq!(figures, row[8..11].join(" "), "{}", row[0]);
    }
}

#[test]
fn one_second_looped_three_times_is_three_seconds_with_no_click() {
    for name in ["tone.ogg", "tone.mp3"] {
        let sound = import(&sample(name));
        assert!(matches!(sound.samples, ArchivedSamples::Int16(_)));
        assert_eq!(sound.frames, 44_100, "{name}");
        let (mut stream, mut looped) = (Stream::new(sound).unwrap(), vec![0.0; 3 * 44_100]);
        for second in looped.chunks_mut(44_100) {
            stream.seek(0);
            assert_eq!(stream.read(second), 44_100);
        }
        let distance = distance_from_tone(looped);
        assert!(distance < 0.03, "{name}: {distance}");
    }
}

#[test]
fn the_other_codecs_give_the_tone() {
    for (name, tolerance) in [
        ("short.flac", 1e-4),
        ("short_alac.m4a", 1e-4),
        ("short_ms.wav", 0.1),
        ("short_ima.wav", 0.25),
    ] {
        let samples = samples(&import(&sample(name)));
        let distance = distance_from_tone(samples[..4410].iter().copied());
        assert!(distance < tolerance, "{name}: {distance}");
    }
}

#[test]
fn surround_vorbis_has_the_channel_order_of_wav() {
    let sound = import(&sample("centre.ogg"));
    assert!(
        sound.channels == 6 && sound.frames == 4410,
        "{}",
        sound.frames
    );
    assert!(distance_from_tone(samples(&sound).into_iter().skip(2).step_by(6)) < 0.1);
}

#[test]
fn the_edit_list_trims_an_m4a() {
    let samples = samples(&import(&sample("tone.m4a")));
    assert_eq!(samples.len(), 44_100);
    // The encoder blurs both ends. A twentieth of a second is a whole number of periods.
    let distance = distance_from_tone(samples[4410..40_000].iter().copied());
    assert!(distance < 0.025, "{distance}");
}

#[test]
fn aac_has_the_rate_that_its_container_has_no_room_for() {
    let sound = import(&sample("fast.m4a"));
    assert!(
        sound.rate == 96_000 && sound.frames == 9600,
        "{}",
        sound.frames
    );
}

#[test]
fn the_tag_of_itunes_trims_an_m4a() {
    let boxed =
        |name: &[u8], body: &[u8]| [&(body.len() as u32 + 8).to_be_bytes(), name, body].concat();
    let text = boxed(
        b"data",
        b"\0\0\0\x01\0\0\0\0 00000000 00000840 000001CA 00000000003F31F6",
    );
    let item = boxed(
        b"----",
        &[boxed(b"name", b"\0\0\0\0iTunSMPB"), text].concat(),
    );
    let meta = boxed(b"meta", &[vec![0; 4], boxed(b"ilst", &item)].concat());
    let file = boxed(b"moov", &boxed(b"udta", &meta));
    assert_eq!(
        crate::mp4::wanted_frames(&file, 44_100),
        Some(2112..2112 + 0x3f_31f6)
    );
}

#[test]
fn a_codec_that_we_lack_is_named_with_the_way_out() {
    let error = try_import(&sample("opus.ogg")).err().unwrap();
    assert!(
        error.contains("Opus is not supported; save the sound as Ogg Vorbis"),
        "{error}"
    );
    assert!(error.contains("res/a.wav"), "{error}");
    assert!(
        try_import(b"just some words")
            .err()
            .unwrap()
            .contains("is not a sound")
    );
}
