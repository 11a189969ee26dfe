use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

#[test]
fn a_header_that_claims_too_much_is_refused_with_the_limit() {
    let mut png = png(1, 1, |_, _| [0; 4]);
    png[16..24].copy_from_slice([60_000_u32.to_be_bytes(); 2].as_flattened());
    let gif =
        b"GIF89a\x60\xea\x60\xea\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";
    let hdr = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 60000 +X 60000\n";
    let tga = b"\0\0\x02\0\0\0\0\0\0\0\0\0\x60\xea\x60\xea\x18\0";
    for file in [&png[..], gif, hdr, tga] {
        let error = error("a.png", file);
        assert!(
            error.contains("60000 x 60000; the limit is 268435456 pixels"),
            "{error}"
        );
    }
}

fn small_files() -> Vec<Vec<u8>> {
    use ImageFormat::*;
    let pixels = DynamicImage::from(RgbaImage::from_fn(5, 3, |x, y| {
        [x as u8 * 50, y as u8, 7, 200].into()
    }));
    let mut files = [Png, Bmp, Gif, Ico, Tga, WebP]
        .map(|it| encoded(pixels.clone(), it))
        .to_vec();
    files.extend([
        encoded(pixels.to_rgb8(), Jpeg),
        encoded(pixels.to_rgb32f(), Hdr),
    ]);
    files.push(
        drawings::svg("<path d='M0 0C1 2 3 1 4 2z' stroke='red' stroke-dasharray='1'/>").into(),
    );
    files
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_files_give_an_error_or_a_whole_image(
        mut file in select(small_files()),
        (at, bit) in (any::<Index>(), 0..8_u8),
        cut: Option<Index>,
    ) {
        *at.get_mut::<u8>(&mut file) ^= 1 << bit;
        file.truncate(cut.map_or(usize::MAX, |cut| cut.index(file.len())));
        match try_import("a.png", &file) {
            Ok((image, _)) => prop_assert_eq!(image.levels().iter().last().unwrap().size, [1, 1]),
            Err(error) => prop_assert!(error.contains("res/a.png"), "{error}"),
        }
    }
}
