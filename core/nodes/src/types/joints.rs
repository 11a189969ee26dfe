//! The nodes that tie two bodies together.

use perro_ids::NodeID;
use perro_math::{Vector2, Vector3};

use super::{Node2D, Node3D};
use crate::declare::declare;

macro_rules! joint {
    ($Vector:ty; $(#[doc = $doc:literal])+ $Name:ident: $Base:ident { $($rows:tt)* }) => {
        declare! {
            $(#[doc = $doc])+
            node $Name: $Base {
                /// The first body.
                body_a | a: NodeID;
                /// The second body.
                body_b | b: NodeID;
                /// Where the joint holds the first body, in that body's space.
                anchor_a: $Vector;
                /// Where the joint holds the second body, in that body's space.
                anchor_b: $Vector;
                /// Whether the joint holds.
                enabled: bool = true;
                /// Lets the two bodies collide with each other.
                collide_connected | collision: bool;
                $($rows)*
            }
        }
    };
}

joint! { Vector2;
    /// Keeps two anchors together and lets the bodies turn.
    PinJoint2D: Node2D {}
}

joint! { Vector2;
    /// Welds two bodies together.
    FixedJoint2D: Node2D {}
}

joint! { Vector2;
    /// Keeps the distance between two anchors within a range.
    DistanceJoint2D: Node2D {
        /// The least distance.
        min_distance | min: f32;
        /// The greatest distance.
        max_distance | max | distance: f32 = 1.0;
    }
}

joint! { Vector3;
    /// Keeps two anchors together and lets the bodies turn every way.
    BallJoint3D: Node3D {}
}

joint! { Vector3;
    /// Welds two bodies together.
    FixedJoint3D: Node3D {}
}

joint! { Vector3;
    /// Keeps two anchors together and lets the bodies turn about one axis.
    HingeJoint3D: Node3D {
        /// The axis of the hinge.
        axis: Vector3 = Vector3::new(0.0, 1.0, 0.0);
    }
}
