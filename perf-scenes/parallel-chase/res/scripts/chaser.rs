// The yardstick's chaser, with its hook in the shared lane.
use perro_api::prelude::*;

#[State]
pub struct ChaserState {
    #[default = NodeID::nil()]
    pub target: NodeID,
}

lifecycle!({
    #[parallel]
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = delta_time!(ctx.run);
        let target = with_state!(ctx.run, ChaserState, ctx.id, |s| s.target).unwrap_or_default();
        let Some(goal) = with_node!(ctx.run, Node3D, target, |node| node.position) else {
            return;
        };
        with_node_mut!(ctx.run, Node3D, ctx.id, |node| {
            node.position.x += (goal.x - node.position.x) * dt * 0.1;
            node.position.y += (goal.y - node.position.y) * dt * 0.1;
            node.position.z += (goal.z - node.position.z) * dt * 0.1;
        });
    }
});
