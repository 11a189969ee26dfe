//! Reads project.toml and deps.toml.
