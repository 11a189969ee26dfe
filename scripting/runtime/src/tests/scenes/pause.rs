//! The paused world, and the subtrees that go on.

use crate::tests::puppet::{Act::*, Puppet, log, logged, plan, stage};
use crate::tests::{Rig, on_pool};
use crate::{Behaviour, Pass};
use perro_ids::NodeID;
use perro_nodes::{Node3D, SubView3D};

impl Rig {
    fn pause(&mut self, paused: bool) {
        self.script(|run| run.Time().pause_world(paused));
        assert_eq!(self.script(|run| run.Time().is_world_paused()), paused);
        assert_eq!(self.scripts.is_paused(), paused);
    }

    fn exempt(&mut self, id: NodeID, exempt: bool) {
        assert!(self.script(|run| run.Nodes().set_pause_exempt(id, exempt)));
    }

    fn move_under(&mut self, parent: NodeID, child: NodeID) {
        assert!(self.script(|run| run.Nodes().reparent(parent, child)));
    }
}

#[test]
fn a_pause_stops_both_passes_but_not_signals_calls_or_set_up() {
    on_pool(|| {
        let (mut rig, [a, b]) = stage(["a", "b"]);
        rig.update();
        logged();
        rig.pause(true);
        rig.game().run_pass(Pass::FixedUpdate);
        assert_eq!(rig.updated(), "");
        rig.direct(&[Connect(a, "ping", "hear"), Emit("ping"), Call(b)]);
        rig.spawn::<Puppet>("c");
        rig.game().run_all_init();
        assert_eq!(rig.updated(), "a.hear b.hear c.init c.all_init");
        rig.pause(false);
        assert_eq!(rig.updated(), "a.update b.update c.update");
    });
}

#[test]
fn a_pause_leaves_enabling_and_panics_as_they_are() {
    on_pool(|| {
        let (mut rig, [a, b, _]) = stage(["a", "b", "c"]);
        plan("c.update", &[Panic]);
        rig.direct(&[Enable(a, false)]);
        assert_eq!(rig.updated(), "b.update c.update");
        rig.pause(true);
        rig.direct(&[Enable(a, true), Enable(b, false)]);
        assert_eq!(rig.updated(), "");
        rig.pause(false);
        assert_eq!(rig.updated(), "a.update");
    });
}

#[test]
fn an_exemption_follows_the_tree() {
    on_pool(|| {
        let (mut rig, [menu, item, icon, foe]) = stage(["menu", "item", "icon", "foe"]);
        rig.move_under(item, icon);
        rig.move_under(menu, item);
        rig.exempt(menu, true);
        rig.pause(true);
        assert_eq!(rig.updated(), "menu.update item.update icon.update");
        let paused = [icon, foe].map(|id| rig.script(|run| run.Nodes().is_node_paused(id)));
        assert_eq!(paused, [false, true]);

        rig.move_under(foe, item);
        assert_eq!(rig.updated(), "menu.update");
        rig.exempt(icon, true);
        plan("menu.hear", &[Spawn("tip")]);
        rig.direct(&[Call(menu)]);
        assert_eq!(
            rig.updated(),
            "menu.hear tip.init menu.update icon.update tip.update"
        );
        rig.move_under(menu, foe);
        assert_eq!(rig.updated().split(' ').count(), 5);
        rig.exempt(menu, false);
        assert_eq!(rig.updated(), "icon.update");

        // The new node takes the slot of the exempt one.
        rig.game().remove_node(icon);
        assert_eq!(rig.spawn::<Puppet>("new").index(), icon.index());
        assert_eq!(rig.updated(), "icon.removal new.init");
    });
}

#[test]
fn a_sub_view_that_is_out_of_sight_suspends_the_scripts_inside_it() {
    on_pool(|| {
        let (mut rig, [frame, inner, deep]) = stage(["frame", "inner", "deep"]);
        let view = rig.nodes.create(SubView3D::default());
        rig.move_under(frame, view);
        rig.move_under(view, inner);
        rig.move_under(inner, deep);
        let all = "frame.update inner.update deep.update";
        assert_eq!(rig.updated(), all);

        (rig.nodes).with_mut(frame, |it: &mut Node3D| it.visible = false);
        assert_eq!(rig.updated(), "frame.update");
        assert!(rig.scripts.is_node_paused(deep) && !rig.scripts.is_node_paused(view));
        rig.move_under(frame, deep);
        assert_eq!(rig.updated(), "frame.update deep.update");
        (rig.nodes).with_mut(frame, |it: &mut Node3D| it.visible = true);
        assert_eq!(rig.updated(), all);

        (rig.nodes).with_mut(view, |it: &mut SubView3D| it.sub_view.enabled = false);
        assert_eq!(rig.updated(), "frame.update deep.update");
        (rig.nodes).with_mut(view, |it: &mut SubView3D| {
            it.sub_view.suspend_when_hidden = false
        });
        assert_eq!(rig.updated(), all);
    });
}

#[test]
fn timers_stand_still_while_paused() {
    on_pool(|| {
        let (mut rig, [a]) = stage(["a"]);
        rig.direct(&[
            Connect(a, "old", "hear"),
            Connect(a, "new", "echo"),
            Start("old", 3),
        ]);
        for _ in 0..2 {
            rig.wait(1);
            rig.pause(true);
            rig.wait(10);
            rig.direct(&[Start("new", 2), Remaining("old")]);
            rig.wait(10);
            rig.pause(false);
        }
        assert_eq!(logged(), "Some(2s) Some(1s)");
        rig.wait(1);
        assert_eq!(logged(), "a.hear");
        rig.wait(1);
        assert_eq!(logged(), "a.echo");
    });
}

#[derive(Default)]
pub struct Count(u32);

impl crate::Plain for Count {}

vars!(Count:);

macro_rules! counters {
    ($($Name:ident = $lane:expr;)*) => {$(script! {
        $Name(Count, $lane) |ctx| {
            on_update => {
                let id = ctx.id;
                ctx.Scripts().with_state_mut(id, |count: &mut Count| count.0 += 1)
            };
        }
    })*};
}

counters! {
    Serial = Lane::World;
    Own = Lane::Own;
    Shared = Lane::Shared { reads_world_transforms: false };
}

script! {
    Switch((), Lane::World) |ctx| {
        on_update => {
            let paused = ctx.Time().is_world_paused();
            ctx.Time().pause_world(!paused);
            log(paused);
        };
    }
}

#[test]
fn every_lane_loses_whole_passes_wherever_the_pausing_script_stands() {
    on_pool(|| {
        let mut rig = rig![Serial, Switch, Own, Shared];
        let mut ids = Vec::new();
        for path in [Serial::PATH, Switch::PATH, Own::PATH, Shared::PATH] {
            for place in 0..if path == Switch::PATH { 1 } else { 300 } {
                let id = rig.node("");
                rig.game().attach(id, path);
                rig.exempt(id, place % 7 == 0);
                ids.extend((path != Switch::PATH).then_some((id, place % 7 == 0)));
            }
        }
        (0..4).for_each(|_| rig.update());
        assert_eq!(logged(), "false true false true");
        for (id, exempt) in ids {
            let count = rig.scripts.state::<Count>(id).unwrap().0;
            assert_eq!(count, if exempt { 4 } else { 2 });
        }
    });
}
