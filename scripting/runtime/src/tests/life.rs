//! Attaching, detaching and removing: the order of hooks, and hooks that interfere.

use super::on_pool;
use super::puppet::{Act::*, Extra, Puppet, Strings, logged, plan, stage};
use crate::Behaviour;
use std::rc::Rc;

#[test]
fn on_init_runs_inside_the_attach_and_on_all_init_once_afterwards() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        plan("a.init", &[Spawn("b")]);
        plan("b.all_init", &[Spawn("c")]);
        rig.spawn::<Puppet>("a");
        let gone = rig.spawn::<Puppet>("gone");
        rig.game().remove_node(gone);
        assert_eq!(logged(), "a.init b.init gone.init gone.removal");
        rig.game().run_all_init();
        assert_eq!(
            rig.updated(),
            "a.all_init b.all_init c.init a.update b.update c.update"
        );
        rig.game().run_all_init();
        rig.game().run_all_init();
        assert_eq!(logged(), "c.all_init");
    });
}

#[test]
fn a_script_replaced_during_on_all_init_waits_for_the_next_frame() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        let [_, b, _] = ["a", "b", "c"].map(|name| rig.spawn::<Puppet>(name));
        plan("a.all_init", &[Attach(b, Puppet::PATH)]);
        logged();
        rig.game().run_all_init();
        assert_eq!(logged(), "a.all_init b.removal b.init c.all_init");
        rig.game().run_all_init();
        assert_eq!(logged(), "b.all_init");
    });
}

#[test]
fn a_script_that_replaces_another_takes_its_own_place_in_on_all_init() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        let [a, _] = ["a", "b"].map(|name| rig.spawn::<Puppet>(name));
        rig.game().attach(a, Puppet::PATH);
        logged();
        rig.game().run_all_init();
        assert_eq!(logged(), "b.all_init a.all_init");
    });
}

#[test]
fn attaching_replaces_the_old_script_with_its_state_and_connections() {
    on_pool(|| {
        let (mut rig, [a]) = stage(["a"]);
        rig.game().set_var(a, "lives", &3.into());
        plan("a.removal", &[Peek("a")]);
        plan("a.init", &[Peek("a")]);
        rig.direct(&[
            Connect(a, "ping", "hear"),
            Attach(a, Puppet::PATH),
            Emit("ping"),
        ]);
        assert_eq!(rig.updated(), "a.removal 3 a.init 0 a.update");
    });
}

#[test]
fn detaching_keeps_the_node() {
    on_pool(|| {
        let (mut rig, [a]) = stage(["a"]);
        assert!(rig.game().detach(a) && !rig.game().detach(a));
        assert_eq!(rig.updated(), "a.removal");
        assert!(rig.nodes.contains(a) && rig.scripts.state::<Strings>(a).is_none());
    });
}

#[test]
fn removal_takes_children_before_parents_and_siblings_in_order() {
    on_pool(|| {
        let (mut rig, [top, right, left, leaf, _]) =
            stage(["top", "right", "left", "leaf", "other"]);
        let between = rig.node("between");
        for (parent, child) in [(top, left), (top, right), (left, between), (between, leaf)] {
            rig.nodes.reparent(parent, child);
        }
        plan(
            "left.removal",
            &[Peek("left"), Peek("between"), Peek("right")],
        );
        assert!(rig.game().remove_node(top) && !rig.game().remove_node(top));
        assert_eq!(
            logged(),
            "leaf.removal left.removal 0 gone 0 right.removal top.removal"
        );
        assert_eq!(
            (rig.updated().as_str(), rig.nodes.count()),
            ("other.update", 1)
        );
    });
}

#[test]
fn removal_drops_states_and_connections_that_have_no_hook() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        let (top, child) = (rig.node("top"), rig.spawn::<Extra>("child"));
        rig.nodes.reparent(top, child);
        let events = Rc::downgrade(&rig.scripts.state::<Strings>(child).unwrap().events);
        rig.direct(&[
            Connect(top, "ping", "hear"),
            Connect(child, "ping", "hear"),
            Remove(top),
        ]);
        assert!(events.upgrade().is_none());
        assert!(!rig.scripts.signals.listens(top) && !rig.scripts.signals.listens(child));
    });
}

