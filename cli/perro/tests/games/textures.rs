//! Scripts make, write and save textures.

use crate::project::{MODES, PLAYGROUND};

#[test]
fn every_way_to_fill_a_texture_saves_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("texture.png");
    for mode in MODES {
        let vars = [("PICTURE", picture.to_str().unwrap())];
        let run = PLAYGROUND.play(mode, "textures/paint", 1, &vars);
        run.succeeds().prints(&[
            "from bytes: true",
            "before: false",
            "region: true",
            "outside: false",
            "whole: true",
            "short: true",
            "junk: true",
            "dropped: true",
            "again: true",
        ]);
        run.says_once("does not lie inside the texture");
        run.says_once("2 x 2 pixels take 16 bytes, not 8");
        run.says_once("the content is not an image");
    }
}
