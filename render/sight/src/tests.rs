use crate::{Mirror, Seen, Sight};
use perro_ids::NodeID;
use perro_math::{Color, Transform2D, Transform3D, Vector3};
use perro_nodes::{Node2D, Node3D, NodeType, RigidBody2D, RigidBody3D, Sprite3D, SubView3D};
use perro_world::{Fit, Nodes};
use proptest::prelude::*;

/// What a sprite's mirror holds: its place along X, its red, whether it is visible, and its world.
fn row(seen: &Seen) -> [f32; 4] {
    let (x, world) = (seen.pose_3d().position.x, seen.world.index() as f32);
    [x, seen.tint[0], f32::from(seen.visible), world]
}

/// The same, from the node's ancestors alone.
fn slow_row(nodes: &Nodes, id: NodeID) -> [f32; 4] {
    let line =
        std::iter::successors(Some(id), |&id| nodes.parent(id)).take_while(|it| !it.is_nil());
    let line = Vec::from_iter(line);
    let host = (line.iter()).position(|&it| nodes.kind(it) == Some(NodeType::SubView3D));
    let look = |id: &NodeID| nodes.look(*id).unwrap();
    let own_world = line[..host.unwrap_or(line.len())].iter().rev();
    [
        nodes.peek_world::<Transform3D>(id).unwrap().position.x,
        own_world.fold(1.0, |red, id| red * look(id).modulate.modulate.r()),
        f32::from(line.iter().all(|id| look(id).visible)),
        host.map_or(0.0, |at| line[at].index() as f32),
    ]
}

struct Watcher {
    sight: Sight,
    mirror: Mirror<[f32; 4]>,
}

impl Watcher {
    fn new(nodes: &mut Nodes) -> Self {
        Self {
            sight: Sight::new(nodes),
            mirror: Mirror::new(&[NodeType::Sprite3D]),
        }
    }

    fn update(&mut self, nodes: &mut Nodes) {
        self.sight.update(nodes, 1.0);
        self.mirror.sync(&self.sight, |seen, sent, ()| {
            *sent = seen.map(row).unwrap_or_default();
            None
        });
    }
}

fn edit(nodes: &mut Nodes, id: NodeID, edit: impl FnOnce(&mut Node3D)) {
    nodes.edit(id, Fit::Base, edit);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::with_cases(100)
    })]

    #[test]
    fn changed_runs_keep_a_copy_equal_to_the_tree(steps: Vec<(u8, u8, u8)>, more: Vec<(u8, u8, u8)>) {
        let mut nodes = Nodes::new();
        let mut ids = vec![nodes.create(Sprite3D::default())];
        let (mut watcher, mut copy) = (Watcher::new(&mut nodes), Vec::new());
        for (step, one, other) in steps.into_iter().chain(more) {
            let [one, other] = [one, other].map(|at| ids[at as usize % ids.len()]);
            match step % 12 {
                0 | 1 => ids.push(nodes.create(Sprite3D::default())),
                2 if step < 64 => ids.push(nodes.create(SubView3D::default())),
                2 => ids.push(nodes.create(Node3D::default())),
                3 | 4 => drop(nodes.reparent(one, other)),
                5 if step < 128 => drop(nodes.remove(one)),
                5 => edit(&mut nodes, one, |node| node.top_level ^= true),
                6 | 7 => edit(&mut nodes, one, |node| node.position.x += 1.0),
                8 => edit(&mut nodes, one, |node| node.visible ^= true),
                9 => edit(&mut nodes, one, |node| node.modulate.modulate = Color::from_rgba_u8([step; 4])),
                _ => {
                    watcher.update(&mut nodes);
                    copy.resize(watcher.mirror.sent.len(), [0.0; 4]);
                    for run in watcher.mirror.take_changed() {
                        copy[run.clone()].copy_from_slice(&watcher.mirror.sent[run]);
                    }
                    let mut expected = vec![[0.0; 4]; copy.len()];
                    for id in nodes.of_type(NodeType::Sprite3D) {
                        expected[id.index() as usize] = slow_row(&nodes, id);
                    }
                    prop_assert!(copy == expected);
                }
            }
        }
    }
}

#[test]
fn what_has_come_to_rest_is_not_looked_at_until_it_moves_again() {
    let mut nodes = Nodes::new();
    let ids = [(); 3000].map(|()| nodes.create(Sprite3D::default()));
    let mut watcher = Watcher::new(&mut nodes);
    watcher.update(&mut nodes);
    watcher.mirror.take_changed();
    let touched = [true, true, false, false, true].map(|moves| {
        if moves {
            edit(&mut nodes, ids[2000], |node| node.position.x += 1.0);
        }
        watcher.update(&mut nodes);
        let changed = watcher.mirror.take_changed().into_iter().flatten();
        (watcher.sight.touched_count(), changed.count())
    });
    assert_eq!(touched, [(1, 1), (1, 1), (1, 0), (0, 0), (1, 1)]);
}

#[test]
fn hiding_the_top_of_a_very_long_chain_hides_its_end() {
    let mut nodes = Nodes::new();
    let ids = Vec::from_iter((0..100_000).map(|_| nodes.create(Sprite3D::default())));
    for pair in ids.windows(2).rev() {
        nodes.reparent(pair[0], pair[1]);
    }
    let mut sight = Sight::new(&mut nodes);
    let shown = [true, false].map(|visible| {
        edit(&mut nodes, ids[0], |node| node.visible = visible);
        sight.update(&mut nodes, 1.0);
        sight.seen(ids[99_999]).unwrap().visible
    });
    assert_eq!(shown, [true, false]);
}

