// The server: seats two players at its table, starts their matches, and tells them what happens.
use crate::server::guest::Guest;
use crate::shared::{protocol::*, rules::*, table::Table};
use perro_api::prelude::*;

/// Two players, and some that have yet to say who they are.
const MAX_GUESTS: usize = 16;
const TICKS_PER_SNAPSHOT: u32 = 2;

#[State]
struct Server {
    pub table: NodeID,
    host: Option<TcpHost>,
    guests: Vec<Guest>,
}

impl Server {
    fn admit(&mut self) {
        while let Some(Ok(Some(connection))) = self.host.as_ref().map(TcpHost::accept) {
            let mut guest = Guest::new(connection);
            match self.guests.len() < MAX_GUESTS {
                true => self.guests.push(guest),
                false => guest.dismiss("the server is busy".into()),
            }
        }
    }

    fn players(&mut self) -> impl Iterator<Item = &mut Guest> {
        self.guests.iter_mut().filter(|it| it.has_greeted)
    }

    fn listen(&mut self, table: &mut Table, dt: f32) {
        let mut players = self.players().count();
        self.guests.retain_mut(|guest| {
            players -= usize::from(guest.has_greeted);
            let Err(reason) = guest.listen(dt, players < 2) else {
                players += usize::from(guest.has_greeted);
                return true;
            };
            guest.dismiss(reason);
            guest.side.inspect(|&side| table.forfeit(side));
            false
        });
    }

    /// Starts a match once the last result has been shown. Bots play it, until there are two players.
    fn start_match(&mut self, table: &mut Table) {
        let (now, is_full) = (table.now(), self.players().count() == 2);
        if now.has_ended() {
            log_info!("{:?}: {} to {}", now.phase, now.score[0], now.score[1]);
        }
        if now.has_ended() || is_full && self.players().all(|it| it.side.is_none()) {
            table.restart();
            for (side, player) in self.players().enumerate() {
                player.side = is_full.then_some(side);
            }
        }
    }

    fn tick(&mut self, table: &mut Table, dt: f32) {
        self.admit();
        self.listen(table, dt);
        self.start_match(table);
        let aim = |side| Some(self.guests.iter().find(|it| it.side == Some(side))?.aim);
        table.steer([0, 1].map(aim));
        if table.now().tick.is_multiple_of(TICKS_PER_SNAPSHOT) {
            self.players().for_each(|it| it.send(&Message::State(Snapshot { you: it.side, ..table.now() })));
        }
    }
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let address = match &app_args!(ctx.run)[..] {
            [] => with_port("127.0.0.1"),
            [flag, address] if flag == "--listen" => with_port(address),
            _ => {
                log_error!("the server takes no argument but `--listen ADDRESS[:PORT]`");
                return exit_app!(ctx.run, 2);
            }
        };
        match TcpHost::bind(&address) {
            Ok(host) => {
                log_info!("listening on {}", host.local_addr());
                with_state_mut!(ctx.run, Server, ctx.id, |it| it.host = Some(host));
            }
            Err(error) => {
                log_error!("{error}");
                exit_app!(ctx.run, 1);
            }
        }
    }

    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = fixed_delta_time!(ctx.run);
        // Only one state is lent at a time, so the server's is taken out while the table's is.
        let mut server = with_state_mut!(ctx.run, Server, ctx.id, std::mem::take).unwrap_or_default();
        with_state_mut!(ctx.run, Table, server.table, |table| server.tick(table, dt));
        with_state_mut!(ctx.run, Server, ctx.id, |it| *it = server);
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Server, ctx.id, |it| {
            it.players().for_each(|it| it.dismiss("the server has closed".into()));
        });
    }
});
