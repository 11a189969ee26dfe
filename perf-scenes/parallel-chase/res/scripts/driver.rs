// Builds and times the yardstick's `chase` case, and prints the line that the yardstick would.
use perro_api::prelude::*;
use std::time::Instant;

const WARMUP: usize = 30;
const FRAMES: usize = 240;
const GOALS: u32 = 64;

#[State]
struct Driver {
    chasers: Vec<NodeID>,
    setup_ms: f64,
    frame_starts: Vec<Instant>,
}

/// The yardstick's repeatable point in the cube of half-width 40.
fn point(index: u32) -> Vector3 {
    Vector3::from([0, 1, 2].map(|axis| {
        let h = (index * 3 + axis).wrapping_mul(0x9E37_79B1);
        let h = (h ^ (h >> 15)).wrapping_mul(0x85EB_CA6B);
        ((h >> 8) as f32 / 8_388_608.0 - 1.0) * 40.0
    }))
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let started = Instant::now();
        let count = std::env::var("YARDSTICK_N").map_or(100_000, |n| n.parse().expect("a count"));
        let goals: Vec<NodeID> = (0..GOALS)
            .map(|i| spawn!(ctx.run, Node3D, |goal| goal.position = point(i + 7_000_000)))
            .collect();
        let mut chasers = Vec::new();
        for i in 0..count {
            let id = spawn!(ctx.run, Node3D, |chaser| chaser.position = point(i));
            script_attach!(ctx.run, id, "res://scripts/chaser.rs");
            set_var!(ctx.run, id, var!("target"), variant!(goals[(i % GOALS) as usize]));
            chasers.push(id);
        }
        with_state_mut!(ctx.run, Driver, ctx.id, |driver| {
            driver.chasers = chasers;
            driver.setup_ms = started.elapsed().as_secs_f64() * 1e3;
        });
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let finished = with_state_mut!(ctx.run, Driver, ctx.id, |driver| {
            driver.frame_starts.push(Instant::now());
            (driver.frame_starts.len() > WARMUP + FRAMES).then(|| std::mem::take(driver))
        });
        let Some(Some(driver)) = finished else { return };

        let frames = driver.frame_starts[WARMUP..].windows(2);
        let mut micros: Vec<f64> = frames.map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1e6).collect();
        micros.sort_by(f64::total_cmp);
        let positions = driver.chasers.iter().filter_map(|&id| get_global_pos_3d!(ctx.run, id));
        let height: f64 = positions.map(|at| f64::from(at.y.abs())).sum();
        println!(
            "yardstick case=Chase n={} setup_ms={:.1} median_us={:.1} p99_us={:.1} tally=0 mean_height={:.4}",
            driver.chasers.len(),
            driver.setup_ms,
            micros[FRAMES / 2],
            micros[FRAMES * 99 / 100],
            height / driver.chasers.len() as f64,
        );
        close_app!(ctx.run);
    }
});
