// Prints what it knows of the screen, and what drawing costs.
use perro_api::prelude::*;

#[State]
struct Reporter {}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let size = get_viewport_size!(ctx.res);
        println!("viewport={}x{}", size.x, size.y);
        window_set_title!(ctx.run, "Unseen");
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        ctx.res.Draw2D().circle(Vector2::ZERO, 50.0, [1.0; 4]);
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        let (cost, hdr) = (profiling!(ctx.run), hdr_status!(ctx.res));
        println!("timed={} draws={}", !cost.graphics_time.is_zero(), cost.draw_calls_2d);
        println!("scene_hdr={} hdr={}", hdr.scene_hdr, hdr.active);
    }
});
