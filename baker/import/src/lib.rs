//! Turns source files into baked assets.
