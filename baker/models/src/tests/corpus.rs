//! Public files with figures that were counted without this engine.

use std::path::PathBuf;

use perro_assets::{AssetPath, Assets, Baked, Files, Import, Kind};
use perro_mesh::Mesh;
use perro_model::Model;
use perro_source::Diagnostic;

struct Folder(PathBuf);

impl Files for Folder {
    fn contains(&self, path: &str) -> bool {
        self.0.join(&path["res://".len()..]).is_file()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let bytes = std::fs::read(self.0.join(&path["res://".len()..]));
        bytes.map_err(|error| Diagnostic::error(format!("{path}: {error}")))
    }
}

#[test]
fn every_model_of_the_corpus_gives_its_figures() {
    let Some(folder) = perro_corpus::find("corpus").map(Folder) else {
        return;
    };
    let table = std::fs::read_to_string(folder.0.join("expected.tsv")).unwrap();
    let rows = table.lines().map(|line| Vec::from_iter(line.split('\t')));
    let rows: Vec<_> = rows.filter(|row| row[1] == "gltf").collect();
    assert_eq!(rows.len(), 87);
    perro_jobs::for_each_index(rows.len(), &|row| {
        let path = format!("res://{}", rows[row][0]);
        let figures = figures(&folder, &path).map(|it| it.to_string());
        assert_eq!(figures, rows[row][2..6], "{path}");
    });
}

/// Meshes, triangles, animations and skins. Also checks what is made from the file's parts.
fn figures(folder: &Folder, path: &str) -> [usize; 4] {
    let bytes = folder.read(path).unwrap();
    let mut import = Import::new(path, &bytes, folder);
    crate::import(&mut import).unwrap_or_else(|error| panic!("{error}"));
    let out = import.out;
    assert!(out.warnings.is_empty(), "{:?}", out.warnings);
    for mention in &out.mentions {
        assert!(
            folder.contains(AssetPath::split(&mention.path).file),
            "{mention:?}"
        );
    }
    super::load_scene(path, &bytes).unwrap();

    let assets = Assets::default();
    assets.add(path, &out);
    let model = Model::load(&assets, path).unwrap();
    for index in 0..model.materials.len() {
        let text = perro_model::material_to_pmat(&assets, path, index).unwrap();
        let read = Import::alone(perro_material::import, "res://a.pmat", text.as_bytes());
        assert!(read.unwrap().warnings.is_empty(), "{text}");
    }
    for index in 0..model.animations.len() {
        let text = perro_model::animation_to_panim(&assets, path, 4.0, index, "Rig").unwrap();
        let read = Import::alone(
            perro_animation::import_clip,
            "res://a.panim",
            text.as_bytes(),
        );
        // A clip of morph weights alone gives no key, which is the only warning allowed.
        let warnings = read.unwrap().warnings;
        let warnings = Vec::from_iter(warnings.iter().map(Diagnostic::message));
        let expected = (!text.contains("\n@")).then_some("the clip has no key and no event");
        assert_eq!(warnings, expected.as_slice(), "{text}");
    }

    let of = |kind| out.parts.iter().filter(move |part| part.kind == kind);
    let meshes = of(Kind::Mesh).map(|part| Baked::<Mesh>::read(part.bytes.clone()).unwrap());
    let triangles = meshes.map(|mesh| mesh.triangles().count()).sum();
    [
        of(Kind::Mesh).count(),
        triangles,
        of(Kind::Clip).count(),
        of(Kind::Skeleton).count(),
    ]
}
