// Drops 4,000 boxes that never sleep (`YARDSTICK_N` overrides the count), times whole frames,
// prints one line and quits. Run it with `PERRO_CLOCK=fixed`.
use perro_api::prelude::*;
use std::time::Instant;

const WARMUP: u32 = 30;
const FRAMES: u32 = 240;
const COLUMNS: u32 = 400;

#[State]
struct Driver {
    boxes: Vec<NodeID>,
    frame: u32,
    setup_ms: f64,
    last: Option<Instant>,
    micros: Vec<f64>,
}

/// A place in a grid, moved sideways by a repeatable amount of up to 0.2.
fn start_of(index: u32) -> Vector2 {
    let mut hash = index.wrapping_mul(3).wrapping_mul(0x9E37_79B1);
    hash = (hash ^ (hash >> 15)).wrapping_mul(0x85EB_CA6B);
    let nudge = ((hash >> 8) as f32 / 8_388_608.0 - 1.0) * 0.2;
    Vector2::new(
        (index % COLUMNS) as f32 * 1.5 - 300.0 + nudge,
        (index / COLUMNS) as f32 * 1.5 + 1.0,
    )
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let started = Instant::now();
        let wanted = std::env::var("YARDSTICK_N").ok();
        let count = wanted.and_then(|n| n.parse().ok()).unwrap_or(4_000);
        let mut boxes = Vec::new();
        for index in 0..count {
            let id = scene_load!(ctx.run, "res://prefabs/box.scn").expect("the box loads");
            set_local_pos_2d!(ctx.run, id, start_of(index));
            boxes.push(id);
        }
        with_state_mut!(ctx.run, Driver, ctx.id, |driver| {
            driver.boxes = boxes;
            driver.setup_ms = started.elapsed().as_secs_f64() * 1e3;
        });
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let now = Instant::now();
        let frame = with_state_mut!(ctx.run, Driver, ctx.id, |driver| {
            if let Some(last) = driver.last.replace(now).filter(|_| driver.frame > WARMUP) {
                driver.micros.push((now - last).as_secs_f64() * 1e6);
            }
            driver.frame += 1;
            driver.frame
        });
        if frame == Some(WARMUP + FRAMES + 1) {
            self.report(ctx);
        }
    }
});

methods!({
    fn report(&self, ctx: &mut ScriptContext<'_, API>) {
        let (boxes, mut micros, setup_ms) = with_state!(ctx.run, Driver, ctx.id, |driver| {
            (driver.boxes.clone(), driver.micros.clone(), driver.setup_ms)
        })
        .expect("the driver has its state");
        micros.sort_by(f64::total_cmp);
        let mut height = 0.0;
        for &id in &boxes {
            let position = get_global_pos_2d!(ctx.run, id).expect("the box is alive");
            height += f64::from(position.y.abs());
        }
        println!(
            "yardstick case=Pile2D n={} setup_ms={setup_ms:.1} median_us={:.1} p99_us={:.1} tally=0 mean_height={:.4}",
            boxes.len(),
            micros[micros.len() / 2],
            micros[micros.len() * 99 / 100],
            height / boxes.len() as f64,
        );
        close_app!(ctx.run);
    }
});
