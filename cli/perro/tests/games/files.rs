//! Scripts see the same files in dev and in a shipped game.

use crate::project::{MODES, Mode, PLAYGROUND};

#[test]
fn files_are_listed_without_their_parts_and_an_original_that_did_not_ship_says_so() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "files/list", 1, &[]);
        run.succeeds().prints(&[
            "dot.svg list.rs list.scn named.gltf unnamed.gltf",
            "part: false",
            "{ \"a",
            "<svg",
            match mode {
                Mode::Dev => "{ \"a",
                _ => "way out: true",
            },
        ]);
    }
}
