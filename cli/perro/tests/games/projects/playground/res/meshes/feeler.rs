// Searches its own node from the parallel lane.
use perro_api::prelude::*;

#[State]
struct Feeler {
    pub gap: f32,
}

lifecycle!({
    #[parallel]
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let point = Vector3::new(-4.0, 9.0, 0.0);
        let hit = mesh_instance_surface_at_global_point_3d!(ctx.run, ctx.id, point);
        let gap = hit.map_or(-1.0, |hit| hit.distance);
        with_state_mut!(ctx.run, Feeler, ctx.id, |feeler| feeler.gap = gap);
    }
});
