//! The pick-up, which mends the shield and gives a blast. Once taken, it comes back elsewhere.
use crate::scripts::{ship::Ship, sound};
use perro_api::prelude::*;

const REACH: f32 = 60.0;
const AWAY_SECONDS: f32 = 5.0;
/// It appears on an ellipse of half this size.
const RING: Vector2 = Vector2::new(640.0, 330.0);

#[State]
struct Pickup {
    pub ship: NodeID,
    away: f32,
    rng: SeededRng,
}

lifecycle!({
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = fixed_delta_time!(ctx.run);
        let ship = with_state!(ctx.run, Pickup, ctx.id, |it| it.ship).unwrap_or_default();
        let ship = with_state!(ctx.run, Ship, ship, |it| *it).unwrap_or_default();
        let mut at = get_local_pos_2d!(ctx.run, ctx.id).unwrap_or_default();
        let is_touched = ship.shield > 0.0 && ship.at.distance_to(at) < REACH;
        let state = with_state_mut!(ctx.run, Pickup, ctx.id, |it| {
            it.away -= dt;
            let is_taken = is_touched && it.away <= 0.0;
            if is_taken {
                it.away = AWAY_SECONDS;
                at = (at / RING).normalized().rotated(it.rng.next_range(1.5, 4.8)) * RING;
            }
            (is_taken, it.away)
        });
        let (is_taken, away) = state.unwrap_or_default();
        with_base_node_mut!(ctx.run, Node2D, ctx.id, |node| {
            node.position = at;
            node.rotation += dt;
            node.scale = Vector2::splat(0.5 * smoothstep(0.0, 0.3, -away));
        });
        if is_taken {
            sound::play(ctx, "res://sounds/pickup.wav");
            signal_emit!(ctx.run, signal!("pickup_taken"));
        }
    }
});
