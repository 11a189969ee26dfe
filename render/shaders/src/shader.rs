//! A checked `.wgsl` file as an asset.

use perro_assets::{Asset, FileId, Import, Kind, ShaderKind};
use perro_source::{Diagnostic, Source};
use rkyv::{Archive, Serialize};

use crate::outline::{Entry, Outline};
use crate::{Program, compose};

/// An author's shader. It is stored without its prelude, which belongs to the engine that draws it.
#[derive(Archive, Serialize, Clone, Debug)]
pub struct Shader {
    /// The file's text.
    pub source: String,
    /// `None` for a file with no entry function.
    pub kind: Option<ShaderKind>,
    /// Whether it is a material with `shade_vertex`.
    pub has_vertex_hook: bool,
    /// Whether it is a material whose result is a finished colour.
    pub lights_itself: bool,
    /// Whether it is a material with `bake_texture`.
    pub bakes: bool,
}

impl Asset for Shader {
    const KIND: Kind = Kind::Shader;
    type Id = FileId;

    /// There are no indices, and [`compose`] takes any text.
    fn check(_: &ArchivedShader) -> Result<(), &'static str> {
        Ok(())
    }
}

/// The [`Importer`](perro_assets::Importer) of `.wgsl` files.
pub fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let source = &import.source()?;
    let file = Outline::read(source);
    // Without an entry the file cannot be in use, so a fault in it must not stop a build.
    let is_named = Entry::ALL.iter().any(|it| source.text().contains(it.name));
    let file = if is_named { Some(file?) } else { file.ok() };
    let kind = file.as_ref().and_then(Outline::kind);
    match kind {
        Some(ShaderKind::Material) => compose(Program::Material {
            source,
            final_output: false,
        })?
        .check()?,
        Some(ShaderKind::Sky) => compose(Program::Sky(std::slice::from_ref(source)))?.check()?,
        Some(ShaderKind::Post) => compose(Program::Post(source))?.check()?,
        None => import.out.warnings.push(no_entry(source, file.as_ref())),
    }
    let material = file.filter(|_| kind == Some(ShaderKind::Material));
    let has = |entry| material.as_ref().is_some_and(|it| it.find(entry).is_some());
    if material.is_some() && !has(Entry::MATERIAL) {
        import.warn("the shader has no `shade_material`, so it draws the material's base colour");
    }
    let shader = Shader {
        source: source.text().to_owned(),
        kind,
        has_vertex_hook: has(Entry::VERTEX),
        lights_itself: material.as_ref().is_some_and(Outline::lights_itself),
        bakes: has(Entry::BAKE),
    };
    import.emit("", &shader)
}

fn no_entry(source: &Source, file: Option<&Outline<'_>>) -> Diagnostic {
    let warning = Diagnostic::warning("the shader has no entry function, so nothing can use it");
    let names = Entry::ALL.map(|it| it.name);
    let mut functions = file.into_iter().flat_map(|it| &it.functions);
    match functions.find(|it| perro_source::nearest(it.text, names).is_some()) {
        Some(typo) => warning
            .at(source.at(typo.bytes()))
            .suggest(typo.text, names),
        None => warning
            .in_file(source.name())
            .help("define `shade_material`, `sky_shader` or `post_process`"),
    }
}
