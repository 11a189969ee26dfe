//! Imports a `.scn` file as the columns of a baked scene.
//!
//! Row 0 is the wrapper, so a node's row is its index in the expanded scene plus one.

mod fields;
mod mentions;
mod scratch;
mod styles;
mod types;
mod values;

use std::collections::HashMap;

use perro_baked::{Fields, Scene, SceneScript, ScriptVar, Tagged};
use perro_nodes::NodeType;
use perro_scn::Node;
use perro_source::{Diagnostic, Location, ResFolder, Warnings};
use rkyv::util::AlignedVec;

use fields::FieldReader;
use mentions::Mentions;
use scratch::{Columns, Scratch};
use styles::Styles;

const WRAPPER: &str = "Game Root";
const DEFAULT_LIGHT: &str = "__perro_default_ray_light";

/// A baked scene, and the files that it needs. Whether those exist is for the caller to check.
#[derive(Debug)]
pub struct ImportedScene {
    /// What [`perro_baked::ArchivedScene::read`] reads.
    pub bytes: AlignedVec,
    /// Each place that names an asset: in a field, or as a `res://` file in `script_vars`.
    pub assets: Vec<(String, Location)>,
    /// Each place that names a script which some node ends up with.
    pub scripts: Vec<(String, Location)>,
}

/// Imports the scene at a `res://` path, with everything that it instances.
///
/// A warning that `warnings` already holds is not added again.
pub fn import_scene(
    files: &ResFolder,
    path: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ImportedScene, Diagnostic> {
    let warnings = &mut Warnings::new(warnings);
    let source = perro_scn::load(path, &|path| files.source(path), warnings)?;
    let kinds = types::resolve(&source, warnings)?;

    let mut builder = Builder::default();
    let mut styles = Styles::new(files);
    builder.scene.root = row(source.root);
    builder.push_default(NodeType::Node, WRAPPER);
    for ((index, node), &kind) in (0..).zip(&source.nodes).zip(&kinds) {
        let mut reader = FieldReader::new(kind, &source.nodes, &mut builder.assets, warnings);
        if let Some(block) = &node.block {
            reader.read(block, &mut styles)?;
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
        builder.push_default(NodeType::RayLight3D, DEFAULT_LIGHT);
    }

    let bytes = builder.scene.to_bytes();
    Ok(ImportedScene {
        bytes: bytes.map_err(|error| Diagnostic::error(error.to_string()).in_file(path))?,
        assets: builder.assets.list,
        scripts: builder.scripts.list,
    })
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
        self.scripts.add(&script.text, &script.at);
        let vars = node.vars.iter().map(|var| {
            self.assets.add_strings(&var.value, &mentions::is_res_file);
            ScriptVar {
                name: var.name.to_string(),
                value: values::script_var(&var.value),
                at: var.name.at.to_string(),
            }
        });
        self.scene.scripts.push(SceneScript {
            node: row,
            path: script.to_string(),
            at: script.at.to_string(),
            vars: vars.collect(),
        });
    }
}

pub(crate) fn import(_: &mut perro_assets::Import<'_>) -> Result<(), Diagnostic> {
    Ok(())
}
