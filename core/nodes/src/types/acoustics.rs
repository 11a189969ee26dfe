//! The nodes that shape sound on its way. Their volumes are their collision shape children.

use perro_baked::Value;
use perro_ids::NodeID;
use perro_math::BitMask;

use super::{AudioEffect, AudioMaterial, Node2D, Node3D};
use crate::declare::{both, declare};
use crate::keys::{Expected, Fault, KeyInfo, Read, Reader};

both! {
    /// A wall that only sound meets.
    AudioMask2D, AudioMask3D {
        /// Whether it affects sound.
        active | enabled: bool = true;
        /// What it does to sound.
        script material: AudioMaterial;
        /// Set the field from a script.
        inert material;
    }
}

both! {
    /// A region that adds effects to the sound that starts in, ends in or crosses it.
    AudioEffectZone2D, AudioEffectZone3D {
        /// Whether it affects sound.
        active | enabled: bool = true;
        /// The effects, in order.
        script effects: Vec<AudioEffect> = vec![AudioEffect::new()];
        /// The effects, in order. An effect's keys on the node edit the first.
        key effects | effect | effect_chain | effectChain => |zone, chain: Chain| zone.effects = chain.0;
        /// The layers of sound to ignore.
        audio_mask | audio_masks | mask | masks: BitMask = BitMask::NONE;
        /// Whether sound bounces off the zone.
        bounce: bool;
        with |zone, walk| if !walk.applied() {
            let mut first = zone.effects.first().copied().unwrap_or_default();
            walk.flat("", "effects[0]", &mut first);
            if walk.applied() {
                zone.effects.splice(..zone.effects.len().min(1), [first]);
            }
        };
    }
}

both! {
    /// Carries the sound that enters it out of other portals.
    AudioPortal2D, AudioPortal3D {
        /// Whether it affects sound.
        active | enabled: bool = true;
        /// The portals that the sound leaves by.
        targets | connections | connected: Vec<NodeID>;
        /// Multiplies the sound's volume.
        strength: f32 = 1.0;
    }
}

#[derive(Default)]
struct Chain(Vec<AudioEffect>);

impl Read for Chain {
    const EXPECTED: Expected = Expected::Other("an effect's object, or an array of them");

    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Result<(), Fault> {
        self.0 = match value {
            Value::Object(_) => vec![reader.new_value(value)?],
            _ => reader.new_value(value)?,
        };
        Ok(())
    }

    fn members() -> Vec<KeyInfo> {
        AudioEffect::members()
    }
}
