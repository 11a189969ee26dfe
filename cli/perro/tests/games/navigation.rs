//! Scripts make navigation meshes, and find paths from a parallel hook.

use crate::project::{MODES, PLAYGROUND};

#[test]
fn a_rewritten_mesh_is_walked_from_a_parallel_hook() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "navigation/walker", 10, &[]);
        run.succeeds().prints(&[
            "apart Failed",
            "linked true",
            "emptied false",
            "dropped true",
            "gone None",
            "bad bytes true",
            "walked 4 points, 10",
        ]);
        run.says_once("the mesh has no triangles");
        run.says_once("<bytes>.pnav:1:1");
        run.says_once("a path query skips");
    }
}
