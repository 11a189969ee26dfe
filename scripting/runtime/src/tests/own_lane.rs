//! The own lane gives the world lane's results, and traps on anything beyond one node.

use super::puppet::{Strings, log};
use super::{Rig, on_pool};
use crate::{Behaviour, Lane, Pass, Plain, ScriptAPI, ScriptContext};
use perro_ids::{MaterialID, NodeID, SignalID};
use perro_math::random::SeededRng;
use perro_math::{Quaternion, Transform3D};
use perro_nodes::{MeshInstance3D, Node3D};
use perro_world::Reader;

#[derive(Debug, Default)]
pub struct Trail {
    steps: Vec<f32>,
    seen: Vec<Transform3D>,
    trespass: i32,
}
vars!(Trail: trespass);
impl Plain for Trail {}

/// Moves, regrows a surface list, and now and then turns `top_level` or panics in mid-edit.
fn wander<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, seconds: f32) {
    let id = ctx.id;
    let count = ctx.Scripts().with_state_mut(id, |trail: &mut Trail| {
        trail.steps.push(seconds);
        trail.steps.len() as u32
    });
    let turn = count.unwrap() + id.index();
    ctx.Nodes().with_node_mut(id, |mesh: &mut MeshInstance3D| {
        mesh.set_surface_material(mesh.surfaces.len(), Some(MaterialID(turn.into())));
        mesh.top_level ^= turn.is_multiple_of(11);
        if turn.is_multiple_of(3) {
            mesh.position.x += seconds;
        }
        assert!(turn != 200, "in mid-edit");
    });
}

script! {
    Wanderer(Trail, Lane::Own) |ctx| {
        on_update => { let seconds = ctx.Time().delta(); wander(ctx, seconds) };
        on_fixed_update => { let seconds = ctx.Time().fixed_delta(); wander(ctx, seconds) };
    }
}

script! {
    Spinner(Trail, Lane::Own) |ctx| {
        on_update => {
            let step = Quaternion::from_euler_xyz(0.1, 0.2, 0.3);
            let turn = ctx.run.Nodes().get_local_rot_3d(ctx.id).unwrap() * step;
            ctx.run.Nodes().set_local_rot_3d(ctx.id, turn)
        };
    }
}

script! {
    Surveyor(Trail, Lane::World) |ctx| {
        on_update => {
            let world = ctx.run.Nodes().get_global_transform_3d(ctx.id);
            ctx.run.Scripts().with_state_mut(ctx.id, |trail: &mut Trail| trail.seen.extend(world))
        };
    }
}

script! {
    Trespasser(Trail, Lane::Own) |ctx| {
        on_update => {
            let (id, other) = (ctx.id, NodeID::ROOT);
            match ctx.Scripts().with_state(id, |trail: &Trail| trail.trespass).unwrap() {
                1 => _ = ctx.Nodes().with_node(other, |_: &Node3D| ()),
                2 => _ = ctx.Nodes().with_node_mut(other, |_: &mut Node3D| ()),
                3 => _ = ctx.Scripts().with_state(other, |_: &Trail| ()),
                4 => _ = ctx.Scripts().with_state_mut(other, |_: &mut Trail| ()),
                5 => _ = ctx.Nodes().get_global_pos_3d(id),
                6 => _ = ctx.Signals().emit(SignalID::from_string("ping"), &[]),
                7 => _ = ctx.Nodes().remove_node(id),
                8 => _ = ctx.res.Csv().load("res://a.csv"),
                _ => {}
            }
            ctx.Nodes().with_node_mut(id, |node: &mut Node3D| node.position.x += 1.0)
        };
    }
}

script! {
    NotOwn(Strings, Lane::Own) |ctx| { on_update => log(ctx.Nodes().create::<Node3D>().index()); }
}

script! {
    NotShared(Strings, Lane::Shared { reads_world_transforms: true }) |ctx| {
        on_update => log(ctx.Nodes().create::<Node3D>().index());
    }
}

