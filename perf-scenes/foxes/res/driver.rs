// Builds the case that `YARDSTICK` names, times whole frames, prints one line and quits.
//
// foxes:  1,000 foxes that run, each at its own speed, under a sun that casts shadows
// sparks: a million particles, worked out on the GPU
//
// `YARDSTICK_N` overrides the count. Run it with `PERRO_CLOCK=fixed` and `PERRO_OFFSCREEN`.
use perro_api::prelude::*;
use std::time::Instant;

const WARMUP: usize = 30;
const FRAMES: usize = 240;
/// The side of the square that the foxes stand on.
const FIELD: f32 = 48.0;

#[State]
struct Driver {
    setup_ms: f64,
    starts: Vec<Instant>,
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let started = Instant::now();
        let wanted: Option<u32> = std::env::var("YARDSTICK_N").ok().and_then(|n| n.parse().ok());
        match std::env::var("YARDSTICK").as_deref().unwrap_or("foxes") {
            "foxes" => self.build_foxes(ctx, wanted.unwrap_or(1_000)),
            "sparks" => self.build_sparks(ctx, wanted.unwrap_or(1_000_000)),
            other => panic!("unknown YARDSTICK case `{other}`"),
        }
        with_state_mut!(ctx.run, Driver, ctx.id, |s| s.setup_ms = started.elapsed().as_secs_f64() * 1e3);
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let is_done = with_state_mut!(ctx.run, Driver, ctx.id, |s| {
            s.starts.push(Instant::now());
            if s.starts.len() == WARMUP + FRAMES + 1 {
                let mut micros = Vec::from_iter(s.starts[WARMUP..].windows(2).map(|it| (it[1] - it[0]).as_secs_f64() * 1e6));
                micros.sort_by(f64::total_cmp);
                let [median, p99] = [50, 99].map(|share| micros[FRAMES * share / 100]);
                println!("yardstick setup_ms={:.1} median_us={median:.1} p99_us={p99:.1}", s.setup_ms);
            }
            s.starts.len() > WARMUP + FRAMES
        });
        if is_done == Some(true) {
            close_app!(ctx.run);
        }
    }
});

methods!({
    fn build_foxes(&self, ctx: &mut ScriptContext<'_, API>, count: u32) {
        let (run, side) = (animation_load!(ctx.res, "res://fox.glb:anim[Run]"), (count as f32).sqrt().ceil() as u32);
        let along = |cell: u32| ((cell as f32 + 0.5) / side as f32 - 0.5) * FIELD;
        for index in 0..count {
            let fox = scene_load!(ctx.run, "res://fox.scn").expect("the fox loads");
            set_local_pos_3d!(ctx.run, fox, Vector3::new(along(index % side), 0.0, along(index / side)));
            let player = get_child!(ctx.run, fox, "AnimationPlayer").expect("a rigged model has a player");
            anim_player_set_clip!(ctx.run, player, run);
            anim_player_set_speed!(ctx.run, player, 0.75 + (index % 50) as f32 * 0.01);
        }
    }

    fn build_sparks(&self, ctx: &mut ScriptContext<'_, API>, count: u32) {
        spawn!(ctx.run, ParticleEmitter3D, |it| {
            (it.profile, it.spawn_rate, it.prewarm) = ("res://fountain.ppart".into(), count as f32 / 4.0, true);
            (it.sim_mode, it.render_mode) = (ParticleEmitterSimMode3D::GpuCompute, ParticleType::Billboard);
        });
    }
});
