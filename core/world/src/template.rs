//! Baked scenes, ready to be copied into the store any number of times.
//!
//! Names and transforms are read in place from the baked columns. A node's own fields are decoded
//! once and cloned for each copy; only keys that refer to other nodes are applied per copy.

mod patch;

pub use patch::{Patch, renumbered};

use crate::Nodes;
use crate::columns::Slot;
use crate::space::Dimension;
use crate::tables::{Tables, has_table};
use perro_baked::{ArchivedScene, Value};
use perro_ids::{AssetKind, LoadAsset, NodeID, TagID};
use perro_math::{Quaternion, Transform3D, Vector3};
use perro_nodes::{Links, Look, NodeData, NodeType, NodeVisitor};

/// Why a baked scene cannot be used by this build of the engine.
#[derive(Debug, thiserror::Error)]
#[error("the scene has a node of type `{0}`, which this version of the engine lacks")]
pub struct TemplateError(String);

/// A decoded scene.
pub struct Template {
    scene: &'static ArchivedScene,
    seeds: Vec<Seed>,
    tags: Vec<(TagID, &'static str)>,
    /// The table rows, each with the index of its node.
    rows: Vec<(usize, Box<dyn AnyRow>)>,
}

/// What a node needs besides its baked transform.
struct Seed {
    kind: NodeType,
    name: &'static str,
    look: Look,
    anchored: bool,
}

trait AnyRow {
    /// Stores a copy for the node in `slot`, and returns its index in the table.
    fn copy(&self, tables: &mut Tables, slot: Slot, links: &dyn Links) -> u32;
}

struct Row<T: NodeData> {
    node: T,
    /// The first key that refers to a node, and all after it.
    late: Vec<(&'static str, Value)>,
}

impl<T: NodeData> AnyRow for Row<T> {
    fn copy(&self, tables: &mut Tables, slot: Slot, links: &dyn Links) -> u32 {
        let mut node = self.node.clone();
        apply(&mut node, &self.late, links);
        tables.push::<T>(slot, node.split().1)
    }
}

fn apply<T: NodeData>(node: &mut T, keys: &[(&str, Value)], links: &dyn Links) {
    for (key, value) in keys {
        // The importer has reported what is wrong with a key, at its line.
        let _ = node.set_key(key, value, links);
    }
}

fn refers_to_a_node(value: &Value) -> bool {
    match value {
        Value::Node(_) => true,
        Value::Array(items) => items.iter().any(refers_to_a_node),
        Value::Object(entries) => entries.iter().any(|(_, item)| refers_to_a_node(item)),
        _ => false,
    }
}

struct SceneLinks<'a> {
    assets: &'a dyn LoadAsset,
    ids: &'a [NodeID],
}

impl LoadAsset for SceneLinks<'_> {
    fn load(&self, kind: AssetKind, path: &str) -> u64 {
        self.assets.load(kind, path)
    }
}

impl Links for SceneLinks<'_> {
    fn node(&self, index: u32) -> NodeID {
        self.ids.get(index as usize).copied().unwrap_or_default()
    }
}

/// It is compiled for each node type, so all that it can is done before.
struct Decode<'a> {
    early: &'a [(&'static str, Value)],
    late: &'a mut Vec<(&'static str, Value)>,
    links: &'a dyn Links,
}

impl NodeVisitor for Decode<'_> {
    type Output = Option<Box<dyn AnyRow>>;

    fn visit<T: NodeData>(self) -> Self::Output {
        let mut node = T::scene_default();
        apply(&mut node, self.early, self.links);
        has_table::<T>().then(|| {
            Box::new(Row {
                node,
                late: std::mem::take(self.late),
            }) as _
        })
    }
}

