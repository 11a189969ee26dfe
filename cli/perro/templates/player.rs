// Turns the cube of main.scn, and makes it hop on the action `jump` of input_map.toml.
use perro_api::prelude::*;

#[State]
pub struct Player {
    rise: f32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let seconds = delta_time!(ctx.run);
        let jumps = action_pressed!(ctx.ipt, "jump");
        let rise = with_state_mut!(ctx.run, Player, ctx.id, |player| {
            player.rise = if jumps {
                7.0
            } else {
                player.rise - 14.0 * seconds
            };
            player.rise
        });
        with_base_node_mut!(ctx.run, Node3D, ctx.id, |node| {
            node.position.y = (node.position.y + rise.unwrap_or(0.0) * seconds).max(0.0);
            node.rotation *= Quaternion::from_euler_xyz(0.0, seconds, 0.0);
        });
    }
});
