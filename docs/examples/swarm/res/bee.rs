// Reads another node and emits a signal, so it asks for the shared lane with `#[parallel]`.
use perro_api::prelude::*;

const REACH: f32 = 12.0;

#[State]
pub struct Bee {
    pub flower: NodeID,
    pub agility: f32,
    velocity: Vector2,
    fed: bool,
}

lifecycle!({
    #[parallel]
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = delta_time_capped!(ctx.run, 0.05);
        let flower = with_state!(ctx.run, Bee, ctx.id, |bee| bee.flower).unwrap_or_default();
        let (Some(goal), Some(at)) = (get_global_pos_2d!(ctx.run, flower), get_local_pos_2d!(ctx.run, ctx.id)) else {
            return;
        };
        let flight = with_state_mut!(ctx.run, Bee, ctx.id, |bee| {
            bee.velocity += (at.direction_to(goal) * bee.agility - bee.velocity * 0.6) * dt;
            let feeds = !bee.fed && at.distance_to(goal) < REACH;
            bee.fed |= feeds;
            (bee.velocity, feeds)
        });
        let (velocity, feeds) = flight.unwrap_or_default();
        set_local_pos_2d!(ctx.run, ctx.id, at + velocity * dt);
        if feeds {
            signal_emit!(ctx.run, signal!("bee_fed"));
        }
    }
});
