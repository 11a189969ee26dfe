//! Source text and located diagnostics.
