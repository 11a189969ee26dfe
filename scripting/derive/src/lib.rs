//! The Variant derive.
