//! The nodes that play clips.

use std::borrow::Cow;

use perro_baked::Value;
use perro_ids::{AnimationID, AnimationTreeID, NodeID};

use crate::declare::{declare, words};
use crate::keys::{Expected, Fault, Read, Reader, readers};

words! {
    /// What a clip does at its end.
    pub enum AnimationPlaybackType {
        /// Starts again.
        Loop = loop | looping,
        /// Stops.
        Once = once,
        /// Runs backwards to its start, and so on.
        Boomerang = boomerang | pingpong,
    }
}

/// Says which node an object of a clip stands for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AnimationObjectBinding {
    /// The object's name in the clip.
    pub object: Cow<'static, str>,
    /// The node that it moves.
    pub node: NodeID,
}

fn bind(bindings: &mut Vec<AnimationObjectBinding>, object: &str, node: NodeID) {
    match bindings.iter_mut().find(|binding| binding.object == object) {
        Some(binding) => binding.node = node,
        None => bindings.push(AnimationObjectBinding {
            object: object.to_owned().into(),
            node,
        }),
    }
}

#[derive(Default)]
struct Bindings(Vec<AnimationObjectBinding>);

readers! {
    Bindings: Expected::Bindings, |reader| {
        Value::Object(entries) => {
            let mut bindings = Vec::new();
            for (object, target) in entries {
                reader.at(format_args!(".{object}"), |reader| {
                    let node = reader.new_value(target)?;
                    bindings.push(AnimationObjectBinding { object: object.clone().into(), node });
                    Ok(())
                });
            }
            Some(Self(bindings))
        },
        list @ Value::Array(_) => {
            let parts: Vec<Self> = reader.new_value(list)?;
            Some(Self(parts.into_iter().flat_map(|part| part.0).collect()))
        },
    };
}

macro_rules! clip {
    ($($table:tt)*) => { declare! { $($table)*
        /// The nodes that the clip's objects stand for.
        script bindings: Vec<AnimationObjectBinding>;
        /// The nodes that the clip's objects stand for.
        key bindings => |own, bindings: Bindings| own.bindings = bindings.0;
        /// Holds the clip at its frame.
        paused: bool;
        /// What the clip does at its end.
        playback_type | playback: AnimationPlaybackType;
    } };
}

declare! {
    /// Plays one clip on the nodes that it is bound to.
    node AnimationPlayer {
        /// The `.panim` clip.
        animation: AnimationID;
        /// Multiplies the clip's frame rate. A player that a script makes starts at 0.
        speed: f32 = 1.0 => script 0.0;
        /// The frame that the clip is at.
        script current_frame: u32;
        /// Whether a script has jumped to `current_frame` since the last update.
        hidden sought: bool;
        /// How long the change of clip since the last update is to take.
        hidden fade_seconds: f32;
        use clip;
    }
}

impl AnimationPlayer {
    /// Switches to the start of another clip.
    pub fn set_animation(&mut self, animation: AnimationID) {
        (self.animation, self.fade_seconds) = (animation, 0.0);
        self.set_current_frame(0);
    }

    /// Blends into the start of another clip, while this one plays on. It does nothing if the player has that clip.
    pub fn cross_fade(&mut self, animation: AnimationID, seconds: f32) {
        if self.animation != animation {
            self.set_animation(animation);
            self.fade_seconds = seconds;
        }
    }

    /// Sets the multiple of the clip's frame rate.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed;
    }

    /// Sets what the clip does at its end.
    pub fn set_playback_type(&mut self, playback_type: AnimationPlaybackType) {
        self.playback_type = playback_type;
    }

    /// Jumps to a frame.
    pub fn set_current_frame(&mut self, frame: u32) {
        (self.current_frame, self.sought) = (frame, true);
    }

    /// Ends a pause.
    pub fn play(&mut self) {
        self.paused = false;
    }

    /// Starts or ends a pause.
    pub fn pause(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Makes an object of the clip stand for `node`.
    pub fn set_binding(&mut self, object: &str, node: NodeID) {
        bind(&mut self.bindings, object, node);
    }

    /// Unbinds every object.
    pub fn clear_bindings(&mut self) {
        self.bindings.clear();
    }

    /// Binds these objects, and no others.
    pub fn replace_bindings(&mut self, bindings: Vec<AnimationObjectBinding>) {
        self.bindings = bindings;
    }
}

