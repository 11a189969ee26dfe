//! Turns the scripts of a project into a crate.
