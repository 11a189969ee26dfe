//! The dynamic value type.
