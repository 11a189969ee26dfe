use super::*;
use crate::recorder::SHORT;

/// Seeks, reads and loops give the very samples of one pass from the start.
fn assert_streams(sound: Baked<Sound>) {
    assert!(matches!(sound.samples, ArchivedSamples::Compressed(_)));
    let (all, frames) = (samples(&sound), sound.frames.to_native());
    let channels = usize::from(sound.channels.to_native());
    assert!(all.iter().any(|sample| sample.abs() > 0.01));
    let (mut stream, mut piece) = (Stream::new(sound).unwrap(), vec![0.0; 3000 * channels]);
    for frame in [
        frames / 2,
        frames / 2 + 2990,
        7,
        frames - 1000,
        frames / 3,
        frames,
    ] {
        stream.seek(frame);
        let before_end = stream.read(&mut piece);
        if before_end < 3000 {
            stream.seek(0);
        }
        let after = stream.read(&mut piece[before_end * channels..]);
        assert_eq!(before_end + after, 3000);
        let expected = all[frame as usize * channels..].iter().chain(&all);
        assert!(piece.iter().eq(expected.take(piece.len())), "from {frame}");
    }
    stream.seek(frames - 5);
    assert_eq!([stream.read(&mut piece), stream.read(&mut piece)], [5, 0]);
}

#[test]
fn long_sounds_stay_compressed_and_seek_exactly() {
    for path in [
        "rodio/music.mp3",
        "flac-test-files/23 - 8 bit per sample.flac",
        "bevy/Mysterious acoustic guitar.ogg",
    ] {
        let Some(file) = corpus(&format!("audio/{path}")) else {
            return;
        };
        let sound = import(&file);
        assert!(sound.bytes().len() < file.len() * 11 / 10, "{path}");
        assert_streams(sound);
    }
}

#[test]
fn long_adpcm_streams_and_long_pcm_plays_in_place() {
    let bytes: Vec<u8> = (0..SHORT + 1).map(|at| (at * at % 61) as u8).collect();
    assert_streams(import(&wavs::wav(0x11, 1, 4, 512, &[], &bytes)));
    let sound = import(&wavs::wav(1, 1, 8, 1, &[], &bytes));
    assert!(matches!(&sound.samples, ArchivedSamples::Int16(all) if all.len() == bytes.len()));
}

#[test]
fn a_streamed_sound_is_trimmed_like_a_short_one() {
    // The tag at the start names the encoder's delay and padding, whatever follows it.
    let long = import(&sample("tone.mp3").repeat(13));
    assert!(matches!(long.samples, ArchivedSamples::Compressed(_)));
    assert!(distance_from_tone(samples(&long).into_iter().take(44_100)) < 0.03);
}
