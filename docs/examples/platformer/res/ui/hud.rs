//! Keeps the score of a run, and shows it.
use crate::save::{Record, clock};
use perro_api::prelude::*;

#[State]
pub struct Hud {
    millis: f32,
    caught: i64,
    total: usize,
}

impl Hud {
    pub fn record(&self) -> Record {
        Record { millis: self.millis as i64, fireflies: self.caught }
    }
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let total = query!(ctx.run, all(name["Firefly"])).len();
        with_state_mut!(ctx.run, Hud, ctx.id, |hud| hud.total = total);
        signal_connect_pairs!(
            ctx.run,
            ctx.id,
            [("Firefly_Entered", "count"), ("hero_hurt", "lose_heart"), ("Home_Entered", "stop")]
        );
    }

    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = fixed_delta_time!(ctx.run);
        with_state_mut!(ctx.run, Hud, ctx.id, |hud| hud.millis += dt * 1000.0);
        let Some((run, total)) = with_state!(ctx.run, Hud, ctx.id, |hud| (hud.record(), hud.total)) else { return };
        super::menu::write(ctx, "Clock", clock(run.millis));
        super::menu::write(ctx, "Caught", format!("{}/{total}", run.fireflies));
    }
});

methods!({
    pub fn count(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Hud, ctx.id, |hud| hud.caught += 1);
    }

    pub fn lose_heart(&self, ctx: &mut ScriptContext<'_, API>, left: u32) {
        let heart = find_node!(ctx.run, ctx.id, format!("Heart{left}")).unwrap_or_default();
        with_node_mut!(ctx.run, UiImage, heart, |it| it.tint = color!("#606090C0"));
    }

    pub fn stop(&self, ctx: &mut ScriptContext<'_, API>) {
        script_set_fixed_update_enabled!(ctx.run, ctx.id, false);
    }
});
