// Turns the mouse, the keys and a stick into the place where the player wants their mallet.
use perro_api::prelude::*;

const KEY_SPEED: f32 = 1100.0;

pub fn steer<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, aim: Vector2, rink: NodeID) -> Vector2 {
    if mouse_delta!(ctx.ipt) != Vector2::ZERO {
        let cursor = screen_to_world_2d!(ctx.run, mouse_position!(ctx.ipt));
        return to_local_point_2d!(ctx.run, rink, cursor).unwrap_or(aim);
    }
    aim + action_vector!(ctx.ipt, "left", "right", "down", "up") * KEY_SPEED * delta_time!(ctx.run)
}
