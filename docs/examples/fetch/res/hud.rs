// Shows the game's progress on the screens of hud.scn.
use crate::game::{Game, Phase, ROUND_SECONDS, TOYS};
use perro_api::prelude::*;

const FADED: Color = Color::new(0.35, 0.35, 0.35, 0.25);

#[State]
#[derive(Clone, Copy)]
struct Hud {
    pub game: NodeID,
    pub title: NodeID,
    pub status: NodeID,
    pub clock: NodeID,
    pub paws: NodeID,
    pub dialog: NodeID,
    pub heading: NodeID,
    pub detail: NodeID,
    pub keys: NodeID,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let Some(hud) = with_state!(ctx.run, Hud, ctx.id, |hud| *hud) else {
            return;
        };
        let Some(now) = with_state!(ctx.run, Game, hud.game, |game| game.progress) else {
            return;
        };
        let seconds = now.seconds_left.ceil() as u32;
        self.write(ctx, hud.clock, &format!("{}:{:02}", seconds / 60, seconds % 60));
        for (count, paw) in (1..).zip(get_children!(ctx.run, hud.paws)) {
            let tint = if count <= now.fetched { Color::WHITE } else { FADED };
            with_node_mut!(ctx.run, UiImage, paw, |paw| paw.tint = tint);
        }

        let tally = || format!("You have fetched {} of {TOYS} toys.", now.fetched);
        let time = || format!("All toys are home, in {:.1} seconds.", ROUND_SECONDS - now.seconds_left);
        let dialog = match now.phase {
            Phase::Title | Phase::Playing => None,
            Phase::Paused => Some(("Stay!", tally(), "Go on: Esc, Start")),
            Phase::Won => Some(("Good dog!", time(), "Again: Enter, Start")),
            Phase::Lost => Some(("Time for bed", tally(), "Again: Enter, Start")),
        };
        self.show(ctx, hud.title, now.phase == Phase::Title);
        self.show(ctx, hud.status, now.phase != Phase::Title);
        self.show(ctx, hud.dialog, dialog.is_some());
        if let Some((heading, detail, keys)) = dialog {
            self.write(ctx, hud.heading, heading);
            self.write(ctx, hud.detail, &detail);
            self.write(ctx, hud.keys, &format!("{keys}   ·   Title: Q, Select"));
        }
    }
});

methods!({
    fn show(&self, ctx: &mut ScriptContext<'_, API>, screen: NodeID, visible: bool) {
        with_base_node_mut!(ctx.run, UiNode, screen, |it| it.visible = visible);
    }

    fn write(&self, ctx: &mut ScriptContext<'_, API>, label: NodeID, text: &str) {
        with_node_mut!(ctx.run, UiLabel, label, |it| it.text = text.into());
    }
});
