//! Decides which level runs, and which screen lies over it.
use crate::{profile, ui::hud::Hud};
use perro_api::prelude::*;

pub const LEVELS: u32 = 3;

#[derive(Clone, Copy, Default, PartialEq)]
enum Screen {
    #[default]
    Title,
    Options,
    Play,
    Pause,
    Result,
}

#[State]
struct Game {
    screen: Screen,
    menu: NodeID,
    level: NodeID,
    /// The level's number, from 1.
    number: u32,
    /// Nil while the game plays itself, behind the title.
    hud: NodeID,
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        set_pause_exempt!(ctx.run, ctx.id, true);
        signal_connect_pairs!(
            ctx.run,
            ctx.id,
            [
                ("level_chosen", "choose"),
                ("Options_clicked", "options"),
                ("Back_clicked", "back"),
                ("Resume_clicked", "back"),
                ("Retry_clicked", "retry"),
                ("Next_clicked", "next"),
                ("Leave_clicked", "title"),
                ("Quit_clicked", "quit"),
            ]
        );
        signal_connect!(ctx.run, ctx.id, signal!("level_won"), func!("finish"), params![true]);
        signal_connect!(ctx.run, ctx.id, signal!("level_lost"), func!("finish"), params![false]);
        audio_play!(ctx.res, audio_bus!("music"), Audio { looped: true, ..Audio::new("res://sound/music.ogg") });
        self.title(ctx);
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        if self.state(ctx).screen == Screen::Play {
            if action_pressed!(ctx.ipt, "pause") {
                self.show(ctx, Screen::Pause);
            }
        } else if action_pressed!(ctx.ipt, "back") {
            self.back(ctx);
        }
    }
});

methods!({
    pub fn title(&self, ctx: &mut ScriptContext<'_, API>) {
        self.start(ctx, 1, true);
        self.show(ctx, Screen::Title);
    }

    pub fn options(&self, ctx: &mut ScriptContext<'_, API>) {
        self.show(ctx, Screen::Options);
    }

    pub fn back(&self, ctx: &mut ScriptContext<'_, API>) {
        let Game { screen, hud, .. } = self.state(ctx);
        match screen {
            Screen::Options if hud.is_nil() => self.show(ctx, Screen::Title),
            Screen::Options => self.show(ctx, Screen::Pause),
            Screen::Pause => self.show(ctx, Screen::Play),
            Screen::Result => self.title(ctx),
            Screen::Title | Screen::Play => {}
        }
    }

    pub fn choose(&self, ctx: &mut ScriptContext<'_, API>, button: NodeID) {
        let number = get_var!(ctx.run, button, var!("number")).as_u32().unwrap_or(1);
        self.start(ctx, number, false);
    }

    pub fn retry(&self, ctx: &mut ScriptContext<'_, API>) {
        let number = self.state(ctx).number;
        self.start(ctx, number, false);
    }

    pub fn next(&self, ctx: &mut ScriptContext<'_, API>) {
        let Game { number, hud, .. } = self.state(ctx);
        self.start(ctx, number % LEVELS + 1, hud.is_nil());
    }

    pub fn quit(&self, ctx: &mut ScriptContext<'_, API>) {
        close_app!(ctx.run);
    }

    pub fn finish(&self, ctx: &mut ScriptContext<'_, API>, _hero: NodeID, won: bool) {
        let Game { number, hud, .. } = self.state(ctx);
        let Some(run) = with_state!(ctx.run, Hud, hud, Hud::record) else { return self.next(ctx) };
        if won {
            profile::edit(ctx, |save| save.add_run(number, run));
        }
        self.show(ctx, Screen::Result);
        let menu = self.state(ctx).menu;
        call_method!(ctx.run, menu, func!("report"), params![number, won, run]);
    }

    fn start(&self, ctx: &mut ScriptContext<'_, API>, number: u32, demo: bool) {
        let old = self.state(ctx).level;
        remove_node!(ctx.run, old);
        let level = load(ctx, &format!("res://levels/{number}.scn"), NodeID::nil());
        let mut hud = NodeID::nil();
        if demo {
            broadcast_var!(ctx.run, level, var!("autopilot"), variant!(true));
        } else {
            hud = load(ctx, "res://ui/hud.scn", level);
            self.show(ctx, Screen::Play);
        }
        with_state_mut!(ctx.run, Game, ctx.id, |game| (game.level, game.number, game.hud) = (level, number, hud));
    }

    fn show(&self, ctx: &mut ScriptContext<'_, API>, screen: Screen) {
        let Game { menu, hud, .. } = self.state(ctx);
        remove_node!(ctx.run, menu);
        let path = match screen {
            Screen::Title => Some("res://ui/title.scn"),
            Screen::Options => Some("res://ui/options.scn"),
            Screen::Pause => Some("res://ui/pause.scn"),
            Screen::Result => Some("res://ui/result.scn"),
            Screen::Play => None,
        };
        // Under this node, a menu is exempt from the pause too.
        let menu = path.map(|path| load(ctx, path, ctx.id)).unwrap_or_default();
        world_pause!(ctx.run, screen != Screen::Play && !hud.is_nil());
        with_state_mut!(ctx.run, Game, ctx.id, |game| (game.screen, game.menu) = (screen, menu));
    }

    fn state(&self, ctx: &mut ScriptContext<'_, API>) -> Game {
        with_state!(ctx.run, Game, ctx.id, |game| Game { ..*game }).unwrap_or_default()
    }
});

/// Adds a copy of a scene, under `parent` unless that is nil.
pub fn load<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, path: &str, parent: NodeID) -> NodeID {
    let root = scene_load!(ctx.run, path).warn_err("a scene did not load").unwrap_or_default();
    if !parent.is_nil() {
        reparent!(ctx.run, parent, root);
    }
    root
}
