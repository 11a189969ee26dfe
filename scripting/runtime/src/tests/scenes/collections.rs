//! `node_collection!`, and the batches that `create_nodes!` builds.

use crate::tests::puppet::{Act::*, Puppet, Strings, log, logged, plan, stage};
use crate::tests::{Rig, on_pool};
use crate::{Behaviour, NodeBatch, NodeCollection, NodeScriptSpec, NodeSpec};
use perro_baked::{Look, Scene, SceneScript};
use perro_ids::{NodeID, tags, var};
use perro_macros::node_collection;
use perro_math::{Transform3D, Vector3};
use perro_nodes::{Camera3D, CameraProjection, Node2D, Node3D};

pub const LAMP: &str = "res://lamp.scn";

/// A wrapper, and under it `lamp` at x = 1 with a [`Puppet`].
pub fn lamp() -> Scene {
    Scene {
        root: 1,
        type_names: ["Node", "Node3D"].map(String::from).into(),
        types: vec![0, 1],
        parents: vec![0, 0],
        names: ["Game Root", "lamp"].map(String::from).into(),
        positions: vec![[0.0; 3], [1.0, 0.0, 0.0]],
        rotations: vec![[0.0, 0.0, 0.0, 1.0]; 2],
        scales: vec![[1.0; 3]; 2],
        looks: vec![Look::default(); 2],
        scripts: vec![SceneScript {
            node: 1,
            path: Puppet::PATH.into(),
            at: "res/lamp.scn:1:1".into(),
            vars: Vec::new(),
        }],
        ..Scene::default()
    }
}

fn at(x: f32) -> Vector3 {
    Vector3::new(x, 0.0, 0.0)
}

impl Rig {
    fn build(&mut self, batch: impl NodeBatch, parent: NodeID) -> Vec<NodeID> {
        self.game().create_nodes(&batch.entries(), parent)
    }

    fn site(&mut self) -> NodeID {
        let id = self.node("site");
        (self.nodes).with_mut(id, |node: &mut Node3D| node.position = at(100.0));
        id
    }

    /// The tree at `id`, as `name(children)`.
    fn outline(&self, id: NodeID) -> String {
        let children: Vec<_> = self.nodes.children(id).map(|c| self.outline(c)).collect();
        let outline = format!("{}({})", self.nodes.name(id).unwrap(), children.join(" "));
        outline.replace("()", "")
    }

    fn place(&mut self, id: NodeID) -> Vector3 {
        self.nodes.world::<Transform3D>(id).unwrap().position
    }
}

#[test]
fn a_collection_builds_its_tree_each_time_with_local_transforms() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        let site = rig.site();
        let flag = node_collection! {
            root = @pole,
            rope: { node = Node3D },
            pole: { node = Node3D, children = [{ node = Node2D }] },
        };
        let ready_made = Node3D::default();
        let cart = node_collection! {
            hull: {
                node = Node3D { transform: Transform3D { position: at(4.0) } },
                tags = tags!["vehicle"],
                children = [{ name = format!("art{}", 1), node = ready_made }],
            },
            flag: { collection = flag, parent = @hull },
            {
                parent = @flag,
                name = "eye",
                node = Camera3D {
                    position: { at(2.0) },
                    projection: CameraProjection::Orthographic { size: 3.0, near: 1.0, far: 2.0 },
                },
                script = { path = Puppet::PATH, vars = { friend: @hull, "lives": 3 } },
            },
        };
        for parent in [site, NodeID::nil()] {
            let ids = rig.build(&cart, parent);
            let (hull, eye) = (ids[0], ids[5]);
            assert_eq!(rig.outline(hull), "hull(art1 rope pole(Node eye))");
            assert_eq!(rig.nodes.parent(hull), Some(parent));
            assert_eq!(rig.nodes.tags(hull).unwrap(), ["vehicle"]);
            assert_eq!(rig.place(eye), at(if parent == site { 106.0 } else { 6.0 }));
            let state = rig.scripts.state::<Strings>(eye).unwrap();
            assert_eq!((state.friend, state.lives), (hull, 3));
        }
        let nested = rig.build(
            node_collection!({ node = Node3D }, { collection = cart }),
            site,
        );
        assert_eq!(
            rig.scripts.state::<Strings>(nested[6]).unwrap().friend,
            nested[1]
        );
        rig.assert_reports(&[]);
    });
}

#[test]
fn on_init_runs_with_its_vars_before_later_entries_exist() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        let script = NodeScriptSpec::new(Puppet::PATH).vars(vec![(var!("lives"), 7.into())]);
        let spec = |name| NodeSpec::new(Node3D::default()).name(name);
        let specs = [spec("a").script(script), spec("b").script(Puppet::PATH)];
        plan("a.init", &[Peek("a"), Peek("b")]);
        assert_eq!(rig.build(specs, NodeID::nil()).len(), 2);
        assert_eq!(logged(), "a.init 7 gone b.init");
    });
}

