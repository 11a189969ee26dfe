// 500 clients (`YARDSTICK_N` overrides the count) of the server on `SERVER_PORT`. Each sends a move in each frame.
use perro_api::prelude::*;

#[State]
struct Bots {
    pub sent: u64,
    pub received: u64,
    pub last: Vec<u8>,
    sockets: Vec<WebSocketConnection>,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        signal_connect!(ctx.run, ctx.id, signal!("WebSocket_Binary"), func!("heard"));
        let url = format!("ws://127.0.0.1:{}", std::env::var("SERVER_PORT").unwrap_or_default());
        let count = std::env::var("YARDSTICK_N").map_or(500, |n| n.parse().expect("a count"));
        let sockets = (0..count).map(|_| WebSocketConnection::connect(&url).expect("the server answers"));
        with_state_mut!(ctx.run, Bots, ctx.id, |it| it.sockets = sockets.collect());
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let mut events = Vec::new();
        with_state_mut!(ctx.run, Bots, ctx.id, |it| {
            for socket in &mut it.sockets {
                it.sent += u64::from(socket.send_binary([1; 16]).is_ok());
                events.extend(std::iter::from_fn(|| socket.poll_event(1024).ok()?));
            }
        });
        for event in events {
            emit_net_event!(ctx.run, event);
        }
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state!(ctx.run, Bots, ctx.id, |it| println!("bots sent={} received={}", it.sent, it.received));
    }
});

methods!({
    pub fn heard(&self, ctx: &mut ScriptContext<'_, API>, _peer: &str, bytes: Vec<u8>) {
        with_state_mut!(ctx.run, Bots, ctx.id, |it| (it.received, it.last) = (it.received + 1, bytes));
    }
});
