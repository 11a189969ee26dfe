// Hangs on the dog's head bone. It picks toys up, tosses them into the basket, and barks.
use perro_api::prelude::*;

const TOSS_SECONDS: f32 = 0.6;
const BARK_RANGE: f32 = 4.0;
const BARK_IMPULSE: f32 = 5.0;

#[State]
pub struct Mouth {
    pub toy: NodeID,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        signal_connect_pairs!(
            ctx.run,
            ctx.id,
            [("Nose_Occupied", "grab"), ("Basket_Occupied", "deliver"), ("barked", "bark")]
        );
    }
});

methods!({
    pub fn grab(&self, ctx: &mut ScriptContext<'_, API>, _nose: NodeID, toy: NodeID) {
        let is_free = with_state!(ctx.run, Mouth, ctx.id, |mouth| mouth.toy.is_nil());
        if is_free != Some(true) || !has_tag!(ctx.run, toy, "lost") {
            return;
        }
        with_state_mut!(ctx.run, Mouth, ctx.id, |mouth| mouth.toy = toy);
        tag_remove!(ctx.run, toy, "lost");
        script_detach!(ctx.run, toy);
        reparent!(ctx.run, ctx.id, toy);
        with_node_mut!(ctx.run, RigidBody3D, toy, |toy| {
            toy.enabled = false;
            toy.transform = Transform3D::IDENTITY;
        });
        audio_play!(ctx.res, Audio { volume: 0.4, ..Audio::new("res://sounds/grab.wav") });
    }

    pub fn deliver(&self, ctx: &mut ScriptContext<'_, API>, basket: NodeID) {
        let toy = with_state_mut!(ctx.run, Mouth, ctx.id, |mouth| std::mem::take(&mut mouth.toy));
        let Some(toy) = toy.filter(|toy| !toy.is_nil()) else {
            return;
        };
        let from = get_global_pos_3d!(ctx.run, toy).unwrap_or_default();
        let to = get_global_pos_3d!(ctx.run, basket).unwrap_or_default();
        let toss = physics_solve_velocity_to_target_3d!(ctx.run, from, to, TOSS_SECONDS);
        reparent!(ctx.run, basket, toy);
        with_node_mut!(ctx.run, RigidBody3D, toy, |toy| {
            toy.enabled = true;
            toy.linear_velocity = toss.unwrap_or_default();
        });
        let confetti = get_child!(ctx.run, basket, "Confetti").unwrap_or_default();
        with_node_mut!(ctx.run, ParticleEmitter3D, confetti, |it| it.active = true);
        audio_play!(ctx.res, Audio { volume: 0.5, ..Audio::new("res://sounds/fetched.wav") });
        signal_emit!(ctx.run, signal!("fetched"));
    }

    pub fn bark(&self, ctx: &mut ScriptContext<'_, API>) {
        audio_play!(ctx.res, Audio { volume: 0.6, ..Audio::new("res://sounds/bark.wav") });
        let at = get_global_pos_3d!(ctx.run, ctx.id).unwrap_or_default();
        for thing in query!(ctx.run, all(tags["loose"])) {
            let away = get_global_pos_3d!(ctx.run, thing).unwrap_or_default() - at;
            let strength = BARK_IMPULSE * (1.0 - away.length() / BARK_RANGE);
            if strength > 0.0 {
                apply_impulse!(ctx.run, thing, (away.normalized() + Vector3::Y) * strength);
            }
        }
    }
});
