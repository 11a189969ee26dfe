//! Sound, drawing, the display, cameras and microphones.
