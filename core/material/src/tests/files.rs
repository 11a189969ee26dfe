use perro_assets::{Baked, Bytes};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{FULL, clean, imported, read};
use crate::*;

const UNQUOTED: &str = "# A comment (with a bracket
type = custom
shader_path = res://my glow.wgsl  // the shader
color = #ff0000 # red
vertex_modifiers = [
    { type = twist },
]
roughness_factor = 0.25, metallic_factor = 1
";

#[test]
fn a_file_without_braces_needs_no_quotes() {
    let quoted = r#"type = "custom" shader_path = "res://my glow.wgsl" color = (1, 0, 0)
        vertex_modifiers = [{ type = "twist" }] roughness_factor = 0.25 metallic_factor = 1"#;
    assert_eq!(clean(UNQUOTED), clean(quoted));
    let (_, warnings) = read(UNQUOTED.replace("twist }", "twist, ned = 1 }"));
    assert!(warnings[0].contains("res/a.pmat:6:21"), "{warnings:#?}");
}

#[test]
fn the_encoding_and_line_ends_change_nothing() {
    for text in [FULL, UNQUOTED] {
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace(" = ", "\t=\t").into_bytes(),
            text.trim_end().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ] {
            assert_eq!(clean(bytes), clean(text));
        }
    }
}

#[test]
fn a_broken_file_is_a_located_error() {
    for (text, cause, line) in [
        ("", "no key of a material", 1),
        ("\nshine = 1", "no key of a material", 2),
        ("{ type = toon\n color = (1, 0", "expected `,` or `)`", 2),
        ("{\n<<<<<<< HEAD\n}", "merge conflict", 2),
        (
            "version https://git-lfs.github.com/spec/v1\nsize 12\n",
            "expected `=`",
            1,
        ),
        (&format!("{{ params = {}", "[".repeat(10_000)), "limit", 1),
    ] {
        let error = imported(text).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(error.location().unwrap().line(), line, "{error}");
    }
}

#[test]
fn many_open_brackets_are_no_harder_than_one() {
    let (material, warnings) = read(format!("{}type = unlit", "a = [\n".repeat(20_000)));
    assert_eq!(material.shading, Shading::Unlit);
    assert!(warnings.last().unwrap().contains("only the first 1000"));
}

/// Built games and caches hold this format, so a change that fails here makes them unreadable.
#[test]
fn the_stored_sample_stays_readable() {
    let stored =
        Baked::<Material>::read(Bytes::copied(include_bytes!("../../samples/material.bin")))
            .unwrap();
    assert_eq!(stored.to_material(), clean(FULL));
    assert_eq!(
        stored.bytes()[..],
        Baked::new(&clean(FULL)).unwrap().bytes()[..]
    );
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edit_gives_a_material_or_a_located_error(
        text in prop::sample::select(&[FULL, UNQUOTED][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(Vec::from_iter("é\u{a0}\"#/=,:-0 \n\r()[]{}$@".chars()))), 1..6),
    ) {
        let mut text: Vec<char> = text.chars().collect();
        for (at, with) in edits {
            *at.get_mut(&mut text) = with;
        }
        match imported(String::from_iter(text)) {
            Ok(imported) => {
                prop_assert!(imported.part::<Material>("").is_some());
                prop_assert!(imported.warnings.iter().all(|it| it.to_string().contains("res/a.pmat:")));
            }
            Err(error) => prop_assert!(error.location().is_some()),
        }
    }
}
