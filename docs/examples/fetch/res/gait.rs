// Turns the dog's model the way it runs, and sets the weights of gait.panimtree.
use crate::dog::{Dog, RUN_SPEED, level};
use perro_api::prelude::*;

const TURN_RATE: f32 = 14.0;
const BLEND_RATE: f32 = 14.0;
const BARK_SECONDS: f32 = 0.4;

#[State]
#[derive(Clone, Copy)]
struct Gait {
    pub dog: NodeID,
    pub tree: NodeID,
    run: f32,
    jump: f32,
    bark: f32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        signal_connect!(ctx.run, ctx.id, signal!("barked"), func!("lift_head"));
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let Some(mut gait) = with_state!(ctx.run, Gait, ctx.id, |gait| *gait) else {
            return;
        };
        let Some(dog) = with_state!(ctx.run, Dog, gait.dog, |dog| *dog) else {
            return;
        };
        let dt = delta_time!(ctx.run);
        let speed = level(dog.velocity).length();
        gait.run = damp(gait.run, clamp01(speed / RUN_SPEED * 1.5), BLEND_RATE, dt);
        gait.jump = damp(gait.jump, f32::from(dog.airborne), BLEND_RATE, dt);
        gait.bark = approach(gait.bark, 0.0, dt / BARK_SECONDS);
        with_state_mut!(ctx.run, Gait, ctx.id, |state| *state = gait);

        let grounded = 1.0 - gait.jump;
        anim_tree_set_weight!(ctx.run, gait.tree, "Gait", "Idle", grounded * (1.0 - gait.run));
        anim_tree_set_weight!(ctx.run, gait.tree, "Gait", "Run", grounded * gait.run);
        anim_tree_set_weight!(ctx.run, gait.tree, "Gait", "Jump", gait.jump);
        anim_tree_set_weight!(ctx.run, gait.tree, "Voice", "Bark", gait.bark);

        with_node_mut!(ctx.run, Node3D, ctx.id, |model| {
            let ahead = if speed > 0.5 { dog.velocity } else { model.transform.forward() };
            // The nose goes up as it leaps, and down as it lands.
            let ahead = level(ahead).normalized() + Vector3::Y * (dog.velocity.y * 0.07);
            let facing = Quaternion::looking_at(ahead, Vector3::Y);
            model.rotation = model.rotation.slerped(facing, damp(0.0, 1.0, TURN_RATE, dt));
        });
    }
});

methods!({
    pub fn lift_head(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Gait, ctx.id, |gait| gait.bark = 1.0);
    }
});
