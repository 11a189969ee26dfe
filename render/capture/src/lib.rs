//! Reads frames back and writes pictures and videos.
