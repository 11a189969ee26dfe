use image::codecs::jpeg::JpegEncoder;
use image::{GrayAlphaImage, GrayImage, ImageBuffer, ImageEncoder, Rgb32FImage, Rgba};

use super::*;

fn grey(x: u32, y: u32) -> u8 {
    (x * 40 + y * 7) as u8
}

fn opaque_grey(x: u32, y: u32) -> [u8; 4] {
    [grey(x, y), grey(x, y), grey(x, y), 255]
}

#[test]
fn every_kind_of_pixel_and_file_matches_its_rgba8_twin() {
    let mut palette = Vec::new();
    let mut encoder = png::Encoder::new(&mut palette, 5, 3);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        (0..15)
            .flat_map(|at| [grey(at % 5, at / 5); 3])
            .collect::<Vec<_>>(),
    );
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&Vec::from_iter(0..15))
        .unwrap();
    let deep = |x, y| Rgba(opaque_grey(x, y).map(|byte| u16::from(byte) * 257));
    let mut files = vec![
        palette,
        encoded(
            GrayImage::from_fn(5, 3, |x, y| [grey(x, y)].into()),
            ImageFormat::Png,
        ),
        encoded(
            GrayAlphaImage::from_fn(5, 3, |x, y| [grey(x, y), 255].into()),
            ImageFormat::Png,
        ),
        encoded(ImageBuffer::from_fn(5, 3, deep), ImageFormat::Png),
        encoded(
            GrayImage::from_fn(5, 3, |x, y| [grey(x, y)].into()),
            ImageFormat::Ico,
        ),
    ];
    let twin = RgbaImage::from_fn(5, 3, |x, y| opaque_grey(x, y).into());
    let formats = [
        ImageFormat::Bmp,
        ImageFormat::Gif,
        ImageFormat::Ico,
        ImageFormat::Tga,
        ImageFormat::WebP,
    ];
    files.extend(formats.map(|format| encoded(twin.clone(), format)));
    let expected = import("twin.png", &png(5, 3, opaque_grey));
    assert_eq!(Rgba8::of(&expected).bytes(), &*twin);
    for (index, file) in files.iter().enumerate() {
        assert_eq!(
            import("misnamed.jpg", file).bytes()[..],
            expected.bytes()[..],
            "{index}"
        );
    }
}

fn jpeg_with_a_white_left_half(orientation: u8) -> Vec<u8> {
    let pixels = GrayImage::from_fn(16, 8, |x, _| [if x < 8 { 255 } else { 0 }].into());
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 100);
    let exif = [
        b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0",
        &[orientation][..],
        &[0; 7],
    ];
    encoder.set_exif_metadata(exif.concat()).unwrap();
    encoder.encode_image(&pixels).unwrap();
    file
}

#[test]
fn exif_turns_a_jpeg_upright() {
    let image = import("a.jpg", &jpeg_with_a_white_left_half(6));
    let twin = import(
        "a.png",
        &png(8, 16, |_, y| if y < 8 { [255; 4] } else { [0, 0, 0, 255] }),
    );
    assert_eq!(image.bytes()[..], twin.bytes()[..]);
}

#[test]
fn a_jpeg_that_is_cut_short_says_so() {
    let file = jpeg_with_a_white_left_half(1);
    assert!(
        try_import("a.jpg", &file[..file.len() - 3])
            .unwrap()
            .1
            .contains("stops early")
    );
}

#[test]
fn an_animation_gives_its_first_frame_on_the_whole_canvas() {
    let frame = [b",\x01\0\0\0\x01\0\x01\0\0", &b"\x02\x02\x44\x01\0"[..]].concat();
    let gif = [
        &b"GIF89a\x03\0\x01\0\x80\0\0\xff\0\0\0\0\0"[..],
        &frame,
        &frame,
        b";",
    ]
    .concat();
    assert_eq!(
        level(&import("a.gif", &gif), 0)
            .iter()
            .map(|it| it[3])
            .collect::<Vec<_>>(),
        [0, 255, 0]
    );

    let mut apng = Vec::new();
    let mut encoder = png::Encoder::new(&mut apng, 1, 1);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    [9, 200]
        .iter()
        .for_each(|&grey| writer.write_image_data(&[grey]).unwrap());
    writer.finish().unwrap();
    assert_eq!(level(&import("a.png", &apng), 0), [[9, 9, 9, 255]]);
}

#[test]
fn hdr_keeps_light_beyond_white_as_half_floats() {
    let pixels = Rgb32FImage::from_fn(2, 1, |x, _| [[8.0, 0.5, 0.0], [1e9; 3]][x as usize].into());
    let file = encoded(pixels, ImageFormat::Hdr);
    let renamed = [b"#?RGBE", &file[b"#?RADIANCE".len()..]].concat();
    let image = import("sky.hdr", &renamed);
    assert_eq!(image.format, Format::Rgba16Float);
    let levels = image.levels();
    let halves = levels.first().bytes.as_chunks().0.iter();
    let values: Vec<f32> = halves
        .map(|&it| half::f16::from_le_bytes(it).into())
        .collect();
    assert_eq!(values[..5], [8.0, 0.5, 0.0, 1.0, 65_504.0]);
    assert_eq!(Rgba8::of(&image).bytes()[..4], [255, 188, 0, 255]);
}

#[test]
fn raw_pixels_need_a_size_in_their_name_or_header() {
    let pixels = b"BM\x01\xff".repeat(6);
    assert_eq!(import("fox_3x2.rgba", &pixels).size(), [3, 2]);
    let with_header = [&[2, 0, 0, 0, 3, 0, 0, 0], &*pixels].concat();
    assert_eq!(
        level(&import("a.rgba", &with_header), 0),
        [*b"BM\x01\xff"; 6]
    );
    assert_eq!(import("a.rgba", &png(5, 3, opaque_grey)).size(), [5, 3]);
    assert!(error("a_9x9.rgba", &[7; 16]).contains("put it in the name"));
}

#[test]
fn other_content_is_named() {
    assert!(error("a.png", b"8BPS\0\x01").contains("a Photoshop document, which is not supported"));
    assert!(error("a.png", b"<html>Not found</html>").contains("is not an image"));
}

#[test]
fn a_saved_png_reads_back_the_same() {
    let image = import(
        "a.png",
        &png(70, 70, |x, y| [x as u8, y as u8, 3, 1 + x as u8]),
    );
    assert_eq!(
        import("b.png", &Rgba8::of(&image).to_png().unwrap()).bytes()[..],
        image.bytes()[..]
    );
}
