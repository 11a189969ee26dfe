mod damage;
mod drawings;
mod formats;
mod levels;

use std::collections::BTreeMap;
use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};
use perro_assets::{Baked, Import};
use perro_media::{Format, Image, Rgba8};

/// A file of the corpus, or `None` after a loud skip.
fn corpus(path: &str) -> Option<Vec<u8>> {
    let folder = perro_corpus::find("corpus")?;
    Some(std::fs::read(folder.join(path)).unwrap())
}

/// The image and its warnings, or the error.
fn run(mut import: Import<'_>) -> Result<(Baked<Image>, String), String> {
    crate::import(&mut import).map_err(|error| error.to_string())?;
    let warnings = import
        .out
        .warnings
        .iter()
        .map(ToString::to_string)
        .collect();
    Ok((import.out.part("").unwrap(), warnings))
}

fn try_import(name: &str, bytes: &[u8]) -> Result<(Baked<Image>, String), String> {
    run(Import::new(
        &format!("res://{name}"),
        bytes,
        &BTreeMap::new(),
    ))
}

fn import(name: &str, bytes: &[u8]) -> Baked<Image> {
    let (image, warnings) = try_import(name, bytes).unwrap();
    assert_eq!(warnings, "");
    image
}

fn error(name: &str, bytes: &[u8]) -> String {
    try_import(name, bytes).err().expect("an error")
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    encoded(
        RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into()),
        ImageFormat::Png,
    )
}

fn level(image: &Baked<Image>, index: usize) -> Vec<[u8; 4]> {
    let levels = image.levels().without_blocks();
    levels
        .iter()
        .nth(index)
        .unwrap()
        .bytes
        .as_chunks()
        .0
        .to_vec()
}

#[test]
fn every_image_of_the_corpus_gives_its_size() {
    let Some(table) = corpus("expected.tsv") else {
        return;
    };
    let table = String::from_utf8(table).unwrap();
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| row[1] == "image").collect();
    assert_eq!(rows.len(), 68);
    for row in rows {
        // The name says nothing, as for a picture inside a model.
        let (image, warnings) = try_import("a.png", &corpus(row[0]).unwrap()).expect(row[0]);
        let figures = format!("{} {}{warnings}", image.width, image.height);
        assert_eq!(figures, row[6..8].join(" "), "{}", row[0]);
    }
}