#[test]
fn a_script_that_removes_itself_carries_on_and_misses() {
    on_pool(|| {
        let (mut rig, [a, b]) = stage(["a", "b"]);
        plan(
            "a.update",
            &[Hurt, Remove(a), Hurt, Spawn("heir"), Hurt, Call(b)],
        );
        assert_eq!(
            rig.updated(),
            "a.update a.removal missed heir.init missed b.hear b.update"
        );
        rig.assert_reports(&[]);
    });
}

#[test]
fn scripts_keep_their_states_while_their_batch_grows_under_them() {
    on_pool(|| {
        let (mut rig, [a, b]) = stage(["a", "b"]);
        plan("b.update", &[Hurt]);
        plan(
            "a.update",
            &[&[Hurt][..], &[Spawn("child"); 100], &[Hurt]].concat(),
        );
        rig.update();
        assert_eq!(rig.game().get_var(a, "lives"), (-2).into());
        assert_eq!(rig.game().get_var(b, "lives"), (-1).into());
    });
}

#[test]
fn on_removal_runs_once_whatever_it_removes() {
    on_pool(|| {
        let (mut rig, [top, a, b]) = stage(["top", "a", "b"]);
        rig.nodes.reparent(top, a);
        rig.nodes.reparent(top, b);
        plan("a.removal", &[Remove(top), Remove(a), Detach(a), Hurt]);
        plan("b.removal", &[Remove(b), Remove(top)]);
        rig.game().remove_node(a);
        assert_eq!(rig.updated(), "a.removal b.removal top.removal missed");
        assert_eq!(rig.nodes.count(), 0);
    });
}

#[test]
fn attaching_from_the_nodes_own_on_removal_fails() {
    on_pool(|| {
        let (mut rig, [a]) = stage(["a"]);
        plan("a.removal", &[Attach(a, Extra::PATH)]);
        rig.game().detach(a);
        assert_eq!(rig.updated(), "a.removal refused");
    });
}

#[test]
fn attaching_fails_if_the_old_script_takes_the_node_with_it() {
    on_pool(|| {
        let (mut rig, [a]) = stage(["a"]);
        plan("a.removal", &[Remove(a)]);
        assert!(!rig.game().attach(a, Extra::PATH));
        assert_eq!(rig.updated(), "a.removal");
    });
}

#[test]
fn a_script_that_respawns_under_itself_is_removed_in_the_end() {
    on_pool(|| {
        let (mut rig, [a]) = stage(["a"]);
        plan("a.removal", &[Spawn("a")]);
        rig.game().remove_node(a);
        assert_eq!(rig.updated(), "a.removal a.init a.removal a.init");
        assert_eq!(rig.nodes.count(), 0);
    });
}

#[test]
fn shutting_down_gives_each_script_one_on_removal() {
    on_pool(|| {
        let (mut rig, [_, b, c, _]) = stage(["a", "b", "c", "d"]);
        rig.game().detach(b);
        plan("a.removal", &[Remove(c)]);
        rig.game().shut_down();
        assert_eq!(rig.updated(), "b.removal a.removal c.removal d.removal");
    });
}

#[test]
fn a_chain_a_hundred_thousand_deep_is_removed_hook_by_hook() {
    on_pool(|| {
        let (mut rig, [top, bottom]) = stage(["top", "bottom"]);
        let mut last = top;
        for _ in 0..100_000 {
            let link = rig.node("link");
            rig.nodes.reparent(std::mem::replace(&mut last, link), link);
        }
        rig.nodes.reparent(last, bottom);
        rig.game().remove_node(top);
        assert_eq!(logged(), "bottom.removal top.removal");
        assert_eq!(rig.nodes.count(), 0);
    });
}
