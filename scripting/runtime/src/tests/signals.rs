//! Signals and timers.

use super::on_pool;
use super::puppet::{Act::*, Puppet, logged, plan, stage};
use perro_ids::{NodeID, ScriptMemberID, SignalID};
use perro_math::random::SeededRng;

#[test]
fn random_connections_agree_with_a_naive_model() {
    on_pool(|| {
        const SIGNALS: [&str; 3] = ["ping", "pong", "bang"];
        let mut rng = SeededRng::new(11);
        let mut below = |count| rng.next_index(count).unwrap();
        let (mut rig, mut ids) = stage(["0", "1", "2", "3", "4", "5"]);
        let mut model: [Vec<String>; 3] = Default::default();
        for _ in 0..1500 {
            let (node, signal, method) = (below(ids.len()), below(3), ["hear", "echo"][below(2)]);
            let (id, handler) = (ids[node], format!("{node}.{method}"));
            let place = model[signal].iter().position(|other| *other == handler);
            let action = below(12);
            match action {
                0 => {
                    rig.game().remove_node(id);
                    ids[node] = rig.spawn::<Puppet>(node);
                    logged();
                    model
                        .iter_mut()
                        .for_each(|list| list.retain(|other| !other.starts_with(&handler[..2])));
                    // The stale ID must not reach the connections of the node that has its slot.
                    rig.direct(&[
                        Connect(ids[node], "spare", method),
                        Disconnect(id, "spare", method),
                    ]);
                    assert_eq!(logged(), "refused");
                }
                1..5 => {
                    rig.direct(&[Disconnect(id, SIGNALS[signal], method)]);
                    assert_eq!(
                        logged().is_empty(),
                        place.map(|at| model[signal].swap_remove(at)).is_some()
                    );
                }
                _ => {
                    rig.direct(&[Connect(id, SIGNALS[signal], method)]);
                    assert_eq!(logged().is_empty(), place.is_none());
                    model[signal].extend(place.is_none().then_some(handler));
                }
            }
            for (signal, expected) in SIGNALS.into_iter().zip(&mut model) {
                assert_eq!(
                    rig.game().emit(SignalID::from_string(signal), &[]),
                    expected.len()
                );
                let heard: Vec<String> = logged().split_whitespace().map(String::from).collect();
                if action == 0 {
                    // The order in which one node's connections leave their gaps is open.
                    expected.sort_by_key(|handler| heard.iter().position(|other| other == handler));
                }
                assert_eq!(heard, *expected);
            }
        }
    });
}

#[test]
fn an_emit_keeps_the_list_that_it_began_with() {
    on_pool(|| {
        let (mut rig, [a, b, c, d]) = stage(["a", "b", "c", "d"]);
        rig.direct(&[a, b, c].map(|id| Connect(id, "ping", "hear")));
        plan(
            "a.hear",
            &[
                Disconnect(b, "ping", "hear"),
                Remove(c),
                Spawn("heir"),
                Connect(d, "ping", "hear"),
            ],
        );
        assert_eq!(rig.game().emit(SignalID::from_string("ping"), &[]), 2);
        assert_eq!(logged(), "a.hear c.removal heir.init b.hear");
        plan("a.hear", &[]);
        rig.direct(&[Emit("ping")]);
        assert_eq!(logged(), "a.hear d.hear");
    });
}

#[test]
fn handlers_nest_and_finish_before_the_emit_returns() {
    on_pool(|| {
        let (mut rig, [a, b, c]) = stage(["a", "b", "c"]);
        plan("a.hear", &[Hurt, Emit("pong"), Hurt, Peek("a")]);
        plan("a.echo", &[Hurt, Call(c)]);
        rig.direct(&[
            Connect(a, "ping", "hear"),
            Connect(b, "ping", "hear"),
            Connect(a, "pong", "echo"),
            Emit("ping"),
        ]);
        assert_eq!(logged(), "a.hear a.echo c.hear -3 b.hear");
    });
}

#[test]
fn a_handler_gets_the_emit_arguments_and_then_its_own() {
    on_pool(|| {
        let (mut rig, [a, b]) = stage(["a", "b"]);
        let (ping, hear) = (
            SignalID::from_string("ping"),
            ScriptMemberID::from_string("hear"),
        );
        rig.scripts
            .signals
            .connect(a, ping, hear, &[8.into(), 9.into()]);
        rig.scripts.signals.connect(b, ping, hear, &[]);
        rig.game().emit(ping, &[1.into()]);
        rig.game().emit(ping, &[]);
        assert_eq!(logged(), "a.hear 1 8 9 b.hear 1 a.hear 8 9 b.hear");
    });
}

#[test]
fn a_connection_made_before_the_script_is_attached_holds() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        let a = rig.node("a");
        rig.direct(&[
            Connect(a, "ping", "hear"),
            Connect(NodeID::nil(), "ping", "hear"),
            Emit("ping"),
        ]);
        rig.direct(&[Attach(a, "res://Extra.rs"), Emit("ping")]);
        assert_eq!(logged(), "a.hear");
    });
}

/// A game in which the end of timer `a` logs `a.hear`, and likewise for `b` and `c`.
fn timed() -> super::Rig {
    let (mut rig, [a, b, c]) = stage(["a", "b", "c"]);
    rig.direct(&[
        Connect(a, "a", "hear"),
        Connect(b, "b", "hear"),
        Connect(c, "c", "hear"),
    ]);
    rig
}

#[test]
fn timers_fire_once_by_deadline_and_then_by_start() {
    on_pool(|| {
        let mut rig = timed();
        rig.direct(&[Start("c", 3), Start("a", 3), Start("b", 2)]);
        rig.wait(1);
        rig.direct(&[Remaining("a")]);
        rig.wait(5);
        rig.wait(5);
        rig.direct(&[Remaining("a")]);
        assert_eq!(logged(), "Some(2s) b.hear c.hear a.hear None");
    });
}

#[test]
fn a_restart_replaces_a_timer_and_a_cancel_is_silent() {
    on_pool(|| {
        let mut rig = timed();
        rig.direct(&[Start("b", 1), Start("c", 2), Cancel("b"), Cancel("b")]);
        rig.direct(&[Start("a", 1); 50]);
        rig.direct(&[Start("a", 3), Start("never", u64::MAX)]);
        assert_eq!(logged(), "refused");
        for expected in ["", "c.hear", "a.hear", ""] {
            rig.wait(1);
            assert_eq!(logged(), expected);
        }
    });
}

#[test]
fn a_timer_of_no_length_starts_and_ends_inside_the_call() {
    on_pool(|| {
        let mut rig = timed();
        let clock = rig.spawn::<Puppet>("clock");
        rig.direct(&[
            Connect(clock, "started", "hear"),
            Start("a", 1),
            Start("a", 0),
        ]);
        assert_eq!(logged(), "clock.init clock.hear clock.hear a.hear");
        rig.wait(1);
        assert_eq!(logged(), "");
    });
}

#[test]
fn timers_due_together_are_collected_before_any_fires() {
    on_pool(|| {
        let mut rig = timed();
        plan("a.hear", &[Cancel("b"), Start("a", 1)]);
        rig.direct(&[Start("a", 1), Start("b", 1)]);
        rig.wait(9);
        assert_eq!(logged(), "a.hear refused b.hear");
        rig.wait(1);
        assert_eq!(logged(), "a.hear refused");
    });
}