/// Where a body's child is drawn along X at 144 Hz, while 60 Hz steps move the body by `step`.
fn drawn_places(step: impl Fn(u32) -> f32) -> Vec<f32> {
    let mut nodes = Nodes::new();
    let body = nodes.create(RigidBody3D::default());
    let child = nodes.create(Sprite3D::default());
    nodes.reparent(body, child);
    edit(&mut nodes, child, |node| {
        node.position = Vector3::new(1.0, 2.0, 0.0)
    });
    let (mut sight, mut steps) = (Sight::new(&mut nodes), 0);
    let frame = |frame: u32| {
        let owed = frame as f32 * 60.0 / 144.0;
        while steps < owed as u32 {
            steps += 1;
            sight.before_step(&nodes);
            edit(&mut nodes, body, |node| node.position.x += step(steps));
            sight.after_step(&nodes);
        }
        sight.update(&mut nodes, owed.fract());
        sight.seen(child).unwrap().pose_3d().position.x - 1.0
    };
    (0..144).map(frame).collect()
}

#[test]
fn a_body_at_constant_speed_is_drawn_in_even_steps() {
    for speed in [0.1, 3.0] {
        for pair in drawn_places(|_| speed)[12..].windows(2) {
            let step = pair[1] - pair[0];
            assert!((step - speed * 60.0 / 144.0).abs() < 1e-3, "{step}");
        }
    }
}

#[test]
fn a_body_that_rested_glides_from_its_first_step() {
    let places = drawn_places(|step| if (20..40).contains(&step) { 0.0 } else { 0.1 });
    let is_even = |pair: &[f32]| (-1e-4..0.0418).contains(&(pair[1] - pair[0]));
    assert!(places.windows(2).all(is_even), "{places:?}");
}

#[test]
fn a_teleport_leaves_no_streak() {
    let places = drawn_places(|step| if step == 30 { 100.0 } else { 0.1 });
    assert!(
        places.iter().all(|&x| !(3.0..102.8).contains(&x)),
        "{places:?}"
    );
    assert!(places[143] > 105.0);
}

#[test]
fn a_body_turns_the_short_way_and_follows_a_script_at_once() {
    let mut nodes = Nodes::new();
    let body = nodes.create(RigidBody2D::default());
    let turn =
        |nodes: &mut Nodes, to| nodes.edit(body, Fit::Base, |it: &mut Node2D| it.rotation = to);
    let mut sight = Sight::new(&mut nodes);
    turn(&mut nodes, 3.0);
    sight.before_step(&nodes);
    turn(&mut nodes, -3.0);
    sight.after_step(&nodes);
    let mut drawn = |nodes: &mut Nodes| -> Transform2D {
        sight.update(nodes, 0.5);
        sight.seen(body).unwrap().pose_2d()
    };
    assert!((drawn(&mut nodes).rotation - std::f32::consts::PI).abs() < 1e-5);
    turn(&mut nodes, 1.0);
    assert_eq!(drawn(&mut nodes).rotation, 1.0);
}

#[test]
fn any_node_can_be_made_to_glide_and_a_body_not_to() {
    let mut nodes = Nodes::new();
    let mut sight = Sight::new(&mut nodes);
    let [plain, body] = [
        nodes.create(Node3D::default()),
        nodes.create(RigidBody3D::default()),
    ];
    let child = nodes.create(Sprite3D::default());
    nodes.reparent(plain, child);
    let mut lags = |nodes: &mut Nodes, ids: [NodeID; 3]| {
        sight.update(nodes, 1.0);
        sight.before_step(nodes);
        for &id in &ids[..2] {
            edit(nodes, id, |node| node.position.x += 0.25);
        }
        sight.after_step(nodes);
        sight.update(nodes, 0.5);
        ids.map(|id| {
            let place = nodes.world::<Transform3D>(id).unwrap().position;
            place.x - sight.seen(id).unwrap().pose_3d().position.x
        })
    };
    assert_eq!(lags(&mut nodes, [plain, body, child]), [0.0, 0.125, 0.0]);
    assert!(nodes.set_glides(plain, true) && nodes.set_glides(body, false));
    assert_eq!(lags(&mut nodes, [plain, body, child]), [0.125, 0.0, 0.125]);

    nodes.remove(body);
    let heir = nodes.create(Node3D::default());
    assert_eq!(heir.index(), body.index());
    assert!(nodes.set_glides(plain, false) && !nodes.set_glides(body, true));
    assert_eq!(lags(&mut nodes, [plain, heir, child]), [0.0; 3]);
}

#[test]
fn a_turn_after_the_step_keeps_the_glide_and_an_old_step_is_not_taken_up_again() {
    let mut nodes = Nodes::new();
    let mut sight = Sight::new(&mut nodes);
    let body = nodes.create(RigidBody3D::default());
    let mut frame = |nodes: &mut Nodes, stride: Option<f32>| {
        if let Some(stride) = stride {
            sight.before_step(nodes);
            edit(nodes, body, |node| node.position.x += stride);
            sight.after_step(nodes);
        }
        sight.update(nodes, 0.5);
        sight.seen(body).unwrap().pose_3d()
    };
    assert_eq!(frame(&mut nodes, Some(0.25)).position.x, 0.125);
    let about = perro_math::Quaternion::new(0.0, 1.0, 0.0, 0.0);
    edit(&mut nodes, body, |node| node.rotation = about);
    let drawn = frame(&mut nodes, None);
    assert_eq!((drawn.position.x, drawn.rotation), (0.125, about));

    for glides in [false, false, true, true] {
        nodes.set_glides(body, glides);
        assert_eq!(frame(&mut nodes, (!glides).then_some(0.0)).position.x, 0.25);
    }
}
