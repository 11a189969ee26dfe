// A lost toy gives itself away: it calls every few seconds, and answers a bark.
use perro_api::prelude::*;

const EARSHOT: f32 = 34.0;
const VOLUME: f32 = 0.7;
/// The share of its period that a toy takes to answer, so that they answer one by one.
const ANSWER_DELAY: f32 = 0.3;
const BUBBLE_SECONDS: f32 = 1.4;

#[State]
struct Toy {
    pub sound: String,
    pub word: String,
    /// The seconds between its calls. No two toys have the same, so their calls drift apart.
    pub period: f32,
    pub bubble: NodeID,
    since_call: f32,
    answering: bool,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        signal_connect!(ctx.run, ctx.id, signal!("barked"), func!("answer"));
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = delta_time!(ctx.run);
        let Some((bubble, since_call, period)) = with_state_mut!(ctx.run, Toy, ctx.id, |toy| {
            toy.since_call += dt;
            (toy.bubble, toy.since_call, toy.period)
        }) else {
            return;
        };
        with_node_mut!(ctx.run, Label3D, bubble, |bubble| bubble.visible &= since_call < BUBBLE_SECONDS);
        if since_call >= period {
            self.call(ctx, bubble);
        }
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        let bubble = with_state!(ctx.run, Toy, ctx.id, |toy| toy.bubble);
        remove_node!(ctx.run, bubble.unwrap_or_default());
    }
});

methods!({
    pub fn answer(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Toy, ctx.id, |toy| {
            toy.since_call = toy.since_call.max(toy.period * (1.0 - ANSWER_DELAY));
            toy.answering = true;
        });
    }

    fn call(&self, ctx: &mut ScriptContext<'_, API>, bubble: NodeID) {
        let Some((sound, word, answering)) = with_state_mut!(ctx.run, Toy, ctx.id, |toy| {
            toy.since_call = 0.0;
            (toy.sound.clone(), toy.word.clone(), std::mem::take(&mut toy.answering))
        }) else {
            return;
        };
        let at = get_global_pos_3d!(ctx.run, ctx.id).unwrap_or_default();
        let mut call = Audio3D::new(&sound, at, EARSHOT);
        call.audio.volume = VOLUME;
        call.enable_propagation = false; // A toy behind a wall must be heard too.
        audio_play!(ctx.res, call);
        with_node_mut!(ctx.run, Label3D, bubble, |bubble| {
            bubble.text = word.into();
            bubble.visible = true;
            bubble.visible_through_objects = answering;
        });
    }
});
