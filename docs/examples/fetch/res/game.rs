// Runs the rounds: the clock, the score, pausing, and the dog's own play behind the title.
use crate::dog::{Dog, Driver};
use perro_api::prelude::*;

pub const TOYS: u32 = 5;
pub const ROUND_SECONDS: f32 = 90.0;
/// How long the autopilot enjoys its win, before it starts again.
const REST_SECONDS: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Variant)]
pub enum Phase {
    #[default]
    Title,
    Playing,
    Paused,
    Won,
    Lost,
}

#[derive(Clone, Copy, Default, Variant)]
pub struct Progress {
    pub phase: Phase,
    pub seconds_left: f32,
    pub fetched: u32,
}

#[State]
pub struct Game {
    pub progress: Progress,
    round: NodeID,
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        set_pause_exempt!(ctx.run, ctx.id, true);
        signal_connect!(ctx.run, ctx.id, signal!("fetched"), func!("score"));
        let music = Audio { looped: true, volume: 0.22, ..Audio::new("res://sounds/music.ogg") };
        audio_play!(ctx.res, music);
        self.start_round(ctx, Phase::Title);
    }

    // The clock counts steps, so on a slow machine it keeps pace with the dog.
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = fixed_delta_time!(ctx.run);
        with_state_mut!(ctx.run, Game, ctx.id, |game| {
            if matches!(game.progress.phase, Phase::Title | Phase::Playing) {
                game.progress.seconds_left = approach(game.progress.seconds_left, 0.0, dt);
            }
        });
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let Some(now) = with_state!(ctx.run, Game, ctx.id, |game| game.progress) else {
            return;
        };
        let confirm = action_pressed!(ctx.ipt, "confirm");
        let pause = action_pressed!(ctx.ipt, "pause");
        let leave = action_pressed!(ctx.ipt, "leave");
        let (won, lost) = (now.fetched == TOYS, now.seconds_left == 0.0);
        match now.phase {
            Phase::Title | Phase::Won | Phase::Lost if confirm => self.start_round(ctx, Phase::Playing),
            Phase::Title if lost => self.start_round(ctx, Phase::Title),
            Phase::Playing if won => self.finish(ctx, Phase::Won, "res://sounds/won.wav"),
            Phase::Playing if lost => self.finish(ctx, Phase::Lost, "res://sounds/lost.wav"),
            Phase::Playing if pause => self.enter(ctx, Phase::Paused),
            Phase::Paused if pause => self.enter(ctx, Phase::Playing),
            Phase::Paused | Phase::Won | Phase::Lost if leave => self.start_round(ctx, Phase::Title),
            _ => {}
        }
    }
});

methods!({
    pub fn score(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Game, ctx.id, |Game { progress, .. }| {
            progress.fetched += 1;
            if progress.phase == Phase::Title && progress.fetched == TOYS {
                progress.seconds_left = REST_SECONDS;
            }
        });
    }

    fn start_round(&self, ctx: &mut ScriptContext<'_, API>, phase: Phase) {
        let old = with_state!(ctx.run, Game, ctx.id, |game| game.round);
        remove_node!(ctx.run, old.unwrap_or_default());
        let round = scene_load!(ctx.run, "res://round.scn").expect("the round loads");
        with_state_mut!(ctx.run, Game, ctx.id, |game| {
            game.round = round;
            game.progress = Progress { phase, seconds_left: ROUND_SECONDS, fetched: 0 };
        });
        self.hide_toys(ctx);
        self.enter(ctx, phase);
    }

    /// The hiding places are empty nodes in the island's model.
    fn hide_toys(&self, ctx: &mut ScriptContext<'_, API>) {
        let spots = query_first!(ctx.run, all(name["Spots"])).unwrap_or_default();
        let mut spots = get_children!(ctx.run, spots);
        // The time differs from round to round, and a replay has the recorded one.
        shuffle(elapsed_time!(ctx.run) as u32, &mut spots);
        for (toy, spot) in query!(ctx.run, all(tags["lost"])).into_iter().zip(spots) {
            let at = get_global_pos_3d!(ctx.run, spot).unwrap_or_default();
            set_global_pos_3d!(ctx.run, toy, at);
        }
    }

    fn finish(&self, ctx: &mut ScriptContext<'_, API>, phase: Phase, jingle: &str) {
        audio_play!(ctx.res, Audio { volume: 0.5, ..Audio::new(jingle) });
        self.enter(ctx, phase);
    }

    fn enter(&self, ctx: &mut ScriptContext<'_, API>, phase: Phase) {
        with_state_mut!(ctx.run, Game, ctx.id, |game| game.progress.phase = phase);
        world_pause!(ctx.run, phase == Phase::Paused);
        let (driver, mouse) = match phase {
            Phase::Title => (Driver::Autopilot, MouseMode::Visible),
            Phase::Playing => (Driver::Player, MouseMode::Captured),
            _ => (Driver::Nobody, MouseMode::Visible),
        };
        mouse_set_mode!(ctx.ipt, mouse);
        let dog = query_first!(ctx.run, all(name["Dog"])).unwrap_or_default();
        with_state_mut!(ctx.run, Dog, dog, |dog| dog.driver = driver);
    }
});
