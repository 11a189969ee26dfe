//! Files that are odd, wrong or damaged.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{File, PATH, QUAD, load_scene};

fn with_buffer_at(uri: &str, path: &str) -> File {
    let mut file = File::quad(json!({}));
    file.json["buffers"][0]["uri"] = uri.into();
    file.others
        .insert(path.into(), std::mem::take(&mut file.binary));
    file
}

#[test]
fn uris_may_be_escaped_or_raw() {
    for (uri, path) in [
        ("my mesh.bin", "res://ship/my mesh.bin"),
        ("%C5%A1%20a.bin", "res://ship/š a.bin"),
        ("100%25.bin", "res://ship/100%25.bin"),
        (".\\..\\data\\a.bin", "res://data/a.bin"),
    ] {
        assert_eq!(with_buffer_at(uri, path).mesh().triangles().count(), 2);
    }
    with_buffer_at("a.bin", "res://b.bin").assert_refused("`res://ship/a.bin` does not exist");
}

#[test]
fn a_uri_that_leaves_res_is_refused() {
    for uri in [
        "../../a",
        "%2e%2e/%2E%2E%2Fa",
        "..\\..\\a",
        "/a",
        "C:\\a",
        "file:///a",
        "user://a",
    ] {
        with_buffer_at(uri, "res://a").assert_refused("is outside res://");
        let textured = json!({ "images": [{ "uri": uri }], "textures": [{ "source": 0 }] });
        File::new(textured).assert_refused("is outside res://");
    }
}

#[test]
fn a_missing_extension_is_an_error_if_required_and_else_a_warning() {
    let file = File::quad(json!({ "extensionsRequired": ["KHR_draco_mesh_compression"] }));
    file.assert_refused("`KHR_draco_mesh_compression`");
    file.assert_refused("Draco compression off");
    let file = File::quad(json!({ "extensionsUsed": ["KHR_materials_sheen"] }));
    assert!(
        file.import().warnings[0]
            .message()
            .contains("`KHR_materials_sheen`")
    );
}

#[test]
fn what_viewers_put_up_with_is_imported() {
    let pointer = json!({ "sampler": 0, "target": { "path": "pointer" } });
    let mut file = File::quad(json!({
        "scenes": [{ "extras": "text" }],
        "nodes": [{ "mesh": 0.0, "skin": -1, "children": null }],
        "animations": [{ "channels": [pointer] }],
    }));
    file.attribute("TEXCOORD_0", "VEC2", &[[f32::NAN; 2]; 4]);
    file.attribute("NORMAL", "VEC3", &[[0_f32; 3]; 4]);
    file.attribute("_CUSTOM", "VEC3", &QUAD);
    assert!(file.import().warnings[0].message().contains("NaN"));
    assert_eq!(file.mesh().normals(), [[0.0, 0.0, 1.0]; 4]);
    let file = File::new(json!({ "nodes": [{ "children": [2] }, { "children": [2] }, {}] }));
    assert!(
        file.import().warnings[0]
            .message()
            .contains("node 2 has several parents")
    );
}

