//! Runs the yardstick beside its peers.
