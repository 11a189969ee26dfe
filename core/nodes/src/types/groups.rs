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

pub(super) use {flips_2d, flips_3d};
