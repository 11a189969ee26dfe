//! Hooks on many threads: the same results, a cap on the threads, and no allocation.

use crate::project::{Greeter, MODES, Mode, PLAYGROUND};
use perro_glue::Lane;
use perro_jobs::machine_cores;
use perro_source::ResFolder;

const TWO_CORES: (&str, &str) = ("PERRO_SIM", "cores=2");

#[test]
fn the_playground_has_hooks_in_all_three_lanes() {
    let files = ResFolder::scan(&PLAYGROUND.project().root).unwrap();
    let generated = perro_glue::generate(&files, &mut Vec::new()).unwrap();
    let shared = Lane::Shared {
        reads_world_transforms: true,
    };
    for (name, lane) in [
        ("drifter", Lane::Own),
        ("panics", Lane::Own),
        ("follower", shared),
        ("steady", Lane::World),
    ] {
        let path = format!("res://scripts/{name}.rs");
        let script = generated.scripts.iter().find(|script| script.path == path);
        let hooks = &script.unwrap().hooks;
        let all_there = !hooks.is_empty() && hooks.iter().all(|hook| hook.lane == lane);
        assert!(all_there, "{path}: {hooks:?}");
    }
}

#[test]
fn the_own_lane_runs_on_workers_and_gives_the_bits_of_the_world_lane() {
    let digests = MODES.map(|mode| {
        let own = PLAYGROUND.play(mode, "lanes", 200, &[]);
        let world = PLAYGROUND.play(mode, "lanes", 200, &[("PERRO_LANES", "off")]);
        let on_workers = own.is_clean().value::<u32>("on_workers");
        assert_eq!(on_workers > 0, machine_cores() > 1, "{own}");
        assert_eq!(world.is_clean().value::<u32>("on_workers"), 0, "{world}");
        assert!(own.value::<f32>("distance") > 0.1, "{own}");
        [own, world].map(|run| run.value::<u64>("digest"))
    });
    assert_eq!(digests, [[digests[0][0]; 2]; 2]);
}

#[test]
fn the_core_cap_is_the_number_of_threads_that_run_a_parallel_hook() {
    for mode in MODES {
        for cores in [1, 2, 3] {
            let sim = format!("cores={cores}");
            let run = PLAYGROUND.play(mode, "threads", 10, &[("PERRO_SIM", &sim)]);
            let threads: usize = run.is_clean().value("threads");
            assert_eq!(threads, machine_cores().min(cores), "{run}");
        }
    }
}

#[test]
fn the_sim_flag_caps_the_threads_in_dev() {
    let flags = ["--scene", "res://threads.scn", "--sim", "cores=1"];
    let vars = [("PERRO_EXIT_AFTER_FRAMES", "5"), TWO_CORES];
    let run = PLAYGROUND.project().dev(&flags, &vars);
    run.is_clean().prints(&["threads=1"]);
}

// Only in a shipped game does the scripts' allocator serve the engine too.
#[test]
fn a_steady_frame_allocates_nothing() {
    let run = PLAYGROUND.play(Mode::Shipped, "steady", 1000, &[TWO_CORES]);
    // In each frame: one signal from each of 1,000 followers, one from the driver, and one call.
    run.is_clean()
        .prints(&["frames=200 allocations=0 heard=200400"]);
}

#[test]
fn the_allocation_check_sees_one_allocation_a_frame() {
    let run = PLAYGROUND.play(Mode::Shipped, "steady", 1000, &[TWO_CORES, ("WASTE", "1")]);
    assert_eq!(run.is_clean().value::<u32>("allocations"), 200, "{run}");
}

/// The greeter with `#[parallel]` on its hook, and the place of that hook.
fn parallel_greeter() -> (Greeter, String) {
    let project = Greeter::take();
    let marked = "#[parallel] fn on_update";
    let hook = project.edit("res/greeter.rs", "fn on_update", marked);
    (project, hook)
}

#[test]
fn a_parallel_hook_that_calls_a_method_by_name_fails_the_check_at_the_call() {
    let (project, _) = parallel_greeter();
    let call = r#"call_method!(ctx.run, ctx.id, func!("wave"), params![])"#;
    let place = project.edit("res/greeter.rs", "close_app!(ctx.run)", call);
    let run = project.check();
    run.fails().says(&place).says("`#[parallel]`");
}

#[test]
fn a_parallel_hook_with_rc_state_fails_the_check_at_the_hook() {
    let (project, hook) = parallel_greeter();
    project.check().is_clean();
    let fields = "shared: std::rc::Rc<u8>, pub guest";
    project.edit("res/greeter.rs", "pub guest", fields);
    let run = project.check();
    run.fails().says(&hook).says("`Rc<u8>` is not plain data");
}
