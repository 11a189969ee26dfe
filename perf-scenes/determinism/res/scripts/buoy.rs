// One task moves the IK target by tweens, fades from clip to clip, and fires a flare in each round.
use perro_api::prelude::*;
use perro_api::task::*;
use perro_api::tween::*;

#[State]
struct Buoy {
    pub player: NodeID,
    pub target: NodeID,
    pub tip: NodeID,
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let (player, target, tip) = with_state!(ctx.run, Buoy, ctx.id, |it| (it.player, it.target, it.tip)).unwrap_or_default();
        let clips = [animation_load!(ctx.res, "res://prefabs/nod.panim"), animation_load!(ctx.res, "res://prefabs/sway.panim")];
        task_start!(ctx.run, ctx.id, async move |task| {
            for (round, clip) in (1..).zip(clips.into_iter().cycle()) {
                let goal = Vector3::new(0.0, 2.0, round as f32 % 3.0 - 1.0);
                let reach = Tween::new().to(target, |it: &mut Node3D| &mut it.position, goal, 0.4).ease(Ease::InOutSine);
                task.tween(task.with(|ctx| tween_start!(ctx.run, reach))).await;
                task.wait(task.id().index() as f32 % 7.0 * 0.05).await;
                task.with(|ctx| {
                    anim_player_cross_fade!(ctx.run, player, clip, 0.3);
                    let flare = get_child!(ctx.run, tip, "Flare").unwrap_or_default();
                    with_node_mut!(ctx.run, ParticleEmitter3D, flare, |it| it.active = true);
                    let height = get_global_pos_3d!(ctx.run, tip).unwrap_or_default().y;
                    signal_emit!(ctx.run, signal!("round"), params![height]);
                });
                task.signal(signal!("Flare_PARTICLES_FINISHED")).await;
            }
        });
    }
});
