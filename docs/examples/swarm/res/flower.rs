// Touches only its own node, so the engine picks the own lane for it.
use perro_api::prelude::*;

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let time = elapsed_time!(ctx.run);
        let at = Vector2::new(ping_pong(time * 300.0, 1200.0) - 600.0, ping_pong(time * 220.0, 400.0) - 200.0);
        set_local_pos_2d!(ctx.run, ctx.id, at);
    }
});
