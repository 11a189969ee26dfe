//! The controls of players and trees. Each returns false for a node of another type.

use crate::lanes::Access;
use perro_animation::name_slots;
use perro_ids::{AnimationID, NodeID};
use perro_nodes::{AnimationPlaybackType, AnimationPlayer, AnimationTree};
use perro_world::Fit;
use std::borrow::Cow;

crate::calls::modules! {
    /// The controls of an `AnimationPlayer`.
    AnimPlayer -> AnimPlayerModule;
    /// The controls of an `AnimationTree`.
    AnimTree -> AnimTreeModule;
}

impl<RT: Access> AnimPlayerModule<'_, RT> {
    #[inline]
    fn edit(&mut self, id: NodeID, edit: impl FnOnce(&mut AnimationPlayer)) -> bool {
        self.0.edit_node(id, Fit::Exact, edit).is_some()
    }

    /// Switches to the start of another clip.
    pub fn set_clip(&mut self, id: NodeID, clip: AnimationID) -> bool {
        self.edit(id, |player| player.set_animation(clip))
    }

    /// Blends into the start of another clip over some seconds. It does nothing if the player has that clip.
    pub fn cross_fade(&mut self, id: NodeID, clip: AnimationID, seconds: f32) -> bool {
        self.edit(id, |player| player.cross_fade(clip, seconds))
    }

    /// Ends a pause.
    pub fn play(&mut self, id: NodeID) -> bool {
        self.pause(id, false)
    }

    /// Starts or ends a pause.
    pub fn pause(&mut self, id: NodeID, paused: bool) -> bool {
        self.edit(id, |player| player.pause(paused))
    }

    /// Jumps to a frame.
    pub fn seek_frame(&mut self, id: NodeID, frame: u32) -> bool {
        self.edit(id, |player| player.set_current_frame(frame))
    }

    /// Sets the multiple of the clip's frame rate. A negative one plays backwards.
    pub fn set_speed(&mut self, id: NodeID, speed: f32) -> bool {
        self.edit(id, |player| player.set_speed(speed))
    }

    /// Makes an object of the clip stand for `node`.
    pub fn bind(&mut self, id: NodeID, object: impl AsRef<str>, node: NodeID) -> bool {
        self.edit(id, |player| player.set_binding(object.as_ref(), node))
    }

    /// Unbinds every object.
    pub fn clear_bindings(&mut self, id: NodeID) -> bool {
        self.edit(id, AnimationPlayer::clear_bindings)
    }
}

/// What picks a slot of a tree: a `usize` position, or a name.
pub trait SlotKey {
    #[doc(hidden)]
    fn fill(&self, tree: &mut AnimationTree, clip: AnimationID) -> bool;
}

impl SlotKey for usize {
    fn fill(&self, tree: &mut AnimationTree, clip: AnimationID) -> bool {
        tree.set_clip_by_index(*self, clip)
    }
}

impl<T: SlotKey + ?Sized> SlotKey for &T {
    fn fill(&self, tree: &mut AnimationTree, clip: AnimationID) -> bool {
        (**self).fill(tree, clip)
    }
}

macro_rules! name_keys {
    ($($type:ty),*) => {$(
        impl SlotKey for $type {
            fn fill(&self, tree: &mut AnimationTree, clip: AnimationID) -> bool {
                tree.set_clip_by_name(self, clip)
            }
        }
    )*};
}

name_keys!(str, String, Cow<'_, str>);

/// A call that names a slot or a blend node also returns false if the tree has none of that name.
impl<RT: Access> AnimTreeModule<'_, RT> {
    /// `edit` also gets the tree's file.
    fn edit(
        &mut self,
        id: NodeID,
        edit: impl FnOnce(&mut AnimationTree, Option<&perro_animation::ArchivedBlendTree>) -> bool,
    ) -> bool {
        let game = self.0.game("controlling an animation tree");
        let named = |tree: &mut AnimationTree| {
            let file = name_slots(tree, game.assets);
            edit(tree, file.as_deref())
        };
        game.nodes.with_mut(id, named).unwrap_or(false)
    }

    /// Puts a clip in a slot, and leaves the slot's other settings and the other slots alone.
    pub fn set_clip(&mut self, id: NodeID, slot: impl SlotKey, clip: AnimationID) -> bool {
        self.edit(id, |tree, _| slot.fill(tree, clip))
    }

    /// Ends a slot's pause.
    pub fn play_slot(&mut self, id: NodeID, slot: &str) -> bool {
        self.pause_slot(id, slot, false)
    }

    /// Starts or ends a slot's pause.
    pub fn pause_slot(&mut self, id: NodeID, slot: &str, paused: bool) -> bool {
        self.edit(id, |tree, _| tree.pause_slot(slot, paused))
    }

    /// Jumps to a frame of a slot's clip.
    pub fn seek_slot_frame(&mut self, id: NodeID, slot: &str, frame: u32) -> bool {
        self.edit(id, |tree, _| tree.seek_slot_frame(slot, frame))
    }

    /// Sets the multiple of a slot's frame rate.
    pub fn set_slot_speed(&mut self, id: NodeID, slot: &str, speed: f32) -> bool {
        self.edit(id, |tree, _| tree.set_slot_speed(slot, speed))
    }

    /// Sets what a slot's clip does at its end.
    pub fn set_slot_playback(
        &mut self,
        id: NodeID,
        slot: &str,
        playback: AnimationPlaybackType,
    ) -> bool {
        self.edit(id, |tree, _| tree.set_slot_playback_type(slot, playback))
    }

    /// Moves every slot that feeds a blend node, or one slot, to a time in seconds.
    pub fn seek_node_time(&mut self, id: NodeID, node: &str, seconds: f32) -> bool {
        self.edit(id, |tree, file| {
            let known = file.is_some_and(|file| file.source(node).is_some());
            if known {
                tree.seeks.retain(|(name, _)| name != node);
                tree.seeks.push((node.to_owned(), Some(seconds)));
            }
            known
        })
    }

    /// Sets the weight of one input of a blend node, in place of the file's.
    pub fn set_weight(&mut self, id: NodeID, node: &str, input: &str, weight: f32) -> bool {
        self.edit(id, |tree, file| {
            file.is_none_or(|file| file.has_input(node, input))
                && tree.set_weight(node, input, weight)
        })
    }

    /// Starts or ends a pause of the whole tree.
    pub fn pause(&mut self, id: NodeID, paused: bool) -> bool {
        let pause = |tree: &mut AnimationTree| tree.paused = paused;
        self.0.edit_node(id, Fit::Exact, pause).is_some()
    }
}
