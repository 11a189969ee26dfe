//! Bodies and areas. Their geometry comes from their collision shape children.

use perro_math::{BitMask, Vector2, Vector3};

use super::{AudioInteraction, Node2D, Node3D};
use crate::declare::{both, declare};

macro_rules! body {
    ($($table:tt)*) => { declare! { $($table)*
        /// Whether the body takes part in physics.
        enabled: bool = true;
        /// The layers that the body is on.
        collision_layers: BitMask = BitMask::ALL;
        /// The layers that the body passes through.
        collision_mask: BitMask = BitMask::NONE;
        /// What the body does to sound. With `None`, sound passes.
        script audio_interaction: Option<AudioInteraction> = Some(AudioInteraction::new());
        /// Always `None` unless a script sets it: physics neither writes nor reads it.
        script physics_handle: Option<u64>;
    } };
}

macro_rules! solid {
    ($($table:tt)*) => { declare! { $($table)*
        /// Resistance to sliding.
        friction: f32 = 0.7;
        /// Bounciness, from 0 for none to 1 for a bounce that loses no speed.
        restitution: f32;
        /// Mass per unit of the shapes' volume.
        density: f32 = 1.0;
    } };
}

macro_rules! rigid {
    ($($table:tt)*) => { declare! { $($table)*
        /// Mass on top of what `density` gives the shapes.
        mass: f32 = 1.0;
        /// Multiplies the project's gravity.
        gravity_scale: f32 = 1.0;
        /// How quickly movement slows, per second.
        linear_damping: f32;
        /// How quickly spin slows, per second.
        angular_damping: f32;
        /// Keeps a fast body from passing through a thin one.
        continuous_collision_detection | ccd: bool = true;
        /// Lets a body at rest drop out of the simulation until it is disturbed.
        can_sleep: bool = true;
        use body;
        use solid;
    } };
}

both! {
    /// A body that physics never moves, such as a floor or a wall.
    StaticBody2D, StaticBody3D {
        use body;
        use solid;
    }
}

both! {
    /// A body that only scripts move. It has no velocity, and forces do not act on it.
    CharacterBody2D, CharacterBody3D {
        use body;
        use solid;
    }
}

both! {
    /// A region that reports the rigid and character bodies in it, and blocks nothing.
    Area2D, Area3D {
        use body;
    }
}

declare! {
    /// A body that gravity, forces and contacts move.
    node RigidBody2D: Node2D {
        /// Units a second. Physics updates it at every fixed step.
        linear_velocity | velocity: Vector2;
        /// Radians a second, counter-clockwise. Physics updates it at every fixed step.
        angular_velocity: f32;
        /// Keeps the body from turning.
        lock_rotation: bool;
        use rigid;
    }
}

declare! {
    /// A body that gravity, forces and contacts move.
    node RigidBody3D: Node3D {
        /// Units a second. Physics updates it at every fixed step.
        linear_velocity | velocity: Vector3;
        /// Radians a second about each axis. Physics updates it at every fixed step.
        angular_velocity: Vector3;
        use rigid;
    }
}

declare! {
    /// Two bodies collide unless the mask of either shares a layer with the other's layers.
    record CollisionPolicy: Copy {
        /// The layers that the body is on.
        layers: BitMask = BitMask::ALL;
        /// The layers that the body passes through.
        mask: BitMask = BitMask::NONE;
    }
}

macro_rules! collision_policy {
    ($($Body:ident),+) => {$(
        impl $Body {
            /// The body's layers and mask together.
            #[inline]
            pub fn collision_policy(&self) -> CollisionPolicy {
                CollisionPolicy { layers: self.collision_layers, mask: self.collision_mask }
            }

            /// Sets the body's layers and mask together.
            #[inline]
            pub fn set_collision_policy(&mut self, policy: CollisionPolicy) {
                self.collision_layers = policy.layers;
                self.collision_mask = policy.mask;
            }
        }
    )+};
}

collision_policy!(StaticBody2D, RigidBody2D, CharacterBody2D, Area2D);
collision_policy!(StaticBody3D, RigidBody3D, CharacterBody3D, Area3D);
