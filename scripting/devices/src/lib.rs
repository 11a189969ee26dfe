//! The values that calls for sound, display, cameras and microphones take.
