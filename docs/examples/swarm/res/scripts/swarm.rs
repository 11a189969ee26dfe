//! Makes the enemies, and gathers in each step what all of them need to know.
use crate::scripts::{danger::DangerMap, enemy::Enemy, flow::Flow, kinds::KINDS, ship::Ship, shot::Shot};
use perro_api::prelude::*;

/// How much faster each wave is than the first.
const PACE_PER_WAVE: f32 = 0.12;
/// The time at which the streams begin, chosen for its looks.
const OPENING: f32 = 11.0;

#[State]
pub struct Swarm {
    pub ship: NodeID,
    pub flow: Flow,
    danger: DangerMap,
    #[default = 1.0]
    pub pace: f32,
    #[default = 1]
    pub wave: u32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let texture = texture_load!(ctx.res, "res://art/enemy.svg");
        let flow = Flow { time: OPENING, goal: Vector2::ZERO, spin: 1.0 };
        with_state_mut!(ctx.run, Swarm, ctx.id, |swarm| swarm.flow = flow);
        let mut seeds = SeededRng::new(1);
        for (index, kind) in KINDS.iter().enumerate() {
            for _ in 0..kind.count {
                let node = spawn!(ctx.run, Sprite2D, "Enemy", tags!["enemy"], |it| {
                    (it.texture, it.additive) = (texture, true);
                });
                script_attach!(ctx.run, node, "res://scripts/enemy.rs");
                let enemy = Enemy::new(ctx.id, index, seeds.next_u32(), flow);
                with_state_mut!(ctx.run, Enemy, node, |it| *it = enemy);
            }
        }
    }

    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = fixed_delta_time!(ctx.run);
        let ship = with_state!(ctx.run, Swarm, ctx.id, |swarm| swarm.ship).unwrap_or_default();
        let goal = with_state!(ctx.run, Ship, ship, |ship| ship.at).unwrap_or_default();
        let circles = query_map!(ctx.run, all(tags["shot"]), |shot| with_state!(ctx.run, Shot, shot, |it| it.circle()));
        with_state_mut!(ctx.run, Swarm, ctx.id, |swarm| {
            // Each wave is faster than the last, and circles the other way.
            let spin = if swarm.wave % 2 == 1 { 1.0 } else { -1.0 };
            swarm.pace = 1.0 + (swarm.wave - 1) as f32 * PACE_PER_WAVE;
            swarm.flow.spin = approach(swarm.flow.spin, spin, dt);
            swarm.flow.time += dt * swarm.pace;
            swarm.flow.goal = goal;
            swarm.danger.clear();
            for circle in circles.into_iter().flatten() {
                swarm.danger.add(circle);
            }
        });
    }
});

impl Swarm {
    pub fn danger(&self) -> &DangerMap {
        &self.danger
    }
}
