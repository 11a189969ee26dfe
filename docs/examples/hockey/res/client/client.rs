// The client: takes the match from a server or from its own table, and hands it to the rink and the menus.
use crate::client::{controls, link::Link, menus, menus::Screen, rink::Rink, timeline::Timeline};
use crate::shared::{rules::*, table::Table};
use perro_api::prelude::*;

/// In ticks: enough to bridge a late snapshot from a server, and one fixed step at home.
const NETWORK_DELAY: f32 = 4.0;
const LOCAL_DELAY: f32 = 1.0;

#[derive(Default)]
enum Mode {
    /// Two bots play behind the title.
    #[default]
    Attract,
    Solo,
    Online(Link),
    Lost(String),
}

#[State]
struct Client {
    pub table: NodeID,
    pub rink: NodeID,
    mode: Mode,
    aim: Vector2,
    has_menu_open: bool,
    timeline: Timeline,
    shown: Snapshot,
    screen: Option<Screen>,
}

impl Client {
    fn receive(&mut self, local: Snapshot, dt: f32) {
        let mut delay = LOCAL_DELAY;
        match &mut self.mode {
            Mode::Online(link) => {
                delay = NETWORK_DELAY;
                if let Err(reason) = link.poll(dt, &mut self.timeline) {
                    self.mode = Mode::Lost(reason.to_string());
                }
            }
            Mode::Lost(_) => {}
            Mode::Attract => self.timeline.push(local),
            Mode::Solo => self.timeline.push(Snapshot { you: Some(0), ..local }),
        }
        self.shown = self.timeline.advance(dt, delay).unwrap_or(self.shown);
    }

    fn wanted_screen(&self) -> Screen {
        let is_online = matches!(self.mode, Mode::Online(_));
        match (&self.mode, self.shown.you) {
            (Mode::Attract, _) => Screen::Title,
            (Mode::Lost(reason), _) => Screen::Lost(reason.clone()),
            _ if self.timeline.is_empty() => Screen::Connecting,
            (_, None) => Screen::Waiting,
            (_, Some(side)) if self.shown.phase.is_over() => Screen::Result {
                has_won: self.shown.favoured == side,
                is_forfeit: self.shown.phase == Phase::Forfeit,
                next_in: is_online.then(|| self.shown.seconds_left()),
            },
            _ if self.has_menu_open => Screen::Menu { is_online },
            _ => Screen::Play,
        }
    }
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        // Pausing the world stops the client's own table, which is not under this node.
        set_pause_exempt!(ctx.run, ctx.id, true);
        signal_connect_pairs!(
            ctx.run,
            ctx.id,
            [
                ("join", "join"),
                ("Address_submitted", "join"),
                ("solo", "solo"),
                ("resume", "resume"),
                ("leave", "leave")
            ]
        );
        audio_play!(ctx.res, Audio { looped: true, ..Audio::new("res://sound/music.wav") });
    }

    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let (table, aim, is_attract) = with_state_mut!(ctx.run, Client, ctx.id, |it| {
            if let Mode::Online(link) = &mut it.mode {
                link.send(it.aim);
            }
            (it.table, it.aim, matches!(it.mode, Mode::Attract))
        })
        .unwrap_or_default();
        with_state_mut!(ctx.run, Table, table, |table| {
            table.steer([(!is_attract).then_some(aim), None]);
            if is_attract && table.now().has_ended() {
                table.restart();
            }
        });
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        // The state is taken out for the frame, so that `ctx` is free meanwhile.
        let mut it = with_state_mut!(ctx.run, Client, ctx.id, std::mem::take).unwrap_or_default();
        let local = with_state!(ctx.run, Table, it.table, Table::now).unwrap_or_default();
        it.receive(local, delta_time!(ctx.run));
        it.has_menu_open ^= action_pressed!(ctx.ipt, "menu");
        let screen = it.wanted_screen();
        it.has_menu_open = matches!(screen, Screen::Menu { .. });
        if let (Screen::Play, Some(side)) = (&screen, it.shown.you) {
            it.aim = match it.shown.phase {
                Phase::Play => within_half(controls::steer(ctx, it.aim, it.rink), side),
                _ => home(side),
            };
        }
        let is_local = matches!(it.mode, Mode::Attract | Mode::Solo);
        world_pause!(ctx.run, !is_local || it.has_menu_open);
        with_state_mut!(ctx.run, Rink, it.rink, |rink| rink.show(it.shown));
        if it.screen.as_ref() != Some(&screen) {
            menus::show(ctx, it.screen.insert(screen));
        }
        with_state_mut!(ctx.run, Client, ctx.id, |state| *state = it);
    }
});

methods!({
    pub fn join(&self, ctx: &mut ScriptContext<'_, API>) {
        let field = find_node!(ctx.run, ctx.id, "Address").unwrap_or_default();
        let address = with_node!(ctx.run, UiTextBox, field, |it| it.text.clone()).unwrap_or_default();
        self.begin(ctx, Mode::Online(Link::connect(&address)));
    }

    pub fn solo(&self, ctx: &mut ScriptContext<'_, API>) {
        self.begin(ctx, Mode::Solo);
    }

    pub fn leave(&self, ctx: &mut ScriptContext<'_, API>) {
        self.begin(ctx, Mode::Attract);
    }

    pub fn resume(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Client, ctx.id, |it| it.has_menu_open = false);
    }

    fn begin(&self, ctx: &mut ScriptContext<'_, API>, mode: Mode) {
        let table = with_state_mut!(ctx.run, Client, ctx.id, |it| {
            (it.mode, it.timeline) = (mode, Timeline::default());
            it.table
        });
        with_state_mut!(ctx.run, Table, table.unwrap_or_default(), Table::restart);
        audio_play!(ctx.res, Audio::new("res://sound/beep.wav"));
    }
});
