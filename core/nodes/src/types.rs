//! The node structs and the types of their fields: all that scripts see of this crate.

mod audio;
mod bodies;
mod cameras;
mod forces;
mod forms;
mod frames;
mod groups;
mod joints;
mod lights;
mod meshes;

mod projection;
mod shapes;
mod shapes_2d;
mod spatial;
mod sprites;
mod tiles;
mod ui;

pub use self::{
    audio::*, bodies::*, cameras::*, forces::*, frames::*, joints::*, lights::*, meshes::*,
    projection::*, shapes::*, shapes_2d::*, spatial::*, sprites::*, tiles::*, ui::*,
};
