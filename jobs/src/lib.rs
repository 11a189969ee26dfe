//! The worker pool and the frame graph.
