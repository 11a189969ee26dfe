//! Who runs in an update pass, and in what order.

use super::on_pool;
use super::puppet::{Act::*, Extra, Puppet, logged, plan, stage};
use crate::{Behaviour, Pass};
use perro_math::random::SeededRng;

#[test]
fn batches_run_in_the_order_of_their_first_attach() {
    on_pool(|| {
        let (mut rig, [a]) = stage(["a"]);
        rig.spawn::<Extra>("x");
        rig.spawn::<Puppet>("b");
        assert_eq!(rig.updated(), "b.init a.update b.update x.update");
        rig.game().detach(a);
        rig.game().run_pass(Pass::FixedUpdate);
        assert_eq!(rig.updated(), "a.removal b.fixed b.update x.update");
    });
}

#[test]
fn scripts_attached_during_a_pass_wait_for_the_next() {
    on_pool(|| {
        let (mut rig, [_, _]) = stage(["a", "b"]);
        let bare = rig.node("x");
        plan("a.update", &[Spawn("c"), Attach(bare, Extra::PATH)]);
        assert_eq!(rig.updated(), "a.update c.init b.update");
        plan("a.update", &[]);
        assert_eq!(rig.updated(), "a.update b.update c.update x.update");
    });
}

#[test]
fn disabling_is_at_once_and_enabling_waits_for_the_next_pass() {
    on_pool(|| {
        let (mut rig, [_, b, c]) = stage(["a", "b", "c"]);
        rig.direct(&[Enable(c, false)]);
        plan("a.update", &[Enable(b, false), Enable(c, true)]);
        assert_eq!(rig.updated(), "a.update");
        assert_eq!(rig.updated(), "a.update c.update");
        rig.game().run_pass(Pass::FixedUpdate);
        rig.direct(&[Call(b)]);
        assert_eq!(logged(), "a.fixed b.fixed c.fixed b.hear");
    });
}

#[test]
fn every_other_script_updates_exactly_once_whatever_the_hooks_do() {
    on_pool(|| {
        const COUNT: usize = 24;
        let mut rng = SeededRng::new(3);
        let mut below = |count| rng.next_index(count).unwrap();
        let (mut rig, []) = stage([]);
        let mut ids: Vec<_> = (0..COUNT).map(|name| rig.node(name)).collect();
        // Per node: whether it is enabled, if it has a script; and its state's `lives`.
        let (mut enabled, mut lives) = ([None; COUNT], [0; COUNT]);
        for _ in 0..200 {
            for at in 0..COUNT {
                if !rig.nodes.contains(ids[at]) {
                    ids[at] = rig.node(at);
                }
                if enabled[at].is_none() {
                    rig.game()
                        .attach(ids[at], [Puppet::PATH, Extra::PATH][below(2)]);
                    (enabled[at], lives[at]) = (Some(true), 0);
                }
            }
            let acts = [(); COUNT].map(|()| {
                let at = below(COUNT);
                let id = ids[at];
                let acts = [
                    Remove(id),
                    Detach(id),
                    Attach(id, Puppet::PATH),
                    Enable(id, false),
                    Enable(id, true),
                ];
                (at, acts.get(below(10)).copied().unwrap_or(Enable(id, true)))
            });
            for (at, (_, act)) in acts.into_iter().enumerate() {
                plan(&format!("{at}.update"), &[Hurt, act]);
            }

            let mut due = enabled.map(|enabled| enabled == Some(true));
            let mut alive = [true; COUNT];
            for at in rig
                .updated()
                .split(' ')
                .filter_map(|event| event.strip_suffix(".update"))
            {
                let at: usize = at.parse().unwrap();
                assert!(std::mem::take(&mut due[at]), "{at} ran out of turn");
                lives[at] -= 1;
                let (target, act) = acts[at];
                due[target] &= matches!(act, Enable(_, true));
                alive[target] &= !matches!(act, Remove(_));
                match act {
                    Enable(_, on) => enabled[target] = enabled[target].map(|_| on),
                    Attach(..) if alive[target] => {
                        (enabled[target], lives[target]) = (Some(true), 0)
                    }
                    _ => enabled[target] = None,
                }
            }
            assert_eq!(due, [false; COUNT], "a script missed its turn");
            for at in 0..COUNT {
                assert_eq!(
                    rig.game().get_var(ids[at], "lives").as_i32(),
                    enabled[at].map(|_| lives[at])
                );
            }
        }
        rig.assert_reports(&[]);
    });
}
