//! What the renderer draws, on whatever adapter there is.

mod stage;
