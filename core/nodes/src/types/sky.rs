//! The backdrop of the 3D world.

use std::borrow::Cow;

use perro_math::{BitMask, Transform3D};

use super::CustomPostParam;
use crate::declare::declare;

declare! {
    /// A gradient behind the 3D world that follows the time of day. It is not a `Node3D`.
    node Sky3D {
        /// Has no bearing on the sky, nor on the node's children.
        script transform: Transform3D;
        /// Whether the sky is in use.
        active: bool = true;
        /// A hidden sky is not used.
        visible: bool = true;
        /// A camera skips the sky if its `render_mask` has any of these layers.
        render_layers: BitMask = BitMask::ALL;
        /// The colours.
        palette: SkyPalette;
        flat "" => palette;
        /// The clock.
        time: SkyTime;
        /// 0 is midnight, and 0.5 noon.
        key time_of_day => time.time_of_day;
        /// Stops the clock.
        key time_paused | pause_time => time.paused;
        /// Multiplies the clock's speed.
        key time_scale | time_speed => time.scale;
        /// Shaders that paint over the gradient, in order.
        shaders: Vec<SkyShaderPass>;
        /// An image that lights the meshes in place of the ambient light.
        environment | ibl: Option<SkyEnvironment>;
        flat "" => transform;
    }
}

declare! {
    /// The colours of a sky. Each list runs away from the horizon.
    record SkyPalette {
        /// The sky by day.
        day_colors | sky_colors | colors: Vec<[f32; 3]> =
            vec![[0.06, 0.12, 0.25], [0.35, 0.55, 0.9], [0.8, 0.9, 1.0]];
        /// The sky in the evening.
        evening_colors | sunset_colors | dusk_colors: Vec<[f32; 3]> =
            vec![[1.0, 0.62, 0.4], [0.95, 0.42, 0.58], [0.42, 0.2, 0.42]];
        /// The sky by night.
        night_colors: Vec<[f32; 3]> = vec![[0.01, 0.02, 0.06], [0.04, 0.06, 0.15], [0.09, 0.12, 0.25]];
        /// What lies below the horizon.
        horizon_colors | horizon: Vec<[f32; 3]> =
            vec![[0.55, 0.57, 0.6], [0.42, 0.43, 0.45], [0.3, 0.31, 0.33]];
    }
}

declare! {
    /// The clock of a sky.
    record SkyTime: Copy {
        /// 0 is midnight, and 0.5 noon.
        time_of_day | of_day: f32 = 0.25;
        /// Stops the clock.
        paused: bool;
        /// Multiplies the clock's speed.
        scale | speed: f32 = 1.0;
    }
}

declare! {
    /// A shader that paints the sky.
    named SkyShaderPass, by path, or path {
        /// The shader's file.
        path | shader | shader_path: Cow<'static, str>;
        /// The shader's inputs, by position.
        params: Vec<CustomPostParam>;
    }
}

declare! {
    /// An image of the surroundings, for lighting.
    named SkyEnvironment, by source, or source {
        /// The file of an equirectangular image.
        source | image | texture: Cow<'static, str>;
        /// Multiplies the light.
        intensity | energy: f32 = 1.0;
        /// Turns the image about Y.
        rotation_degrees | rotation: f32;
    }
}
