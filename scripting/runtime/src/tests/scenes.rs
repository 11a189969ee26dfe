//! Scene loads, and the wrappers that they leave.

mod collections;
mod driver;
mod node_calls;
mod pause;
mod preloads;

use super::puppet::{Act::*, Puppet, Strings, logged, plan, stage};
use super::{Rig, on_pool};
use crate::{Behaviour, LoadError};
use perro_baked::{Look, Scene, SceneScript, ScriptVar, Value};
use perro_ids::NodeID;

const PATH: &str = "res://level.scn";

/// A wrapper with `root` and the default light, and `child` under `root`. Both have a [`Puppet`].
fn level() -> Scene {
    let script = |node| SceneScript {
        node,
        path: Puppet::PATH.into(),
        at: format!("res/level.scn:{node}:1"),
        vars: Vec::new(),
    };
    Scene {
        root: 1,
        type_names: ["Node", "Node3D"].map(String::from).into(),
        types: vec![0, 1, 1, 1],
        parents: vec![0, 0, 1, 0],
        names: ["Game Root", "root", "child", "__perro_default_ray_light"]
            .map(String::from)
            .into(),
        positions: vec![[0.0; 3]; 4],
        rotations: vec![[0.0, 0.0, 0.0, 1.0]; 4],
        scales: vec![[1.0; 3]; 4],
        looks: vec![Look::default(); 4],
        scripts: vec![script(1), script(2)],
        ..Scene::default()
    }
}

fn with_scene(scene: Scene) -> Rig {
    let (rig, []) = stage([]);
    rig.scenes.add(PATH, scene);
    rig
}

#[test]
fn on_init_sees_every_node_but_only_the_earlier_scripts() {
    on_pool(|| {
        let mut rig = with_scene(level());
        plan("root.init", &[Peek("child")]);
        plan("child.init", &[Peek("root")]);
        let root = rig.game().load_scene(PATH).unwrap();
        assert_eq!(logged(), "root.init bare child.init 0");
        assert_eq!(rig.nodes.parent(root), Some(NodeID::ROOT));
    });
}

#[test]
fn script_vars_are_set_before_on_init_and_mistakes_are_located() {
    on_pool(|| {
        let mut scene = level();
        let vars = [
            ("lives", Value::Number(3.0)),
            ("friend", Value::Node(2)),
            ("skin", Value::Text("res://skin.png".into())),
            ("words", Value::Array(vec![Value::Text("hello".into())])),
            ("livs", Value::Number(4.0)),
            ("lives", Value::Bool(true)),
        ];
        scene.scripts[0].vars = vars
            .into_iter()
            .zip(10..)
            .map(|((name, value), line)| ScriptVar {
                name: name.into(),
                value,
                at: format!("res/level.scn:{line}:5"),
            })
            .collect();
        let mut rig = with_scene(scene);
        plan("root.init", &[Peek("root")]);
        for _ in 0..2 {
            let root = rig.game().load_scene(PATH).unwrap();
            assert_eq!(logged(), "root.init 3 child.init");
            let state = rig.scripts.state::<Strings>(root).unwrap();
            assert_eq!(Some(state.friend), rig.nodes.find(root, "child"));
            assert_eq!(
                (state.lives, state.skin.0, state.words.concat()),
                (3, 1, "hello".into())
            );
        }
        rig.assert_reports(&[
            &["`livs`", "res/level.scn:14:5"],
            &["`lives`", "does not fit", "res/level.scn:15:5"],
        ]);
    });
}

#[test]
fn a_scene_that_cannot_load_leaves_the_world_as_it_was() {
    on_pool(|| {
        let mut scene = level();
        scene.scripts[1].path = "res://typo.rs".into();
        let mut rig = with_scene(scene);
        let (script, place) = ("res://typo.rs".into(), "res/level.scn:2:1".into());
        assert_eq!(
            rig.game().load_scene(PATH),
            Err(LoadError::UnknownScript { script, place })
        );
        rig.direct(&[Load("res://absent.scn"); 2]);
        assert_eq!(
            (logged().as_str(), rig.nodes.count()),
            ("refused refused", 0)
        );
        rig.assert_reports(&[&["warning", "res://absent.scn", "no such file"]]);
    });
}

