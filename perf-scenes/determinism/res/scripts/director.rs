// Keeps 1,000 crates, 1,000 balls and 2,000 scripted nodes busy, and sums up every signal in the order
// in which it comes. As it ends it prints that sum, and the mean time of a frame.
use perro_api::prelude::*;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const COUNT: u32 = 1_000;
const WAVE: Duration = Duration::from_millis(100);

#[State]
struct Director {
    pub signals: u32,
    pub order: u64,
    pub dropped: u32,
    crates: VecDeque<NodeID>,
    frames: u32,
    start: Option<Instant>,
}

/// A repeatable number from -1 to 1.
fn noise(seed: u32) -> f32 {
    let hash = seed.wrapping_mul(0x9E37_79B1);
    ((hash ^ (hash >> 15)).wrapping_mul(0x85EB_CA6B) >> 8) as f32 / 8_388_608.0 - 1.0
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        for signal in [signal!("Zone_Entered"), signal!("Crate_Collided"), signal!("caught"), signal!("hopped")] {
            signal_connect!(ctx.run, ctx.id, signal, func!("note"));
        }
        signal_connect!(ctx.run, ctx.id, timer_finished!("wave"), func!("wave"));
        timer_start!(ctx.run, WAVE, "wave");
        for index in 0..COUNT {
            let cell = |size: u32, count: u32| (index / size % count) as f32 * 1.4 + noise(index + size) * 0.15;
            let target = self.drop_crate(ctx, Vector3::new(cell(1, 12) - 8.0, cell(144, 12) + 1.0, cell(12, 12) - 8.0));
            let ball = scene_load!(ctx.run, "res://prefabs/ball.scn").expect("the ball loads");
            set_local_pos_2d!(ctx.run, ball, Vector2::new(cell(1, 100) - 70.0, cell(100, 10) + 1.0));
            set_var!(ctx.run, ball, var!("wait"), variant!(index % 180));

            let start = Vector3::new(noise(index * 3), 0.0, noise(index * 3 + 1)) * 30.0;
            let moon = spawn!(ctx.run, Node3D, |moon| moon.position = start);
            script_attach!(ctx.run, moon, "res://scripts/orbiter.rs");
            let hunter = spawn!(ctx.run, Node3D, |hunter| hunter.position = start + Vector3::new(0.0, 15.0, 0.0));
            script_attach!(ctx.run, hunter, "res://scripts/hunter.rs");
            set_var!(ctx.run, hunter, var!("prey"), variant!(target));
            set_var!(ctx.run, hunter, var!("home"), variant!(moon));
        }
        // A browser has no such clock.
        with_state_mut!(ctx.run, Director, ctx.id, |it| it.start = (!cfg!(target_family = "wasm")).then(Instant::now));
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Director, ctx.id, |it| it.frames += 1);
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state!(ctx.run, Director, ctx.id, |it| {
            let micros = it.start.map_or(0.0, |start| start.elapsed().as_secs_f64()) * 1e6 / f64::from(it.frames);
            println!("determinism signals={} order={:016x} mean_us={micros:.1}", it.signals, it.order);
        });
    }
});

methods!({
    fn drop_crate(&self, ctx: &mut ScriptContext<'_, API>, at: Vector3) -> NodeID {
        let id = scene_load!(ctx.run, "res://prefabs/crate.scn").expect("the crate loads");
        set_local_pos_3d!(ctx.run, id, at);
        with_state_mut!(ctx.run, Director, ctx.id, |it| {
            it.crates.push_back(id);
            it.dropped += 1;
        });
        id
    }

    // The oldest crate goes, and a new one falls through the zone.
    pub fn wave(&self, ctx: &mut ScriptContext<'_, API>) {
        let taken = with_state_mut!(ctx.run, Director, ctx.id, |it| Some((it.crates.pop_front()?, it.dropped)));
        let (oldest, seed) = taken.flatten().expect("there are crates");
        remove_node!(ctx.run, oldest);
        self.drop_crate(ctx, Vector3::new(noise(seed) * 4.0, 16.0, noise(!seed) * 4.0));
        timer_start!(ctx.run, WAVE, "wave");
    }

    pub fn note(&self, ctx: &mut ScriptContext<'_, API>, this: NodeID, other: NodeID) {
        with_state_mut!(ctx.run, Director, ctx.id, |it| {
            it.signals += 1;
            it.order = (it.order.rotate_left(7) ^ this.as_u64()).wrapping_mul(0x0100_0000_01B3) ^ other.as_u64();
        });
    }
});
