//! Turns drawn frames into picture and video files.
