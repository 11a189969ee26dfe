//! Plays behind the title: runs to the right, and feels its way with rays and a query.
use super::motion::Intent;
use perro_api::prelude::*;

/// How far ahead it looks for the next step, for a wall, and for both ends of a place to land.
const STEP: f32 = 12.0;
const WALL: f32 = 22.0;
const LANDING: [f32; 2] = [60.0, 84.0];
/// The middle and the size of the box in which a danger calls for a jump.
const DANGER: (Vector2, Vector2) = (Vector2::new(20.0, 0.0), Vector2::new(32.0, 16.0));

pub fn decide<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, velocity: Vector2) -> Intent {
    let at = get_global_pos_2d!(ctx.run, ctx.id).unwrap_or_default();
    let solids = PhysicsQueryFilter { include_areas: false, exclude_nodes: vec![ctx.id], ..Default::default() };
    let mut hits =
        |from, direction, reach| physics_raycast_2d!(ctx.run, at + from, direction, reach, solids.clone()).is_some();
    let wall = hits(Vector2::ZERO, Vector2::X, WALL);
    let mut ground = |ahead| hits(Vector2::new(ahead, 32.0), -Vector2::Y, 160.0);
    let (below, gap, landing) = (ground(0.0), !ground(STEP), LANDING.into_iter().all(&mut ground));
    let danger = query_first!(ctx.run, all(tags["danger"], within[at + DANGER.0, DANGER.1])).is_some();

    let on_floor = physics_is_on_floor!(ctx.run, ctx.id);
    let waits = gap && if on_floor { !landing } else { below && velocity.y < 0.0 };
    let jump_pressed = on_floor && (wall || danger || (gap && landing));
    Intent { steer: if waits { 0.0 } else { 1.0 }, jump_pressed, jump_held: true }
}
