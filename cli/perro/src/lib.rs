//! The perro command.
