//! Tests of the declared types.
