use super::*;

/// A file with the bytes `between` its two chunks. Tags above 0xff00 stand for extensible ones.
pub(super) fn wav(
    tag: u16,
    channels: u16,
    bits: u16,
    align: u16,
    between: &[u8],
    data: &[u8],
) -> Vec<u8> {
    let mut format = vec![tag, channels, 8000, 0, 0, 0, align, bits];
    if tag > 0xff00 {
        format[0] = 0xfffe;
        format.extend([
            22,
            bits,
            0,
            0,
            tag & 0xff,
            0,
            0,
            0x10,
            0x80,
            0xaa00,
            0x3800,
            0x719b,
        ]);
    }
    let format: Vec<u8> = format.into_iter().flat_map(u16::to_le_bytes).collect();
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    chunk(
        b"RIFF",
        &[
            b"WAVE",
            &*chunk(b"fmt ", &format),
            between,
            &chunk(b"data", data),
        ]
        .concat(),
    )
}

fn decoded(tag: u16, bits: u16, data: &[u8]) -> Vec<f32> {
    samples(&import(&wav(tag, 1, bits, bits / 8, &[], data)))
}

#[test]
fn every_kind_of_sample_has_its_value() {
    assert_eq!(decoded(1, 8, &[0, 128, 192]), [-1.0, 0.0, 0.5]);
    assert_eq!(decoded(1, 16, &[0, 0xc0]), [-0.5]);
    assert_eq!(
        decoded(0xff01, 24, &[0, 0, 0x40, 1, 0, 0]),
        [0.5, 1.0 / 8_388_608.0]
    );
    assert_eq!(decoded(1, 32, &[0, 0, 0, 0x40]), [0.5]);
    assert_eq!(
        decoded(
            0xff03,
            32,
            [1.5, f32::NAN].map(f32::to_le_bytes).as_flattened()
        ),
        [1.5, 0.0]
    );
    assert_eq!(decoded(3, 64, &0.25_f64.to_le_bytes()), [0.25]);
    assert_eq!(decoded(6, 8, &[0xaa]), [32_256.0 / 32_768.0]);
    assert_eq!(decoded(7, 8, &[0x00, 0xff]), [-32_124.0 / 32_768.0, 0.0]);
}

#[test]
fn samples_have_16_bits_exactly_when_that_loses_nothing() {
    let mut data = [0, 1, 2].repeat(5000);
    assert!(matches!(
        import(&wav(1, 1, 24, 3, &[], &data)).samples,
        ArchivedSamples::Int16(_)
    ));
    data.extend([1, 0, 0]);
    let sound = import(&wav(1, 1, 24, 3, &[], &data));
    assert!(matches!(sound.samples, ArchivedSamples::Float(_)));
    assert_eq!(
        samples(&sound)[4999..],
        [513.0 / 32_768.0, 1.0 / 8_388_608.0]
    );
}

#[test]
fn an_odd_chunk_before_the_data_is_passed_with_or_without_its_padding() {
    for odd in [&b"note\x03\0\0\0abc\0"[..], b"note\x03\0\0\0abc"] {
        assert_eq!(import(&wav(0xff01, 2, 24, 6, odd, &[0; 42])).frames, 7);
    }
}

#[test]
fn channels_keep_their_order_up_to_the_limit() {
    let frame: Vec<u8> = (128..192).collect();
    let expected = (0..64).map(|channel| channel as f32 / 128.0);
    assert!(
        samples(&import(&wav(0xff01, 64, 8, 64, &[], &frame)))
            .into_iter()
            .eq(expected)
    );
    assert!(
        try_import(&wav(1, 65, 8, 65, &[], &[0; 65]))
            .err()
            .unwrap()
            .contains("from 1 to 64")
    );
}

#[test]
fn lengths_that_a_recorder_never_filled_in_mean_the_whole_file() {
    for unknown in [0, 0xff] {
        let mut file = wav(1, 1, 16, 2, &[], &[1; 20]);
        file[4..8].fill(unknown);
        file[40..44].fill(unknown);
        assert_eq!(import(&file).frames, 10);
    }
}

#[test]
fn adpcm_keeps_its_short_last_block_and_obeys_its_fact_chunk() {
    assert_eq!(import(&wav(0x11, 1, 4, 8, &[], &[0; 14])).frames, 9 + 5);
    assert_eq!(
        import(&wav(0x11, 1, 4, 8, b"fact\x04\0\0\0\x0b\0\0\0", &[0; 16])).frames,
        11
    );
}

#[test]
fn other_codecs_in_a_wav_are_read_or_named() {
    assert_eq!(
        import(&wav(0x55, 1, 0, 1, &[], &sample("tone.mp3"))).frames,
        44_100
    );
    assert!(
        try_import(&wav(0x31, 1, 0, 65, &[], &[0; 65]))
            .err()
            .unwrap()
            .contains("GSM is not")
    );
}
