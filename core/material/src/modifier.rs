//! Ready-made ways to move a mesh's vertices as it is drawn. They work in world space.
//!
//! The order and types of the fields and cases here are the stored format.

use rkyv::{Archive, Deserialize, Serialize};

/// An axis of the world.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum VertexAxis3D {
    /// Right.
    X,
    /// Up.
    Y,
    /// Back.
    Z,
}

/// Fades a modifier in along an axis.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct VertexMask3D {
    /// The axis.
    pub axis: VertexAxis3D,
    /// Where the modifier does nothing.
    pub start: f32,
    /// Where it has its full effect.
    pub end: f32,
}

/// One step in a material's list. Collision does not see it.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum VertexModifier3D {
    /// Sways to and fro.
    Wind {
        /// The way that vertices move.
        direction: [f32; 3],
        /// How far.
        strength: f32,
        /// Radians a second.
        speed: f32,
        /// Radians a unit across the ground.
        frequency: f32,
        /// Where it acts.
        mask: VertexMask3D,
    },
    /// A travelling sine wave.
    Wave {
        /// The way that it travels.
        axis: VertexAxis3D,
        /// The way that vertices move.
        direction: [f32; 3],
        /// How far.
        amplitude: f32,
        /// Radians a second.
        speed: f32,
        /// Radians a unit.
        frequency: f32,
        /// Radians at the origin, at the start.
        phase: f32,
        /// Where it acts; everywhere without one.
        mask: Option<VertexMask3D>,
    },
    /// Curves a stretch.
    Bend {
        /// The axis that the stretch lies on.
        along_axis: VertexAxis3D,
        /// The axis that it curves around.
        bend_axis: VertexAxis3D,
        /// The turn at `end`.
        angle_radians: f32,
        /// Where the stretch begins.
        start: f32,
        /// Where it ends.
        end: f32,
    },
    /// Wrings a stretch.
    Twist {
        /// The axis that it lies on and turns around.
        axis: VertexAxis3D,
        /// The turn at `end`.
        angle_radians: f32,
        /// Where the stretch begins.
        start: f32,
        /// Where it ends.
        end: f32,
    },
    /// Moves along the normal.
    Inflate {
        /// How far.
        amount: f32,
        /// Where it acts; everywhere without one.
        mask: Option<VertexMask3D>,
    },
    /// Shakes.
    Jitter {
        /// How far.
        amount: f32,
        /// Cells of noise a unit.
        scale: f32,
        /// Changes a second.
        rate: f32,
        /// Picks the noise.
        seed: f32,
        /// Where it acts; everywhere without one.
        mask: Option<VertexMask3D>,
    },
    /// Pulls vertices to a grid on the screen.
    PixelSnap {
        /// The grid's rows.
        virtual_height: u32,
        /// From 0 to 1.
        strength: f32,
    },
}
