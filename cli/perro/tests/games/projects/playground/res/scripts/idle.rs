// Does nothing, and says at the end how often the main thread slept meanwhile.
use perro_api::prelude::*;

#[State]
struct Idle {
    frames: u32,
    sleeps_before: u64,
}

fn sleeps() -> u64 {
    let status = std::fs::read_to_string("/proc/thread-self/status").unwrap();
    let count = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
    count.unwrap().trim().parse().unwrap()
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("ready");
        with_state_mut!(ctx.run, Idle, ctx.id, |s| s.sleeps_before = sleeps());
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Idle, ctx.id, |s| s.frames += 1);
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        let elapsed = elapsed_time!(ctx.run);
        with_state!(ctx.run, Idle, ctx.id, |s| {
            let sleeps = sleeps() - s.sleeps_before;
            println!("removed frames={} elapsed={elapsed} sleeps={sleeps}", s.frames);
        });
    }
});
