// Own lane: wanders and turns by its own state, in both update hooks.
use perro_api::prelude::*;

#[State]
pub struct Drifter {
    pub seed: u32,
    pub velocity: Vector3,
    pub beacon: bool,
}

lifecycle!({
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let step = fixed_delta_time!(ctx.run);
        let at = get_local_pos_3d!(ctx.run, ctx.id).unwrap_or_default();
        with_state_mut!(ctx.run, Drifter, ctx.id, |s| {
            s.seed = rand_u32(s.seed + 1);
            let (x, y, z) = rand_unit_vec3(s.seed);
            s.velocity += (Vector3::new(x, y, z) * 9.0 - at.normalized()) * step;
        });
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let delta = delta_time!(ctx.run);
        let state = with_state!(ctx.run, Drifter, ctx.id, |s| (s.velocity, s.beacon));
        let (velocity, beacon) = state.unwrap_or_default();
        with_node_mut!(ctx.run, Node3D, ctx.id, |node| {
            node.position += velocity * delta;
            node.rotation.rotate_y(velocity.x * delta);
        });
        if beacon {
            std::hint::black_box(Vec::<u8>::with_capacity(crate::heap::BEACON));
        }
    }
});
