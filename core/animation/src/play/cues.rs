//! The events that clips have reached, on their way to the job that can call scripts.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use perro_assets::Baked;
use perro_ids::NodeID;
use perro_math::{Transform2D, Transform3D, Vector2, Vector3};
use perro_nodes::AnimationObjectBinding;
use perro_variant::Variant;
use perro_world::Nodes;

use super::bind::{bound, place};
use super::fields::with_field;
use super::rig::Slot;
use crate::sample::quaternion;
use crate::{ArchivedAction, ArchivedArgument, ArchivedEvent, Clip, Property};

/// What one frame's clips have to say. Whoever reads it empties it.
#[derive(Default)]
pub struct Due {
    /// In the order in which they fire.
    pub cues: Vec<Cue>,
    /// What cannot play, and where it is written. A message may repeat.
    pub warnings: Vec<String>,
}

/// The [`Due`] of a frame graph.
#[derive(Clone, Default)]
pub struct Cues(Arc<Mutex<Due>>);

impl Cues {
    /// Opens it. The jobs that use it never overlap.
    pub fn lock(&self) -> MutexGuard<'_, Due> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An event that a playhead has reached.
pub struct Cue {
    /// The player or the tree.
    pub owner: NodeID,
    /// The node whose script is meant. Nil for a signal, or an object that is not bound.
    pub node: NodeID,
    clip: Baked<Clip>,
    index: usize,
    bindings: Arc<[AnimationObjectBinding]>,
}

impl Cue {
    pub(super) fn new(owner: NodeID, slot: &Slot, index: usize) -> Option<Self> {
        let clip = slot.clip.clone()?;
        let node = match clip.events[index].action {
            ArchivedAction::Signal => NodeID::nil(),
            ArchivedAction::Call(it) | ArchivedAction::Set(it) => {
                slot.objects[it.to_native() as usize]
            }
        };
        let bindings = slot.bindings.clone();
        Some(Self {
            owner,
            node,
            clip,
            index,
            bindings,
        })
    }

    /// What is to happen.
    pub fn event(&self) -> &ArchivedEvent {
        &self.clip.events[self.index]
    }

    /// Where the event is written.
    pub fn place(&self) -> String {
        place(&self.clip, self.clip.origin.events.get(self.index))
    }

    /// Its arguments, with the values that nodes have now.
    pub fn arguments(&self, nodes: &mut Nodes) -> impl Iterator<Item = Variant> {
        self.event()
            .arguments
            .iter()
            .map(|argument| match argument {
                ArchivedArgument::Null => Variant::Null,
                ArchivedArgument::Bool(flag) => (*flag).into(),
                ArchivedArgument::Number(number) => number.to_native().into(),
                ArchivedArgument::Text(text) => text.as_str().into(),
                ArchivedArgument::Vector2(it) => Vector2::from(it.map(f32::from)).into(),
                ArchivedArgument::Vector3(it) => Vector3::from(it.map(f32::from)).into(),
                ArchivedArgument::Quaternion(it) => quaternion(it.map(f32::from)).into(),
                ArchivedArgument::Transform2D(place) => Transform2D::from(place).into(),
                ArchivedArgument::Transform3D(place) => Transform3D::from(place).into(),
                ArchivedArgument::Node(object) => match bound(&self.bindings, object) {
                    node if node.is_nil() => Variant::Null,
                    node => node.into(),
                },
                ArchivedArgument::Field(object, key) => {
                    live(nodes, bound(&self.bindings, object), key)
                }
            })
    }
}

fn live(nodes: &mut Nodes, id: NodeID, key: &str) -> Variant {
    let mut value = Variant::Null;
    if let Some(property) = nodes.kind(id).and_then(|kind| Property::named(key, kind)) {
        with_field(nodes, id, property, &mut |field| value = field.variant());
    }
    match value.as_f32() {
        Some(radians) if key == "rotation_deg" => radians.to_degrees().into(),
        _ => value,
    }
}
