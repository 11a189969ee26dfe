// Fills the scene with wanderers, and plans their next wave now and then.
use perro_api::prelude::*;

const WANDERERS: u32 = 5_000;

#[State]
struct Director {
    frame: u32,
    plan: u64,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        for i in 0..WANDERERS {
            let id = create_node!(ctx.run, Node2D);
            set_local_pos_2d!(ctx.run, id, Vector2::new((i % 100) as f32, (i / 100) as f32));
            script_attach!(ctx.run, id, "res://scripts/wanderer.rs");
        }
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Director, ctx.id, |s| {
            s.frame += 1;
            if s.frame % 100 == 0 {
                bench_begin!("planning");
                // Fault: all the planning is done in one frame.
                for step in 0..15_000_000 {
                    s.plan = (s.plan ^ step).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(9);
                }
                bench_end!("planning");
            }
            if s.frame == 150 {
                bench_point!("</script><b>a marker is only text");
            }
        });
    }
});
