// Shared lane: reads another node's world position, casts a ray, moves, and queues a signal.
use perro_api::prelude::*;

#[State]
struct Follower {
    pub leader: NodeID,
}

lifecycle!({
    #[parallel]
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let leader = with_state!(ctx.run, Follower, ctx.id, |s| s.leader).unwrap();
        let goal = get_global_pos_3d!(ctx.run, leader).unwrap();
        with_node_mut!(ctx.run, Node3D, ctx.id, |node| {
            node.position = node.position.lerped(goal, 0.1);
        });
        let (above, down) = (Vector3::new(0.0, 5.0, 0.0), Vector3::new(0.0, -1.0, 0.0));
        if physics_raycast_3d!(ctx.run, above, down, 10.0).is_some() {
            signal_emit!(ctx.run, signal!("grounded"), params![1_u32]);
        }
    }
});
