//! The two bases that give a node a place in the world.

use perro_math::{BitMask, Color, Quaternion, Transform2D, Transform3D, Vector3};

use crate::declare::declare;

macro_rules! look {
    ($($table:tt)*) => { declare! { $($table)*
        flat "" => transform;
        /// Whether the node and its descendants are drawn.
        visible: bool = true;
        /// Makes the transform global, whatever the ancestors' are.
        top_level: bool;
        /// A camera skips the node if its `render_mask` has any of these layers.
        render_layers: BitMask = BitMask::ALL;
        /// The tints of the node and of its descendants.
        script modulate: NodeModulate;
        flat "" => modulate;
    } };
}

declare! {
    /// A node in the 2D world, where +Y is up and a unit is a pixel of the virtual canvas.
    base Node2D {
        /// Position, rotation and scale relative to the parent. The node derefs to this.
        script transform: Transform2D;
        /// The draw order: higher is in front. The parent's value is not added.
        z_index: i32;
        use look;
    }
}

declare! {
    /// A node in the 3D world, where +Y is up, -Z is forward and a unit is a metre.
    base Node3D {
        /// Position, rotation and scale relative to the parent. The node derefs to this.
        script transform: Transform3D;
        use look;
    }
}

declare! { @deref Node2D transform Transform2D }
declare! { @deref Node3D transform Transform3D }

declare! {
    keys Transform2D {
        /// The offset from the parent.
        key position => position;
        /// The counter-clockwise turn, in radians.
        key rotation => rotation;
        /// The counter-clockwise turn, in degrees.
        key rotation_deg => |transform, degrees: f32| transform.rotation = degrees.to_radians();
        /// The stretch along each axis.
        key scale => scale;
    }
}

declare! {
    keys Transform3D {
        /// The offset from the parent.
        key position => position;
        /// A quaternion, or turns in radians about the fixed X, Y and Z axes in that order.
        key rotation => rotation;
        /// Turns in degrees about the fixed X, Y and Z axes, in that order.
        key rotation_deg => |transform, degrees: Vector3| {
            let [x, y, z] = [degrees.x, degrees.y, degrees.z].map(f32::to_radians);
            transform.rotation = Quaternion::from_euler_xyz(x, y, z);
        };
        /// The stretch along each axis.
        key scale => scale;
    }
}

declare! {
    /// The colours that multiply what a node and its descendants draw.
    record NodeModulate: Copy {
        /// Tints the node and its descendants.
        modulate | tint: Color = Color::WHITE;
        /// Tints the node alone.
        self_modulate | self_tint | self_color: Color = Color::WHITE;
        /// Tints the descendants alone.
        children_modulate | child_modulate | children_tint | child_tint | child_color: Color =
            Color::WHITE;
    }
}

// Colours are bytes.
impl Eq for NodeModulate {}

impl NodeModulate {
    /// No tint.
    pub const WHITE: Self = Self {
        modulate: Color::WHITE,
        self_modulate: Color::WHITE,
        children_modulate: Color::WHITE,
    };
}
