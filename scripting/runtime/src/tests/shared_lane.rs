//! The shared lane reads a frozen world, and changes it after the batch, in instance order.

use super::on_pool;
use super::puppet::{Act, Extra, Puppet, Strings, logged};
use crate::{Behaviour, Lane, Plain, ScriptAPI, ScriptContext};
use perro_ids::{MaterialID, NodeID, SignalID, TimerID};
use perro_math::{Transform3D, Vector3};
use perro_nodes::{MeshInstance3D, Node3D, RigidBody3D};
use perro_world::{NodeQuery, Push};
use std::time::Duration;

const SHARED: Lane = Lane::Shared {
    reads_world_transforms: true,
};

#[derive(Default)]
pub struct Orders {
    number: i32,
    other: NodeID,
    seen: Vec<f32>,
}
vars!(Orders: number other);
impl Plain for Orders {}

fn orders<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) -> (NodeID, i32, NodeID) {
    let read = |orders: &Orders| (ctx.id, orders.number, orders.other);
    ctx.run.Scripts().with_state(ctx.id, read).unwrap()
}

script! {
    Follower(Orders, SHARED) |ctx| {
        on_update => {
            let (id, _, other) = orders(ctx);
            let theirs = ctx.Nodes().with_node(other, MeshInstance3D::clone).unwrap();
            ctx.Nodes().with_node_mut(id, |mesh: &mut MeshInstance3D| *mesh = theirs);
            let seen = [id, other].map(|id| ctx.Nodes().get_global_pos_3d(id).unwrap().x);
            ctx.Scripts().with_state_mut(id, |orders: &mut Orders| orders.seen = seen.to_vec())
        };
    }
}

script! {
    Commander(Orders, SHARED) |ctx| {
        on_update => {
            let (id, number, other) = orders(ctx);
            ctx.Signals().emit(SignalID::from_string("ping"), &[number.into()]);
            ctx.Scripts().set_var(other, "lives", number.into());
            ctx.Nodes().add_node_tags(id, "done");
            ctx.Physics().apply_force(id, Vector3::ONE);
            if number % 2 == 1 {
                ctx.Nodes().remove_node(id);
                ctx.Physics().apply_impulse(id, Vector3::ONE);
            }
            assert!(ctx.NodeQuery().query(&NodeQuery::new().tags(["done"])).is_empty());
            assert_eq!(ctx.Scripts().get_var(id, "number"), number.into());
            let hit = ctx.Physics().raycast_3d(Vector3::ZERO, Vector3::ONE, 1.0);
            assert_eq!(hit.unwrap().node, other)
        };
    }
}

script! {
    Closer(Orders, SHARED) |ctx| {
        on_fixed_update => {
            let (id, _, other) = orders(ctx);
            let (timer, ping) = (TimerID::from_string("fuse"), SignalID::from_string("ping"));
            ctx.Timers().start(Duration::from_secs(1), timer, ping, ping);
            assert!(!ctx.Timers().is_active(timer));
            ctx.Nodes().set_tags(id, Some(["red", "blue"]));
            ctx.Nodes().remove_node_tag(id, "red");
            ctx.Scripts().broadcast_var(other, "lives", 5.into());
            ctx.Scripts().set_fixed_update_enabled(id, false);
            ctx.Window().close_app()
        };
    }
}

script! {
    Intruder(Orders, SHARED) |ctx| {
        on_update => {
            let (id, number, other) = orders(ctx);
            match number {
                0 => assert_eq!(ctx.Scripts().with_state(other, |it: &Orders| it.number), Some(7)),
                1 => assert_eq!(ctx.Scripts().get_var(other, "number"), 7.into()),
                2 => _ = ctx.Scripts().with_state(other, |_: &Strings| ()),
                3 => _ = ctx.Scripts().with_state_mut(other, |_: &mut Orders| ()),
                4 => _ = ctx.Nodes().with_node_mut(other, |_: &mut Node3D| ()),
                5 => _ = ctx.Scripts().call_method(other, "hear", &[]),
                6 => _ = ctx.Scene().load("res://a.scn"),
                7 => _ = ctx.res.Csv().load("res://a.csv"),
                _ => _ = ctx.Nodes().with_node_mut(id, |_: &mut Node3D| panic!("in mid-edit")),
            }
            ctx.Nodes().with_node_mut(id, |node: &mut Node3D| node.position.x += 1.0)
        };
    }
}

script! {
    Beacon(Orders, Lane::World) |ctx| {
        on_init => ctx.run.Scripts().set_var(ctx.id, "number", 7.into());
    }
}

impl super::Rig {
    fn order<B: Behaviour>(&mut self, id: NodeID, number: usize, other: NodeID) {
        let mut game = self.game();
        game.attach(id, B::PATH);
        game.set_var(id, "number", &(number as i32).into());
        game.set_var(id, "other", &other.into());
    }
}

