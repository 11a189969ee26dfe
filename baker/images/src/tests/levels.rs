use perro_media::ColorSpace;

use super::*;

fn compressed(bytes: &[u8]) -> Baked<Image> {
    let files = BTreeMap::new();
    let mut import = Import::new("res://a.png", bytes, &files);
    import.options.block_compression = true;
    run(import).unwrap().0
}

#[test]
fn one_pixel_is_one_level() {
    let image = import("a.png", &png(1, 1, |_, _| [1, 2, 3, 4]));
    assert_eq!(
        (image.levels().iter().count(), level(&image, 0)),
        (1, vec![[1, 2, 3, 4]])
    );
}

#[test]
fn colours_mix_as_light_and_data_as_numbers() {
    let file = png(2, 1, |x, _| [[0, 0, 0, 255], [255; 4]][x as usize]);
    assert_eq!(level(&import("a.png", &file), 1), [[188, 188, 188, 255]]);

    let data = import(
        "a.png:linear",
        &png(2, 1, |x, _| [[0, 10, 0, 0], [254; 4]][x as usize]),
    );
    assert_eq!(data.space, ColorSpace::Linear);
    assert_eq!(level(&data, 0)[0], [0, 10, 0, 0]);
    assert_eq!(level(&data, 1), [[127, 132, 127, 127]]);
}

#[test]
fn a_flat_colour_stays_the_same_at_every_level() {
    for byte in 0..=255 {
        let image = import("a.png", &png(7, 3, |_, _| [byte; 4]));
        assert!(
            image
                .levels()
                .iter()
                .flat_map(|level| level.bytes)
                .all(|&it| it == byte),
            "{byte}"
        );
    }
}

#[test]
fn every_texel_of_an_odd_size_counts_the_same() {
    for bright in 0..15 {
        let file = png(5, 3, |x, y| [if y * 5 + x == bright { 240 } else { 0 }; 4]);
        assert_eq!(level(&import("a.png:linear", &file), 2), [[16; 4]]);
    }
}

#[test]
fn a_sprite_on_invisible_black_has_no_dark_fringe_at_any_level() {
    let inside = |x: u32, y: u32| (5..10).contains(&x) && (5..10).contains(&y);
    let image = import(
        "a.png",
        &png(16, 16, |x, y| {
            if inside(x, y) {
                [250, 200, 9, 255]
            } else {
                [0; 4]
            }
        }),
    );
    for (index, side) in [16, 8, 4, 2, 1].into_iter().enumerate() {
        let texels = level(&image, index);
        // Every square of four that a bilinear filter can mix.
        for at in 0..side * side {
            let square = [0, 1, side, side + 1].map(|step| texels[(at + step) % texels.len()]);
            if square.iter().any(|texel| texel[3] > 0) {
                assert!(
                    square.iter().all(|texel| texel[..3] == [250, 200, 9]),
                    "{index}: {square:?}"
                );
            }
        }
    }
    assert_eq!(
        level(&image, 0).iter().filter(|texel| texel[3] > 0).count(),
        25
    );
    assert_eq!(level(&image, 4)[0][3], 25);
}

#[test]
fn an_image_wider_than_a_gpu_takes_is_scaled_down_and_keeps_its_displayed_size() {
    let (image, warning) = try_import(
        "a.png",
        &png(20_000, 5, |x, _| [(x / 10_000 * 200) as u8, 0, 0, 255]),
    )
    .unwrap();
    assert!(
        warning.contains("20000 x 5") && warning.contains("8192 x 2"),
        "{warning}"
    );
    assert_eq!((image.size(), image.texels()), ([20_000, 5], [8192, 2]));
    assert_eq!(
        level(&image, 0)[4095..4097],
        [[0, 0, 0, 255], [200, 0, 0, 255]]
    );
}

#[test]
fn blocks_decode_to_nearly_the_picture_whatever_its_size() {
    for [width, height] in [[1, 1], [13, 6], [12, 20]] {
        let file = png(width, height, |x, y| {
            [x as u8 * 4, y as u8 * 4, 90, 255 - x as u8 * 3]
        });
        let (plain, blocks) = (import("a.png", &file), compressed(&file));
        assert_eq!(
            (blocks.format, blocks.size()),
            (Format::Bc7, [width, height])
        );
        assert_eq!(
            blocks.texels(),
            [width, height].map(|side| side.next_multiple_of(4))
        );
        let last = |image: &Baked<Image>| level(image, image.levels().iter().count() - 1)[0];
        let all = |image: &Baked<Image>| [Rgba8::of(image).bytes(), &last(image)].concat();
        let worst = all(&plain)
            .iter()
            .zip(all(&blocks))
            .map(|(a, b)| a.abs_diff(b))
            .max();
        assert!(worst <= Some(10), "{width} x {height}: {worst:?}");
    }
}

#[test]
fn hdr_blocks_keep_light_beyond_white() {
    let pixels = image::Rgb32FImage::from_pixel(6, 3, [8.0, 2.0, 0.5].into());
    let image = compressed(&encoded(pixels, ImageFormat::Hdr));
    assert_eq!(image.format, Format::Bc6h);
    let levels = image.levels().without_blocks();
    let halves = levels.iter().flat_map(|level| level.bytes.as_chunks().0);
    for (&half, expected) in halves.zip([8.0, 2.0, 0.5, 1.0].into_iter().cycle()) {
        assert!((f32::from(half::f16::from_le_bytes(half)) / expected - 1.0).abs() < 0.02);
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let pixel = |x: u32, y: u32| [x * y, x, y, x ^ y].map(|it| it as u8);
    let (large, small) = (png(601, 300, pixel), png(21, 18, pixel));
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| [import("a.png", &large), compressed(&small)].map(|it| it.bytes().to_vec()))
    });
    assert!(one == three);
}
