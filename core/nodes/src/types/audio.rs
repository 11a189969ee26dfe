//! The settings by which cameras hear and bodies block sound.

use perro_math::BitMask;

use crate::declare::declare;

declare! {
    /// What a camera hears.
    record AudioListenerOptions {
        /// The layers of sound to ignore.
        audio_mask: BitMask = BitMask::NONE;
        /// Effects on every sound that has a position, in order.
        effects: Vec<AudioEffect>;
    }
}

declare! {
    /// One step in a chain of sound effects.
    record AudioEffect: Copy {
        /// The share of the sound that goes to the reverb.
        reverb_send | reverb | reverbSend: f32 = 0.35;
        /// The strength of the echo.
        echo: f32;
        /// How much the high frequencies are cut.
        dampening | damping | low_pass | lowPass: f32;
    }
}

declare! {
    /// How a surface treats the sound that reaches it.
    record AudioMaterial: Copy {
        /// The share that is lost.
        absorption: f32 = 0.35;
        /// The share that bounces off.
        reflection: f32 = 0.35;
        /// The share that passes through.
        transmission: f32 = 0.15;
        /// The share that is scattered.
        diffusion: f32 = 0.15;
        /// How much the sound that passes through is muffled.
        low_pass_strength: f32 = 0.5;
        /// Scales the thickness that sound has to cross.
        thickness_multiplier: f32 = 1.0;
        /// The layers of sound to ignore.
        audio_mask: BitMask = BitMask::NONE;
    }
}

declare! {
    /// How a body scatters sound.
    record AudioDiffusion: Copy {
        /// How quickly scattered sound dies away.
        damping: f32 = 0.35;
        /// How much loud and quiet sound are evened out.
        compression: f32 = 0.15;
        /// How hard the surface is.
        hardness: f32 = 0.5;
    }
}

declare! {
    /// What a body does to sound.
    record AudioInteraction: Copy {
        /// The body's surface.
        material: AudioMaterial;
        /// How it scatters sound.
        diffusion: AudioDiffusion;
    }
}
