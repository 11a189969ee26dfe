//! The nodes that push the rigid bodies around them.

use perro_math::{Vector2, Vector3};

use super::groups::collision_layers;
use super::{Node2D, Node3D};
use crate::declare::{declare, words};

words! {
    /// The direction in which an emitter pushes.
    pub enum PhysicsForceProfile {
        /// Up.
        Lift = lift,
        /// Away from the emitter, as an impulse.
        Explosion = explosion,
        /// Along the first of `vectors`, or +X if there is none.
        Current = current,
        /// Around the emitter, and a little towards it.
        Vortex = vortex,
        /// Along `vectors`, which are spread from the centre to the rim. There is no falloff.
        Custom = custom,
    }
}

macro_rules! emitter {
    ($($table:tt)*) => { declare! { $($table)*
        /// Whether the emitter pushes.
        enabled: bool = true;
        /// How far it reaches.
        radius | range: f32 = 8.0;
        /// The push at the centre.
        strength | intensity: f32 = 1.0;
        /// The exponent by which the push fades towards the rim.
        falloff: f32 = 1.0;
        /// The seconds that it lasts. 0 is for ever.
        duration: f32;
        /// The seconds that it has run. Set it to 0 to fire again.
        script age: f32;
        /// Whether it pushes rigid bodies.
        affect_bodies | bodies: bool = true;
        /// Whether it stirs water.
        affect_water | water: bool = true;
        use collision_layers;
    } };
}

declare! {
    /// Pushes the rigid bodies whose origins are within its radius.
    node PhysicsForceEmitter2D: Node2D {
        /// The direction of the push.
        profile: PhysicsForceProfile;
        /// Gives one impulse in place of a lasting force.
        pulse: bool;
        /// The directions of the `current` and `custom` profiles.
        vectors | forces: Vec<Vector2>;
        use emitter;
    }
}

declare! {
    /// Pushes the rigid bodies whose origins are within its radius.
    node PhysicsForceEmitter3D: Node3D {
        /// The direction of the push.
        profile: PhysicsForceProfile = PhysicsForceProfile::Explosion;
        /// Gives one impulse in place of a lasting force.
        pulse: bool = true;
        /// The directions of the `current` and `custom` profiles.
        vectors | forces: Vec<Vector3>;
        use emitter;
    }
}
