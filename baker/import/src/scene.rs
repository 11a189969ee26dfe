//! Imports a `.scn` file as the columns of a baked scene.
//!
//! Row 0 is the wrapper, so a node's row is its index in the expanded scene plus one.

mod fields;
mod mentions;
mod resources;
mod scratch;
mod types;
mod values;

use std::collections::{HashMap, HashSet};

use perro_assets::{Import, Kind, Part};
use perro_baked::{Fields, Scene, SceneScript, ScriptVar, Tagged};
use perro_nodes::NodeType;
use perro_scn::Node;
use perro_source::{Diagnostic, Location, Source, Warnings};

use fields::FieldReader;
use mentions::Mentions;
use resources::Resources;
use scratch::{Columns, Scratch};

const WRAPPER: &str = "Game Root";

/// Imports a scene with everything that it instances. Its inline resources are further parts.
pub(crate) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let mut warnings = Vec::new();
    let result = build(import, &mut Warnings::new(&mut warnings));
    import.out.warnings.splice(..0, warnings);
    result
}

/// Checks a `.uistyle` file, whose keys ship inside the scenes that name it.
pub(crate) fn check_style(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let source = import.source()?;
    perro_scn::read_object(&source, &mut Warnings::new(&mut import.out.warnings)).map(drop)
}

/// The text of the scene itself, or of a template.
fn text_of(import: &Import<'_>, path: &str) -> Result<Source, Diagnostic> {
    if path == import.path.file {
        return import.source();
    }
    match crate::format_of(path) {
        None | Some((Kind::Scene, _)) => import.source_of(path),
        Some((Kind::Model, _)) => {
            // The model's own import gives its warnings.
            let bytes = import.files.read(path)?;
            let text = perro_gltf::scene_text(&mut Import::new(path, &bytes, import.files))?;
            Ok(Source::new(format!("the scene of {path}"), text))
        }
        Some((kind, _)) => {
            let message = format!("`{path}` is {}, not a scene or a model", kind.noun());
            Err(Diagnostic::error(message))
        }
    }
}

fn build(import: &mut Import<'_>, warnings: &mut Warnings<'_>) -> Result<(), Diagnostic> {
    let mut source = perro_scn::load_edition(
        import.path.file,
        import.options.edition,
        &|path| text_of(import, path),
        warnings,
    )?;
    let mut errors: Vec<_> = types::unknown(&source).collect();
    let kinds = types::resolve(&mut source, warnings);

    let mut builder = Builder {
        is_shipped: import.options.is_shipped,
        ..Builder::default()
    };
    let mut resources = Resources::new(import);
    builder.scene.root = row(source.root);
    builder.push_default(NodeType::Node, WRAPPER);
    for ((index, node), &kind) in (0..).zip(&source.nodes).zip(&kinds) {
        let mut reader = FieldReader::new(kind, &source.nodes, &mut builder.assets, warnings);
        if let Some(block) = &node.block {
            errors.extend(reader.read(block, &mut resources).err());
        }
        let (columns, entries) = reader.finish();
        builder.push(kind, &node.name, node.parent.map_or(0, row), columns);
        if !entries.is_empty() {
            builder.scene.fields.push(Fields {
                node: row(index),
                entries,
            });
        }
        builder.add_tags(row(index), node);
        builder.add_script(row(index), node);
    }
    let is_3d = kinds.iter().any(|kind| kind.is_a(NodeType::Node3D));
    if is_3d && !kinds.contains(&NodeType::RayLight3D) {
        builder.push_default(NodeType::RayLight3D, perro_nodes::DEFAULT_LIGHT);
    }

    import.out.mentions.extend(builder.assets.list);
    let scripts = builder.scripts.list.into_iter();
    import.out.scripts = scripts.filter_map(|it| Some((it.path, it.at?))).collect();
    let mut missing = None;
    for (path, error) in &source.absent {
        if import.files.contains(path) {
            errors.push(error.clone());
        } else {
            import.mention(path, Kind::Scene, error.location());
            missing.get_or_insert(error);
        }
    }
    // Each instance of a template meets the same fault.
    let mut seen = HashSet::new();
    errors.retain(|error| seen.insert(error.location().map(ToString::to_string)));
    // A missing template goes first, as the one fault that the caller may excuse.
    let mut errors = missing.cloned().into_iter().chain(errors);
    if let Some(first) = errors.next() {
        import.out.warnings.extend(errors);
        return Err(first);
    }

    let bytes = builder.scene.to_bytes();
    let bytes = bytes.map_err(|error| import.error(error.to_string()))?;
    let scene = Part {
        suffix: String::new(),
        kind: Kind::Scene,
        bytes: bytes.into(),
    };
    import.out.parts.insert(0, scene);
    Ok(())
}

/// The baked index of the expanded scene's node `index`.
fn row(index: u32) -> u32 {
    index + 1
}

/// A scene being filled in. Its name tables are in order of first use.
#[derive(Default)]
struct Builder<'a> {
    scene: Scene,
    types: HashMap<NodeType, u16>,
    tags: HashMap<&'a str, u32>,
    assets: Mentions,
    scripts: Mentions,
    is_shipped: bool,
}

impl<'a> Builder<'a> {
    fn push(&mut self, kind: NodeType, name: &str, parent: u32, (transform, look): Columns) {
        let scene = &mut self.scene;
        scene.types.push(*self.types.entry(kind).or_insert_with(|| {
            scene.type_names.push(kind.name().to_owned());
            scene.type_names.len() as u16 - 1
        }));
        scene.parents.push(parent);
        scene.names.push(name.to_owned());
        scene.positions.push(transform.position.to_array());
        scene.rotations.push(transform.rotation.to_array());
        scene.scales.push(transform.scale.to_array());
        scene.looks.push(look.into());
    }

    /// Adds a top-level node that no file holds.
    fn push_default(&mut self, kind: NodeType, name: &str) {
        self.push(kind, name, 0, Scratch::new(kind).columns());
    }

    fn add_tags(&mut self, row: u32, node: &'a Node) {
        let Scene {
            tag_names, tags, ..
        } = &mut self.scene;
        for name in &node.tags {
            let tag = *self.tags.entry(name).or_insert_with(|| {
                tag_names.push(name.to_string());
                tag_names.len() as u32 - 1
            });
            tags.push(Tagged { node: row, tag });
        }
    }

    fn add_script(&mut self, row: u32, node: &Node) {
        let Some(script) = &node.script else { return };
        self.scripts.add(&script.text, Kind::File, &script.at);
        let place = |at: &Location| {
            if self.is_shipped {
                at.file().to_owned()
            } else {
                at.to_string()
            }
        };
        let vars = node.vars.iter().map(|var| {
            self.assets.add_strings("", &var.value, &|_, text| {
                mentions::is_res_file(text).then_some((Kind::File, None))
            });
            ScriptVar {
                name: var.name.to_string(),
                value: values::script_var(&var.value),
                at: place(&var.name.at),
            }
        });
        self.scene.scripts.push(SceneScript {
            node: row,
            path: script.to_string(),
            at: place(&script.at),
            vars: vars.collect(),
        });
    }
}
