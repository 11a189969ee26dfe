//! The node structs and the types of their fields: all that scripts see of this crate.

mod audio;
mod bodies;
mod cameras;
mod groups;
mod lights;
mod meshes;
mod projection;
mod shapes;
mod spatial;
mod sprites;

pub use self::{
    audio::*, bodies::*, cameras::*, lights::*, meshes::*, projection::*, shapes::*, spatial::*,
    sprites::*,
};
