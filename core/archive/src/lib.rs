//! The asset archive and its reader.