#[test]
fn text_reads_the_same_in_any_encoding_and_its_faults_have_a_line() {
    let (file, text) = (
        File::new(json!({})),
        "{\r\n\t\"asset\": { \"version\": \"2.0\" }\r\n}",
    );
    let utf16 = format!("\u{feff}{text}");
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [
        text.as_bytes(),
        format!("\u{feff}{text}").as_bytes(),
        &utf16,
    ] {
        assert_eq!(file.import_bytes(bytes).unwrap().parts.len(), 2);
    }
    let error = |text: &str| file.import_bytes(text.as_bytes()).map(drop).unwrap_err();
    assert!(error(&text.replace(':', ";")).contains("model.glb:2:"));
    assert!(error(r#"{ "asset": { "version": "1.0" }, "nodes": {} }"#).contains("is glTF 1.0"));
    let deep = format!("{{ \"extensions\": {{ \"a\": {}", "[".repeat(100_000));
    assert!(error(&deep).contains("recursion limit"));
}

#[test]
fn wrong_content_names_its_place() {
    let nodes = |nodes: Value| File::new(json!({ "nodes": nodes }));
    nodes(json!([{ "children": [1] }, { "children": [0] }])).assert_refused("form a cycle");
    nodes(json!([{ "children": [0] }])).assert_refused("form a cycle");
    nodes(json!([{ "children": [7] }])).assert_refused("node 0: there is no node 7");
    nodes(json!([{ "scale": [1e99, 1, 1] }])).assert_refused("number out of range");
    nodes(json!([{ "matrix": vec![3e38; 16] }])).assert_refused("node 0: its transform");

    let mut file = File::quad(json!({}));
    file.primitive()["indices"] = file.accessor("SCALAR", 5123, &[0_u16, 1, 4]).into();
    file.assert_refused("mesh 0: primitive 0: accessor 0: it has 4 items, but item 4 is used");
    let mut file = File::quad(json!({}));
    file.attribute("POSITION", "VEC3", &[[f32::NAN; 3]; 3]);
    file.assert_refused("accessor 1: it holds a number that is NaN");
    let image = json!({ "uri": "data:image/png;base64,AAAA" });
    File::new(json!({ "images": [image], "textures": [{ "source": 0 }] }))
        .assert_refused("image 0: ");
}

#[test]
fn counts_that_claim_gigabytes_are_refused() {
    let mut file = File::quad(json!({}));
    file.json["accessors"][0]["count"] = 4_000_000_000_u32.into();
    file.assert_refused("but its view has 48");
    file.json["accessors"][0]["bufferView"] = Value::Null;
    file.assert_refused("far more data than it holds");
    let mut file = super::geometry::compressed();
    file.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = u32::MAX.into();
    file.assert_refused("far more data than it holds");
}

pub(super) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn samples() -> impl Strategy<Value = File> {
    use super::{geometry, materials, motion, scenes};
    let mut hills = geometry::hills(9);
    hills.primitive()["attributes"]["TEXCOORD_0"] = 1.into();
    let others = [
        geometry::compressed(),
        materials::textured(),
        motion::knight(),
    ];
    select([&others[..], &[hills, scenes::studio()]].concat())
}

/// The import must fail with the file's name or give checked parts, and its scene must parse.
fn assert_survives(file: &File, bytes: &[u8]) {
    match file.import_bytes(bytes) {
        Ok(imported) => assert!(imported.part::<perro_model::Model>("").is_some()),
        Err(error) => assert!(error.contains("res/ship/model.glb"), "{error}"),
    }
    drop(load_scene(PATH, bytes));
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|it| numbers(it, found)),
        Value::Object(members) => members.values_mut().for_each(|it| numbers(it, found)),
        Value::Number(_) => found.push(value),
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_cut_file_is_an_error(file in samples(), length: Index) {
        let bytes = file.glb();
        // Without its binary chunk, a file that does not need one is still whole.
        let length = length.index(bytes.len() - if file.binary.is_empty() { 8 } else { 0 });
        prop_assert!(file.import_bytes(&bytes[..length]).is_err());
    }

    #[test]
    fn flipped_bits_never_panic(file in samples(), flips: [(Index, u8); 3], in_binary: bool) {
        let mut bytes = file.glb();
        let span = if in_binary { file.binary.len().max(1) } else { bytes.len() };
        let last = bytes.len() - 1;
        for (place, bit) in &flips[..if in_binary { 3 } else { 1 }] {
            bytes[last - place.index(span)] ^= 1 << (bit % 8);
        }
        assert_survives(&file, &bytes);
    }

    #[test]
    fn wrong_numbers_never_panic(
        mut file in samples(),
        place: Index,
        number in select(vec![0.0, 1.0, 2.0, 3.0, 5.0, -1.0, 5120.0, 5125.0, 4_294_967_295.0, 3e38, 1e99]),
    ) {
        let mut found = Vec::new();
        numbers(&mut file.json, &mut found);
        **place.get_mut(&mut found) = number.into();
        assert_survives(&file, &file.glb());
    }
}
