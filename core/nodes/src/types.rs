//! The node structs and the types of their fields: all that scripts see of this crate.

mod acoustics;
mod animation;
mod audio;
mod bodies;
mod buttons_2d;
mod cameras;
mod forces;
mod forms;
mod frames;
mod groups;
mod joints;
mod labels;
mod lights;
mod lights_2d;
mod meshes;
mod multimesh;
mod particles;
mod polygons;
mod post;
mod post_set;
mod skeletons;
mod sky;
mod streams;
mod water;
mod water_look;

mod projection;
mod shapes;
mod shapes_2d;
mod spatial;
mod sprites;
mod tiles;
mod ui;

pub use self::{
    acoustics::*, animation::*, audio::*, bodies::*, buttons_2d::*, cameras::*, forces::*,
    frames::*, joints::*, labels::*, lights::*, lights_2d::*, meshes::*, multimesh::*,
    particles::*, polygons::*, post::*, post_set::*, projection::*, shapes::*, shapes_2d::*,
    skeletons::*, sky::*, spatial::*, sprites::*, streams::*, tiles::*, ui::*, water::*,
    water_look::*,
};
