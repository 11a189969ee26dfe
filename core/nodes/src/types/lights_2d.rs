//! The lights of the 2D world, which add to the finished picture.

use perro_math::{BitMask, Color, Transform2D};

use super::Node2D;
use super::lights::cone;
use crate::declare::declare;

macro_rules! light_2d {
    ($($table:tt)*) => { declare! { $($table)*
        /// The light's colour, in linear values.
        color: Color = Color::WHITE;
        /// Whether the light shines.
        active: bool = true;
        /// Whether collision shapes block the light. Ambient light is never blocked.
        cast_shadows | casts_shadows: bool;
    } };
}

macro_rules! placed {
    ($($table:tt)*) => { light_2d! { $($table)*
        /// Multiplies the colour.
        intensity: f32 = 1.0;
        /// How blurred the edge of a shadow is.
        shadow_softness: f32, range(0.0, 1.0);
        /// The samples that a soft edge takes.
        shadow_samples: u32 = 8, range(1.0, 16.0);
    } };
}

declare! {
    /// Adds no light, as in reference Perro; a `RayLight2D` does. It is not a `Node2D`.
    node AmbientLight2D {
        /// Has no bearing on the light, nor on the node's children.
        script transform: Transform2D;
        flat "" => transform;
        /// A hidden light does not shine.
        visible: bool = true;
        /// A camera skips the light if its `render_mask` has any of these layers.
        render_layers: BitMask = BitMask::ALL;
        /// Multiplies the colour.
        intensity: f32;
        use light_2d;
    }
}

declare! {
    /// Parallel light, shining along the node's -Y axis.
    node RayLight2D: Node2D {
        use placed;
    }
}

declare! {
    /// Light that spreads from a point.
    node PointLight2D: Node2D {
        /// How far the light reaches.
        range | radius: f32 = 256.0;
        use placed;
    }
}

declare! {
    /// A cone of light along the node's -Y axis.
    node SpotLight2D: Node2D {
        /// How far the light reaches.
        range | radius: f32 = 256.0;
        use cone;
        use placed;
    }
}
