//! The types of each area of the API, sorted by the public modules that they appear in.

mod animation;
mod capture;
mod devices;
mod documents;
mod meshes;
mod models;
mod navigation;
mod textures;

pub(crate) mod prelude {
    pub use super::{
        capture::prelude::*, devices::prelude::*, documents::prelude::*, meshes::prelude::*,
        models::prelude::*, navigation::prelude::*,
    };
}

pub(crate) mod run {
    pub use super::{
        animation::run::*, capture::run::*, devices::run::*, documents::run::*, meshes::run::*,
        navigation::run::*,
    };
}

pub(crate) mod res {
    pub use super::{
        animation::res::*, devices::res::*, documents::res::*, meshes::res::*, models::res::*,
        navigation::res::*, textures::res::*,
    };
}
