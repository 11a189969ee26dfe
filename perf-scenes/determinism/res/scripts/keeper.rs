// Drops 200 buoys into the sea, and counts what they and the water report.
use perro_api::prelude::*;

#[State]
struct Keeper {
    pub rounds: u32,
    pub splashes: u32,
    pub order: u64,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        signal_connect!(ctx.run, ctx.id, signal!("round"), func!("heard"));
        for water in [signal!("Sea_Entered"), signal!("Pool_Entered")] {
            signal_connect!(ctx.run, ctx.id, water, func!("splash"));
        }
        for index in 0..200 {
            let buoy = scene_load!(ctx.run, "res://prefabs/buoy.scn").expect("the prefab loads");
            let place = Vector3::new((index % 20) as f32 * 3.0 - 30.0, 4.0, (index / 20) as f32 * 3.0 - 15.0);
            set_local_pos_3d!(ctx.run, buoy, place);
            let raft = get_child!(ctx.run, buoy, "Raft").expect("it has a raft");
            set_local_pos_2d!(ctx.run, raft, Vector2::new(index as f32 * 1.4 - 140.0, 6.0));
        }
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state!(ctx.run, Keeper, ctx.id, |it| println!("lively rounds={} splashes={} order={:x}", it.rounds, it.splashes, it.order));
    }
});

methods!({
    pub fn heard(&self, ctx: &mut ScriptContext<'_, API>, height: f32) {
        with_state_mut!(ctx.run, Keeper, ctx.id, |it| {
            (it.rounds, it.order) = (it.rounds + 1, it.order.wrapping_mul(31).wrapping_add(height.to_bits().into()));
        });
    }

    pub fn splash(&self, ctx: &mut ScriptContext<'_, API>, _water: NodeID, _body: NodeID) {
        with_state_mut!(ctx.run, Keeper, ctx.id, |it| it.splashes += 1);
    }
});