#[test]
fn a_scene_that_loads_itself_is_undone_with_the_chain_named() {
    on_pool(|| {
        let mut rig = with_scene(level());
        plan("root.init", &[Load(PATH), Load(PATH)]);
        assert_eq!(
            rig.game().load_scene(PATH),
            Err(LoadError::TooDeep { path: PATH.into() })
        );
        assert_eq!(logged().matches("root.init").count(), 32);
        assert_eq!((rig.updated().as_str(), rig.nodes.count()), ("", 0));
        rig.assert_reports(&[&[
            "the load of res://level.scn\n  -> on_init of res://Puppet.rs\n  -> the load of",
        ]]);
        plan("root.init", &[]);
        assert!(rig.game().load_scene(PATH).is_ok());
    });
}

#[test]
fn a_script_that_removes_its_scene_in_on_init_ends_the_load() {
    on_pool(|| {
        let mut rig = with_scene(level());
        plan("root.init", &[Remove(NodeID::ROOT), Spawn("heir")]);
        let root = rig.game().load_scene(PATH).unwrap();
        assert_eq!(
            rig.updated(),
            "root.init root.removal heir.init heir.update"
        );
        assert!(!rig.nodes.contains(root));
    });
}

#[test]
fn removing_a_loaded_root_takes_its_wrapper_wherever_the_root_went() {
    on_pool(|| {
        let mut rig = with_scene(level());
        for (moved, remove_holder) in [(false, false), (true, false), (true, true)] {
            let (holder, root) = (rig.node("holder"), rig.game().load_scene(PATH).unwrap());
            if moved {
                rig.nodes.reparent(holder, root);
            }
            rig.game()
                .remove_node(if remove_holder { holder } else { root });
            assert_eq!(logged(), "root.init child.init child.removal root.removal");
            assert_eq!(rig.game().remove_node(holder), !remove_holder);
            assert_eq!(rig.nodes.count(), 0);
        }
    });
}

#[test]
fn a_wrapper_that_still_holds_something_outlives_the_holder_of_its_root() {
    on_pool(|| {
        let mut rig = with_scene(level());
        let root = rig.game().load_scene(PATH).unwrap();
        let (holder, guest) = (rig.node("holder"), rig.node("guest"));
        rig.nodes.reparent(NodeID::ROOT, guest);
        rig.nodes.reparent(holder, root);
        rig.game().remove_node(holder);
        // The nodes that take over the freed slots are no scene's root.
        for id in [(); 3].map(|()| rig.node("heir")) {
            rig.game().remove_node(id);
        }
        assert_eq!(rig.nodes.parent(guest), Some(NodeID::ROOT));
    });
}

#[test]
fn the_start_scenes_wrapper_outlives_its_root() {
    on_pool(|| {
        let mut rig = with_scene(level());
        let [start, next] = [(); 2].map(|()| rig.game().load_scene(PATH).unwrap());
        rig.nodes.reparent(NodeID::ROOT, next);
        rig.game().remove_node(start);
        assert_eq!(rig.nodes.parent(next), Some(NodeID::ROOT));
    });
}

#[test]
fn a_script_that_runs_away_in_on_init_does_not_undo_the_load() {
    on_pool(|| {
        let (mut rig, [echo]) = stage(["echo"]);
        rig.scenes.add(PATH, level());
        plan("root.init", &[Call(echo)]);
        plan("echo.hear", &[Call(echo)]);
        assert!(rig.game().load_scene(PATH).is_ok());
        assert!(logged().ends_with("echo.hear child.init"));
        rig.assert_reports(&[&["without end", "`hear` of"]]);
    });
}

#[test]
fn a_node_that_a_hook_moves_to_safety_survives_the_removal() {
    on_pool(|| {
        let (mut rig, [chest, lock, loot, coin]) = stage(["chest", "lock", "loot", "coin"]);
        for (parent, child) in [(chest, lock), (chest, loot), (loot, coin)] {
            rig.nodes.reparent(parent, child);
        }
        plan("lock.removal", &[Release(loot)]);
        rig.game().remove_node(chest);
        assert_eq!(logged(), "lock.removal chest.removal");
        assert!(rig.nodes.descendants(loot).eq([loot, coin]));
    });
}
