// Makes the bees, and reports on them once a second. It runs in the world lane.
use perro_api::prelude::*;
use std::time::Duration;

const SIZE: Vector2 = Vector2::new(1920.0, 1080.0);

#[State]
struct Meadow {
    pub bees: u32,
    pub seconds: u32,
    pub flower: NodeID,
    fed: u32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let (bees, flower) = with_state!(ctx.run, Meadow, ctx.id, |s| (s.bees, s.flower)).unwrap_or_default();
        let texture = texture_load!(ctx.res, "res://bee.svg");
        let mut rng = SeededRng::new(1);
        for _ in 0..bees {
            let at = Vector2::new(rng.next_11(), rng.next_11()) * SIZE * 0.5;
            let bee = spawn!(ctx.run, Sprite2D, |bee| (bee.position, bee.texture) = (at, texture));
            script_attach!(ctx.run, bee, "res://bee.rs");
            set_var!(ctx.run, bee, var!("flower"), variant!(flower));
            set_var!(ctx.run, bee, var!("agility"), variant!(rng.next_range_f32(200.0, 900.0)));
        }
        signal_connect_pairs!(ctx.run, ctx.id, [("bee_fed", "count_meal"), ("second_finished", "report")]);
        timer_start!(ctx.run, Duration::from_secs(1), "second");
    }
});

methods!({
    pub fn count_meal(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Meadow, ctx.id, |s| s.fed += 1);
    }

    pub fn report(&self, ctx: &mut ScriptContext<'_, API>) {
        let fps = fps!(ctx.run);
        let more = with_state_mut!(ctx.run, Meadow, ctx.id, |s| {
            log_print!("{} of {} bees have reached the flower; {fps:.0} frames a second", s.fed, s.bees);
            s.seconds = s.seconds.saturating_sub(1);
            s.seconds > 0
        });
        if more == Some(true) {
            timer_start!(ctx.run, Duration::from_secs(1), "second");
        } else {
            close_app!(ctx.run);
        }
    }
});
