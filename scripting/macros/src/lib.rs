//! The State, lifecycle and methods macros.
