//! Panics, endless chains and misses: each is reported, and the game goes on.

use super::on_pool;
use super::puppet::{Act::*, Puppet, log, logged, plan, stage};
use crate::Behaviour;
use perro_ids::{NodeID, ScriptMemberID};
use perro_nodes::Node3D;
use perro_variant::Variant;

script! {
    Countdown((), Lane::World) |ctx| { on_init => log("init"); } |args| {
        "down" => {
            let (id, left) = (ctx.id, args[0].as_i32().unwrap());
            Ok(match left {
                0 => "end".into(),
                _ => ctx.Scripts().call_method(id, "down", &[(left - 1).into()]),
            })
        };
    }
}

script! {
    Heavy((), Lane::World) |ctx| { on_init => log("init"); } |_args| {
        "heavy" => {
            let (id, ballast) = (ctx.id, std::hint::black_box([1_u8; 40_000]));
            ctx.Scripts().call_method(id, "heavy", &[]);
            Ok(std::hint::black_box(&ballast)[0].into())
        };
    }
}

#[test]
fn a_handler_that_emits_its_own_signal_is_stopped_with_the_chain_named() {
    on_pool(|| {
        let (mut rig, [a, b]) = stage(["a", "b"]);
        rig.direct(&[Connect(a, "ping", "hear")]);
        plan("a.update", &[Emit("ping")]);
        plan("a.hear", &[Emit("ping")]);
        plan("b.update", &[Call(b)]);
        for _ in 0..2 {
            assert_eq!(
                rig.updated(),
                format!("a.update {}b.update b.hear", "a.hear ".repeat(512))
            );
        }
        rig.assert_reports(&[&[
            "error",
            "512",
            "`hear` of res://Puppet.rs\n  -> `hear` of res://Puppet.rs",
        ]]);
        assert!(rig.scripts.has_failed());
    });
}

#[test]
fn a_chain_that_branches_ends_too() {
    on_pool(|| {
        let (mut rig, [a, b]) = stage(["a", "b"]);
        plan("a.hear", &[Call(b), Call(b)]);
        plan("b.hear", &[Call(a), Call(a)]);
        rig.game().call(a, "hear", &[]);
        assert_eq!(logged().split(' ').count(), 512);
        rig.assert_reports(&[&["without end"]]);
    });
}

#[test]
fn a_script_that_spawns_itself_in_on_init_is_stopped() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        plan("a.init", &[Spawn("a"), Spawn("a")]);
        rig.spawn::<Puppet>("a");
        rig.assert_reports(&[&["on_init of res://Puppet.rs\n  -> on_init of"]]);
    });
}

#[test]
fn a_deep_chain_that_ends_is_left_alone() {
    on_pool(|| {
        let mut rig = rig![Countdown];
        let id = rig.spawn::<Countdown>("a");
        assert_eq!(rig.game().call(id, "down", &[511.into()]), "end".into());
        assert!(!rig.scripts.has_failed());
        assert_eq!(rig.game().call(id, "down", &[512.into()]), Variant::Null);
        assert!(rig.scripts.has_failed());
    });
}

#[test]
fn a_chain_of_large_frames_is_stopped_before_the_stack_runs_out() {
    on_pool(|| {
        let mut rig = rig![Heavy];
        let id = rig.spawn::<Heavy>("a");
        assert_eq!(rig.game().call(id, "heavy", &[]), 1_u8.into());
        rig.assert_reports(&[&["6 MiB of stack", "`heavy` of"]]);
    });
}

#[test]
fn a_panic_stops_its_instance_alone_and_names_script_node_and_line() {
    on_pool(|| {
        let (mut rig, [_, b, _]) = stage(["a", "b", "c"]);
        plan("b.update", &[Hurt, Panic]);
        assert_eq!(rig.updated(), "a.update b.update c.update");
        rig.assert_reports(&[&[
            "error",
            "res://Puppet.rs",
            "on_update",
            "`b`",
            "as planned",
            "puppet.rs:",
        ]]);
        assert!(rig.scripts.has_failed());
        rig.direct(&[Enable(b, false), Enable(b, true), Call(b), Peek("b")]);
        assert_eq!(rig.updated(), "-1 a.update c.update");
        plan("b.update", &[]);
        rig.game().attach(b, Puppet::PATH);
        assert_eq!(rig.updated(), "b.init a.update b.update c.update");
    });
}

