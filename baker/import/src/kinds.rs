//! Which importer a file is for.

use perro_assets::{Importer, Kind, has_extension};

/// Each format: its extensions, the kind of the file's own entry, and its importer.
const FORMATS: [(&str, Kind, Importer); 15] = [
    ("scn fur", Kind::Scene, crate::scene::import),
    ("glb gltf", Kind::Model, perro_gltf::import),
    (perro_images::EXTENSIONS, Kind::Image, perro_images::import),
    (
        "mp3 wav ogg flac aac m4a",
        Kind::Sound,
        perro_sounds::import,
    ),
    ("wgsl", Kind::Shader, perro_shaders::import),
    ("pmat", Kind::Material, perro_material::import),
    ("ppart", Kind::ParticleProfile, perro_particles::import),
    ("ptileset", Kind::TileSet, perro_tiles::import),
    ("pnav", Kind::NavMesh, perro_navigation::import),
    ("panim", Kind::Clip, perro_animation::import_clip),
    ("panimtree", Kind::BlendTree, perro_animation::import_tree),
    (
        "pskel pskel2d pskel3d",
        Kind::Skeleton,
        perro_animation::import_skeleton,
    ),
    ("csv", Kind::Table, perro_tables::import),
    ("uistyle", Kind::File, crate::scene::check_style),
    ("pretarget", Kind::File, perro_animation::import_retarget),
];

/// The kind of a file's own entry, and its importer. A file of [`Kind::File`] is only checked by
/// its importer, and one that has none ships unread.
pub fn format_of(file: &str) -> Option<(Kind, Importer)> {
    let has = |extensions: &str| extensions.split(' ').any(|it| has_extension(file, it));
    let format = FORMATS.iter().find(|(extensions, ..)| has(extensions));
    format.map(|&(_, kind, importer)| (kind, importer))
}

/// Whether `path` names a scene file.
pub fn is_scene(path: &str) -> bool {
    format_of(path).is_some_and(|(kind, _)| kind == Kind::Scene)
}

/// The importer of the files whose own entry is of `kind`.
pub(crate) fn importer_of(kind: Kind) -> Option<Importer> {
    let format = FORMATS.iter().find(|format| format.1 == kind);
    format.map(|&(.., importer)| importer)
}
