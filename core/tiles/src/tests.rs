use perro_assets::{Baked, Bytes, Imported};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const HEADER: &str = "texture = \"res://a.png\"\ntile_size = (16, 8)\ncolumns = 4\nrows = 2\n";
const TILES: &str = "tiles = [
    { id = 3 atlas = (3, 0) collision = true collision_shape = { circle = { radius = 3 offset = (1, 2) } } },
    { id = -2000000001 atlas = (0, 1) },
    { id = 1 atlas = (1, 0) collision = true collision_shape = \"auto\" },
    { id = 2 atlas = (2, 0) collision = true collision_shape = { rect = { size = (4, 2.5) } } },
    { id = 4 atlas = (0, 0) collision = true collision_shape = { triangle = { width = 4 height = 2 } } },
    { id = 5 atlas = (0, 0) collision = true
      collision_shape = { polygon = { points = [(0, 0), (2, 0), (0, 2)] offset = (0, 1) } } },
]";

fn run(text: &str) -> Result<Imported, Diagnostic> {
    Import::alone(import, "res://a.ptileset", text.as_bytes())
}

fn sample() -> TileSet {
    let tile = |id, atlas, solid| Tile { id, atlas, solid };
    let polygon = |points: [[f32; 2]; 3]| Some(Solid::Polygon(points.into()));
    let (centre, size) = ([0.0; 2], [4.0, 2.5]);
    let circle = Solid::Circle {
        centre: [1.0, -2.0],
        radius: 3.0,
    };
    TileSet {
        texture: "res://a.png".into(),
        tile_size: [16, 8],
        grid: [4, 2],
        tiles: vec![
            tile(-2_000_000_001, [0, 1], None),
            tile(1, [1, 0], Some(Solid::Cell)),
            tile(2, [2, 0], Some(Solid::Rect { centre, size })),
            tile(3, [3, 0], Some(circle)),
            tile(4, [0, 0], polygon([[-2.0, -1.0], [2.0, -1.0], [0.0, 1.0]])),
            tile(5, [0, 0], polygon([[0.0, -1.0], [2.0, -1.0], [0.0, 1.0]])),
        ],
    }
}

#[test]
fn every_spelling_gives_the_same_set_and_mentions_the_texture() {
    let clean = format!("{HEADER}{TILES}");
    let spellings = [
        format!(
            "\u{feff}{}",
            clean.replace('\n', "\r\n").replace("    ", "\t")
        ),
        format!("{TILES}\n# {{ id = 9 atlas = (0, 0) }}\n{HEADER} // the end"),
        clean.replace(" = ", ": ").replace(" atlas", ", atlas"),
        clean.replace(" = ", "=").replace("(16, 8)", "16.0, 8"),
        clean.replace("tiles = [", "").replace("\n]", ""),
        clean,
    ];
    for text in spellings {
        let out = run(&text).unwrap();
        assert!(out.warnings.is_empty(), "{text}: {:?}", out.warnings);
        assert_eq!(
            *out.parts[0].bytes,
            **Baked::new(&sample()).unwrap().bytes()
        );
        let [texture] = &out.mentions[..] else {
            panic!("one file is named")
        };
        assert_eq!((&*texture.path, texture.kind), ("res://a.png", Kind::Image));
    }
}

#[test]
fn the_stored_sample_still_reads() {
    let set =
        Baked::<TileSet>::read(Bytes::copied(include_bytes!("../samples/tile-set.bin"))).unwrap();
    assert_eq!(**set.bytes(), **Baked::new(&sample()).unwrap().bytes());
    assert!(set.tile(3).unwrap().atlas[0] == 3 && set.tile(0).is_none());
}

#[test]
fn sets_that_would_mislead_a_reader_are_refused() {
    let edits: [fn(&mut TileSet); 3] = [
        |set| set.tile_size[1] = 0,
        |set| set.tiles.reverse(),
        |set| set.tiles[0].solid = Some(Solid::Polygon(vec![[f32::NAN; 2]; 3])),
    ];
    for edit in edits {
        let mut set = sample();
        edit(&mut set);
        assert!(Baked::new(&set).is_err());
    }
}

#[test]
fn each_likely_mistake_gets_one_warning_on_its_line() {
    let tile = |rest: &str| format!("{{ id = 1 atlas = (0, 0) {rest} }}");
    let shape = |shape: &str| tile(&format!("collision = true collision_shape = {shape}"));
    let cases = [
        ("colums = 3 (old".into(), "`columns`"),
        ("a 5\" tile's note".into(), "no `key = value`"),
        ("rows = 2".into(), "given again"),
        (tile("colision = true"), "`collision`"),
        (tile("collision = yes"), "`true` or `false`"),
        (tile("").repeat(2), "tile 1 is given again"),
        ("{ id = 1 atlas = (4, 0) }".into(), "outside the atlas"),
        ("{ id = 1 atlas = (0, 0)".into(), "never closed"),
        (tile("collision_shape = auto"), "without `collision = true`"),
        (shape("\"box\""), "whole cell"),
        (shape("{ circle = { radius = -1 } }"), "`radius` above 0"),
        (shape("{ rect = { size = (1, nan) } }"), "both above 0"),
        (
            shape("{ polygon = { points = [(0, 0), (1, 1), (2, 2)] } }"),
            "one line",
        ),
    ];
    for (line, words) in cases {
        let out = run(&format!("{HEADER}{line}")).unwrap();
        let [warning] = &out.warnings[..] else {
            panic!("{line}: {:?}", out.warnings)
        };
        assert!(warning.to_string().contains(words), "{warning}");
        assert_eq!(warning.location().unwrap().line(), 5);
    }
}

#[test]
fn a_required_key_that_is_absent_or_unusable_is_a_located_error() {
    let cases = [
        (String::new(), 1, "`texture` is missing"),
        (HEADER.replace('"', ""), 1, "in quotes"),
        (HEADER.replace("8)", "0)"), 2, "`tile_size` must be"),
        (
            format!("{HEADER}{{ atlas = (0, 0) }}"),
            5,
            "`id` is missing",
        ),
        (
            format!("{HEADER}{{ id = 1 atlas = (-1, 0) }}"),
            5,
            "`atlas` must be",
        ),
        (format!("{HEADER}{}", "{".repeat(100_000)), 5, "nest deeper"),
    ];
    for (text, line, words) in cases {
        let error = run(&text).unwrap_err();
        assert!(error.message().contains(words), "{}", error.message());
        assert_eq!(error.location().unwrap().line(), line);
    }
}

proptest! {
    #![proptest_config(Config { failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn a_damaged_file_gives_a_valid_set_or_a_located_error(
        start in 0..TILES.len(), cut in 0..9_usize, junk in "[]\\[{}()=:,\"#/é a0.\n-]{0,6}",
    ) {
        let mut tiles = TILES.to_owned();
        tiles.replace_range(start..(start + cut).min(TILES.len()), &junk);
        match run(&format!("{HEADER}{tiles}")) {
            Ok(out) => prop_assert!(out.part::<TileSet>("").is_some()),
            Err(error) => prop_assert!(error.location().is_some()),
        }
    }
}