declare! {
    /// Blends several clips as a `.panimtree` file says.
    node AnimationTree {
        /// The `.panimtree` file.
        tree: AnimationTreeID;
        /// The clip in each of the tree's slots, in order.
        animations: Vec<AnimationTreeAnimation>;
        /// Multiplies every clip's frame rate. A tree that a script makes starts at 0.
        speed: f32 = 1.0 => script 0.0;
        /// Holds every clip at its frame.
        paused: bool;
        /// The name of each slot, from the tree's file, and the frame that its clip is at.
        hidden slots: Vec<(Cow<'static, str>, u32)>;
        /// The jumps since the last update: a slot or a blend node, and a time in seconds. With no
        /// time, the slot jumps to its frame in `slots`.
        hidden seeks: Vec<(String, Option<f32>)>;
        /// The weights that scripts have set: a blend node, one of its inputs, and the weight.
        hidden weights: Vec<(String, String, f32)>;
    }
}

declare! {
    /// The clip in one slot of an [`AnimationTree`].
    record AnimationTreeAnimation, or animation {
        /// The `.panim` clip.
        animation | clip | source: AnimationID;
        /// Multiplies the clip's frame rate.
        speed: f32 = 1.0;
        use clip;
    }
}

/// A method that takes a slot's name returns false if no slot has it.
impl AnimationTree {
    /// Switches to another tree, with its own slots and weights.
    pub fn set_tree(&mut self, tree: AnimationTreeID) {
        self.tree = tree;
        self.slots.clear();
        self.seeks.clear();
        self.weights.clear();
    }

    fn slot_index(&self, slot: &str) -> Option<usize> {
        self.slots.iter().position(|(name, _)| name == slot)
    }

    /// A slot past the end of `animations` gets its entry now.
    fn entry(&mut self, index: usize) -> Option<&mut AnimationTreeAnimation> {
        if (self.animations.len()..self.slots.len()).contains(&index) {
            self.animations
                .resize_with(index + 1, AnimationTreeAnimation::new);
        }
        self.animations.get_mut(index)
    }

    fn edit(&mut self, slot: &str, edit: impl FnOnce(&mut AnimationTreeAnimation)) -> bool {
        self.slot_index(slot)
            .and_then(|index| self.entry(index))
            .map(edit)
            .is_some()
    }

    /// Puts a clip in a slot.
    pub fn set_clip_by_name(&mut self, slot: &str, clip: AnimationID) -> bool {
        self.edit(slot, |entry| entry.animation = clip)
    }

    /// Puts a clip in the slot at an index. False if there is none.
    pub fn set_clip_by_index(&mut self, index: usize, clip: AnimationID) -> bool {
        self.entry(index)
            .map(|entry| entry.animation = clip)
            .is_some()
    }

    /// Ends a slot's pause.
    pub fn play_slot(&mut self, slot: &str) -> bool {
        self.pause_slot(slot, false)
    }

    /// Starts or ends a slot's pause.
    pub fn pause_slot(&mut self, slot: &str, paused: bool) -> bool {
        self.edit(slot, |entry| entry.paused = paused)
    }

    /// Jumps to a frame of a slot's clip.
    pub fn seek_slot_frame(&mut self, slot: &str, frame: u32) -> bool {
        let Some(index) = self.slot_index(slot) else {
            return false;
        };
        self.slots[index].1 = frame;
        self.seeks.retain(|(name, _)| name != slot);
        self.seeks.push((slot.to_owned(), None));
        true
    }

    /// Sets the multiple of a slot's frame rate.
    pub fn set_slot_speed(&mut self, slot: &str, speed: f32) -> bool {
        self.edit(slot, |entry| entry.speed = speed)
    }

    /// Sets what a slot's clip does at its end.
    pub fn set_slot_playback_type(
        &mut self,
        slot: &str,
        playback_type: AnimationPlaybackType,
    ) -> bool {
        self.edit(slot, |entry| entry.playback_type = playback_type)
    }

    /// Makes an object of the clip at an index stand for `node`, if there is such a clip.
    pub fn set_slot_binding(&mut self, index: usize, object: &str, node: NodeID) {
        if let Some(entry) = self.entry(index) {
            bind(&mut entry.bindings, object, node);
        }
    }

    /// Sets the weight of one input of a blend node. The names are not checked, so it is true.
    pub fn set_weight(&mut self, node: &str, input: &str, weight: f32) -> bool {
        match self
            .weights
            .iter_mut()
            .find(|own| own.0 == node && own.1 == input)
        {
            Some(own) => own.2 = weight,
            None => self
                .weights
                .push((node.to_owned(), input.to_owned(), weight)),
        }
        true
    }
}
