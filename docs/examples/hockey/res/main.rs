// One project, two programs: with no window it is the server, and with one it is the client.
use perro_api::prelude::*;

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let scene = match is_headless!(ctx.run) {
            true => "res://server/server.scn",
            false => "res://client/client.scn",
        };
        scene_load!(ctx.run, scene).expect("both scenes are part of the game");
    }
});
