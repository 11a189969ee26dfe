//! Lending nodes that own heap memory. A slip here is a double free or a leak, which
//! AddressSanitizer reports.

use crate::{Draft, Edits, Fit, Marks, Nodes};
use perro_ids::{MaterialID, NodeID};
use perro_math::Transform3D;
use perro_nodes::{MeshInstance3D, Node2D, Node3D, NodeData, Sprite2D};
use std::panic::{AssertUnwindSafe, catch_unwind};

fn mesh(materials: &[u64]) -> MeshInstance3D {
    let mut mesh = MeshInstance3D::default();
    for (index, &material) in materials.iter().enumerate() {
        mesh.set_surface_material(index, Some(MaterialID(material)));
    }
    mesh
}

fn materials(mesh: &MeshInstance3D) -> Vec<u64> {
    mesh.surfaces
        .iter()
        .map(|surface| surface.material.unwrap().0)
        .collect()
}

fn commit(nodes: &mut Nodes, edits: &mut Edits) {
    let all = nodes.query(&crate::NodeQuery::new());
    let mut marks = Marks::default();
    // SAFETY: each test has one store and one thread.
    unsafe { edits.commit(nodes.rows(), &mut marks) };
    nodes.merge(&mut marks, &all);
}

fn panics<T>(work: impl FnOnce() -> T) {
    assert!(catch_unwind(AssertUnwindSafe(work)).is_err());
}

#[test]
fn a_closure_gets_its_exact_type_or_a_base_and_nothing_else() {
    fn fits<T: NodeData>(nodes: &Nodes, id: NodeID) -> [bool; 2] {
        [Fit::Exact, Fit::Base].map(|fit| nodes.read(id, fit, |_: &T| ()).is_some())
    }
    let mut nodes = Nodes::new();
    let (id, base) = (nodes.create(mesh(&[1])), nodes.create(Node3D::default()));
    assert_eq!(fits::<MeshInstance3D>(&nodes, id), [true, true]);
    assert_eq!(fits::<Node3D>(&nodes, id), [false, true]);
    assert_eq!(fits::<Node2D>(&nodes, id), [false, false]);
    assert_eq!(fits::<Sprite2D>(&nodes, id), [false, false]);
    assert_eq!(fits::<MeshInstance3D>(&nodes, base), [false, false]);
}

#[test]
fn a_lent_node_can_be_taken_whole() {
    let mut nodes = Nodes::new();
    let id = nodes.create(mesh(&[1, 2]));
    let taken = nodes.with_mut(id, |old| std::mem::replace(old, mesh(&[3])));
    assert_eq!(nodes.with(id, materials).unwrap(), [3]);
    nodes.remove(id);
    assert_eq!(materials(&taken.unwrap()), [1, 2]);
}

#[test]
fn a_panic_in_a_reader_leaves_the_node_whole() {
    let mut nodes = Nodes::new();
    let id = nodes.create(mesh(&[1, 2]));
    panics(|| nodes.with(id, |_: &MeshInstance3D| panic!("while reading")));
    assert_eq!(nodes.with(id, materials).unwrap(), [1, 2]);
}

#[test]
fn a_panic_in_an_edit_keeps_what_was_written_by_every_route() {
    fn edit(node: &mut MeshInstance3D) {
        *node = mesh(&[2, 3]);
        node.position.x = 5.0;
        panic!("after writing");
    }
    let routes: [fn(&mut Nodes, NodeID); 3] = [
        |nodes, id| panics(|| nodes.with_mut(id, edit)),
        |nodes, id| {
            let mut marks = Marks::default();
            // SAFETY: there is no other `OwnRow`.
            let mut row = unsafe { nodes.rows().own(id, &mut marks) }.unwrap();
            panics(|| row.edit(Fit::Exact, edit));
            assert_eq!(row.read(Fit::Exact, materials).unwrap(), [2, 3]);
            nodes.merge(&mut marks, &[id]);
        },
        |nodes, id| {
            let mut edits = Edits::default();
            let mut draft = Draft::new(nodes, id, &mut edits);
            panics(|| draft.edit(Fit::Exact, edit));
            draft.finish();
            commit(nodes, &mut edits);
        },
    ];
    for route in routes {
        let mut nodes = Nodes::new();
        let (id, child) = (nodes.create(mesh(&[1])), nodes.create(Node3D::default()));
        nodes.reparent(id, child);
        nodes.world::<Transform3D>(child);
        route(&mut nodes, id);
        assert_eq!(nodes.with(id, materials).unwrap(), [2, 3]);
        assert_eq!(nodes.world::<Transform3D>(child).unwrap().position.x, 5.0);
    }
}

