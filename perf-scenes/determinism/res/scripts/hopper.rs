// The world lane: hops every three seconds.
use perro_api::prelude::*;

#[State]
struct Hopper {
    pub wait: u32,
}

lifecycle!({
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let wait = with_state_mut!(ctx.run, Hopper, ctx.id, |it| {
            it.wait = (it.wait + 1) % 180;
            it.wait
        });
        if wait == Some(0) {
            apply_impulse!(ctx.run, ctx.id, Vector2::new(0.0, 5.0));
            signal_emit!(ctx.run, signal!("hopped"), params![ctx.id, ctx.id]);
        }
    }
});
