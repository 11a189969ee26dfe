//! [`DeriveVariant`](crate::DeriveVariant) for the standard library's types.
//!
//! A container passes the origin on to its items, which is what makes scenes lenient at any depth.

mod maps;
mod sequences;
mod simple;
mod wrappers;
