use perro_assets::{Asset, Baked, Bytes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

fn read<T: Asset>(bytes: &[u8]) -> Option<Baked<T>> {
    Baked::read(Bytes::copied(bytes)).ok()
}

fn noise(texels: [u32; 2], format: Format) -> (Baked<Image>, Vec<u8>) {
    let count = level_sizes(texels).map(|size| format.bytes(size)).sum();
    let data: Vec<u8> = (0..count).map(|at: usize| (at * at / 7) as u8).collect();
    let image = Image::with_mips(texels, texels, format, ColorSpace::Srgb, data.clone());
    (Baked::new(&image).unwrap(), data)
}

fn sound() -> Baked<Sound> {
    let samples = Samples::Compressed(Packets {
        codec: Codec::Vorbis,
        setup: vec![1, 2],
        skip: 3,
        bytes: vec![4, 5, 6],
        byte_ends: vec![1, 3],
        frame_ends: vec![0, 128],
    });
    Baked::new(&Sound {
        channels: 2,
        rate: 48_000,
        frames: 100,
        samples,
    })
    .unwrap()
}

#[test]
fn stored_samples_still_read() {
    let stored = include_bytes!("../samples/image.bin");
    assert_eq!(read::<Image>(stored).unwrap().size(), [8, 4]);
    assert_eq!(stored[..], noise([8, 4], Format::Bc7).0.bytes()[..]);

    let stored = include_bytes!("../samples/sound.bin");
    assert_eq!(read::<Sound>(stored).unwrap().frames, 100);
    assert_eq!(stored[..], sound().bytes()[..]);
}

#[test]
fn levels_are_the_bytes_that_were_given_whether_filtered_or_not() {
    for (size, count, filtered) in [([5, 3], 3, false), ([101, 70], 7, true)] {
        let (image, data) = noise(size, Format::Rgba8);
        let levels = image.levels();
        assert_eq!((levels.iter().count(), image.filtered), (count, filtered));
        assert!(levels.iter().flat_map(|level| level.bytes).eq(&data));
    }
}

#[test]
fn a_region_is_written_in_place_unless_someone_still_reads_the_image() {
    let blank = Rgba8::new([3, 2], &[0; 24])
        .unwrap()
        .bake(ColorSpace::Srgb)
        .unwrap();
    let patch = Rgba8::new([2, 1], &[9; 8]).unwrap();
    let first = write_region(blank.clone(), [1, 1], &patch, || {}).unwrap();
    assert_eq!(Rgba8::of(&blank).bytes(), [0; 24]);

    let (place, in_store) = (first.bytes().as_ptr(), first.clone());
    let second = write_region(first, [0, 0], &patch, || drop(in_store)).unwrap();
    assert_eq!(second.bytes().as_ptr(), place);
    assert_eq!(
        Rgba8::of(&second).bytes(),
        [9, 9, 0, 0, 9, 9].map(|it| [it; 4]).as_flattened()
    );

    for corner in [[2, 0], [0, 2], [u32::MAX, 0]] {
        let refused = write_region(second.clone(), corner, &patch, || panic!("released"));
        assert_eq!(refused.err(), Some(PixelError::Outside([3, 2])));
    }
}

#[test]
fn a_region_can_be_written_on_every_format() {
    for format in [
        Format::Rgba8,
        Format::Rgba16Float,
        Format::Bc7,
        Format::Bc6h,
    ] {
        let (image, _) = noise([64, 64], format);
        let mut expected = Rgba8::of(&image).bytes().to_vec();
        expected[4..8].fill(7);
        let written = write_region(image, [1, 0], &Rgba8::new([1, 1], &[7; 4]).unwrap(), || {});
        assert_eq!(Rgba8::of(&written.unwrap()).bytes(), expected);
    }
}

#[test]
fn pixels_must_fill_a_size_that_a_texture_can_have() {
    let error = |size, bytes: &[u8]| Rgba8::new(size, bytes).unwrap_err().to_string();
    assert_eq!(
        error([2, 2], &[0; 12]),
        "2 x 2 pixels take 16 bytes, not 12"
    );
    assert!(error([0, 2], &[]).contains("from 1 to 8192"));
    assert!(error([u32::MAX; 2], &[]).contains("from 1 to 8192"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_bytes_are_refused_or_safe_to_read(at: prop::sample::Index, byte: u8, hdr: bool) {
        let damaged = |bytes: &[u8]| {
            let mut bytes = bytes.to_vec();
            *at.get_mut(&mut bytes) = byte;
            bytes
        };
        let (image, _) = noise([8, 4], if hdr { Format::Bc6h } else { Format::Bc7 });
        if let Some(image) = read::<Image>(&damaged(image.bytes())) {
            let levels = image.levels().without_blocks();
            prop_assert_eq!(levels.first().bytes.len(), levels.format().bytes(image.texels()));
        }
        if let Some(sound) = read::<Sound>(&damaged(sound().bytes()))
            && let ArchivedSamples::Compressed(packets) = &sound.samples
        {
            prop_assert!((0..packets.frame_ends.len()).all(|index| packets.get(index).is_some()));
        }
    }
}
