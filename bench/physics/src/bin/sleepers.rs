//! Times the engine's own part of a step, for 10,000 boxes on a floor: all awake, and all asleep.
//! One more body stays awake, or the step would be skipped. Fails if the target is missed.

use std::process::ExitCode;
use std::time::Instant;

use perro_baked::Settings;
use perro_math::Vector2;
use perro_nodes::{CollisionShape2D, RigidBody2D, Shape2D, StaticBody2D};
use perro_physics::{PhysicsWorlds, SOLVER_2D, Solvers};
use perro_world::{Nodes, Time};

const BOXES: usize = 10_000;
const SHELF: usize = 100;
/// Long enough for a box to fall asleep.
const WARMUP: usize = 90;
const STEPS: usize = 120;
const TARGET: f64 = 0.05;

/// The median microseconds outside Rapier's step, and inside it.
fn measure(can_sleep: bool) -> [f64; 2] {
    let mut nodes = Nodes::new();
    let solvers = Solvers {
        two: Some(SOLVER_2D),
        three: None,
    };
    let mut physics =
        PhysicsWorlds::new(&Settings::DEFAULT, &mut nodes, &Default::default(), solvers);
    let add_shape = |nodes: &mut Nodes, body, width| {
        let shape = nodes.create(CollisionShape2D::default());
        nodes.reparent(body, shape);
        nodes.with_mut(shape, |it: &mut CollisionShape2D| {
            (it.shape, it.position) = (Shape2D::Quad { width, height: 1.0 }, Vector2::ZERO);
        });
    };
    for index in 0..=BOXES {
        let (x, y) = ((index % SHELF) as f32 * 2.0, (index / SHELF) as f32 * 4.0);
        if index % SHELF == 0 {
            let shelf = nodes.create(StaticBody2D::default());
            let position = Vector2::new(SHELF as f32, y - 1.0);
            nodes.with_mut(shelf, |it: &mut StaticBody2D| it.position = position);
            add_shape(&mut nodes, shelf, SHELF as f32 * 2.0 + 2.0);
        }
        let mut body = RigidBody2D::default();
        (body.position, body.can_sleep) = (Vector2::new(x, y), can_sleep && index < BOXES);
        let body = nodes.create(body);
        add_shape(&mut nodes, body, 1.0);
    }

    let time = Time {
        fixed_delta: 1.0 / 60.0,
        ..Time::default()
    };
    let timed = |_| {
        let start = Instant::now();
        physics.pull(&mut nodes, &time);
        let pulled = Instant::now();
        physics.step();
        let step = pulled.elapsed();
        physics.write(&mut nodes);
        [start.elapsed() - step, step].map(|it| it.as_secs_f64() * 1e6)
    };
    let steps: Vec<_> = (0..WARMUP + STEPS).map(timed).collect();
    [0, 1].map(|part| {
        let mut micros: Vec<_> = steps[WARMUP..].iter().map(|it| it[part]).collect();
        micros.sort_by(f64::total_cmp);
        micros[STEPS / 2]
    })
}

fn main() -> ExitCode {
    let (awake, asleep) = (measure(false), measure(true));
    println!("| {BOXES} bodies | Beyond Rapier's step (µs) | Rapier's step (µs) |\n|---|--:|--:|");
    for (name, [own, step]) in [("awake", awake), ("asleep", asleep)] {
        println!("| {name} | {own:.1} | {step:.1} |");
    }
    let ratio = asleep[0] / awake[0];
    println!("\nAsleep over awake, beyond Rapier's step: {ratio:.4}. Target: under {TARGET}.\n");
    if ratio < TARGET {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: the target is missed");
    ExitCode::FAILURE
}
