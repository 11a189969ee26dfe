//! Calls whose device is absent.

use crate::project::{MODES, PLAYGROUND};

#[test]
fn each_absent_device_is_reported_once_and_the_game_goes_on() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "devices/absent", 4, &[]);
        for device in ["playing sound", "`Draw2D`", "the webcam"] {
            run.says_once(&format!("{device} is not available"));
        }
        run.succeeds().prints(&[
            "viewport Vector2(1920, 1080)",
            "42",
            "played false, webcam false",
            "played false, webcam false",
        ]);
    }
}