/// Everything that six frames of a random forest leave behind. Floats print without loss.
fn history(mut rig: Rig) -> Vec<String> {
    let mut rng = SeededRng::new(9);
    let mut ids: Vec<NodeID> = Vec::new();
    for index in 0..450 {
        let id = rig.nodes.create(MeshInstance3D::default());
        if let Some(parent) = rng.next_index(ids.len()) {
            rig.nodes.reparent(ids[parent], id);
        }
        rig.nodes.with_mut(id, |mesh: &mut MeshInstance3D| {
            mesh.position.y = rng.next_11()
        });
        rig.game().attach(
            id,
            [Wanderer::PATH, Spinner::PATH, Surveyor::PATH][index % 3],
        );
        ids.push(id);
    }
    let (mut history, mut heard) = (Vec::new(), Vec::new());
    for frame in 0..6 {
        rig.game().detach(ids[frame * 7]);
        for pass in Pass::ALL {
            for &id in ids.iter().step_by(2) {
                let world = rig.nodes.watch_world::<Transform3D>(Reader::Physics3D, id);
                history.push(format!("{world:?}"));
            }
            rig.game().run_pass(pass);
            rig.nodes.take_changes(Reader::Physics3D, &mut heard);
            history.push(format!("{heard:?}"));
        }
    }
    for id in ids {
        let mesh = rig
            .nodes
            .with(id, |mesh: &MeshInstance3D| format!("{mesh:?}"));
        history.push(format!("{mesh:?} {:?}", rig.scripts.state::<Trail>(id)));
    }
    let reports = rig.reports.take();
    assert!(reports.len() > 1 && reports.iter().all(|report| report.contains("in mid-edit")));
    [history, reports].concat()
}

#[test]
fn own_lane_results_equal_world_lane_results() {
    on_pool(|| {
        let [own, world] = [(true, Lane::Own), (false, Lane::World)].map(|(own_lane, lane)| {
            let rig = rig![Wanderer, Spinner, Surveyor; own_lane = own_lane];
            assert_eq!(
                rig.scripts.lane(Wanderer::PATH, Pass::FixedUpdate),
                Some(lane)
            );
            history(rig)
        });
        assert_eq!(own.len(), world.len());
        own.iter()
            .zip(&world)
            .for_each(|(own, world)| assert_eq!(own, world));
    });
}

#[test]
fn reaching_beyond_the_own_node_stops_that_instance_alone() {
    on_pool(|| {
        let mut rig = rig![Trespasser];
        let ids = [0, 1, 2, 3, 4, 5, 6, 7, 8, 0].map(|trespass| {
            let id = rig.spawn::<Trespasser>(trespass);
            rig.game().set_var(id, "trespass", &trespass.into());
            id
        });
        rig.update();
        rig.update();
        let moved = ids.map(|id| rig.nodes.with(id, |node: &Node3D| node.position.x).unwrap());
        assert_eq!(moved, [2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 2.0]);
        rig.assert_reports(&[
            &["`1`", "another node", "parallel lane"],
            &["`2`", "another node"],
            &["`3`", "another node"],
            &["`4`", "another node"],
            &["`5`", "global transform"],
            &["`6`", "signal_emit!"],
            &["`7`", "remove_node!"],
            &["`8`", "using a CSV table"],
        ]);
    });
}

#[test]
fn state_that_is_not_plain_runs_in_the_world_lane() {
    on_pool(|| {
        let mut rig = rig![NotOwn, NotShared];
        rig.spawn::<NotOwn>("a");
        rig.spawn::<NotShared>("b");
        for path in [NotOwn::PATH, NotShared::PATH] {
            let lanes = Pass::ALL.map(|pass| rig.scripts.lane(path, pass).unwrap());
            assert_eq!(lanes, [Lane::World, Lane::Absent]);
        }
        assert_eq!(rig.updated(), "3 4");
    });
}