#[test]
fn every_route_reaches_the_base_of_every_ui_type() {
    use perro_nodes::{NodeData, NodeType, NodeVisitor, UiCheckbox, UiNode};

    struct Create<'a>(&'a mut Nodes);
    impl NodeVisitor for Create<'_> {
        type Output = NodeID;
        fn visit<T: NodeData>(self) -> NodeID {
            self.0.create(T::default())
        }
    }

    let (mut nodes, mut edits) = (Nodes::new(), Edits::default());
    let raise = |node: &mut UiNode| node.layout.z_index += 1;
    let height = |node: &UiNode| node.layout.z_index;
    for &kind in NodeType::ALL {
        let Some(id) = kind.visit(Create(&mut nodes)) else {
            continue;
        };
        let is_ui = kind.is_a(NodeType::UiNode);
        nodes.edit(id, Fit::Base, raise);
        let mut marks = Marks::default();
        // SAFETY: the slot exists, and there is no other `OwnRow`.
        unsafe { nodes.rows().own(id, &mut marks) }
            .unwrap()
            .edit(Fit::Base, raise);
        let mut draft = Draft::new(&nodes, id, &mut edits);
        draft.edit(Fit::Base, raise);
        draft.edit(Fit::Exact, |node: &mut UiCheckbox| {
            node.checked = node.layout.z_index == 3
        });
        assert_eq!(
            draft.read(Fit::Base, height),
            is_ui.then_some(3),
            "{kind:?}"
        );
        assert_eq!(nodes.read(id, Fit::Base, height), is_ui.then_some(2));
        draft.finish();
        commit(&mut nodes, &mut edits);
        assert_eq!(nodes.read(id, Fit::Base, height), is_ui.then_some(3));
        assert_eq!(nodes.with(id, height).is_some(), kind == NodeType::UiNode);
        assert_ne!(
            nodes.with(id, |node: &UiCheckbox| node.checked),
            Some(false)
        );
    }
}

#[test]
fn a_draft_sees_its_own_edits_and_the_store_does_not_until_the_commit() {
    let (mut nodes, mut edits) = (Nodes::new(), Edits::default());
    let ids = [1, 2, 3].map(|material| nodes.create(mesh(&[material])));
    // Later rounds copy into the spares of earlier ones.
    for (round, ids) in [&ids[..], &ids[1..], &ids[..]].into_iter().enumerate() {
        let mut expected = Vec::new();
        for &id in ids {
            let old = nodes.with(id, materials).unwrap();
            let new = [&old[..], &[10 + round as u64]].concat();
            let mut draft = Draft::new(&nodes, id, &mut edits);
            draft.edit(Fit::Base, |node: &mut Node3D| node.position.x += 1.0);
            assert_eq!(draft.read(Fit::Exact, materials).unwrap(), old);
            draft.edit(Fit::Exact, |node: &mut MeshInstance3D| {
                node.surfaces = mesh(&new).surfaces
            });
            assert_eq!(draft.read(Fit::Exact, materials).unwrap(), new);
            assert!(
                draft
                    .read(Fit::Base, |node: &Node3D| node.position.x)
                    .unwrap()
                    > 0.0
            );
            assert_eq!(draft.edit(Fit::Base, |_: &mut Sprite2D| ()), None);
            draft.finish();
            assert_eq!(nodes.with(id, materials).unwrap(), old);
            expected.push(new);
        }
        commit(&mut nodes, &mut edits);
        assert!(
            ids.iter()
                .map(|&id| nodes.with(id, materials).unwrap())
                .eq(expected)
        );
    }
}

#[test]
fn parallel_edits_of_a_slot_with_no_node_miss() {
    let (mut nodes, mut edits, mut marks) = (Nodes::new(), Edits::default(), Marks::default());
    let freed = nodes.create(mesh(&[1]));
    nodes.remove(freed);
    for id in [NodeID::nil(), freed, NodeID::from_parts(99, 0)] {
        let mut draft = Draft::new(&nodes, id, &mut edits);
        assert_eq!(draft.edit(Fit::Base, |_: &mut MeshInstance3D| ()), None);
    }
    for id in [NodeID::nil(), freed] {
        // SAFETY: both slots exist, and there is no other `OwnRow`.
        assert!(unsafe { nodes.rows().own(id, &mut marks) }.is_none());
    }
}
