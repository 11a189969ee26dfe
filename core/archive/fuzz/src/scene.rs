//! Any text gives a scene or an error, and its messages can be shown. What follows the byte 1 is
//! the text of every template that the scene names.
#![no_main]

use perro_source::{Source, Warnings};

const MAIN: &str = "res://main.scn";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let end = input.iter().position(|&byte| byte == 1);
    let (main, template) = end.map_or((input, input), |end| (&input[..end], &input[end + 1..]));
    let read = |path: &str| Source::decode(path, if path == MAIN { main } else { template });
    let mut notes = Vec::new();
    let scene = perro_scn::load(MAIN, &read, &mut Warnings::new(&mut notes));
    notes.extend(scene.err());
    notes.iter().for_each(|note| drop(note.to_string()));
});
