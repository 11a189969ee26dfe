//! A scene instances a model, and a script asks what the model holds.

use crate::project::{MODES, PLAYGROUND};

#[test]
fn a_model_is_instanced_inspected_and_converted() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "models/yard", 1, &[]);
        run.succeeds().prints(&[
            "meshes 1 nodes 3",
            "textures Some(0)",
            "height Some(2.0)",
            "two sides true",
            "frame 30 true",
            "`res://models/cart.gltf` has no material 1; it has 1",
        ]);
    }
}
