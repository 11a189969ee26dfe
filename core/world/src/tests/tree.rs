//! Single promises about the tree, scenes and readers.

use super::{HULL, SHIP_ROOT, bake, ship, ship_scene};
use crate::{Nodes, Reader, Template};
use perro_assets::Assets;
use perro_ids::{AssetKind, LoadAsset, MaterialID, NodeID};
use perro_math::Transform3D;
use perro_nodes::{MeshInstance3D, Node3D};

const READER: Reader = Reader::Physics3D;

/// Each node is the parent of the next.
fn chain<const N: usize>() -> (Nodes, [NodeID; N]) {
    let mut nodes = Nodes::new();
    let ids = [(); N].map(|()| nodes.create(Node3D::default()));
    assert!(ids.windows(2).all(|pair| nodes.reparent(pair[0], pair[1])));
    (nodes, ids)
}

fn set_x(nodes: &mut Nodes, id: NodeID, x: f32) {
    nodes.with_mut(id, |node: &mut Node3D| node.position.x = x);
}

fn heard(nodes: &mut Nodes) -> Vec<NodeID> {
    let mut list = Vec::new();
    nodes.take_changes(READER, &mut list);
    list
}

#[test]
fn reparenting_under_itself_or_a_descendant_is_refused() {
    let (mut nodes, ids) = chain::<3>();
    assert_eq!(ids.map(|id| nodes.reparent(id, ids[0])), [false; 3]);
    assert_eq!(
        ids.map(|id| nodes.parent(id).unwrap()),
        [NodeID::nil(), ids[0], ids[1]]
    );
    nodes.assert_consistent();
}

#[test]
fn a_new_child_has_its_world_transform_at_once() {
    let (mut nodes, [parent, child]) = chain();
    set_x(&mut nodes, parent, 10.0);
    set_x(&mut nodes, child, 1.0);
    assert_eq!(nodes.world::<Transform3D>(child).unwrap().position.x, 11.0);
}

#[test]
fn nil_stale_and_made_up_ids_miss() {
    let (mut nodes, [first, reused, freed]) = chain();
    assert_eq!(first, NodeID::ROOT);
    nodes.remove(reused);
    assert_eq!(nodes.create(Node3D::default()).index(), reused.index());
    let unborn = NodeID::from_parts(freed.index(), freed.generation() + 1);
    for id in [
        NodeID::nil(),
        reused,
        freed,
        unborn,
        NodeID::from_parts(u32::MAX, 0),
    ] {
        assert_eq!(
            (nodes.kind(id), nodes.name(id), nodes.parent(id)),
            (None, None, None)
        );
        assert_eq!(nodes.with_mut(id, |_: &mut Node3D| ()), None);
        assert_eq!(nodes.world::<Transform3D>(id), None);
        assert!(!nodes.remove(id) && !nodes.reparent(first, id) && !nodes.add_tags(id, "red"));
        assert_eq!(nodes.children(id).chain(nodes.descendants(id)).count(), 0);
    }
    nodes.assert_consistent();
}

#[test]
fn each_copy_of_a_scene_refers_to_its_own_nodes_and_shares_its_assets() {
    let (mut nodes, assets, mut ids) = (Nodes::new(), Assets::default(), Vec::new());
    let template = ship(&assets);
    for _ in 0..2 {
        nodes.instantiate(&template, &assets, &mut ids);
        let read = |hull: &MeshInstance3D| (hull.skeleton, hull.material(), hull.cast_shadows);
        assert_eq!(
            nodes.with(ids[HULL], read),
            Some((ids[SHIP_ROOT], Some(MaterialID(1)), false))
        );
        assert_eq!(nodes.find(ids[0], "hull"), Some(ids[HULL]));
    }
    assert_ne!(nodes.find(NodeID::nil(), "hull").unwrap(), ids[HULL]);
    // Nothing else was asked for.
    assert_eq!(assets.load(AssetKind::Material, "res://hull.pmat"), 1);
    assert_eq!(assets.load(AssetKind::Material, "res://sail.pmat"), 2);
}

#[test]
fn a_scene_with_an_unknown_type_is_refused_by_name() {
    let mut scene = ship_scene();
    scene.type_names[1] = "Hologram".into();
    let error = Template::new(bake(&scene), &Assets::default())
        .err()
        .unwrap();
    assert!(error.to_string().contains("`Hologram`"));
}

#[test]
fn a_reader_does_not_hear_of_its_own_write_but_keeps_watching() {
    let (mut nodes, [top, body, shape]) = chain();
    for id in [body, shape] {
        nodes.watch_world::<Transform3D>(READER, id);
    }
    nodes.write_back::<Transform3D>(READER, body, |nodes| set_x(nodes, body, 1.0));
    assert_eq!(heard(&mut nodes), [shape]);
    set_x(&mut nodes, top, 1.0);
    assert_eq!(heard(&mut nodes), [body]);
}

#[test]
fn a_write_that_changes_nothing_is_not_heard() {
    let (mut nodes, [id]) = chain();
    set_x(&mut nodes, id, f32::NAN);
    nodes.watch(READER, id);
    nodes.with_mut(id, |node: &mut Node3D| node.visible = true);
    assert_eq!(heard(&mut nodes), []);
}

#[test]
fn a_top_level_subtree_is_not_disturbed_when_its_parent_moves() {
    let (mut nodes, [player, bullets, bullet]) = chain();
    nodes.with_mut(bullets, |node: &mut Node3D| node.top_level = true);
    nodes.settle();
    nodes.watch_world::<Transform3D>(READER, bullet);
    set_x(&mut nodes, player, 1.0);
    assert_eq!(heard(&mut nodes), []);
}
