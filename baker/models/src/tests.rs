//! Builds small files for the tests below.

mod corpus;
mod faults;
mod geometry;
mod materials;
mod motion;
mod scenes;

use std::collections::BTreeMap;

use perro_assets::{Assets, Baked, Import, Imported};
use perro_mesh::Mesh;
use serde_json::{Value, json};

const PATH: &str = "res://ship/model.glb";
const QUAD: [[f32; 3]; 4] = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [1., 1., 0.]];
/// One grey texel.
const PNG: &str = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==";

/// A model under construction, with the files beside it.
#[derive(Clone, Debug)]
struct File {
    json: Value,
    binary: Vec<u8>,
    others: BTreeMap<String, Vec<u8>>,
}

impl File {
    fn new(mut json: Value) -> Self {
        json["asset"] = json!({ "version": "2.0" });
        json["buffers"] = json!([{}]);
        let (binary, others) = Default::default();
        Self {
            json,
            binary,
            others,
        }
    }

    /// With one mesh: a square that faces +Z, whose positions are accessor 0.
    fn quad(json: Value) -> Self {
        let mut file = Self::new(json);
        file.floats("VEC3", &QUAD);
        let primitive = json!({ "attributes": { "POSITION": 0 }, "mode": 5 });
        file.push("meshes", json!({ "primitives": [primitive] }));
        file
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = &mut self.json[list];
        let mut items = list.as_array().cloned().unwrap_or_default();
        items.push(item);
        let index = items.len() - 1;
        *list = items.into();
        index
    }

    fn view<T: bytemuck::Pod>(&mut self, items: &[T]) -> usize {
        let (offset, length) = (self.binary.len(), size_of_val(items));
        self.binary.extend_from_slice(bytemuck::cast_slice(items));
        let view = json!({ "buffer": 0, "byteOffset": offset, "byteLength": length });
        self.push("bufferViews", view)
    }

    fn accessor<T: bytemuck::Pod>(&mut self, shape: &str, component: u32, items: &[T]) -> usize {
        let (view, count) = (self.view(items), items.len());
        let accessor = json!({ "bufferView": view, "count": count, "type": shape, "componentType": component });
        self.push("accessors", accessor)
    }

    fn floats<T: bytemuck::Pod>(&mut self, shape: &str, items: &[T]) -> usize {
        self.accessor(shape, 5126, items)
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn attribute<T: bytemuck::Pod>(&mut self, name: &str, shape: &str, items: &[T]) {
        self.primitive()["attributes"][name] = self.floats(shape, items).into();
    }

    fn glb(&self) -> Vec<u8> {
        let json = self.json.to_string();
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let total = length(28 + json.len() + self.binary.len());
        let parts: [&[u8]; 8] = [
            b"glTF\x02\0\0\0",
            &total,
            &length(json.len()),
            b"JSON",
            json.as_bytes(),
            &length(self.binary.len()),
            b"BIN\0",
            &self.binary,
        ];
        parts.concat()
    }

    fn import_bytes(&self, bytes: &[u8]) -> Result<Imported, String> {
        let mut import = Import::new(PATH, bytes, &self.others);
        let result = crate::import(&mut import);
        result.map(|()| import.out).map_err(|it| it.to_string())
    }

    fn import(&self) -> Imported {
        self.import_bytes(&self.glb()).unwrap()
    }

    fn mesh(&self) -> Baked<Mesh> {
        self.import().part(":mesh[0]").unwrap()
    }

    /// A game's store that has only the baked entries.
    fn assets(&self) -> Assets {
        let assets = Assets::default();
        assets.add(PATH, &self.import());
        assets
    }

    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        let error = self.import_bytes(&self.glb()).map(drop).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert!(error.contains("res/ship/model.glb"), "{error}");
    }
}

#[track_caller]
fn assert_near<const N: usize>(found: [impl Into<f32>; N], wanted: [f32; N]) {
    let found = found.map(Into::into);
    let is_near = (0..N).all(|it| (found[it] - wanted[it]).abs() < 1e-3);
    assert!(is_near, "{found:?} is not {wanted:?}");
}

fn load_scene(path: &str, bytes: &[u8]) -> Result<perro_scn::Scene, perro_source::Diagnostic> {
    let text = crate::scene_text(&mut Import::new(path, bytes, &BTreeMap::new()))?;
    let read = |path: &str| Ok(perro_source::Source::new(path, &text));
    let mut warnings = Vec::new();
    let scene = perro_scn::load(path, &read, &mut perro_source::Warnings::new(&mut warnings));
    assert!(warnings.is_empty(), "{warnings:?}");
    Ok(scene.unwrap_or_else(|error| panic!("{error}")))
}
