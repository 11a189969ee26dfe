//! The jobs that play clips. Each player samples into its own cells, on any thread, and poses the 3D skeletons
//! that it is the first to move. All else is then written to the nodes in the order in which the players were first seen.

mod apply;
mod bind;
mod blend;
mod cues;
mod fields;
mod playhead;
mod rig;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use perro_assets::Assets;
use perro_ids::NodeID;
use perro_jobs::{GraphBuilder, Pacer};
use perro_nodes::NodeType::{self, *};
use perro_world::{Nodes, Time};

use crate::attachments::Attachments;
use crate::bend::Bending;
use crate::sprites::Flipbook;
pub use cues::{Cue, Cues, Due};
use rig::Rig;
pub use rig::name_slots;

/// Where the types that bend bones start in `TYPES`.
const BENDERS: usize = 6;
const TYPES: [NodeType; 10] = [
    AnimationPlayer,
    AnimationTree,
    AnimatedSprite2D,
    UiAnimatedImage,
    BoneAttachment2D,
    BoneAttachment3D,
    IKTarget2D,
    IKTarget3D,
    PhysicsBoneChain2D,
    PhysicsBoneChain3D,
];

/// What the nodes that animate keep from frame to frame. It is a resource of the frame graph.
#[derive(Default)]
pub struct Animator {
    /// The nodes of each of `TYPES`, by slot.
    known: [Vec<NodeID>; TYPES.len()],
    rigs: Vec<Rig>,
    sprites: Vec<Flipbook>,
    bending: Bending,
    attachments: Attachments,
    pacer: Pacer,
    posing: Pacer,
    warnings: Vec<String>,
}

impl Animator {
    /// Adds the jobs that pose nodes. `is_paused` asks the resource `P` whether time stands still
    /// for a node. The job that is added next should fire the cues.
    pub fn add_jobs<P: 'static>(
        graph: &mut GraphBuilder,
        is_paused: fn(&P, NodeID) -> bool,
    ) -> Cues {
        let cues = Cues::default();
        let queue = cues.clone();
        graph.exclusive(
            "list animation",
            move |own: &mut Self, nodes: &Nodes, pause: &P| {
                own.list(nodes);
                (own.rigs.iter_mut()).for_each(|rig| rig.held = is_paused(pause, rig.id));
                (own.sprites.iter_mut())
                    .for_each(|sprite| sprite.held = is_paused(pause, sprite.id));
                own.bending
                    .list(nodes, &own.known[BENDERS..], &|id| is_paused(pause, id));
            },
        );
        graph.job("sample clips", Self::sample);
        graph.job("apply clips", move |own: &mut Self, nodes: &mut Nodes| {
            own.apply(nodes, &queue)
        });
        cues
    }

    /// Adds the job that advances sprites, bends and swings bones and moves their attachments, which follows the cues.
    pub fn add_late_jobs(graph: &mut GraphBuilder) {
        graph.job(
            "sprites and bones",
            |own: &mut Self, nodes: &mut Nodes, time: &Time| {
                (own.sprites.iter_mut()).for_each(|sprite| sprite.advance(nodes, time.delta));
                own.bending.bend(nodes, time, &mut own.warnings);
                own.attachments.follow(nodes, &mut own.warnings);
            },
        );
    }

    /// Takes up the clips and trees that were reloaded. A clip goes on from the frame that it was at.
    pub fn follow_assets(&mut self, nodes: &Nodes, assets: &Assets) {
        for rig in &mut self.rigs {
            rig.follow_assets(nodes, assets, &mut self.warnings);
        }
    }

    fn list(&mut self, nodes: &Nodes) {
        let mut changed = false;
        for (kind, known) in TYPES.into_iter().zip(&mut self.known) {
            if nodes.of_type(kind).eq(known.iter().copied()) {
                continue;
            }
            let mut old = known.iter().peekable();
            for id in nodes.of_type(kind) {
                while old.next_if(|old| old.index() < id.index()).is_some() {}
                match kind {
                    _ if old.peek() == Some(&&id) => {}
                    AnimationPlayer | AnimationTree => self.rigs.push(Rig::new(id)),
                    AnimatedSprite2D | UiAnimatedImage => self.sprites.push(Flipbook::new(id)),
                    BoneAttachment2D | BoneAttachment3D => self.attachments.ids.push(id),
                    _ => {}
                }
            }
            known.clear();
            known.extend(nodes.of_type(kind));
            changed = true;
        }
        if changed {
            self.rigs.retain(|rig| nodes.contains(rig.id));
            self.sprites.retain(|sprite| nodes.contains(sprite.id));
            self.attachments.ids.retain(|&id| nodes.contains(id));
        }
    }

    fn sample(&mut self, nodes: &Nodes, assets: &Arc<Assets>, time: &Time) {
        if self.rigs.is_empty() {
            return;
        }
        let any_stale = AtomicBool::new(false);
        self.pacer
            .for_each_mut(self.rigs.len(), &mut self.rigs, |_, rig| {
                rig.stale = !rig.step(nodes, time.delta);
                if rig.stale {
                    any_stale.store(true, Relaxed);
                }
            });
        // Binding requests assets, whose IDs must not depend on the threads.
        if any_stale.into_inner() {
            for rig in self.rigs.iter_mut().filter(|rig| rig.stale) {
                rig.bind(nodes, assets, &mut self.warnings);
                rig.step(nodes, time.delta);
            }
        }
    }

    fn apply(&mut self, nodes: &mut Nodes, cues: &Cues) {
        if self.rigs.is_empty() && self.warnings.is_empty() {
            return;
        }
        let mut due = cues.lock();
        due.warnings.append(&mut self.warnings);
        self.rigs.iter_mut().for_each(|rig| rig.borrow_bones(nodes));
        self.posing
            .for_each_mut(self.rigs.len(), &mut self.rigs, |_, rig| {
                rig.pose_borrowed()
            });
        self.rigs.iter_mut().for_each(|rig| rig.return_bones(nodes));
        for rig in &mut self.rigs {
            rig.apply(nodes, &mut due.cues);
        }
    }
}
