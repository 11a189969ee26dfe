//! What the tests share: files in memory, and a world whose frames can be run.

mod bending;
mod fading;
mod formats;
mod playing;
mod properties;
mod trees;

use std::collections::BTreeMap;
use std::sync::Arc;

use perro_assets::{Asset, Assets, Baked, Import, Imported, Importer};
use perro_ids::NodeID;
use perro_jobs::{Graph, GraphBuilder, Resources};
use perro_nodes::{AnimationPlayer, NodeData};
use perro_variant::Variant;
use perro_world::{Nodes, Time};

use crate::*;

fn import(importer: Importer, path: &str, text: &str) -> Result<Imported, String> {
    Import::alone(importer, path, text.as_bytes()).map_err(|error| error.to_string())
}

fn baked<T: Asset>(importer: Importer, path: &str, text: &str) -> Baked<T> {
    import(importer, path, text).unwrap().part("").unwrap()
}

/// A clip of one frame a second, with one object, `It`.
fn text(kind: &str, frames: &[(u32, &str)]) -> String {
    let mut text =
        format!("[Animation]\nfps = 1\n[/Animation]\n[Objects]\nIt = {kind}\n[/Objects]\n");
    for (frame, keys) in frames {
        text += &format!("[Frame{frame}]\n@It {{ {keys} }}\n[/Frame{frame}]\n");
    }
    text
}

fn clip(kind: &str, frames: &[(u32, &str)]) -> Baked<Clip> {
    baked(import_clip, "res://a.panim", &text(kind, frames))
}

#[track_caller]
fn assert_near<const N: usize>(got: [f32; N], wanted: [f32; N]) {
    let near = got.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(near, "{got:?} is not {wanted:?}");
}

struct Paused(bool);

struct Stage {
    resources: Resources,
    graph: Graph,
    cues: Cues,
    assets: Arc<Assets>,
    arguments: BTreeMap<String, Vec<Variant>>,
}

impl Stage {
    fn new() -> Self {
        let (mut resources, assets) = (Resources::new(), Arc::<Assets>::default());
        resources.insert(Nodes::new());
        resources.insert(Time::default());
        resources.insert(Paused(false));
        resources.insert(Animator::default());
        resources.insert(assets.clone());
        let mut graph = GraphBuilder::new();
        let cues = Animator::add_jobs(&mut graph, |paused: &Paused, _| paused.0);
        Animator::add_late_jobs(&mut graph);
        let (graph, arguments) = (graph.compile(&resources).unwrap(), BTreeMap::new());
        Self {
            resources,
            graph,
            cues,
            assets,
            arguments,
        }
    }

    fn nodes(&mut self) -> &mut Nodes {
        self.resources.get_mut().unwrap()
    }

    fn add<T: NodeData>(&mut self) -> NodeID {
        self.nodes().create(T::scene_default())
    }

    fn edit<T: NodeData, V>(&mut self, id: NodeID, edit: impl FnOnce(&mut T) -> V) -> V {
        self.nodes().with_mut(id, edit).unwrap()
    }

    /// A new `T`, and a player of `clip` that has it as `It`.
    fn play<T: NodeData>(&mut self, clip: Baked<Clip>) -> (NodeID, NodeID) {
        let (node, mut player) = (self.add::<T>(), AnimationPlayer::new());
        player.animation = self.assets.create(clip);
        player.set_binding("It", node);
        (node, self.nodes().create(player))
    }

    /// Runs a frame, and returns the names of its events.
    fn run(&mut self, delta: f32) -> String {
        let time = self.resources.get_mut::<Time>().unwrap();
        (time.delta, time.fixed_delta, time.steps) = (delta, delta, 1);
        self.graph.run(&mut self.resources);
        let cues = std::mem::take(&mut self.cues.lock().cues);
        let fire = |cue: Cue| {
            let (name, arguments) = (
                cue.event().name.to_string(),
                cue.arguments(self.nodes()).collect(),
            );
            self.arguments.insert(name.clone(), arguments);
            name
        };
        cues.into_iter().map(fire).collect()
    }

    fn warnings(&self) -> String {
        std::mem::take(&mut self.cues.lock().warnings).join("\n")
    }
}
