//! The scene of `perf-scenes/pile-2d` in Rapier alone, with the settings that the engine gives it.

use std::time::Instant;

use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

const WARMUP: usize = 30;
const FRAMES: usize = 240;
const COLUMNS: u32 = 400;

/// The same places as the scene's driver picks.
fn start_of(index: u32) -> Vector {
    let mut hash = index.wrapping_mul(3).wrapping_mul(0x9E37_79B1);
    hash = (hash ^ (hash >> 15)).wrapping_mul(0x85EB_CA6B);
    let nudge = ((hash >> 8) as f32 / 8_388_608.0 - 1.0) * 0.2;
    Vector::new(
        (index % COLUMNS) as f32 * 1.5 - 300.0 + nudge,
        (index / COLUMNS) as f32 * 1.5 + 1.0,
    )
}

fn main() {
    let wanted = std::env::var("YARDSTICK_N").ok();
    let count = wanted.and_then(|n| n.parse().ok()).unwrap_or(4_000);
    let mut world = PhysicsWorld::new();
    world.integration_parameters.normalized_max_linear_velocity = 1e5;
    world.insert(
        RigidBodyBuilder::fixed().translation(Vector::new(0.0, -0.5)),
        ColliderBuilder::cuboid(1_000.0, 0.5).friction(0.7),
    );
    for index in 0..count {
        let body = RigidBodyBuilder::dynamic().translation(start_of(index));
        let mut body = body.can_sleep(false).additional_mass(1.0).build();
        body.set_allow_fast_rotation(true);
        world.insert(body, ColliderBuilder::cuboid(0.5, 0.5).friction(0.7));
    }

    let timed = |_| {
        let start = Instant::now();
        world.step();
        start.elapsed().as_secs_f64() * 1e6
    };
    let mut micros: Vec<_> = (0..WARMUP + FRAMES).map(timed).collect();
    micros.drain(..WARMUP);
    micros.sort_by(f64::total_cmp);
    let boxes = world.bodies.iter().filter(|(_, it)| it.is_dynamic());
    let height: f64 = boxes
        .map(|(_, it)| f64::from(it.translation().y.abs()))
        .sum();
    println!(
        "peer=bare_rapier2d case=pile-2d median_us={:.1} mean_height={:.4}",
        micros[FRAMES / 2],
        height / f64::from(count),
    );
}
