//! Bakes a project into an archive and Rust statics.