#[test]
fn each_instance_sees_the_others_as_they_were_when_the_batch_began() {
    on_pool(|| {
        const COUNT: usize = 500;
        let mut rig = rig![Follower];
        let (top, leaf) = (rig.node("top"), rig.node("leaf"));
        let ids: Vec<NodeID> = (0..COUNT)
            .map(|index| {
                let mut mesh = MeshInstance3D::default();
                mesh.position.x = index as f32;
                mesh.set_material(MaterialID(index as u64 + 1));
                rig.nodes.create(mesh)
            })
            .collect();
        rig.nodes.reparent(ids[0], leaf);
        for (index, &id) in ids.iter().enumerate() {
            rig.nodes.reparent(top, id);
            rig.order::<Follower>(id, index, ids[(index + COUNT - 1) % COUNT]);
        }
        for frame in 1..4 {
            let shift = 1000.0 * frame as f32;
            rig.nodes
                .with_mut(top, |top: &mut Node3D| top.position.x = shift);
            rig.update();
            for (index, &id) in ids.iter().enumerate() {
                let source = (index + COUNT - frame) % COUNT;
                let mesh = rig.nodes.with(id, |mesh: &MeshInstance3D| {
                    (mesh.position.x, mesh.material())
                });
                assert_eq!(
                    mesh,
                    Some((source as f32, Some(MaterialID(source as u64 + 1))))
                );
                assert_eq!(
                    rig.scripts.state::<Orders>(id).unwrap().seen,
                    [shift + source as f32; 2]
                );
            }
            let carried = rig.nodes.world::<Transform3D>(leaf).unwrap().position.x;
            assert_eq!(carried, shift + (COUNT - frame) as f32);
        }
        rig.assert_reports(&[]);
    });
}

#[test]
fn commands_are_applied_after_the_batch_in_instance_order() {
    on_pool(|| {
        let mut rig = rig![Commander, Extra];
        let ids: Vec<NodeID> = (0..300)
            .map(|_| rig.nodes.create(RigidBody3D::default()))
            .collect();
        let wall = rig.spawn::<Extra>("wall");
        rig.direct(&[Act::Connect(wall, "ping", "hear"), Act::Enable(wall, false)]);
        for (number, &id) in ids.iter().enumerate() {
            rig.order::<Commander>(id, number, wall);
        }
        let heard: Vec<String> = (0..300)
            .map(|number| format!("wall.hear {number}"))
            .collect();
        assert_eq!(rig.updated(), heard.join(" "));
        rig.assert_reports(&[]);
        assert_eq!(rig.game().get_var(wall, "lives"), 299.into());
        let pushes = ids.iter().map(|&id| (id, Push::Force(Vector3::ONE)));
        assert_eq!(rig.physics.pushes, pushes.collect::<Vec<_>>());
        let left: Vec<NodeID> = ids.into_iter().step_by(2).collect();
        assert_eq!(rig.nodes.query(&NodeQuery::new().tags(["done"])), left);
        assert_eq!(rig.nodes.tags(left[0]).unwrap(), ["done"]);
    });
}

#[test]
fn timers_tags_switches_and_the_end_of_the_game_can_be_queued() {
    on_pool(|| {
        let mut rig = rig![Closer, Extra];
        let (id, other) = (rig.node("a"), rig.spawn::<Extra>("b"));
        rig.nodes.add_tags(id, "old");
        rig.direct(&[Act::Connect(other, "ping", "hear")]);
        rig.order::<Closer>(id, 0, other);
        rig.game().run_pass(crate::Pass::FixedUpdate);
        rig.game().run_pass(crate::Pass::FixedUpdate);
        rig.wait(1);
        rig.assert_reports(&[]);
        assert_eq!(logged(), "b.hear b.hear");
        assert_eq!(rig.nodes.tags(id).unwrap(), ["blue"]);
        assert_eq!(rig.game().get_var(other, "lives"), 5.into());
        assert!(rig.scripts.is_closing());
    });
}

#[test]
fn what_cannot_be_frozen_or_queued_stops_that_instance_alone() {
    on_pool(|| {
        let mut rig = rig![Intruder, Beacon, Puppet];
        let (plain, puppet, peer) = (
            rig.spawn::<Beacon>("plain"),
            rig.spawn::<Puppet>("puppet"),
            rig.node("peer"),
        );
        rig.order::<Intruder>(peer, 0, plain);
        let mut ids = vec![peer];
        let cases = [(1, plain), (0, peer), (1, peer), (1, puppet), (2, puppet)];
        for (number, other) in cases
            .into_iter()
            .chain((3..9).map(|number| (number, plain)))
        {
            let id = rig.node("intruder");
            rig.order::<Intruder>(id, number, other);
            ids.push(id);
        }
        rig.update();
        rig.update();
        for (index, id) in ids.into_iter().enumerate() {
            let moved = rig.nodes.with(id, |node: &Node3D| node.position.x);
            assert_eq!(moved, Some(if index < 2 { 2.0 } else { 0.0 }));
        }
        rig.assert_reports(&[
            &["res://Intruder.rs", "another instance of the same script"],
            &["another instance of the same script"],
            &["not plain data"],
            &["not plain data"],
            &["changing the state of another script"],
            &["changing another node"],
            &["call_method!"],
            &["scene_load!"],
            &["using a CSV table"],
            &["in mid-edit"],
        ]);
    });
}
