//! Clips, blend trees and skeletons.
