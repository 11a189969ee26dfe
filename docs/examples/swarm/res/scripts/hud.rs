//! Shows the state of the game in the nodes of `hud.scn`.
use crate::scripts::{
    game::{Game, Screen},
    ship::Ship,
};
use perro_api::prelude::*;

/// The time between two counts of the enemies and of the frame rate.
const COUNT_SECONDS: f32 = 0.25;

#[State]
struct Hud {
    pub game: NodeID,
    pub ship: NodeID,
    until_count: f32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = delta_time!(ctx.run);
        let hud = with_state_mut!(ctx.run, Hud, ctx.id, |hud| {
            let counts = hud.until_count <= 0.0;
            hud.until_count = if counts { COUNT_SECONDS } else { hud.until_count - dt };
            (hud.game, hud.ship, counts)
        });
        let (game, ship, counts) = hud.unwrap_or_default();
        let game = with_state!(ctx.run, Game, game, |it| *it).unwrap_or_default();
        let ship = with_state!(ctx.run, Ship, ship, |it| *it).unwrap_or_default();
        if counts {
            let enemies = query!(ctx.run, all(tags["enemy"])).len();
            let fps = fps!(ctx.run);
            self.write(ctx, "Enemies", grouped(enemies as u64));
            self.write(ctx, "Rate", format!("{fps:.0}"));
        }
        // In a capture the rate is the one that was asked for, which measures nothing.
        let is_measured = ctx.run.Capture().state() != Some(CaptureState::Recording);
        self.show(ctx, "Rate", is_measured);
        self.show(ctx, "RateCaption", is_measured);
        self.show(ctx, "Title", game.screen == Screen::Title);
        self.show(ctx, "Status", game.screen != Screen::Title);
        self.show(ctx, "Paused", game.screen == Screen::Paused);
        self.show(ctx, "Over", game.screen == Screen::Over);
        self.write(ctx, "Score", grouped(game.score));
        self.write(ctx, "Wave", format!("WAVE {}", game.wave));
        self.write(ctx, "Result", format!("Score {}      Best {}", grouped(game.score), grouped(game.best)));
        for (index, name) in (0..).zip(["Blast1", "Blast2", "Blast3"]) {
            self.show(ctx, name, index < ship.blasts);
        }
        let bar = self.part(ctx, "Shield");
        with_node_mut!(ctx.run, UiProgressBar, bar, |it| it.value = clamp01(ship.shield));
    }
});

methods!({
    fn part(&self, ctx: &mut ScriptContext<'_, API>, name: &str) -> NodeID {
        find_node!(ctx.run, ctx.id, name).unwrap_or_default()
    }

    fn show(&self, ctx: &mut ScriptContext<'_, API>, name: &str, is_shown: bool) {
        let node = self.part(ctx, name);
        with_base_node_mut!(ctx.run, UiNode, node, |it| it.visible = is_shown);
    }

    fn write(&self, ctx: &mut ScriptContext<'_, API>, name: &str, text: String) {
        let label = self.part(ctx, name);
        with_node_mut!(ctx.run, UiLabel, label, |it| it.text = text.into());
    }
});

/// A number with commas between its thousands.
fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
