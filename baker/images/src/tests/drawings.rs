use std::io::Write;

use super::*;

const RED: [u8; 4] = [255, 0, 0, 255];

pub(super) fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='4' height='2'>\n{body}\n</svg>")
}

#[test]
fn a_drawing_reads_the_same_in_every_encoding_and_its_alpha_is_straight() {
    let text = svg("<rect width='4' height='2' fill='red' opacity='0.5'/>");
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut zip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zip.write_all(text.as_bytes()).unwrap();
    for file in [
        format!("\u{feff}{text}").into_bytes(),
        utf16,
        zip.finish().unwrap(),
        text.into(),
    ] {
        assert_eq!(level(&import("a.svg", &file), 0), [[255, 0, 0, 128]; 8]);
    }
}

#[test]
fn filters_are_applied() {
    let text = svg(
        "<filter id='f'><feFlood flood-color='red'/></filter><rect width='4' height='2' filter='url(#f)'/>",
    );
    assert_eq!(level(&import("a.svg", text.as_bytes()), 0), [RED; 8]);
}

#[test]
fn text_and_bad_xml_are_reported_at_their_line() {
    let (_, warning) = try_import("a.svg", svg("  <text>Hello</text>").as_bytes()).unwrap();
    assert!(
        warning.contains("text is left out") && warning.contains("res/a.svg:2:3"),
        "{warning}"
    );
    let error = error("a.svg", svg("<g></rect>").as_bytes());
    assert!(error.contains("res/a.svg:2:4"), "{error}");
}

#[test]
fn linked_pictures_come_from_the_project_alone() {
    let files = BTreeMap::from([("res://art/a dot.png".to_owned(), png(4, 2, |_, _| RED))]);
    let drawn = |href: &str| {
        let text = svg(&format!("<image href='{href}' width='4' height='2'/>"));
        let (image, warnings) =
            run(Import::new("res://ui/a.svg", text.as_bytes(), &files)).unwrap();
        (level(&image, 0)[1], warnings)
    };
    assert_eq!(drawn("../art/a%20dot.png"), (RED, String::new()));

    let folder = tempfile::tempdir().unwrap();
    let on_disk = folder.path().join("dot.png");
    std::fs::write(&on_disk, png(4, 2, |_, _| RED)).unwrap();
    for href in [on_disk.to_str().unwrap(), "../../art/a dot.png", "gone.png"] {
        let (texel, warning) = drawn(href);
        assert!(
            texel == [0; 4] && warning.contains("is left out"),
            "{href}: {warning}"
        );
    }
}

#[test]
fn size_and_depth_have_limits() {
    let sized = |width: &str| svg("").replace("width='4'", &format!("width='{width}'"));
    assert_eq!(
        try_import("a.svg", sized("16384").as_bytes())
            .unwrap()
            .0
            .texels(),
        [8192, 1]
    );
    assert!(error("a.svg", sized("1e12").as_bytes()).contains("65536 on a side"));

    let nested = |depth| {
        svg(&[
            "<g opacity='.99'>".repeat(depth),
            "<circle r='9'/>".into(),
            "</g>".repeat(depth),
        ]
        .concat())
    };
    assert_eq!(import("a.svg", nested(1000).as_bytes()).size(), [4, 2]);
    assert!(error("a.svg", nested(20_000).as_bytes()).contains("nested 1024 deep"));
}
