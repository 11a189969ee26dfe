//! Keeps Rapier in step with the node columns.
