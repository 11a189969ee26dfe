// Prints the clock in every frame.
use perro_api::prelude::*;

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let (delta, step) = (delta_time!(ctx.run), fixed_delta_time!(ctx.run));
        let (elapsed, fps) = (elapsed_time!(ctx.run), fps!(ctx.run));
        println!("delta={delta} step={step} elapsed={elapsed} fps={fps}");
    }
});
