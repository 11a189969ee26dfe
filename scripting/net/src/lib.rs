//! Networking for scripts.