script! {
    Newcomer((), Lane::World) |ctx| {
        on_init => {
            let (id, mut nodes) = (ctx.id, ctx.Nodes());
            let parent = nodes.get_node_parent_id(id).unwrap();
            log(nodes.get_global_pos_3d(id).unwrap().x);
            log(nodes.get_children(parent).len());
            log(nodes.with_children(parent, <[_]>::len).unwrap());
            log(nodes.get_child(parent, 0).is_some());
            log(nodes.get_child(parent, "Node").is_some());
        };
    }
}

#[test]
fn on_init_knows_its_parent_before_that_lists_it() {
    on_pool(|| {
        let mut rig = rig![Newcomer];
        let site = rig.site();
        let spec = NodeSpec::new(Node3D::default()).script(Newcomer::PATH);
        rig.build(vec![spec; 2], site);
        assert_eq!(logged(), "100 0 0 false false 100 1 1 true true");
    });
}

#[test]
fn a_scene_is_named_and_patched_after_on_init_and_stays_where_it_is() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        let site = rig.site();
        rig.scenes.add(LAMP, lamp());
        let lit = node_collection! {
            lantern: {
                scene = { path = LAMP, patch = [Node3D { visible: false }, Node3D { scale: at(3.0) }] },
                children = [{ scene = LAMP }],
            },
        };
        let ids = rig.build(lit, site);
        assert_eq!(logged(), "lamp.init lamp.init");
        assert_eq!(rig.outline(site), "site(lantern(lamp))");
        assert_eq!(rig.place(ids[0]), at(1.0));
        let patched = |node: &Node3D| (node.visible, node.scale.x);
        assert_eq!(rig.nodes.with(ids[0], patched), Some((false, 3.0)));
    });
}

#[test]
fn a_mistake_fails_the_batch_before_any_hook_runs() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        rig.scenes.add(LAMP, lamp());
        let mut forward = NodeCollection::new();
        forward.push(NodeSpec::new(Node3D::default()).parent(Some(0)));
        let mismatch = node_collection!({ scene = { path = LAMP, patch = Node2D { z_index: 1 } } });
        for (broken, cause) in [
            (
                node_collection!({ node = Node3D, script = "res://no.rs" }),
                "`res://no.rs` is not",
            ),
            (node_collection!({ scene = "res://no.scn" }), "no such file"),
            (mismatch, "for a Node2D, but the scene's root is a Node3D"),
            (forward, "does not come before it"),
        ] {
            let batch =
                node_collection!({ node = Node3D, script = Puppet::PATH }, { collection = broken });
            assert_eq!(rig.build(batch, NodeID::nil()), []);
            assert_eq!((rig.nodes.count(), logged()), (0, String::new()));
            rig.assert_reports(&[&["entry 1", cause]]);
        }
    });
}

#[test]
fn a_batch_whose_parent_goes_is_undone() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        rig.scenes.add(LAMP, lamp());
        let site = rig.site();
        plan("a.init", &[Remove(site)]);
        let batch = node_collection! {
            { scene = LAMP },
            a: { node = Node3D, script = Puppet::PATH },
            { node = Node3D },
        };
        assert_eq!(rig.build(batch, site), []);
        assert_eq!(rig.nodes.count(), 0);
        rig.assert_reports(&[&["entry 2", "parent is gone"]]);
    });
}

script! {
    Hydra((), Lane::World) |ctx| {
        on_init => {
            let (id, head) = (ctx.id, NodeSpec::new(Node3D::default()).script("res://Hydra.rs"));
            ctx.Nodes().create_nodes([head.clone(), head], id)
        };
    }
}

#[test]
fn batches_that_build_themselves_end_and_leave_nothing() {
    on_pool(|| {
        let mut rig = rig![Hydra];
        let batch = node_collection!({ node = Node3D, script = Hydra::PATH });
        assert_eq!(rig.build(batch, NodeID::nil()), []);
        assert_eq!(rig.nodes.count(), 0);
        rig.assert_reports(&[&["without end", "create_nodes!"]]);
    });
}

#[test]
fn a_long_chain_is_one_batch() {
    on_pool(|| {
        let (mut rig, []) = stage([]);
        let mut link = Node3D::new();
        link.position = at(1.0);
        let specs = (0..50_000_usize).map(|at| NodeSpec::new(link).parent(at.checked_sub(1)));
        let ids = rig.build(specs.collect::<Vec<_>>(), NodeID::nil());
        assert_eq!(rig.place(ids[49_999]), at(50_000.0));
    });
}