#[test]
fn a_panic_in_a_callee_leaves_the_caller_running() {
    on_pool(|| {
        let (mut rig, [_, b]) = stage(["a", "b"]);
        plan("a.update", &[Call(b), Hurt, Peek("a")]);
        plan("b.hear", &[Panic]);
        assert_eq!(rig.updated(), "a.update b.hear -1");
        assert_eq!(rig.updated(), "a.update -2");
        rig.assert_reports(&[&["`hear`", "`b`"]]);
    });
}

#[test]
fn a_panic_in_a_hook_that_runs_once_is_reported_by_its_name() {
    on_pool(|| {
        for hook in ["init", "all_init", "removal"] {
            let (mut rig, []) = stage([]);
            plan(&format!("{hook}.{hook}"), &[Panic]);
            let id = rig.spawn::<Puppet>(hook);
            rig.game().run_all_init();
            rig.game().remove_node(id);
            assert!(rig.updated().ends_with(&format!(".{hook}")));
            assert_eq!(rig.nodes.count(), 0);
            rig.assert_reports(&[&[&format!("panicked in on_{hook}")]]);
        }
    });
}

#[test]
fn a_panic_after_removing_itself_does_not_stop_the_slots_next_script() {
    on_pool(|| {
        let (mut rig, [a]) = stage(["a"]);
        plan("a.update", &[Remove(a), Spawn("heir"), Panic]);
        rig.update();
        logged();
        assert_eq!(rig.updated(), "heir.update");
        rig.assert_reports(&[&["the removed node"]]);
    });
}

#[test]
fn a_crowd_that_panics_is_reported_ten_times_and_then_summed_up() {
    on_pool(|| {
        let (mut rig, _) = stage(["a"; 30]);
        plan("a.update", &[Panic]);
        rig.update();
        let mut expected = [&["as planned"][..]; 11];
        expected[10] = &["more instances of res://Puppet.rs"];
        rig.assert_reports(&expected);
    });
}

#[test]
fn each_miss_is_reported_once_by_name() {
    on_pool(|| {
        let (mut rig, ids) = stage(["a", "b"]);
        for id in ids {
            let mut game = rig.game();
            assert_eq!(
                game.call(id, ScriptMemberID::from_string("shout"), &[]),
                Variant::Null
            );
            assert_eq!(
                game.call(id, "hear", &[1.into(), 1.5.into()]),
                Variant::Null
            );
            assert_eq!(game.get_var(id, "livs"), Variant::Null);
            game.set_var(id, "lives", &"three".into());
            assert!(!game.attach(id, "res://typo.rs"));
            assert_eq!(game.get_var(id, "lives"), 0.into());
            assert_eq!(game.call(id, "hear", &[1.into(), 2.into()]), 3.into());
        }
        rig.assert_reports(&[
            &["warning", "res://Puppet.rs", "method `shout`"],
            &["`hear`", "argument 2 is `f64`", "takes `i32`"],
            &["field `livs`"],
            &["`lives`", "keeps its value"],
            &["`res://typo.rs`"],
        ]);
        assert!(!rig.scripts.has_failed());
    });
}

#[test]
fn misses_are_silent_when_not_asked_for_or_when_no_script_is_there() {
    on_pool(|| {
        let mut quiet = rig![Puppet; report_misses = false];
        let id = quiet.spawn::<Puppet>("a");
        quiet.game().call(id, "shout", &[]);
        quiet.assert_reports(&[]);

        let (mut rig, [stale]) = stage(["a"]);
        rig.game().remove_node(stale);
        rig.spawn::<Puppet>("heir");
        for id in [NodeID::nil(), stale, rig.nodes.create(Node3D::default())] {
            assert_eq!(rig.game().call(id, "hear", &[]), Variant::Null);
            assert_eq!(rig.game().get_var(id, "lives"), Variant::Null);
        }
        rig.assert_reports(&[]);
    });
}

#[test]
fn a_broadcast_reaches_the_subtree_and_reports_only_what_does_not_fit() {
    on_pool(|| {
        let (mut rig, ids) = stage(["a", "b", "c"]);
        rig.nodes.reparent(ids[0], ids[1]);
        assert_eq!(rig.game().broadcast_var(ids[0], "lives", &4.into()), 2);
        rig.game().broadcast_var(ids[0], "absent", &4.into());
        rig.game().broadcast_var(ids[0], "lives", &true.into());
        assert_eq!(
            ids.map(|id| rig.game().get_var(id, "lives")),
            [4, 4, 0].map(Variant::from)
        );
        rig.assert_reports(&[&["`lives`", "does not fit"]]);
    });
}
