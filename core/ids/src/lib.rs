//! IDs, name hashes and resource paths.
