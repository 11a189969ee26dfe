use perro_assets::{Baked, Bytes, Import, Imported};
use perro_math::{BitMask, Vector3};
use perro_source::Diagnostic;
use proptest::prelude::*;

use super::{ROOMS, at, load, seeded};
use crate::*;

const CORNERS: &str = "v 0 0 0\nv 4 0 0\nv 0 0 4\nv 0 4 0\n";

fn read(bytes: &[u8]) -> Result<Imported, Diagnostic> {
    Import::alone(import, "res://a.pnav", bytes)
}

fn stored(bytes: &[u8]) -> Option<Baked<NavMesh>> {
    Baked::read(Bytes::copied(bytes)).ok()
}

fn brief(it: &Diagnostic) -> String {
    let at = it.location().unwrap();
    format!("{}:{} {}", at.line(), at.column(), it.message())
}

#[test]
fn every_option_is_kept_and_bakes_back_to_the_same_bytes() {
    let mesh = load(ROOMS);
    let data = mesh.to_resource();
    assert_eq!(data.triangle_areas, [1, 1, 3, 1, 1, 1, 1]);
    assert_eq!(data.mesh.triangles[1].vertices, [0, 3, 4]);
    assert_eq!(data.mesh.triangles[4].layers, data.mesh.triangles[5].layers);
    let link = NavMeshLink3D {
        start: at(7.0, 1.0),
        end: Vector3::new(13.0, 1.0, 1.0),
        bidirectional: false,
        layers: BitMask(5),
        cost: 2.0,
        snap_distance: 0.5,
    };
    assert_eq!(data.links, [link]);
    assert_eq!(data.bake().unwrap().bytes()[..], mesh.bytes()[..]);
}

#[test]
fn the_encoding_and_the_spacing_change_nothing() {
    let messy = format!(
        "\u{feff}{}",
        ROOMS.trim().replace(' ', "\t ").replace('\n', "\r\n")
    );
    let wide: Vec<u8> = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [messy.as_bytes(), &wide] {
        let imported = read(bytes).unwrap();
        assert!(imported.warnings.is_empty());
        assert_eq!(imported.parts[0].bytes[..], load(ROOMS).bytes()[..]);
    }
}

#[test]
fn a_fault_is_an_error_at_its_place() {
    for (line, expected) in [
        ("pnav 2", "5:1 the only version"),
        ("pnav 1\npnav 1", "6:1 the version is given twice"),
        ("try 0 1 2", "5:1 unknown record `try`"),
        ("v 1 2", "5:1 a vertex needs three"),
        ("v 1 nan 2", "5:5 expected a finite number"),
        ("tri 0 1 4", "5:9 vertex 4 is not listed"),
        ("tri 0 1 -2", "5:9 expected a vertex number"),
        ("tri 0 1 1", "5:1 the triangle names a vertex twice"),
        ("tri 0 1 3", "5:1 the triangle has no area"),
        ("tri 0 1 2 layers=", "5:1 the triangle is on no layer"),
        ("tri 0 1 2 layers=1,33", "5:18 expected layers"),
        ("tri 0 1 2 area=0", "5:16 an area is"),
        ("link 0 0 0 1 1 1 cost=0", "5:1 the link needs a cost"),
        ("link 0 0 0 1 1 1 snap=-1", "5:1 the link needs a snap"),
        ("link 0 0 0 1 1 1 bidirectional=2", "5:32 expected `true`"),
    ] {
        let found = brief(&read(format!("{CORNERS}{line}").as_bytes()).unwrap_err());
        assert!(found.starts_with(expected), "{line}: {found}");
    }
    let empty = read(CORNERS.as_bytes()).unwrap_err().to_string();
    assert_eq!(empty, "error: the mesh has no triangles\n --> res/a.pnav");
}

#[test]
fn what_has_no_effect_is_a_warning() {
    let text = format!("{CORNERS}tri 0 1 2 area=2 area=3 layer=1 x\nlink 1 0 1 9 0 9");
    let warnings = read(text.as_bytes()).unwrap().warnings;
    let expected = [
        "5:18 `area` is given twice; the first counts",
        "5:25 unknown option `layer`",
        "5:33 `x` is ignored",
        "6:1 the link is unused: no triangle is within `snap` of its end",
    ];
    assert_eq!(warnings.iter().map(brief).collect::<Vec<_>>(), expected);
    assert!(warnings[1].to_string().contains("did you mean `layers`?"));
    assert_eq!(load(&text).to_resource().triangle_areas, [2]);
}

#[test]
fn data_from_a_script_is_checked_like_a_file() {
    let fault = |edit: fn(&mut NavMeshResource3D)| {
        let mut data = load(ROOMS).to_resource();
        edit(&mut data);
        data.bake().err().unwrap().to_string()
    };
    assert_eq!(
        fault(|it| it.mesh.vertices[2].y = f32::NAN),
        "vertex 2 is not finite"
    );
    assert!(
        fault(|it| it.mesh.vertices.truncate(10)).starts_with("triangle 6 names a vertex that")
    );
    assert!(fault(|it| it.triangle_areas.truncate(1)).contains("one entry for each"));
    assert!(fault(|it| it.triangle_areas[1] = 33).starts_with("triangle 1 needs an area"));
    assert!(fault(|it| it.links[0].cost = f32::NAN).starts_with("link 0 needs a cost"));
}

/// Built games and caches hold this format, so a change that fails here makes them unreadable.
#[test]
fn the_stored_sample_stays_readable() {
    let fresh = load(ROOMS);
    let sample = stored(include_bytes!("../../samples/rooms.bin")).unwrap();
    assert_eq!(sample.to_resource(), fresh.to_resource());
    assert_eq!(sample.bytes()[..], fresh.bytes()[..]);
}

#[test]
fn no_flipped_bit_makes_a_query_panic_or_hang() {
    let bytes = load(ROOMS).bytes().to_vec();
    let obstacles = vec![NavMeshObstacle3D::Circle {
        center: at(7.5, 5.0),
        radius: 0.1,
    }];
    let mut options = NavMeshQueryOptions {
        obstacles,
        ..Default::default()
    };
    options.path.simplify = false;
    let mut refused = 0;
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let Some(mesh) = stored(&damaged) else {
            refused += 1;
            continue;
        };
        mesh.find_path(at(1.0, 3.0), at(14.0, 1.0), &options);
        mesh.find_path(at(1.0, 3.0), at(5.0, 7.0), &Default::default());
        mesh.to_resource();
    }
    assert!(refused > 1000);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn word_soup_gives_a_mesh_or_a_located_error(
        words in prop::collection::vec(prop::sample::select(&[
            "\nv 1 2", "\ntri 0 1", "\nlink 0 0 0 1 1", "\npnav", "0", "1", "2", "4", "3e38", "-3e38",
            "1e-44", "é", "#", "=", "layers=3", "snap=3e38", "cost=1e-44",
        ][..]), 0..8),
    ) {
        match read(format!("{CORNERS}tri 0 1 2 {}", words.join(" ")).as_bytes()) {
            Ok(imported) => {
                let mesh = imported.part::<NavMesh>("").unwrap();
                let path = mesh.find_path(at(1.0, 1.0), at(2.0, 1.0), &Default::default());
                prop_assert_eq!(path.status, NavMeshPathStatus::Complete);
            }
            Err(error) => prop_assert!(error.location().is_some()),
        }
    }
}
