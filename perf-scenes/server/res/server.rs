// A WebSocket server on loopback. In each frame it moves every client's node by what that client sent, and tells
// it where the node is. It prints its port at the start, and its figures as it ends. `bots.scn` has the clients.
use perro_api::prelude::*;
use std::collections::BTreeMap;
use std::time::Instant;

#[State]
struct Server {
    pub received: u64,
    world: NetworkWorld,
    players: BTreeMap<WebSocketConnectionId, NodeID>,
    /// The most clients so far, and the starts of the frames that had that many.
    most: usize,
    starts: Vec<Instant>,
    busy_us: f64,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Server, ctx.id, |it| {
            let host = it.world.bind_websocket_host("127.0.0.1:0").expect("a port is free");
            println!("port={}", it.world.addr(NetSource::WebSocketHost(host)).expect("it listens").port());
        });
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let start = Instant::now();
        let mut it = with_state_mut!(ctx.run, Server, ctx.id, std::mem::take).expect("the server has its state");
        for NetworkEvent { source, event } in it.world.poll_events(64, 1024) {
            let NetSource::WebSocketConnection(client) = source else { continue };
            match event {
                NetEvent::WebSocketClientConnected { .. } => _ = it.players.insert(client, create_node!(ctx.run, Node2D)),
                NetEvent::WebSocketBinary { bytes, .. } => {
                    it.received += 1;
                    let step = f32::from(bytes.first().copied().unwrap_or(0));
                    with_node_mut!(ctx.run, Node2D, it.players[&client], |node| node.position.x += step);
                }
                NetEvent::WebSocketClosed { .. } => _ = it.players.remove(&client).map(|id| remove_node!(ctx.run, id)),
                _ => {}
            }
        }
        for (&client, &id) in &it.players {
            let x = get_local_pos_2d!(ctx.run, id).unwrap_or_default().x;
            // A client that has gone is heard of in the next frame.
            let _ = it.world.websocket_send_binary(client, x.to_le_bytes().repeat(16));
        }
        if it.players.len() > it.most {
            (it.most, it.starts, it.busy_us) = (it.players.len(), Vec::new(), 0.0);
        }
        if it.players.len() == it.most {
            it.starts.push(start);
            it.busy_us += start.elapsed().as_secs_f64() * 1e6;
        }
        with_state_mut!(ctx.run, Server, ctx.id, |state| *state = it);
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state!(ctx.run, Server, ctx.id, |it| {
            let mut gaps = Vec::from_iter(it.starts.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64()));
            gaps.sort_by(f64::total_cmp);
            println!(
                "server clients={} received={} fps={:.2} p99_ms={:.2} script_us={:.0}",
                it.most,
                it.received,
                gaps.len() as f64 / gaps.iter().sum::<f64>(),
                gaps.get(gaps.len() * 99 / 100).map_or(0.0, |gap| gap * 1e3),
                it.busy_us / it.starts.len() as f64,
            );
        });
    }
});
