//! Skeletons, trees and players, as a script sees them.

use crate::project::{MODES, PLAYGROUND};

#[test]
fn bones_and_slots_are_ready_in_on_init_and_a_new_clip_leaves_the_other_slots_alone() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "animation/rigs", 4, &[]);
        run.is_clean().prints(&[
            "bones Some(2) 2 1",
            "clip leap 1",
            "calls true false",
            "One at 7.0 0.0",
            "Two at 1.0 0.0",
            "Three at 8.0 0.0",
            "Grip at 10.0 5.0",
        ]);
    }
}
