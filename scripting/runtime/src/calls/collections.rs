//! Batches of nodes that a script describes.
