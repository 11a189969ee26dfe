//! Assets in the form that a game reads in place.