impl Template {
    /// Decodes a scene that [`ArchivedScene::read`] accepted, and requests its assets.
    pub fn new(
        scene: &'static ArchivedScene,
        assets: &dyn LoadAsset,
    ) -> Result<Self, TemplateError> {
        let kinds = scene.type_names.iter().map(|name| {
            NodeType::from_name(name).ok_or_else(|| TemplateError(name.as_str().to_owned()))
        });
        let kinds = kinds.collect::<Result<Vec<_>, _>>()?;
        let kind_of = |node: usize| kinds[usize::from(scene.types[node].to_native())];

        let mut fields = scene.fields.iter().peekable();
        let (mut seeds, mut rows) = (Vec::new(), Vec::new());
        for (node, name) in scene.names.iter().enumerate() {
            let (kind, look) = (kind_of(node), Look::from(&scene.looks[node]));
            let parent = kind_of(scene.parents[node].to_native() as usize);
            let anchored =
                node != 0 && Dimension::anchors(Some(parent), Some(kind), look.top_level);
            seeds.push(Seed {
                kind,
                name,
                look,
                anchored,
            });
            let own = fields.next_if(|fields| fields.node.to_native() as usize == node);
            let keys = own.into_iter().flat_map(|fields| fields.entries.iter());
            let mut early = Vec::from_iter(keys.map(|key| (key.0.as_str(), key.1.to_value())));
            let late = &mut early.split_off(
                early
                    .iter()
                    .take_while(|key| !refers_to_a_node(&key.1))
                    .count(),
            );
            let links = &SceneLinks { assets, ids: &[] };
            let row = kind
                .visit(Decode {
                    early: &early,
                    late,
                    links,
                })
                .flatten();
            rows.extend(row.map(|row| (node, row)));
        }
        let tags = scene.tag_names.iter();
        let tags = tags.map(|name| (TagID::from_string(name), name.as_str()));
        Ok(Self {
            scene,
            seeds,
            tags: tags.collect(),
            rows,
        })
    }

    /// The index of the scene's root. Node 0 is the wrapper above it.
    pub fn root(&self) -> usize {
        self.scene.root.to_native() as usize
    }

    #[inline]
    fn local(&self, node: usize) -> Transform3D {
        let [x, y, z, w] = self.scene.rotations[node].map(f32::from);
        Transform3D {
            position: Vector3::from(self.scene.positions[node].map(f32::from)),
            rotation: Quaternion::new(x, y, z, w),
            scale: Vector3::from(self.scene.scales[node].map(f32::from)),
        }
    }
}

impl Nodes {
    /// Adds a copy of a scene, and replaces the contents of `ids` with its nodes, in scene order.
    pub fn instantiate(
        &mut self,
        template: &Template,
        assets: &dyn LoadAsset,
        ids: &mut Vec<NodeID>,
    ) {
        let mut slots = std::mem::take(&mut self.scratch);
        slots.extend(template.seeds.iter().enumerate().map(|(node, seed)| {
            self.occupy(seed.kind, seed.name, template.local(node), seed.look)
        }));
        ids.clear();
        ids.extend(slots.iter().map(|&slot| self.id(slot)));

        let links = SceneLinks { assets, ids };
        // Until its row is stored, a node must not be reachable: give up rather than unwind past it.
        let unfinished = AbortOnUnwind;
        for (node, row) in &template.rows {
            let slot = slots[*node];
            self.columns.row[slot] = row.copy(&mut self.tables, slot, &links);
        }
        std::mem::forget(unfinished);

        let root = template.root();
        for node in [root]
            .into_iter()
            .chain(1..root)
            .chain(root + 1..slots.len())
        {
            let parent = slots[template.scene.parents[node].to_native() as usize];
            self.link(parent, slots[node]);
            if template.seeds[node].anchored {
                self.columns.anchor[slots[node]] = parent;
            }
        }
        for tagged in template.scene.tags.iter() {
            let (tag, name) = template.tags[tagged.tag.to_native() as usize];
            self.add_tag_at(slots[tagged.node.to_native() as usize], tag, name);
        }
        self.settled = false;
        slots.clear();
        self.scratch = slots;
    }
}

struct AbortOnUnwind;

impl Drop for AbortOnUnwind {
    fn drop(&mut self) {
        std::process::abort();
    }
}
