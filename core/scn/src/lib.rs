//! The scene file grammar and instancing.
