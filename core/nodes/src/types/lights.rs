//! The lights of the 3D world.

use perro_math::{BitMask, Color, Transform3D};

use super::Node3D;
use crate::declare::declare;

macro_rules! light_3d {
    ($($table:tt)*) => { declare! { $($table)*
        /// The light's colour, in sRGB.
        color: Color = Color::WHITE;
        /// Multiplies the colour.
        intensity: f32 = 1.0;
        /// Whether the light shines.
        active: bool = true;
        /// Whether meshes block the light. Ambient light is never blocked.
        cast_shadows | casts_shadows: bool = true;
    } };
}

macro_rules! shadows_3d {
    ($($table:tt)*) => { declare! { $($table)*
        /// The share of the light that a shadow takes away.
        shadow_strength | shadow_opacity: f32 = 0.82;
        /// Moves a shadow away from the light, so that a surface does not shade itself.
        shadow_depth_bias | shadow_bias: f32 = 0.00003;
        /// Moves a shadow along the surface's normal, for the same reason.
        shadow_normal_bias: f32 = 0.005;
        /// The three shadow settings as one object.
        key shadow => |light, shadow: Shadow| {
            light.shadow_strength = shadow.strength.unwrap_or(light.shadow_strength);
            light.shadow_depth_bias = shadow.depth_bias.unwrap_or(light.shadow_depth_bias);
            light.shadow_normal_bias = shadow.normal_bias.unwrap_or(light.shadow_normal_bias);
        };
    } };
}

macro_rules! cone {
    ($($table:tt)*) => { declare! { $($table)*
        /// The angle from the axis within which the light is full.
        inner_angle_radians: f32 = 20_f32.to_radians();
        /// The angle from the axis at which the light ends.
        outer_angle_radians: f32 = 30_f32.to_radians();
        /// Use `inner_angle_radians` and `outer_angle_radians`.
        inert inner_angle_degrees | outer_angle_degrees;
    } };
}

pub(super) use cone;

declare! {
    /// Light that spreads from a point.
    node PointLight3D: Node3D {
        /// How far the light reaches.
        range: f32 = 10.0;
        /// Use `range`.
        inert radius;
        use light_3d;
        use shadows_3d;
    }
}

declare! {
    /// A cone of light along the node's -Z axis.
    node SpotLight3D: Node3D {
        /// How far the light reaches.
        range: f32 = 12.0;
        /// Use `range`.
        inert radius;
        use cone;
        use light_3d;
        use shadows_3d;
    }
}

declare! {
    /// Parallel light like the sun's, shining along the node's -Z axis.
    node RayLight3D: Node3D {
        use light_3d;
        use shadows_3d;
    }
}

declare! {
    /// Light that reaches every surface from all sides. It is not a `Node3D`.
    node AmbientLight3D {
        /// Has no bearing on the light, nor on the node's children.
        script transform: Transform3D;
        flat "" => transform;
        /// A hidden light does not shine.
        visible: bool = true;
        /// A camera skips the light if its `render_mask` has any of these layers.
        render_layers: BitMask = BitMask::ALL;
        use light_3d;
    }
}

use object::Shadow;

mod object {
    use crate::declare::declare;

    declare! {
        /// The settings that a `shadow` object names.
        record Shadow: Copy {
            /// Sets `shadow_strength`.
            strength: Option<f32>;
            /// Sets `shadow_depth_bias`.
            depth_bias: Option<f32>;
            /// Sets `shadow_normal_bias`.
            normal_bias: Option<f32>;
        }
    }
}
