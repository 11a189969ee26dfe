//! Runs the real `perro` program on the games in `projects/`, and runs what it builds.
//!
//! The first run compiles the engine into a cache under Cargo's `target/tmp`, which takes minutes.
//! Later runs compile only what changed.
#![cfg(target_os = "linux")]

mod animation;
mod bench;
mod building;
mod capture;
mod conformance;
mod content;
mod desktop;
mod devices;
mod dlc;
mod examples;
mod files;
mod frames;
mod lanes;
mod manual;
mod menu;
mod meshes;
mod models;
mod navigation;
mod process;
mod project;
mod reload;
mod replay;
mod scripts;
mod steam;
mod textures;
mod tools;
mod variants;
mod window;
mod yardstick;
