//! Node types, each declared once.
