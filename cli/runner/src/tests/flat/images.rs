use super::*;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayAlphaImage, GrayImage, ImageEncoder, ImageFormat};
use perro_assets::Kind;

/// 2 x 2, at two bits a pixel: red, half-clear green, blue and white.
const PALETTE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x02\0\0\0\x02\x02\x03\0\0\0\
    \x0f\xd8\xe5\xb7\0\0\0\x0cPLTE\xff\0\0\0\xff\0\0\0\xff\xff\xff\xff\xfb\0`\xf6\
    \0\0\0\x02tRNS\xff\x80\x08\x0f\xb3j\0\0\0\x0cIDATx\x9cc\x10`\xd8\0\0\0\xe4\0\xc1'\xa8\xe8W\
    \0\0\0\0IEND\xaeB`\x82";
/// The EXIF of a picture that is to be turned a quarter clockwise.
const TURNED: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";

fn with_twin(image: impl Into<DynamicImage>) -> (Vec<u8>, RgbaImage) {
    let (image, mut file) = (image.into(), std::io::Cursor::new(Vec::new()));
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    (file.into_inner(), image.to_rgba8())
}

#[test]
fn every_kind_of_image_is_drawn_as_its_rgba8_twin() {
    let ramp = |x: u32, y: u32| (x * 40 + y * 25) as u8;
    let colors = RgbaImage::from_fn(5, 3, |x, y| [ramp(x, y), 200, ramp(y, x), 180].into());
    let mut indexed = squares("rg/bw", 1);
    indexed[(1, 0)][3] = 128;
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, 100);
    encoder.set_exif_metadata(TURNED.into()).unwrap();
    encoder
        .encode_image(&DynamicImage::from(squares("w.", 8)).to_luma8())
        .unwrap();
    let pairs = [
        with_twin(GrayImage::from_fn(5, 3, |x, y| [ramp(x, y)].into())),
        with_twin(GrayAlphaImage::from_fn(5, 3, |x, y| {
            [ramp(x, y), 255 - ramp(y, x)].into()
        })),
        with_twin(DynamicImage::from(colors).to_rgba16()),
        (PALETTE.into(), indexed),
        (jpeg, squares("w/.", 8)),
        with_twin(GrayImage::from_pixel(1, 1, [200].into())),
    ];
    let wide = RgbaImage::from_fn(20_000, 4, |x, _| {
        [255 * u8::from(x < 10_000), 255, 0, 255].into()
    });

    // Each file is a sprite above its twin.
    let place = |index: usize| index as i32 * 30 - 75;
    let mut files = vec![("wide.png".to_owned(), png(&wide), [0, 0], 1)];
    for (index, (file, twin)) in pairs.iter().enumerate() {
        let ending = if file.starts_with(b"\x89PNG") {
            "png"
        } else {
            "jpg"
        };
        files.push((
            format!("file{index}.{ending}"),
            file.clone(),
            [place(index), 30],
            2,
        ));
        files.push((
            format!("twin{index}.png"),
            png(twin),
            [place(index), -30],
            2,
        ));
    }
    let keys = Vec::from_iter(files.iter().map(|(name, _, [x, y], scale)| {
        format!("texture = \"res://{name}\" position = ({x}, {y}) scale = ({scale}, {scale})")
    }));
    let nodes = files.iter().zip(&keys);
    let nodes = Vec::from_iter(
        nodes.map(|(file, keys)| (&file.0[..file.0.len() - 4], "Sprite2D", &**keys)),
    );
    let mut rig = world(
        "",
        &nodes,
        &Vec::from_iter(files.iter().map(|it| (&*it.0, &*it.1))),
    );
    let picture = rig.shoot(Subject::Main, true).unwrap();
    for (index, (_, twin)) in pairs.iter().enumerate() {
        let [drawn, wanted] = [30, -30].map(|y| {
            let pixels = (0..28 * 40)
                .map(|at| pixel(&picture, place(index) + at % 28 - 14, y + at / 28 - 20));
            Vec::from_iter(pixels)
        });
        let covered = drawn.iter().filter(|it| it[3] > 0).count();
        assert_eq!(covered as u32, 4 * twin.width() * twin.height(), "{index}");
        let channels = drawn.iter().flatten().zip(wanted.iter().flatten());
        assert!(
            channels.into_iter().all(|(a, b)| a.abs_diff(*b) <= 1),
            "{index}"
        );
    }
    assert_eq!(pixel(&picture, place(5), 30)[0], shown(0.5776));

    // The wide one keeps its size in units, and its regions count its file's texels.
    assert_eq!(hues(&picture, &[-90, 90], &[2, 1, -2, -3]), "../yg/yg/..");
    rig.edit("wide", |it: &mut Sprite2D| it.position.x = -10_000.0);
    assert_eq!(hues(&rig.picture(), &[-1, 0], &[0]), "g.");
    rig.edit("wide", |it: &mut Sprite2D| {
        (it.position.x, it.texture_region) = (0.0, Some([9_980.0, 0.0, 80.0, 4.0]));
    });
    assert_eq!(
        hues(&rig.picture(), &[-41, -25, -15, 39, 40], &[0]),
        ".ygg."
    );
    let imported = rig.assets().import(Kind::Image, "wide.png", &files[0].1);
    let warning = imported.unwrap().warnings[0].to_string();
    assert!(warning.contains("scaled down to 8192 x 2"), "{warning}");
}
