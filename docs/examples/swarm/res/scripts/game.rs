//! The rules: which screen is up, the waves and the score.
use crate::scripts::{sound, swarm::Swarm};
use perro_api::prelude::*;
use std::time::Duration;

const WAVE_TIME: Duration = Duration::from_secs(15);
/// One pop is heard for so many enemies.
const KILLS_PER_POP: u32 = 160;

#[derive(Clone, Copy, Default, PartialEq, Variant)]
pub enum Screen {
    /// The autopilot plays behind the title, round after round.
    #[default]
    Title,
    Playing,
    Paused,
    Over,
}

#[State]
#[derive(Clone, Copy)]
pub struct Game {
    pub swarm: NodeID,
    pub screen: Screen,
    pub score: u64,
    pub best: u64,
    pub wave: u32,
    kills: u32,
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        set_pause_exempt!(ctx.run, ctx.id, true);
        signal_connect_pairs!(
            ctx.run,
            ctx.id,
            [("enemy_shot", "score"), ("ship_lost", "end_round"), ("wave_finished", "next_wave")]
        );
        audio_play!(ctx.res, Audio { looped: true, ..Audio::new("res://sounds/music.wav") });
        self.begin_round(ctx, Screen::Title);
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let [start, pause, leave] = ["start", "pause", "leave"].map(|it| action_pressed!(ctx.ipt, it));
        match with_state!(ctx.run, Game, ctx.id, |game| game.screen).unwrap_or_default() {
            Screen::Title | Screen::Over if start => self.begin_round(ctx, Screen::Playing),
            Screen::Paused | Screen::Over if leave => self.begin_round(ctx, Screen::Title),
            Screen::Title if leave => close_app!(ctx.run),
            Screen::Playing if pause => self.show(ctx, Screen::Paused),
            Screen::Paused if pause || start => self.show(ctx, Screen::Playing),
            _ => {}
        }
    }
});

methods!({
    pub fn score(&self, ctx: &mut ScriptContext<'_, API>, points: u32) {
        let pops = with_state_mut!(ctx.run, Game, ctx.id, |game| {
            if game.screen == Screen::Playing {
                game.score += u64::from(points * game.wave);
                game.best = game.best.max(game.score);
            }
            game.kills = (game.kills + 1) % KILLS_PER_POP;
            game.kills == 0
        });
        if pops == Some(true) {
            sound::play(ctx, "res://sounds/pop.wav");
        }
    }

    pub fn next_wave(&self, ctx: &mut ScriptContext<'_, API>) {
        let next = with_state_mut!(ctx.run, Game, ctx.id, |game| {
            game.wave += 1;
            (game.swarm, game.wave)
        });
        let (swarm, wave) = next.unwrap_or_default();
        with_state_mut!(ctx.run, Swarm, swarm, |it| it.wave = wave);
        timer_start!(ctx.run, WAVE_TIME, "wave");
        sound::play(ctx, "res://sounds/wave.wav");
    }

    pub fn end_round(&self, ctx: &mut ScriptContext<'_, API>) {
        if with_state!(ctx.run, Game, ctx.id, |game| game.screen) == Some(Screen::Title) {
            return self.begin_round(ctx, Screen::Title);
        }
        timer_cancel!(ctx.run, "wave");
        sound::play(ctx, "res://sounds/over.wav");
        self.show(ctx, Screen::Over);
    }

    fn begin_round(&self, ctx: &mut ScriptContext<'_, API>, screen: Screen) {
        with_state_mut!(ctx.run, Game, ctx.id, |game| (game.score, game.wave) = (0, 0));
        self.show(ctx, screen);
        self.next_wave(ctx);
        signal_emit!(ctx.run, signal!("round_began"), params![screen == Screen::Playing]);
    }

    fn show(&self, ctx: &mut ScriptContext<'_, API>, screen: Screen) {
        with_state_mut!(ctx.run, Game, ctx.id, |game| game.screen = screen);
        world_pause!(ctx.run, screen == Screen::Paused);
        sound::set_audible(ctx, screen != Screen::Title);
    }
});
