// World lane: keeps every part of the engine busy, and counts the allocations after a warm-up.
// With `WASTE` set, it makes one of its own in each frame.
use crate::heap::ALLOCATIONS;
use perro_api::prelude::*;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const PAIRS: u32 = 1000;
const WARM_UP: u32 = 30;
const MEASURED: u32 = 200;

#[State]
struct Steady {
    frame: u32,
    wasteful: bool,
    allocations_before: usize,
    heard: u32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        scene_load!(ctx.run, "res://floor.scn").unwrap();
        for index in 0..PAIRS {
            let (leader, follower) = (create_node!(ctx.run, Node3D), create_node!(ctx.run, Node3D));
            reparent!(ctx.run, ctx.id, leader);
            script_attach!(ctx.run, leader, "res://scripts/drifter.rs");
            set_var!(ctx.run, leader, var!("seed"), variant!(index));
            script_attach!(ctx.run, follower, "res://scripts/follower.rs");
            set_var!(ctx.run, follower, var!("leader"), variant!(leader));
        }
        signal_connect!(ctx.run, ctx.id, signal!("grounded"), func!("hear"));
        signal_connect!(ctx.run, ctx.id, signal!("pulse"), func!("hear"), params![1_u32]);
        timer_start!(ctx.run, Duration::from_secs(3600), "far_off");
        let wasteful = std::env::var_os("WASTE").is_some();
        with_state_mut!(ctx.run, Steady, ctx.id, |s| s.wasteful = wasteful);
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let done = with_state_mut!(ctx.run, Steady, ctx.id, |s| {
            s.frame += 1;
            if s.frame == WARM_UP {
                (s.allocations_before, s.heard) = (ALLOCATIONS.load(Relaxed), 0);
            } else if s.frame == WARM_UP + MEASURED {
                let allocations = ALLOCATIONS.load(Relaxed) - s.allocations_before;
                println!("frames={MEASURED} allocations={allocations} heard={}", s.heard);
            }
            if s.wasteful {
                std::hint::black_box(Box::new(s.frame));
            }
            s.frame == WARM_UP + MEASURED
        });
        with_node_mut!(ctx.run, Node3D, ctx.id, |node| node.position.x += 0.5);
        signal_emit!(ctx.run, signal!("pulse"));
        call_method!(ctx.run, ctx.id, func!("hear"), params![1_u32]);
        assert!(timer_is_active!(ctx.run, "far_off"));
        if done == Some(true) {
            close_app!(ctx.run);
        }
    }
});

methods!({
    pub fn hear(&self, ctx: &mut ScriptContext<'_, API>, count: u32) {
        with_state_mut!(ctx.run, Steady, ctx.id, |s| s.heard += count);
    }
});
