//! Meshes, materials and mesh queries, as a script sees them.

use crate::project::{MODES, PLAYGROUND};

#[test]
fn each_call_answers_and_what_is_not_valid_is_reported() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "meshes/survey", 3, &[]);
        run.succeeds().prints(&[
            "parallel Some(7.0)",
            "rays 1 [0.25, 0.5, 0.0] [0.0, 1.0, 0.0] None",
            "material true None",
            "spot Some([-0.5, 2.0, 0.0])",
            "regions 2 [-5.0, 0.0, -1.0]",
            "data 1.5 1.5 12",
            "no mesh [None, None] false",
            "shared true, broken true false",
            "bytes Some(3) true",
            "ready true true false",
            "custom res://glow.wgsl F32(3.0)",
            "materials true true true",
        ]);
        run.says("an index names no vertex").says("not valid glTF");
        run.says_once("more than 16 vertex modifiers");
    }
}
