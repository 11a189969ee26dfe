// The shared lane: flies to a crate over whatever lies below, kicks it, and flies home.
use perro_api::prelude::*;

#[State]
struct Hunter {
    pub prey: NodeID,
    pub home: NodeID,
    pub is_returning: bool,
}

lifecycle!({
    #[parallel]
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let Some((prey, home, is_returning)) = with_state!(ctx.run, Hunter, ctx.id, |it| (it.prey, it.home, it.is_returning))
        else {
            return;
        };
        let at = get_global_pos_3d!(ctx.run, ctx.id).unwrap_or_default();
        let Some(goal) = get_global_pos_3d!(ctx.run, if is_returning { home } else { prey }) else { return };
        let is_low = physics_raycast_3d!(ctx.run, at, Vector3::new(0.0, -1.0, 0.0), 0.5).is_some();
        let way = goal - at + Vector3::new(0.0, if is_low { 1.0 } else { 0.0 }, 0.0);
        let step = way.normalized() * 10.0 * delta_time!(ctx.run);
        set_local_pos_3d!(ctx.run, ctx.id, at + step);
        if way.length() < 1.5 {
            with_state_mut!(ctx.run, Hunter, ctx.id, |it| it.is_returning = !is_returning);
            if !is_returning {
                apply_impulse!(ctx.run, prey, Vector3::new(0.0, 3.0, 0.0));
                signal_emit!(ctx.run, signal!("caught"), params![ctx.id, prey]);
            }
        }
    }
});
