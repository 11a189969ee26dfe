// The own lane: circles the middle, and turns.
use perro_api::prelude::*;

#[State]
struct Orbiter {
    pub velocity: Vector3,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = delta_time!(ctx.run);
        let at = get_local_pos_3d!(ctx.run, ctx.id).unwrap_or_default();
        let velocity = with_state_mut!(ctx.run, Orbiter, ctx.id, |it| {
            it.velocity = it.velocity * 0.99 + (Vector3::new(-at.z, 0.0, at.x) * 0.2 - at * 0.1) * dt;
            it.velocity
        });
        with_node_mut!(ctx.run, Node3D, ctx.id, |node| {
            node.position += velocity.unwrap_or_default() * dt;
            node.rotation = (node.rotation * Quaternion::from_euler_xyz(0.0, dt, 0.0)).normalized();
        });
    }
});
