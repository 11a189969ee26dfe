// Walks its node round a circle.
use perro_api::prelude::*;

#[State]
pub struct Circler {
    pub centre: Vector3,
    pub phase: f32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let time = elapsed_time!(ctx.run);
        let (centre, phase) = with_state!(ctx.run, Circler, ctx.id, |s| (s.centre, s.phase)).unwrap_or_default();
        let (sin, cos) = (time + phase).sin_cos();
        set_local_pos_3d!(ctx.run, ctx.id, centre + Vector3::new(cos, 0.0, sin) * 0.4);
    }
});
