// Saves a large file of one letter in every frame, and tells if it ever reads back anything else.
use perro_api::prelude::*;

const SIZE: usize = 1 << 20;

lifecycle!({
    fn on_update(&self, _ctx: &mut ScriptContext<'_, API>) {
        let letter = std::env::var("LETTER").unwrap().as_bytes()[0];
        if let Err(error) = FileMod::save_bytes("user://slot.sav", &vec![letter; SIZE]) {
            println!("failed: {error}");
        }
        let saved = FileMod::load_bytes("user://slot.sav").unwrap();
        let is_whole = saved == vec![saved[0]; SIZE];
        println!("{} {}", if is_whole { "whole" } else { "torn" }, saved[0] as char);
    }
});
