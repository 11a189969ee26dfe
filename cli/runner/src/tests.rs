//! Draws scenes that have no scripts, in this process, and looks at the pictures.

mod flat;
mod frames;
mod lights;
mod looks;
mod meshes;
mod poses;
mod post;
mod reload;
mod rig;
mod sound;
mod ui;
mod views;
