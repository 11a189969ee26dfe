//! What game scripts import.
