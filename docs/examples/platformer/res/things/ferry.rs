//! A moving platform. The character controller takes its riders along.
use perro_api::prelude::*;

const REACH: f32 = 48.0;
const CROSSING_SECONDS: f32 = 2.2;

#[State]
struct Ferry {
    seconds: f32,
}

lifecycle!({
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = fixed_delta_time!(ctx.run);
        let share = with_state_mut!(ctx.run, Ferry, ctx.id, |ferry| {
            ferry.seconds += dt;
            smoothstep(0.0, CROSSING_SECONDS, ping_pong(ferry.seconds, CROSSING_SECONDS))
        });
        set_local_pos_2d!(ctx.run, ctx.id, Vector2::new(lerp(-REACH, REACH, share.unwrap_or_default()), 0.0));
    }
});
