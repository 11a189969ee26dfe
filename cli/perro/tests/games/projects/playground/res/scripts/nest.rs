// Loads the scene that it is in.
use perro_api::prelude::*;

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let _ = scene_load!(ctx.run, "res://nest.scn");
    }
});
