//! Rows that types in several files share, for `use` in a declaration.

macro_rules! flips_2d {
    ($($table:tt)*) => { declare! { $($table)*
        /// Mirrors left and right.
        flip_x | flip_h | mirror_x: bool;
        /// Mirrors top and bottom.
        flip_y | flip_v | mirror_y: bool;
    } };
}

macro_rules! flips_3d {
    ($($table:tt)*) => { $crate::types::groups::flips_2d! { $($table)*
        /// Mirrors front and back.
        flip_z | mirror_z: bool;
    } };
}

macro_rules! collision_layers {
    ($($table:tt)*) => { declare! { $($table)*
        /// The physics layers that it is on.
        collision_layers: perro_math::BitMask = perro_math::BitMask::ALL;
        /// The physics layers that it ignores.
        collision_mask: perro_math::BitMask = perro_math::BitMask::NONE;
    } };
}

pub(super) use {collision_layers, flips_2d, flips_3d};
